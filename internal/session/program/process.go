package program

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"
)

const (
	maxLineBytes = 1 << 20
	timeToExit   = 2 * time.Second
)

// A process is one start of a program.
type process struct {
	cmd     *exec.Cmd
	in, out *os.File // pipes of our own, which take deadlines
	lines   *bufio.Reader
	exited  chan struct{}
}

func start(program Program) (*process, error) {
	stdin, in, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	out, stdout, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, in.Close())
	}
	defer stdout.Close()
	cmd := &exec.Cmd{
		Path: program.Path, Env: program.Env, Stdin: stdin, Stdout: stdout, Stderr: os.Stderr,
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
	}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, in.Close(), out.Close())
	}
	p := &process{cmd, in, out, bufio.NewReaderSize(out, maxLineBytes+1), make(chan struct{})}
	go func() {
		_ = cmd.Wait()                                      // ProcessState tells how it ended
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // its children, if any are left, would hold the pipes open
		close(p.exited)
	}()
	return p, nil
}

// exchange writes a line and reads one, which is valid until the next call.
func (p *process) exchange(line []byte, limit time.Duration) ([]byte, error) {
	deadline := time.Now().Add(limit)
	err := errors.Join(p.in.SetDeadline(deadline), p.out.SetDeadline(deadline))
	if err == nil {
		_, err = p.in.Write(line)
	}
	if err == nil {
		line, err = p.lines.ReadSlice('\n')
	}
	switch {
	case err == nil:
		return line, nil
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, fmt.Errorf("wrote no line within %v; it must flush each one, and --scorer-timeout gives it longer", limit)
	case errors.Is(err, bufio.ErrBufferFull):
		return nil, fmt.Errorf("wrote a line of more than %d bytes", maxLineBytes)
	}
	p.stop(timeToExit)
	return nil, fmt.Errorf("ended before it had written a whole line (%v)", p.cmd.ProcessState)
}

// stop returns once the process has exited. It may be called again, and during an exchange.
func (p *process) stop(grace time.Duration) {
	_ = p.in.Close()
	select {
	case <-p.exited:
	case <-time.After(grace):
		_ = p.cmd.Process.Kill() // it may just have exited
		<-p.exited
	}
	_ = p.out.Close()
}
