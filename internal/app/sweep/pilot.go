package sweep

import (
	"context"
	"slices"
	"strconv"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// A pilot is an experiment at some size, run on a sample of its questions for their cost alone.
// It has a tenth of them, within these bounds.
const leastPilot, mostPilot = 8, 32

func (c *experiment) pilotQuestions() []dataset.Question {
	return c.sample(max(leastPilot, min(mostPilot, len(c.Questions)/10)))
}

// sized returns a budgeted experiment at a size.
func (p *plan) sized(ctx context.Context, c *experiment, size int) (_ *experiment, err error) {
	flag := Flag{Name: sizeFlag(c.Experiment.Method), Value: strconv.Itoa(size)}
	sized := &experiment{flags: append(slices.Clone(c.flags), flag), shown: append(slices.Clone(c.shown), flag)}
	sized.Description, err = p.Evaluator.Describe(ctx, c.flags.Value(TaskKey), sized.flags.options())
	return sized, err
}

// fit returns a budgeted experiment at the size whose pilot costs nearest to a target. It asks measure only for a
// pilot that is not stored, so once they all are, every later start makes the same choice.
func (p *plan) fit(ctx context.Context, c *experiment, target float64, measure func(pilot *experiment, questions []dataset.Question) (cost, error)) (*experiment, error) {
	questions := c.pilotQuestions()
	size, err := nearestSize(target, func(size int) (float64, error) {
		pilot, err := p.sized(ctx, c, size)
		if err != nil {
			return 0, err
		}
		spent, complete, err := p.storedCost(pilot, questions)
		if err == nil && !complete {
			spent, err = measure(pilot, questions)
		}
		return spent.in(c.budget.unit), err
	})
	if err != nil {
		return nil, err
	}
	return p.sized(ctx, c, size)
}

// storedCost is that of just these questions, however many more the experiment's run has come to hold.
func (p *plan) storedCost(c *experiment, questions []dataset.Question) (_ cost, complete bool, _ error) {
	stored := p.folder.runOf(c)
	if stored.summary.Questions == 0 {
		return cost{}, false, nil
	}
	r, err := run.Read(stored.dir)
	if err != nil {
		return cost{}, false, err
	}
	var total search.Cost
	for _, q := range questions {
		i := slices.IndexFunc(r.Results, func(result run.Result) bool { return result.ID == q.ID && result.Repeat == q.Repeat })
		if i < 0 {
			return cost{}, false, nil
		}
		total.Add(r.Results[i].ChargedCost())
	}
	return meanCost(total, len(questions)), true, nil
}
