package sweep

import (
	"errors"
	"io/fs"
	"os"
	"testing"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func (r *rig) dryRun(probe int) Forecast {
	r.Helper()
	r.solved, r.stopAt = nil, 0
	forecast, err := DryRun(r.Context(), r.Request, probe)
	testkit.NoError(r.T, err)
	return forecast
}

func TestADryRunProbesWhatItCannotScaleAndWritesNothing(t *testing.T) {
	r := newRig(t, "task: a\nlimit: 50\nmethod: [greedy, self-consistency]\nsamples: [2, 4, 16]")
	testkit.Equal(t, r.dryRun(0).Seconds, nil)
	testkit.Equal(t, r.solved, nil)

	forecast := r.dryRun(3)
	testkit.Equal(t, r.solved, []string{"small greedy 1 3", "small self-consistency 2 3", "small self-consistency 16 3"})
	seconds := func(experiment int) float64 { return *forecast.Cells[experiment].Seconds }
	testkit.Equal(t, seconds(2), 2*seconds(1))
	testkit.Equal(t, *forecast.Seconds, seconds(0)+seconds(1)+seconds(2)+seconds(3))
	if _, err := os.Stat(r.Out); !errors.Is(err, fs.ErrNotExist) || seconds(2) <= 0 {
		t.Errorf("--out: %v; estimate: %v", err, seconds(2))
	}
}

func TestADryRunGoesByWhatIsStored(t *testing.T) {
	r := newRig(t, matched)
	r.stopAt = 4 // the first baseline, after its two pilots
	_, err := Run(t.Context(), r.Request)
	testkit.Equal(t, errors.Is(err, errStopped), true)

	forecast := r.dryRun(2)
	var got [][2]any
	for _, c := range forecast.Cells {
		got = append(got, [2]any{c.Label, c.Done})
	}
	testkit.Equal(t, got, [][2]any{{matchedLabels[0], 4}, {matchedLabels[1], 3}, {matchedLabels[2], 0}, {"a self-consistency samples=?", 0}})
	testkit.Contains(t, forecast.Text(), "4 cells, and about ")

	r.run()
	testkit.Contains(t, r.dryRun(2).Text(), "4 cells, and nothing left to run.")
	testkit.Equal(t, r.solved, nil)
}

func TestABudgetsEstimateCountsEachPilotAndEachRunOnce(t *testing.T) {
	r := newRig(t, "task: a\nlimit: 50\nbudget: [40, 41]")
	p, err := newPlan(t.Context(), r.Request)
	testkit.NoError(t, errors.Join(err, p.readFolder()))
	e := estimator{plan: p, timings: timings{}, counted: map[*storedRun]int{}}
	for samples, seconds := range map[int]float64{1: 1, 4: 3} {
		timed := p.experiments[0].Experiment
		timed.Samples = samples
		e.timings.add(timed, run.Summary{
			Counts: run.Counts{Questions: 1},
			Cost:   search.Cost{GeneratedTokens: 10 * samples, Seconds: seconds + 9, LoadSeconds: 7, PreambleSeconds: 2},
		})
	}
	for i, want := range []float64{leastPilot*1 + 50*3, 0} {
		row, err := e.forecast(t.Context(), p.experiments[i])
		testkit.NoError(t, err)
		testkit.Equal(t, *row.Seconds, want)
	}
}
