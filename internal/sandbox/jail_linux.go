package sandbox

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/landlock-lsm/go-landlock/landlock"
	llsyscall "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// A jail starts processes that can read one Python installation, and can open
// nothing else. It relies on Landlock's first ABI only: what later ones added
// (truncation, ioctl, networks, signals), seccomp denies too.
type jail struct {
	abi           int
	rights        landlock.Config // what is denied, except by rules
	rules         []landlock.Rule
	programFilter []byte // the seccomp program that each child loads
}

func newJail(py *interpreter) (*jail, error) {
	abi, err := llsyscall.LandlockGetABIVersion()
	if err != nil {
		return nil, fmt.Errorf("no Landlock, which needs Linux 5.13 or later and must be enabled (RHEL has it from 9.6): %w", err)
	}
	if !seccomp.Supported() {
		return nil, errors.New("no seccomp")
	}
	filter, err := programFilter()
	if err != nil {
		return nil, err
	}
	return &jail{
		abi:    abi,
		rights: landlock.V11.BestEffort(),
		rules: []landlock.Rule{
			landlock.ROFiles(py.Executable),
			landlock.RODirs(py.Dirs...),
			landlock.ROFiles(py.Files...).IgnoreIfMissing(),
			landlock.ROFiles("/etc/ld.so.cache").IgnoreIfMissing(),
			landlock.RODirs(py.packages, "/usr/share/zoneinfo").IgnoreIfMissing(),
		},
		programFilter: filter,
	}, nil
}

// start starts cmd from a confined thread, whose limits it inherits.
func (j *jail) start(cmd *exec.Cmd) error {
	return onDisposableThread(func() error {
		if err := j.confineThread(); err != nil {
			return err
		}
		return cmd.Start()
	})
}

// onDisposableThread calls f on a thread that runs nothing else afterwards. The
// runtime ends a thread whose goroutine exits while locked to it, and never
// clones new threads from a locked one.
func onDisposableThread(f func() error) error {
	result := make(chan error)
	go func() {
		runtime.LockOSThread()
		if unix.Gettid() == unix.Getpid() {
			// The main thread cannot end. While it is held, f must get another.
			defer runtime.UnlockOSThread()
			result <- onDisposableThread(f)
			return
		}
		result <- f()
	}()
	return <-result
}

// confineThread confines the calling thread, and no other, for good.
func (j *jail) confineThread() error {
	ruleset, flags, err := j.rights.NewRulesetFD(j.rules...)
	if err != nil {
		return err
	}
	if ruleset < 0 {
		return errors.New("no Landlock")
	}
	defer unix.Close(ruleset)
	if err := seccomp.SetNoNewPrivs(); err != nil {
		return fmt.Errorf("setting no_new_privs: %w", err)
	}
	if err := dropCapabilities(); err != nil {
		return fmt.Errorf("dropping capabilities: %w", err)
	}
	if err := llsyscall.LandlockRestrictSelf(ruleset, flags); err != nil {
		return fmt.Errorf("enforcing Landlock: %w", err)
	}
	return denyOpeningToWrite()
}

// dropCapabilities leaves root only the means to reach a Python in another
// user's home, which Landlock bounds. Under no_new_privs, exec restores nothing.
func dropCapabilities() error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var held, kept [2]unix.CapUserData
	if err := unix.Capget(&header, &held[0]); err != nil {
		return err
	}
	reading := held[0].Effective & (1<<unix.CAP_DAC_OVERRIDE | 1<<unix.CAP_DAC_READ_SEARCH)
	kept[0].Effective, kept[0].Permitted = reading, reading
	return unix.Capset(&header, &kept[0])
}
