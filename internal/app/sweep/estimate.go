package sweep

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// An estimator goes through a plan as a runner would, with estimates in place of results.
type estimator struct {
	*plan
	probe   int
	timings timings
	counted map[*storedRun]int // the questions whose time is in the forecast, since experiments may share a run or a pilot
}

var errUntimed = errors.New("nothing like it has been timed")

// DryRun checks every experiment, and estimates the time left. For an experiment that is like nothing with results, it
// solves at least probe questions, unless that is 0. It writes nothing in the sweep's folder.
func DryRun(ctx context.Context, request Request, probe int) (forecast Forecast, _ error) {
	p, err := newPlan(ctx, request)
	if err != nil {
		return forecast, err
	}
	if err := p.readFolder(); err != nil {
		return forecast, err
	}
	e := estimator{plan: p, probe: probe, timings: timings{}, counted: map[*storedRun]int{}}
	for _, r := range p.folder.runs {
		// An unfinished run's clock includes the questions that were in flight, which would outweigh a few.
		if r.left() <= 0 && r.summary.Questions > 0 || r.summary.Questions >= leastPilot {
			e.timings.add(r.experiment, r.summary)
		}
	}
	rows := map[*experiment]CellForecast{}
	for _, c := range inRunningOrder(p.experiments) {
		if rows[c], err = e.forecast(ctx, c); err != nil && !errors.Is(err, errUntimed) {
			return forecast, fmt.Errorf("%s: %w", c.label(), err)
		}
	}
	forecast.Seconds = new(0.0)
	for _, c := range p.experiments {
		forecast.add(rows[c])
	}
	return forecast, nil
}

// forecast returns as much as is known even with errUntimed.
func (e *estimator) forecast(ctx context.Context, c *experiment) (row CellForecast, err error) {
	row = CellForecast{Label: c.label(), Questions: c.Experiment.Share(), budget: c.budget.String()}
	sized, seconds, certain := c, 0.0, true
	if c.budgeted() {
		row.Label += " " + sizeFlag(c.Experiment.Method) + "=?"
		if sized, seconds, certain, err = e.guessSize(ctx, c); err != nil {
			return row, err
		}
	}
	if certain {
		row.Label, row.Done = sized.label(), e.folder.runOf(sized).summary.Questions
	}
	rest, err := e.secondsToReach(ctx, sized, row.Questions)
	if err == nil {
		row.Seconds = new(seconds + rest)
	}
	return row, err
}

// guessSize returns a budgeted experiment at its likely size, the time of its pilots, and whether stored results decide the size.
func (e *estimator) guessSize(ctx context.Context, c *experiment) (sized *experiment, seconds float64, certain bool, err error) {
	target, certain := float64(c.budget.tokens), true
	if other := c.budget.matches; other != nil {
		spent, err := e.costOf(ctx, other)
		if err != nil {
			return nil, 0, false, err
		}
		target, certain = spent.in(c.budget.unit), e.folder.runOf(other).left() <= 0
	}
	sized, err = e.fit(ctx, c, target, func(pilot *experiment, questions []dataset.Question) (cost, error) {
		more, err := e.secondsToReach(ctx, pilot, len(questions))
		if err != nil {
			return cost{}, err
		}
		seconds, certain = seconds+more, false
		return e.costOf(ctx, pilot)
	})
	return sized, seconds, certain, err
}

// secondsToReach counts the time until an experiment's run holds so many questions.
func (e *estimator) secondsToReach(ctx context.Context, c *experiment, questions int) (float64, error) {
	stored := e.folder.runOf(c)
	left := questions - max(stored.summary.Questions, e.counted[stored])
	if left <= 0 {
		return 0, nil
	}
	spent, err := e.costOf(ctx, c)
	if err == nil {
		e.counted[stored] = questions
	}
	return spent.seconds * float64(left), err
}

// costOf estimates an experiment's cost, by a probe if need be. That solves no fewer
// questions than a run has in flight, since emptier batches make each slower.
func (e *estimator) costOf(ctx context.Context, c *experiment) (cost, error) {
	if spent, known := e.timings.costOf(c.Experiment); known {
		return spent, nil
	} else if e.probe == 0 {
		return cost{}, errUntimed
	}
	dir, err := os.MkdirTemp("", "stepbeam-probe-")
	if err != nil {
		return cost{}, err
	}
	defer os.RemoveAll(dir)
	sample := c.sample(max(e.probe, c.InFlight))
	e.Log("probe on %s: %s", count(len(sample), "question"), c.label())
	solved, err := e.evaluate(ctx, c, dir, sample)
	if err != nil {
		return cost{}, err
	}
	e.timings.add(c.Experiment, solved.Summary())
	return costOf(solved.Summary()), nil
}

// A Forecast is what a sweep has left to do.
type Forecast struct {
	Cells   []CellForecast `json:"cells"`
	Seconds *float64       `json:"seconds"` // nil unless every experiment has an estimate
}

// A CellForecast is what one experiment has left to do.
type CellForecast struct {
	Label     string   `json:"label"`
	Questions int      `json:"questions"`
	Done      int      `json:"done"`
	Seconds   *float64 `json:"seconds"` // with its pilots; nil if nothing like it was timed

	budget string
}

func (c CellForecast) unfinished() bool { return c.Done < c.Questions }

func (f *Forecast) add(c CellForecast) {
	if f.Cells = append(f.Cells, c); c.Seconds == nil {
		f.Seconds = nil
	} else if f.Seconds != nil {
		*f.Seconds += *c.Seconds
	}
}

// Text is a table of the experiments, and the estimate with its limits.
func (f Forecast) Text() string {
	rows := [][]string{{"Cell", "Done", "Time left", "Budget"}}
	for _, c := range f.Cells {
		left := ""
		if c.Seconds != nil && c.unfinished() {
			left = duration(*c.Seconds)
		}
		rows = append(rows, []string{c.Label, fmt.Sprintf("%d/%d", c.Done, c.Questions), left, c.budget})
	}
	text := table(rows) + "\n" + count(len(f.Cells), "cell")
	switch {
	case !slices.ContainsFunc(f.Cells, CellForecast.unfinished):
		return text + ", and nothing left to run.\n"
	case f.Seconds == nil:
		return text + ". For an estimate of the time, leave out --probe 0.\n"
	}
	return text + fmt.Sprintf(", and about %s left, besides loading and the examples.\n", duration(*f.Seconds)) +
		"This is scaled from a few questions, and can be off by a factor of two.\n"
}
