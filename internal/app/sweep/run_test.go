package sweep

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestEachExperimentRunsOnceAndEachModelInOneStretch(t *testing.T) {
	r := newRig(t, "task: a\nmethod: [greedy, self-consistency]\nsamples: [2, 3]\nmodel: [x, y]")
	results := r.run()
	testkit.Equal(t, labels(results), []string{
		"a greedy model=x", "a greedy model=y",
		"a self-consistency samples=2 model=x", "a self-consistency samples=2 model=y",
		"a self-consistency samples=3 model=x", "a self-consistency samples=3 model=y",
	})
	testkit.Equal(t, r.solved, []string{
		"x greedy 1 2", "x self-consistency 2 2", "x self-consistency 3 2",
		"y greedy 1 2", "y self-consistency 2 2", "y self-consistency 3 2",
	})
	testkit.Equal(t, r.log[0], "6 cells; 2 more combinations came to the same experiment as another")
	testkit.Contains(t, results.Cells[2].Dir, filepath.Join(r.Out, "a_self-consistency_samples-2_model-x_"))
	testkit.Equal(t, results.Warnings(), nil)
}

func TestALabelLeavesOutWhatMakesNoDifference(t *testing.T) {
	r := newRig(t, "task: a\nmethod: [greedy, beam]\ngrids:\n  narrow: {beams: 1}\n  usual:")
	testkit.Equal(t, labels(r.run()), []string{"a greedy", "a beam beams=1", "a beam"})
}

func TestARunIsFoundByItsExperimentAndNotByItsName(t *testing.T) {
	r := newRig(t, "task: a\nsamples: [1, 2]")
	first, renamed := r.run(), filepath.Join(r.Out, "renamed")
	testkit.NoError(t, os.Rename(first.Cells[1].Dir, renamed))
	r.write("samples: [3, 2]\ntask: a")
	results := r.run()
	testkit.Equal(t, r.solved, []string{"small self-consistency 3 2"})
	testkit.Equal(t, results.Cells[1].Dir, renamed)
	testkit.Equal(t, results.Warnings(), []string{
		"the folder also holds 1 run of other settings, which a report on it would include, such as " + first.Cells[0].Dir,
	})
}

func TestABudgetChoosesASizeByCostAndNeverByAccuracy(t *testing.T) {
	for gold, correct := range map[string]int{"6": 10, "7": 0} {
		r := newRig(t, "task: a\nlimit: 10\nmethod: [greedy, self-consistency]\nbudget: 41\nbudget-unit: [paper, computed]")
		r.gold = gold
		results := r.run()
		testkit.Equal(t, labels(results), []string{"a greedy", "a self-consistency samples=4", "a self-consistency samples=10"})
		testkit.Equal(t, results.Cells[1].Budget, &Budget{Unit: "paper", Target: 41, Spent: 40})
		testkit.Equal(t, results.Cells[2].Budget, &Budget{Unit: "computed", Target: 41, Spent: 40})
		testkit.Equal(t, results.Cells[2].Correct, correct)
		// The budgets share the first pilot, and the chosen one is the start of its experiment.
		testkit.Equal(t, r.solved[:4], []string{"small greedy 1 10", "small self-consistency 1 8", "small self-consistency 4 8", "small self-consistency 4 2"})
		visible, err := filepath.Glob(filepath.Join(r.Out, "[^.]*"))
		testkit.NoError(t, err)
		testkit.Equal(t, len(visible), 3)
	}
}

func TestABudgetThatCannotBeMetIsWarnedOf(t *testing.T) {
	results := newRig(t, "task: a\nbudget: 2").run()
	testkit.Equal(t, results.Warnings(), []string{"a self-consistency samples=1: it spent 10 tokens a question for a budget of 2, so compare it by what it spent"})
	testkit.Contains(t, results.Text(), "2 paper (+400%)\n")
}

// A search with k beams samples 2k equal steps here, and judges one: 20k + 30 tokens.
const matched = "task: a\nrepeats: 2\ngrids:\n  baseline: {budget: Search}\n  search: {method: beam, beams: [1, 3]}"

var matchedLabels = []string{"a beam beams=1", "a self-consistency samples=5", "a beam beams=3", "a self-consistency samples=9"}

func TestABaselineMatchesEachSearchsMeasuredCost(t *testing.T) {
	results := newRig(t, matched).run()
	testkit.Equal(t, labels(results), matchedLabels)
	testkit.Equal(t, results.Cells[3].Budget, &Budget{Unit: "paper", Target: 90, Spent: 90})
}

