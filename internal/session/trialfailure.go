package session

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
)

// A crash is a trial's death by a fault of its own, as opposed to one from outside.
type crash struct{ error }

func (c crash) Unwrap() error { return c.error }

var (
	// Go's runtime catches a fault on one of its own threads, prints the signal's name, and exits with 2.
	// A fault on any other thread, such as one of OpenMP's, ends the process by the signal itself.
	reportedSignal = regexp.MustCompile(`(?m)(?:^|^\[signal )(SIG[A-Z]+): `)

	lackOfMemory = regexp.MustCompile(`(?i)out of memory|insufficient memory|bad_alloc|(cannot|failed to|unable to) allocate`)
)

// explainDeath says why the trial of a file ended early. Only a fault of the file is bad input.
func explainDeath(path string, death *exec.ExitError) error {
	signal := fatalSignal(death)
	reason, _, _ := strings.Cut(strings.TrimSpace(string(death.Stderr)), "\n")
	detail := strings.TrimSuffix(death.Error()+": "+reason, ": ")
	switch {
	case signal == syscall.SIGILL:
		return crash{errors.New("this build does not fit this CPU: llama.cpp met an illegal instruction. " +
			`Rebuild on this machine with "make" or "make install", without LLAMA_PREFIX, or use the archive of "make dist", which suits any CPU`)}
	case signal == syscall.SIGKILL:
		return fmt.Errorf("the trial of %s was killed, most likely for lack of memory; free some, or choose a smaller model", path)
	case lackOfMemory.MatchString(reason):
		return outOfMemory(path, reason)
	case signal == syscall.SIGBUS:
		return fmt.Errorf("%s could not be read while it was tried: it changed, or its disk failed (%s)", path, detail)
	case signal == syscall.SIGABRT || signal == syscall.SIGSEGV || signal == syscall.SIGFPE:
		return crash{badinput.Errorf("llama.cpp crashes on %s, so the file is probably malformed (%s)", path, detail)}
	}
	return fmt.Errorf("the trial of %s was cut short (%s)", path, detail)
}

// explainRefusal is for an error that the trial survived.
func explainRefusal(path, message string) error {
	if lackOfMemory.MatchString(message) {
		return outOfMemory(path, message)
	}
	return badinput.Errorf("%s", message)
}

// isLoadFailure reports whether llama.cpp itself could not take the file, as opposed
// to this machine, or to stepbeam refusing a model of the wrong kind.
func isLoadFailure(err error) bool {
	_, crashed := errors.AsType[crash](err)
	return badinput.Is(err) && (crashed || strings.Contains(err.Error(), llamacpp.CannotLoad))
}

func outOfMemory(path, reason string) error {
	return fmt.Errorf("the trial of %s ran out of memory; free some, or choose a smaller model (%s)", path, reason)
}

// fatalSignal is 0 for a process that simply exited.
func fatalSignal(death *exec.ExitError) syscall.Signal {
	if status, ok := death.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return status.Signal()
	}
	if report := reportedSignal.FindSubmatch(death.Stderr); report != nil {
		return unix.SignalNum(string(report[1]))
	}
	return 0
}
