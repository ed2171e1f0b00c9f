package main

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stepbeam/stepbeam/internal/app/sweep"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestMergedShardsAreAnOrdinaryRun(t *testing.T) {
	t.Parallel()
	u, server := newServerUser(t), serveModel(t, "owner/seven")
	writeFile(t, u.file("q.csv"), "question,answer\nWhat is 3 + 4?,7\nWhat is 4 + 4?,8\n")
	do := func(code int, line string) string {
		t.Helper()
		stdout, stderr := u.run(code, "", strings.Fields(line)...)
		return stdout + stderr
	}
	eval := "eval custom --data q.csv --style cot --method greedy --server " + server
	testkit.Contains(t, do(0, eval+" --shard 0/3 --out shards/a"), "custom, greedy, shard 0/3\nAccuracy  100.0% (1 of 1)")
	testkit.Contains(t, do(2, eval+" --shard 1/3 --out shards/a"), "shards/a is shard 0/3, and this run is shard 1/3")
	testkit.Contains(t, do(2, eval+" --shard= --out shards/b"), "a shard is written I/N")
	testkit.Contains(t, do(0, "report shards"), "greedy shard=0/3: it is only shard 0/3 of a run")
	u.env = append(u.env, "JOB_COMPLETION_INDEX=1")
	do(0, eval+" --shard auto/3 --out shards/b")
	testkit.Contains(t, do(2, "merge shards --out whole"), "missing shard 2/3")
	testkit.Contains(t, do(0, eval+" --shard 2/3 --out shards/c"), "none, for want of questions")

	merged := do(0, "merge shards/a shards/b shards/c --out whole --json")
	testkit.Equal(t, decode[run.Summary](t, merged).Correct, 1)
	testkit.Contains(t, do(0, eval+" --out whole --json"), merged)
	testkit.Equal(t, strings.Contains(do(0, "report whole --json"), `"finished":true`), true)
	testkit.Contains(t, do(0, "regrade whole --out regraded"), "(1 of 2)")
	do(0, "judge --from whole --server "+server)
}

func TestAShardedSweepMergesToAFinishedOne(t *testing.T) {
	t.Parallel()
	u, server := newServerUser(t), serveModel(t, "owner/seven")
	writeFile(t, u.file("q.csv"), "question,answer\nWhat is 3 + 4?,7\nWhat is 4 + 4?,8\n")
	const file = "task: custom\ndata: q.csv\nstyle: cot\nlimit: [1, 2]\n"
	writeFile(t, u.file("s.yaml"), file+"method: greedy")
	sweepWith := func(code int, flags string) (stdout, stderr string) {
		t.Helper()
		return u.run(code, "", strings.Fields("sweep s.yaml --json --server "+server+" "+flags)...)
	}
	refused := func(flags, want string) {
		t.Helper()
		_, stderr := sweepWith(2, flags)
		testkit.Contains(t, stderr, want)
	}
	sweepWith(0, "--shard 0/2 --out shards/0")
	refused("--shard 1/2 --out shards/0", "is shard 0/2, and this sweep is shard 1/2")
	stdout, _ := sweepWith(0, "--shard 1/2 --out shards/1 --dry-run --probe 0")
	cells := decode[sweep.Forecast](t, stdout).Cells
	testkit.Equal(t, []int{cells[0].Questions, cells[1].Questions}, []int{0, 1})
	sweepWith(0, "--shard 1/2 --out shards/1")
	sweepWith(0, "--shard 1/2 --out other --seed 5")
	_, stderr := u.run(2, "", "merge", "shards/0", "other", "--out", "whole")
	testkit.Contains(t, stderr, "--seed is 0 in the first and 5 in the second")

	merged, _ := u.run(0, "", "merge", "shards", "--out", "whole", "--json")
	stdout, _ = sweepWith(0, "--out whole")
	want := decode[sweep.Results](t, stdout).Cells
	want[0].Label, want[1].Label = "", ""
	testkit.Equal(t, decode[sweep.Results](t, merged).Cells, want)

	writeFile(t, u.file("s.yaml"), file+"method: self-consistency\nbudget: 100")
	refused("--shard 0/2 --out budgeted", "s.yaml, line 6: a budget cannot be sharded")
}

func TestAShardStopsOnSIGTERMAndResumes(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	short, long := object{"question": "1 + 1?", "answer": 2}, object{"question": strings.Repeat("1+ ", 1000), "answer": 2}
	writeFile(t, u.file("q.jsonl"), jsonLines(t, short, object{"question": "2 + 0?", "answer": 2}, long))
	writeFile(t, u.file("s.yaml"), "task: custom\ndata: q.jsonl\nmethod: direct\nmax-tokens: [1, 2]\nparallel: 1\ncontext: 8192")
	args := on(tinyModel(t), "sweep s.yaml --shard 0/2 --out out")
	cmd := u.command("stepbeam", args...)
	pipe, err := cmd.StderrPipe()
	testkit.NoError(t, err, cmd.Start())
	awaitLine(t, pipe, "1/2")
	testkit.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	testkit.Equal(t, exitCode(cmd.Wait()), exitInterrupted)

	_, stderr := u.run(2, "", "merge", "out", "--out", "whole")
	testkit.Contains(t, stderr, "is unfinished, with 0 of its 2 questions") // the cell that was not reached
	_, stderr = u.run(0, "", args...)
	testkit.Equal(t, strings.Count(stderr, "\n0/2"), 1) // only that one starts from nothing
	_, err = os.Stat(u.file("whole"))
	testkit.Equal(t, os.IsNotExist(err), true)
}
