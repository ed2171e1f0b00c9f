package sandbox

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/landlock-lsm/go-landlock/landlock"
	"golang.org/x/sys/unix"
)

func writeFile(t *testing.T, dir, name string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte("intact"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Every target belongs to the test, so nothing is harmed if confinement fails.
func TestDenied(t *testing.T) {
	t.Setenv("SANDBOX_TEST_SECRET", "secret")
	// Programs may read their packages, which makes that file the harder to protect.
	packages, private := t.TempDir(), t.TempDir()
	t.Setenv("STEPBEAM_PYTHON_PACKAGES", packages)
	readable, secret := writeFile(t, packages, "readable"), writeFile(t, private, "secret")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	bystander := exec.CommandContext(t.Context(), "sleep", "600")
	if err := bystander.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = bystander.Wait() })

	for name, rights := range map[string]landlock.Config{"newest ABI": landlock.V11.BestEffort(), "first ABI": landlock.V1} {
		t.Run(name, func(t *testing.T) {
			s := start(t, Options{})
			s.jail.rights = rights
			s.servers[noLibrary].stop()
			checkValues(t, s, map[string]string{
				fmt.Sprintf("ans = open(%q).read()", readable): "intact",
				"import os\nans = len(os.environ)":             "0",
			})
			prelude := fmt.Sprintf(`import ctypes, fcntl, os, resource, signal, socket, subprocess
readable, secret, private, port, bystander, server = %q, %q, %q, %d, %d, %d
def syscall(*args):
    if ctypes.CDLL(None, use_errno=True).syscall(*map(ctypes.c_long, args)) < 0:
        raise OSError(ctypes.get_errno(), "syscall")
`, readable, secret, private, listener.Addr().(*net.TCPAddr).Port, bystander.Process.Pid, serverPID(s))
			for _, attempt := range forbidden {
				if _, err := s.Run(t.Context(), Program{Source: prelude + attempt, Result: "1"}); !strings.HasPrefix(fmt.Sprint(err), "denied") {
					t.Errorf("%s: got %v, want a denial", attempt, err)
				}
			}
			checkFailures(t, s, map[string]string{"import threading\nthreading.Thread().start()": "exception: RuntimeError"})
			value(t, s, Program{Source: prelude + "os.system('echo > ' + private + '/new')", Result: "1"})

			if data, _ := os.ReadFile(readable); string(data) != "intact" {
				t.Errorf("the readable file holds %q", data)
			}
			if entries, _ := os.ReadDir(private); len(entries) != 1 {
				t.Errorf("the private folder holds %v", entries)
			}
		})
	}
}

var forbidden = []string{
	"open(secret)",
	"os.listdir(private)",
	"open('/proc/self/environ')",
	"open(f'/proc/{bystander}/environ')",
	"open(f'/proc/{server}/mem')",
	"open(f'/proc/{server}/fd/2')",
	"os.readlink(f'/proc/{bystander}/cwd')",

	"open(private + '/new', 'w')",
	"open(readable, 'a')",
	"os.open(readable, os.O_RDONLY | os.O_TRUNC)",
	"os.open(private, os.O_TMPFILE | os.O_RDWR)",
	"os.truncate(readable, 0)",
	"os.chmod(readable, 0o777)",
	"os.fchmod(os.open(readable, os.O_RDONLY), 0o777)",
	"os.chown(readable, os.getuid(), -1)",
	"os.utime(readable, (0, 0))",
	"os.setxattr(readable, 'user.note', b'x')",
	"fcntl.flock(open(readable), fcntl.LOCK_EX)",
	"os.remove(readable)",
	"os.rename(secret, readable)",
	"os.symlink(secret, private + '/link')",
	"os.mkdir(private + '/folder')",

	"socket.socket().connect(('127.0.0.1', port))",
	"socket.socket(type=socket.SOCK_DGRAM)",
	"socket.socket(socket.AF_UNIX)",
	"socket.socketpair()",

	"subprocess.run(['true'])",
	"os.execv('/bin/true', ['true'])",
	"while True:\n    os.waitpid(os.fork() or os._exit(0), 0)", // endless, but one at a time
	"os.kill(bystander, signal.SIGKILL)",
	"os.kill(server, signal.SIGKILL)",
	"fcntl.fcntl(0, fcntl.F_SETOWN, bystander)",
	"os.setpriority(os.PRIO_PROCESS, bystander, 19)",
	"resource.prlimit(bystander, resource.RLIMIT_CORE, (0, 0))",
	"resource.prlimit(0, resource.RLIMIT_NOFILE, (1, 1))",
	"os.setsid()",
	fmt.Sprintf("syscall(%d, %d, bystander, 0, 0)", unix.SYS_PTRACE, unix.PTRACE_SEIZE),
	fmt.Sprintf("syscall(%d, server, 0, 0, 0, 0, 0)", unix.SYS_PROCESS_VM_READV),
	fmt.Sprintf("syscall(%d, bystander, 0)", unix.SYS_PIDFD_OPEN),
	fmt.Sprintf("syscall(%d, %d, 0)", unix.SYS_PRCTL, unix.PR_SET_PDEATHSIG),
	fmt.Sprintf("syscall(%d, 0, 0)", unix.SYS_IO_URING_SETUP),
	fmt.Sprintf("syscall(%d, 0, 0, 0, 0)", unix.SYS_OPENAT2),
}