func TestABaselineMatchesTheSearchOfItsOwnTaskModelAndSeed(t *testing.T) {
	r := newRig(t, "task: [a, b]\nmodel: [x, y]\nseed: [1, 2]\ngrids:\n  search: {method: beam}\n  baseline: {budget: search}")
	p, err := newPlan(t.Context(), r.Request)
	testkit.NoError(t, err)
	testkit.Equal(t, len(p.experiments), 16)
	for _, c := range p.byGrid["baseline"] {
		testkit.Equal(t, c.budget.matches.label(), strings.Replace(c.label(), "self-consistency", "beam", 1))
	}
}

func TestThinkingIsMatchedAndTimedApart(t *testing.T) {
	r := newRig(t, "task: a\nthink: [off, search]\ngrids:\n  search: {method: beam}\n  baseline: {budget: search}")
	p, err := newPlan(t.Context(), r.Request)
	testkit.NoError(t, err)
	testkit.Equal(t, len(p.experiments), 4)
	searches, measured := p.byGrid["search"], timings{}
	measured.add(searches[0].Experiment, run.Summary{Counts: run.Counts{Questions: 1}})
	_, known := measured.costOf(searches[1].Experiment)
	testkit.Equal(t, known, false)
}

func TestCellsMayBeGivenDifferentContexts(t *testing.T) {
	r := newRig(t, "task: a")
	r.run()
	r.write("task: a\nthink: [off, search]")
	testkit.Equal(t, len(r.run().Cells), 2)
}

func TestASweepResumesFromAnywhereToTheSameRuns(t *testing.T) {
	whole := newRig(t, matched)
	whole.run()
	for stopAt := 1; stopAt <= len(whole.solved); stopAt++ {
		r := newRig(t, matched)
		r.stopAt = stopAt
		if _, err := Run(t.Context(), r.Request); !errors.Is(err, errStopped) {
			t.Fatalf("got %v", err)
		}
		testkit.Contains(t, r.log[len(r.log)-1], "the same command resumes")
		results := r.run()
		testkit.Equal(t, labels(results), matchedLabels)
		testkit.Equal(t, results.Warnings(), nil)
		testkit.Equal(t, r.solved[1:], whole.solved[stopAt:])
	}
	testkit.Equal(t, labels(whole.run()), matchedLabels)
	testkit.Equal(t, whole.solved, nil)
}

func TestASweepResumesWithOtherMemoryFree(t *testing.T) {
	whole := newRig(t, matched)
	whole.run()
	for stopAt := 1; stopAt <= len(whole.solved); stopAt++ {
		r := newRig(t, matched)
		r.stopAt = stopAt
		if _, err := Run(t.Context(), r.Request); !errors.Is(err, errStopped) {
			t.Fatalf("got %v", err)
		}
		r.context = 16384
		results := r.run()
		testkit.Equal(t, labels(results), matchedLabels)
		testkit.Equal(t, r.solved[1:], whole.solved[stopAt:])
		stored, err := readFolder(r.Out)
		testkit.NoError(t, err)
		for _, begun := range stored.runs {
			testkit.Equal(t, begun.experiment.Context, 4096)
		}
	}
}

func TestAnUnfitContextIsRefusedOnlyAtTheStart(t *testing.T) {
	r := newRig(t, "task: a")
	r.context = 2048
	r.refused("too little memory")
	r.context = 0
	r.run()
	r.context = 2048
	r.run()
	testkit.Equal(t, r.solved, nil)
}

func TestACellDoesNotTakeAContextThatAnotherNames(t *testing.T) {
	r := newRig(t, "task: a\ncontext: 2048")
	r.run()
	r.write("task: a\ngrids:\n  named: {context: 2048}\n  open: {}")
	testkit.Equal(t, []int{len(r.run().Cells), len(r.solved)}, []int{2, 1})
}

func TestAFolderThatWouldBeMisusedIsRefused(t *testing.T) {
	r := newRig(t, "task: a\ncontext: 2048")
	experiment := r.run().Cells[0].Dir

	lock, err := run.Lock(r.Out)
	testkit.NoError(t, err)
	r.refused("is in use by another stepbeam")
	testkit.NoError(t, lock.Close())

	r.Out = experiment
	r.refused("is one run")
}

func TestSeedsThatChooseOtherQuestionsAreWarnedOf(t *testing.T) {
	r := newRig(t, "task: a\nsubset: 2\nseed: [1, 2]")
	_, err := newPlan(t.Context(), r.Request)
	testkit.NoError(t, err)
	testkit.Contains(t, strings.Join(r.log, "\n"), "each seed gets other questions")
}
