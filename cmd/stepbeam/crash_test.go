package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// longRun returns the arguments of an eval of five questions. Each has 4,500 bytes
// of its own, so that there is time to stop the run between two of them.
func (u *user) longRun() []string {
	var questions []object
	for i := range 5 {
		questions = append(questions, object{"question": strings.Repeat(fmt.Sprint(i, "+ "), 1500), "answer": 0})
	}
	writeFile(u.T, u.file("q.jsonl"), jsonLines(u.T, questions...))
	return on(tinyModel(u.T), "eval gsm8k --data q.jsonl --out out --method direct --max-tokens 2 --parallel 1 --context 8192")
}

// startAndStoreTwo returns a running eval that has just reported its second question, and the rest of its log.
func (u *user) startAndStoreTwo(args []string) (*exec.Cmd, io.Reader) {
	u.Helper()
	cmd := u.command("stepbeam", args...)
	pipe, err := cmd.StderrPipe()
	testkit.NoError(u.T, err, cmd.Start())
	return cmd, awaitLine(u.T, pipe, "2/5")
}

// awaitLine reads a log up to a line that starts with prefix, and returns the rest.
func awaitLine(t *testing.T, log io.Reader, prefix string) io.Reader {
	t.Helper()
	rest := bufio.NewReader(log)
	for line, err := "", error(nil); !strings.HasPrefix(line, prefix); {
		line, err = rest.ReadString('\n')
		testkit.NoError(t, err)
	}
	return rest
}

func (u *user) storedIDs() (ids []string) {
	u.Helper()
	for _, result := range decodeLines[run.Result](u.T, readFile(u.T, u.file("out/results.jsonl"))) {
		ids = append(ids, result.ID)
	}
	return ids
}

// resume checks that an unfinished run is completed, and keeps the results that it had.
func (u *user) resume(args []string, earlier string) {
	u.Helper()
	done := len(decodeLines[run.Result](u.T, earlier))
	if done < 2 || done > 4 {
		u.Fatalf("the run was stopped with %d of 5 questions stored", done)
	}
	stdout, stderr := u.run(0, "", args...)
	testkit.Contains(u.T, stdout, " of 5), 95% interval")
	testkit.Equal(u.T, stderr[:3], fmt.Sprint(done, "/5"))
	testkit.Equal(u.T, u.storedIDs(), []string{"1", "2", "3", "4", "5"})
	testkit.Contains(u.T, readFile(u.T, u.file("out/results.jsonl")), earlier)
}

func TestASecondProcessIsRefusedAndAKilledRunResumes(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	args := u.longRun()
	first, _ := u.startAndStoreTwo(args)
	testkit.NoError(t, first.Process.Signal(syscall.SIGSTOP))

	manifest := readFile(t, u.file("out/run.json"))
	_, stderr := u.run(2, "", args...)
	testkit.Contains(t, stderr, fmt.Sprintf("out is in use by another stepbeam (process %d on ", first.Process.Pid))
	testkit.Equal(t, readFile(t, u.file("out/run.json")), manifest)

	testkit.NoError(t, first.Process.Kill())
	testkit.Equal(t, fmt.Sprint(first.Wait()), "signal: killed")
	stored := readFile(t, u.file("out/results.jsonl"))
	stored = stored[:strings.LastIndex(stored, "\n")+1]
	writeFile(t, u.file("out/results.jsonl"), stored+`{"id":"3","question":"2+ 2`)
	u.resume(args, stored)
}

func TestAnInterruptedRunResumes(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	args := u.longRun()
	cmd, log := u.startAndStoreTwo(args)
	testkit.NoError(t, cmd.Process.Signal(os.Interrupt))
	said, err := io.ReadAll(log)
	testkit.NoError(t, err)
	testkit.Equal(t, exitCode(cmd.Wait()), 130)
	testkit.Contains(t, string(said), " of 5 questions are stored in out; the same command resumes\nstepbeam: interrupted\n")
	u.resume(args, readFile(t, u.file("out/results.jsonl")))
}

func TestAnInterruptEndsTheWaitForInput(t *testing.T) {
	t.Parallel()
	cmd := newUser(t).command("stepbeam", "grade", "gsm8k", "-")
	stdin, err := cmd.StdinPipe()
	testkit.NoError(t, err, cmd.Start())
	_, err = stdin.Write(make([]byte, 2<<20)) // more than a pipe holds, so it returns once the command is reading
	testkit.NoError(t, err, cmd.Process.Signal(os.Interrupt))
	testkit.Equal(t, exitCode(cmd.Wait()), 130)
}

func TestAnInterruptStopsGrading(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	// Left alone, these would take 5 seconds each.
	writeFile(t, u.file("outputs.jsonl"), strings.Repeat(`{"output": "import time\ntime.sleep(60)", "gold": 1}`+"\n", 1000))
	cmd := u.command("stepbeam", "grade", "custom", "outputs.jsonl", "--style", "pal")
	var grades strings.Builder
	cmd.Stdout = &grades
	log, err := cmd.StderrPipe()
	testkit.NoError(t, err, cmd.Start())
	_, err = log.Read(make([]byte, 1)) // of the note on the type of answer, which follows the reading of the file
	time.Sleep(time.Second)
	testkit.NoError(t, err, cmd.Process.Signal(os.Interrupt))
	defer time.AfterFunc(30*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
	said, err := io.ReadAll(log)
	testkit.NoError(t, err)
	testkit.Contains(t, string(said), "stepbeam: interrupted\n")
	testkit.Equal(t, []any{exitCode(cmd.Wait()), grades.String()}, []any{130, ""})
}

func TestAFullDiskLosesNothingStored(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	args := u.longRun()
	// 24 blocks of 512 bytes hold two results and part of a third.
	said, err := u.command("sh", append([]string{"-c", `ulimit -f 24 && exec stepbeam "$@"`, "sh"}, args...)...).CombinedOutput()
	testkit.Equal(t, exitCode(err), 1)
	testkit.Contains(t, string(said), "2 of 5 questions are stored in out")
	testkit.Contains(t, string(said), "results.jsonl: file too large")
	testkit.Equal(t, u.storedIDs(), []string{"1", "2"})
	u.resume(args, readFile(t, u.file("out/results.jsonl")))
}
