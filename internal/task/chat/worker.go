package chat

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime/metrics"
	"strings"
	"time"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// Go cannot stop a goroutine, nor survive one that exhausts its stack or the
// heap, and one line of Jinja can do any of these. So a worker process does
// one job and exits.

const (
	timeLimit   = 5 * time.Second // published templates take milliseconds
	memoryLimit = 256 << 20
)

// A job is to parse a template and render some conversations.
type job struct {
	Source        Source
	Thinking      bool
	Conversations []conversation
	TimeLimit     time.Duration
}

type outcome struct {
	Texts   []string
	Failure string // completes "the chat template …"
}

func (o outcome) result() ([]string, error) {
	if o.Failure != "" {
		return nil, badinput.Errorf("the chat template %.500s", o.Failure)
	}
	return o.Texts, nil
}

// Work does the job on standard input. It may leave the template running, so the process must then exit.
func Work() error {
	var j job
	if err := gob.NewDecoder(os.Stdin).Decode(&j); err != nil {
		return err
	}
	return gob.NewEncoder(os.Stdout).Encode(j.runWithinLimits())
}

func (j job) runIn(worker []string) ([]string, error) {
	var request bytes.Buffer
	if err := gob.NewEncoder(&request).Encode(j); err != nil {
		return nil, err
	}
	cmd := exec.Command(worker[0], worker[1:]...)
	cmd.Stdin = &request
	response, err := cmd.Output()

	var o outcome
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 2 { // a panic or a fatal error
		cause, _, _ := strings.Cut(string(exit.Stderr), "\n")
		o.Failure = "fails: " + cause
	} else if err != nil {
		return nil, fmt.Errorf("cannot run the chat template: %w", err)
	} else if err := gob.NewDecoder(bytes.NewReader(response)).Decode(&o); err != nil {
		return nil, fmt.Errorf("cannot read what the chat template rendered: %w", err)
	}
	return o.result()
}

// The worker watches itself, so that it ends even if its parent is killed.
func (j job) runWithinLimits() outcome {
	done := make(chan outcome)
	go func() { done <- j.run() }()

	deadline, tick := time.After(j.TimeLimit), time.Tick(time.Millisecond)
	memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}} // stacks included
	for {
		select {
		case result := <-done:
			return result
		case <-deadline:
			return outcome{Failure: fmt.Sprintf("runs for more than %v", j.TimeLimit)}
		case <-tick:
			if metrics.Read(memory); memory[0].Value.Uint64() > memoryLimit {
				return outcome{Failure: fmt.Sprintf("needs more than %d MiB of memory", memoryLimit>>20)}
			}
		}
	}
}
