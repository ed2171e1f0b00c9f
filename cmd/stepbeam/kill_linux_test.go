package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

// kills returns how many kills at random moments a test is to land, and the source of those moments.
func kills(t *testing.T) (int, *rand.Rand) {
	count, err := strconv.Atoi(cmp.Or(os.Getenv("STEPBEAM_KILLS"), "2"))
	testkit.NoError(t, err)
	return count, rand.New(rand.NewPCG(uint64(count), 9))
}

// newUserWithTemp returns a user whose $TMPDIR is the folder tmp in their home.
func newUserWithTemp(t *testing.T) *user {
	u := newUser(t)
	testkit.NoError(t, os.Mkdir(u.file("tmp"), 0o777))
	u.env = append(u.env, "TMPDIR="+u.file("tmp"))
	return u
}

// A victim is a stepbeam that is to be killed.
type victim struct {
	*user
	cmd   *exec.Cmd
	ended chan struct{}
}

// startVictim calls prepare with the process's id before stepbeam runs.
func (u *user) startVictim(args []string, prepare func(pid int)) victim {
	u.Helper()
	v := victim{u, u.command("sh", append([]string{"-c", `read _; exec stepbeam "$@" 2>victim.log`, "sh"}, args...)...), make(chan struct{})}
	writeFile(u.T, u.file("victim.log"), "")
	gate, err := v.cmd.StdinPipe()
	testkit.NoError(u.T, err, v.cmd.Start())
	prepare(v.cmd.Process.Pid)
	testkit.NoError(u.T, gate.Close())
	go func() {
		_ = v.cmd.Wait() // wasKilled reads the outcome
		close(v.ended)
	}()
	return v
}

// log is what the last victim has written to standard error.
func (u *user) log() string { return readFile(u.T, u.file("victim.log")) }

// wasKilled waits for the end, which must be a kill or a success.
func (v victim) wasKilled() bool {
	v.Helper()
	<-v.ended
	if state := v.cmd.ProcessState; !state.Success() && state.String() != "signal: killed" {
		v.Fatalf("%v\n%s", state, v.log())
	}
	return !v.cmd.ProcessState.Success()
}

// killAfter runs stepbeam until a delay after ready first holds. It reports false if the command had succeeded by then.
func (u *user) killAfter(args []string, ready func() bool, delay time.Duration) bool {
	u.Helper()
	v := u.startVictim(args, func(int) {})
	for !ready() {
		select {
		case <-v.ended:
			return v.wasKilled()
		case <-time.After(time.Millisecond):
		}
	}
	time.Sleep(delay)
	_ = v.cmd.Process.Kill() // it may have ended
	return v.wasKilled()
}

// killOn runs stepbeam until it causes an inotify event at a path, where it first makes a folder if nothing is there. The kernel
// itself sends the SIGKILL, from within the system call, so it hits windows that are too short for another process.
func (u *user) killOn(args []string, path string, event uint32) {
	u.Helper()
	if u.sizeOf(path) < 0 {
		testkit.NoError(u.T, os.MkdirAll(u.file(path), 0o777))
	}
	watcher, err := unix.InotifyInit1(unix.IN_CLOEXEC)
	testkit.NoError(u.T, err)
	defer unix.Close(watcher)
	v := u.startVictim(args, func(pid int) {
		for _, setting := range [][2]int{{unix.F_SETFL, unix.O_ASYNC}, {unix.F_SETOWN, pid}, {unix.F_SETSIG, int(unix.SIGKILL)}} {
			_, err := unix.FcntlInt(uintptr(watcher), setting[0], setting[1])
			testkit.NoError(u.T, err)
		}
		_, err := unix.InotifyAddWatch(watcher, u.file(path), event)
		testkit.NoError(u.T, err)
	})
	if !v.wasKilled() {
		u.Fatalf("the command ended with no event %#x at %s", event, path)
	}
}

// filesIn lists the files below a folder, by their paths from there. It passes over those that vanish meanwhile.
func (u *user) filesIn(folder string) (names []string) {
	_ = fs.WalkDir(os.DirFS(u.file(folder)), ".", func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	return names
}

// sizeOf returns the size of the first file that matches a pattern, or -1 if none does.
func (u *user) sizeOf(pattern string) int64 {
	paths, _ := filepath.Glob(u.file(pattern))
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			return info.Size()
		}
	}
	return -1
}

// smallDisk mounts a tmpfs of one page on a new folder, and returns the function that enlarges it.
func (u *user) smallDisk(folder string) (resize func(bytes int)) {
	u.Helper()
	testkit.NoError(u.T, os.MkdirAll(u.file(folder), 0o777))
	if err := unix.Mount("tmpfs", u.file(folder), "tmpfs", 0, "size=1"); err != nil {
		u.Skipf("a full disk needs the right to mount a tmpfs: %v", err)
	}
	u.Cleanup(func() { testkit.NoError(u.T, unix.Unmount(u.file(folder), unix.MNT_DETACH)) })
	return func(bytes int) {
		testkit.NoError(u.T, unix.Mount("", u.file(folder), "", unix.MS_REMOUNT, fmt.Sprint("size=", bytes)))
	}
}

// runsOutOfSpace runs stepbeam, which must succeed or say that the disk is full.
func (u *user) runsOutOfSpace(args []string) bool {
	u.Helper()
	said, err := u.command("stepbeam", args...).CombinedOutput()
	writeFile(u.T, u.file("victim.log"), string(said))
	if err != nil && (exitCode(err) != 1 || !strings.Contains(string(said), "no space left on device")) {
		u.Fatalf("%v\n%s", err, said)
	}
	return err != nil
}
