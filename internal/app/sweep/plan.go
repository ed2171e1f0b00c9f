package sweep

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/stepbeam/stepbeam/internal/run"
)

// A plan is a sweep whose every experiment has been checked.
type plan struct {
	Request
	file        file
	folder      *folder // nil until readFolder
	begun       begunContexts
	experiments []*experiment // in the file's order, but for those that match another's cost, which follow it
	byKey       map[experimentKey]*experiment
	byGrid      map[string][]*experiment
}

type experimentKey struct {
	fingerprint string
	budget      budget
}

func newPlan(ctx context.Context, r Request) (*plan, error) {
	f, points, err := readFile(r)
	if err = cmp.Or(err, run.CheckSweepFolder(r.Out)); err != nil {
		return nil, err
	}
	// Describing a point may fetch a model, so everything that is quick to refuse comes first.
	budgets := make([]budget, len(points))
	for i, at := range points {
		if budgets[i], err = f.budgetOf(at, points); err != nil {
			return nil, err
		}
		if err := r.Evaluator.Check(ctx, at.flags.Value(TaskKey), at.flags.options()); err != nil {
			return nil, f.blame(at, err)
		}
	}

	stored, err := readFolder(r.Out)
	if err != nil {
		return nil, err
	}
	p := &plan{Request: r, file: f, begun: contextsBegun(stored, points), byKey: map[experimentKey]*experiment{}, byGrid: map[string][]*experiment{}}
	for _, matching := range []bool{false, true} {
		for i, at := range points {
			if matching == (budgets[i].grid != "") {
				if err := p.add(ctx, at, budgets[i]); err != nil {
					return nil, err
				}
			}
		}
	}
	chooseLabels(p.experiments)
	p.remark()
	return p, nil
}

// add makes a point's experiment, or one for each experiment whose cost it is to match.
func (p *plan) add(ctx context.Context, at point, b budget) error {
	c := experiment{flags: at.flags.without(budgetKeys...)}
	if err := p.describe(ctx, &c); err != nil {
		return p.file.blame(at, err)
	}
	method := c.Experiment.Method
	if sizeFlag(method) != "" {
		c.budget = b
	}
	asked, _ := at.flags.find(budgetKey)
	if size, given := c.flags.find(sizeFlag(method)); given && c.budgeted() {
		return p.file.errorf(cmp.Or(size.line, asked.line), "the budget on line %d chooses %s for %s, so %[2]s cannot also be set", asked.line, size.Name, method)
	}
	if err := p.file.checkShardable(&c, asked.line); err != nil {
		return err
	}
	if c.budget.grid == "" {
		p.insert(c, at)
		return nil
	}
	matches := counterparts(c.Experiment, p.byGrid[c.budget.grid])
	if len(matches) == 0 {
		return p.file.errorf(asked.line, "no cell of the grid %.40q has this one's model and its questions of %s, so there is no cost to match", c.budget.grid, c.Experiment.Task)
	}
	for _, other := range matches {
		c.budget.matches = other
		p.insert(c, at)
	}
	if len(p.experiments) > maxPoints {
		return p.file.errorf(asked.line, "matching makes more than %d cells, which is the limit; shorten the lists, or split the file", maxPoints)
	}
	return nil
}

// describe gives an experiment that leaves its context open the one with which the sweep was begun.
func (p *plan) describe(ctx context.Context, c *experiment) (err error) {
	if c.Description, err = p.Evaluator.Describe(ctx, c.flags.Value(TaskKey), c.flags.options()); err != nil || c.flags.has(contextKey) || c.Experiment.ServerModel != "" {
		return err
	}
	if begun := p.begun.of(c.Experiment); begun != c.Experiment.Context {
		c.flags = append(c.flags, Flag{Name: contextKey, Value: strconv.Itoa(begun)})
		c.Description, err = p.Evaluator.Describe(ctx, c.flags.Value(TaskKey), c.flags.options())
	}
	return cmp.Or(err, c.Unfit)
}

func (p *plan) insert(fresh experiment, at point) {
	key := experimentKey{fresh.Experiment.Fingerprint(), fresh.budget}
	c, known := p.byKey[key]
	if !known {
		c, p.byKey[key] = &fresh, &fresh
		place := len(p.experiments)
		if other := c.budget.matches; other != nil {
			place = 1 + slices.Index(p.experiments, other)
			for place < len(p.experiments) && p.experiments[place].budget.matches == other {
				place++
			}
		}
		p.experiments = slices.Insert(p.experiments, place, c)
	}
	c.points = append(c.points, at)
	if !slices.Contains(p.byGrid[at.grid], c) {
		p.byGrid[at.grid] = append(p.byGrid[at.grid], c)
	}
}

// remark tells of what a user may not expect.
func (p *plan) remark() {
	merged := 0
	for _, c := range p.experiments {
		merged += len(c.points) - 1
	}
	if merged > 0 {
		p.Log("%s; %s came to the same experiment as another", count(len(p.experiments), "cell"), count(merged, "more combination"))
	}
	some := func(is func(run.Experiment) bool) int {
		return slices.IndexFunc(p.experiments, func(c *experiment) bool { return is(c.Experiment) })
	}
	if i := some(func(e run.Experiment) bool { return e.Subset > 0 }); i >= 0 &&
		some(func(e run.Experiment) bool { return e.Subset > 0 && e.Seed != p.experiments[i].Experiment.Seed }) >= 0 {
		p.Log("warning: the seed also chooses the subset, so each seed gets other questions; to draw again on the same ones, set repeats in place of seeds")
	}
	if some(func(e run.Experiment) bool { return e.ServerModel != "" }) >= 0 {
		p.Log("warning: a server keeps its own cache between cells, so their seconds may depend on their order")
	}
}

func (p *plan) readFolder() (err error) {
	if p.folder, err = readFolder(p.Out); err != nil {
		return err
	}
	return p.folder.checkShard(p.experiments[0].Experiment)
}