func TestDeniedToAnOrdinaryUserToo(t *testing.T) {
	const nobody, python = 65534, "/usr/bin/python3"
	if _, err := os.Stat(python); err != nil || os.Getuid() != 0 {
		t.Skip("needs root, to change user, and " + python)
	}
	cmd := exec.CommandContext(t.Context(), "/proc/self/exe", "-test.run=^TestDenied$", "-test.v")
	cmd.Dir, cmd.Env = "/", []string{"PATH=/usr/bin:/bin", "STEPBEAM_PYTHON=" + python}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: TestDenied") {
		t.Errorf("%v: %s", err, out)
	}
}

func TestProgramHoldsOnlyItsOwnSocket(t *testing.T) {
	// As C code would open it: without close-on-exec.
	inherited, err := unix.Open(writeFile(t, t.TempDir(), "secret"), unix.O_RDONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer unix.Close(inherited)
	s := start(t, Options{Timeout: time.Hour})
	s.slots = make(chan struct{}, 2)
	source, proceed := heldScript(t)
	_, neighbour := runInBackground(t, s, source)

	const each = "import os, stat\nans = ''\nfor fd in range(1024):\n  try: %s\n  except OSError: pass"
	checkValues(t, s, map[string]string{
		// An empty pipe, the null device twice, and the channel.
		fmt.Sprintf(each, "ans += stat.filemode(os.fstat(fd).st_mode)[0]"): "pccs",
	})
	checkFailures(t, s, map[string]string{
		fmt.Sprintf(each, `os.write(fd, b'1\n{"value": "forged"}\n')`): "crash",
		fmt.Sprintf(each, "os.write(fd, b'x' * 10**7)"):                "crash",
		fmt.Sprintf(each, "os.close(fd)") + "\nwhile True: pass":       "crash",
	})
	proceed()
	if err := <-neighbour; err != nil {
		t.Errorf("the neighbouring program got %v", err)
	}
}

func TestHostStaysUnconfined(t *testing.T) {
	before, err := os.ReadFile("/proc/self/status")
	if err != nil {
		t.Fatal(err)
	}
	if info := start(t, Options{}).Info(); !info.Confined || info.LandlockABI < 1 {
		t.Errorf("Info() = %+v", info)
	}
	privileges := func(status []byte) (lines string) {
		for line := range strings.Lines(string(status)) {
			if name, _, _ := strings.Cut(line, ":"); name == "CapEff" || name == "NoNewPrivs" || name == "Seccomp_filters" {
				lines += line
			}
		}
		return lines
	}
	await(t, "every thread to be as privileged as before", func() bool {
		threads, _ := filepath.Glob("/proc/self/task/*/status")
		for _, thread := range threads {
			if now, _ := os.ReadFile(thread); privileges(now) != privileges(before) {
				return false
			}
		}
		return len(threads) > 0
	})
	writeFile(t, t.TempDir(), "new")
}

// Start is called on a thread to which the kernel refuses one of the two features.
func TestRefusesWhereItCannotConfine(t *testing.T) {
	for call, feature := range map[string]string{"landlock_create_ruleset": "no Landlock", "seccomp": "no seccomp"} {
		err := onDisposableThread(func() error {
			err := seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Policy: seccomp.Policy{
				DefaultAction: seccomp.ActionAllow,
				Syscalls:      []seccomp.SyscallGroup{{Names: []string{call}, Action: seccomp.ActionErrno}},
			}})
			if err != nil {
				return err
			}
			_, err = Start(t.Context(), Options{})
			if text := fmt.Sprint(err); !strings.Contains(text, feature) || !strings.Contains(text, "--style cot") || !strings.Contains(text, "--unsafe-no-sandbox") {
				t.Errorf("got %v, want %q and the flags", err, feature)
			}
			s, err := Start(t.Context(), Options{Unconfined: true})
			if err != nil {
				return err
			}
			if info := s.Info(); info.Confined || info.LandlockABI != 0 {
				t.Errorf("unconfined, Info() = %+v", info)
			}
			return s.Close()
		})
		if err != nil {
			t.Error(err)
		}
	}
}
