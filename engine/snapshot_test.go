package engine_test

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/search"
)

const examples = "ab ab ba\nab\n"

// ask samples after each prompt in a new fake, as a new process would. It checks
// the rollouts against those of the naive cache, and returns the preamble rows of each.
func ask(t *testing.T, o options, prompts ...engine.Prompt) (rows []int) {
	t.Helper()
	f, oracle := fake(t, o), fake(t, options{Pieces: o.Pieces, NoReuse: true})
	defer f.Close()
	for _, prompt := range prompts {
		request := engine.SampleRequest{Prompt: prompt, Seeds: seeds(3), MaxTokens: 3, Sampling: engine.Sampling{Temperature: 1}}
		got, want := sample(t, f, request), sample(t, oracle, request)
		if !reflect.DeepEqual(got.Rollouts, want.Rollouts) {
			t.Errorf("after %q, got %+v, want %+v", prompt, got.Rollouts, want.Rollouts)
		}
		rows = append(rows, got.Usage.PreambleComputed)
	}
	return rows
}

func snapshotFiles(t *testing.T, o options) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(o.SnapshotDir, "*"))
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestASnapshotServesQuestionsHoweverTheyJoinThePreamble(t *testing.T) {
	questions := []string{"a", " a", "\nb", "", " "} // apart, merged with its last token, and healed
	for _, first := range questions {
		o := options{Pieces: []string{"ab", "\n ", "\n\n", "\n  "}, BatchRows: 4, SnapshotDir: t.TempDir()}
		if rows := ask(t, o, withPreamble(examples, first)); rows[0] == 0 {
			t.Fatalf("%q computed no preamble", first)
		}
		for _, second := range questions {
			if rows := ask(t, o, withPreamble(examples, second), withPreamble(examples, "b")); rows[0]+rows[1] > 0 {
				t.Errorf("after %q, %q and the next question computed %v preamble rows", first, second, rows)
			}
		}
		if files := snapshotFiles(t, o); len(files) != 1 {
			t.Errorf("after %q, the snapshots are %q", first, files)
		}
	}
}

func TestPreamblesThatEvictEachOtherAreRestoredAgain(t *testing.T) {
	a, b := withPreamble("bb"+examples, "a"), withPreamble("ba"+examples, "a")
	for _, cells := range []int{24, 100} {
		o := options{Cells: cells, SnapshotDir: t.TempDir()}
		ask(t, o, a, b)
		if rows := ask(t, o, b, a, b, a); slices.Max(rows) > 0 {
			t.Errorf("in %d cells, computed %v preamble rows", cells, rows)
		}
	}
}

func TestADamagedSnapshotIsComputedAndReplaced(t *testing.T) {
	o, prompt := options{SnapshotDir: t.TempDir()}, withPreamble(examples, "a")
	ask(t, o, prompt)
	if err := os.Truncate(snapshotFiles(t, o)[0], 60); err != nil {
		t.Fatal(err)
	}
	if damaged, replaced := ask(t, o, prompt)[0], ask(t, o, prompt)[0]; damaged != len(examples) || replaced != 0 {
		t.Errorf("computed %d preamble rows, and then %d", damaged, replaced)
	}
}

func TestAFolderThatCannotBeWrittenFailsNoRequest(t *testing.T) {
	file, prompt := filepath.Join(t.TempDir(), "file"), withPreamble(examples, "a")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if rows := ask(t, options{SnapshotDir: filepath.Join(file, "snapshots")}, prompt, prompt); !slices.Equal(rows, []int{len(examples), 0}) {
		t.Errorf("computed %v preamble rows", rows)
	}
}

func TestNoReuseNeitherSavesNorRestores(t *testing.T) {
	o, prompt := options{SnapshotDir: t.TempDir()}, withPreamble(examples, "a")
	naive := o
	naive.NoReuse = true
	before := ask(t, naive, prompt)[0]
	if files := snapshotFiles(t, o); len(files) > 0 {
		t.Errorf("saved %q", files)
	}
	ask(t, o, prompt)
	if after := ask(t, naive, prompt)[0]; after != before {
		t.Errorf("computed %d preamble rows beside a snapshot, and %d without", after, before)
	}
}

func TestSnapshotsChangeNoBeam(t *testing.T) {
	solve := func(dir, question string) (search.Result, []search.Round) {
		o := options{Pieces: []string{"ab", "a\n", "b\n", "\n\n"}, SnapshotDir: dir}
		generator, judge := fake(t, o), fake(t, o)
		defer generator.Close()
		defer judge.Close()
		var rounds []search.Round
		solver := search.Solver{Generator: generator, Judge: judge, Settings: search.DefaultSettings(), Observe: func(r search.Round) { rounds = append(rounds, r) }}
		solver.Settings.Temperature, solver.Settings.MaxSteps = 1, 4
		result, err := solver.Solve(t.Context(), search.Problem{
			ID: question, Style: search.CoT, Prompts: []engine.Prompt{withPreamble(examples, question)},
			Concludes: func(line string) bool { return strings.HasPrefix(line, "b") },
			Judge: func(c search.Chain) (engine.Prompt, error) {
				return withPreamble("judge "+examples, question+c.Text()+"("), nil
			},
			Read: func(_ context.Context, c search.Chain) (search.Reading, error) {
				return search.Reading{Answer: search.Answer(c.Text())}, nil
			},
			Equal: func(_ context.Context, a, b search.Answer) (bool, error) { return a == b, nil },
		})
		if err != nil || len(rounds) < 2 || result.Cost.JudgeTokens == 0 {
			t.Fatalf("got %d rounds at %+v, and %v", len(rounds), result.Cost, err)
		}
		return result, rounds
	}
	dir := t.TempDir()
	for i, question := range []string{"\nfirst\n", "second\n"} {
		got, gotRounds := solve(dir, question)
		want, wantRounds := solve("", question)
		if restored := got.Cost.PreambleTokens == 0; restored != (i > 0) {
			t.Errorf("%q computed %d preamble rows", question, got.Cost.PreambleTokens)
		}
		if got.Cost = want.Cost; !reflect.DeepEqual(got, want) || !reflect.DeepEqual(gotRounds, wantRounds) {
			t.Errorf("%q: got %+v from %+v,\nand without snapshots %+v from %+v", question, got, gotRounds, want, wantRounds)
		}
	}
}
