package run

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/stepbeam/stepbeam/internal/install"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// A Plan is an evaluation that is yet to be run.
type Plan struct {
	Experiment Experiment
	Data       dataset.Dataset // the chosen questions, once each
	// Only, if not nil, has the questions to solve for now, in place of all the shard's.
	Only []dataset.Question
	// Foreseen, if not nil, has all that the run may grow to, which its context must suit.
	Foreseen []dataset.Question
	// Watch, if not nil, is called once the models are loaded, with the number of questions and what is stored of them.
	Watch func(questions int, stored Summary) Progress
}

// Progress is told of each question that is stored, never concurrently, and then closed.
type Progress interface {
	Add(Result)
	Close()
}

// NewPlan describes a method on a task's chosen questions. The caller adds what concerns the models.
func NewPlan(t *task.Task, p *task.Prompter, settings search.Settings, judged bool, chosen task.Selection, data dataset.Dataset, repeats int) Plan {
	return Plan{Data: data, Experiment: Experiment{
		Task: t.Name, Style: p.Style, Answer: p.Kind, Settings: settings, Experts: p.Plan.Experts(), Shots: p.Plan.Shots(),
		Prompts: p.Prompts(settings.Method, judged, task.Placeholders(data.Questions)...),
		Limit:   chosen.Limit, Subset: chosen.Subset, Questions: len(data.Questions) * repeats, Repeats: repeats,
		DataSHA256: data.SHA256, Layout: t.Data.Layout, Columns: t.Data.Columns, ShuffleOptions: t.Data.ShuffleOptions,
		Lang: strings.Join(data.Languages(), ","), // never "all", so that every way to ask for the same questions agrees
	}}
}

// Questions returns those that the plan is to solve, each repeat by itself.
func (p Plan) Questions() []dataset.Question {
	if p.Only != nil {
		return p.Only
	}
	return Deal(p.Experiment.Shard, Repeated(p.Data.Questions, p.Experiment.Repeats))
}

// ofAllShards returns the questions that a context must suit, so that each shard accepts or refuses one as the rest do.
func (p Plan) ofAllShards() []dataset.Question {
	if p.Foreseen != nil {
		return p.Foreseen
	}
	p.Experiment = p.Experiment.Whole()
	return p.Questions()
}

// Repeated returns the questions so many times over, each time whole before the next.
func Repeated(questions []dataset.Question, repeats int) []dataset.Question {
	if repeats < 2 {
		return questions
	}
	all := slices.Repeat(questions, repeats)
	for i := range all {
		all[i].Repeat = i/len(questions) + 1
	}
	return all
}

func (p Plan) open(dir string) (*Dir, error) {
	p.Only = nil
	return open(dir, p.Experiment, p.Questions())
}

// Unsolved returns the questions that [Evaluate] would solve in a directory, or why it would refuse it. It changes no run.
func (p Plan) Unsolved(dir string) ([]dataset.Question, error) {
	d, err := p.open(dir)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	return d.Remaining(p.Questions()), nil
}

// Evaluate starts or resumes a plan in a directory, or grows a smaller run there. It calls load only if questions remain.
// Once the directory is open it returns the run, even with an error.
func Evaluate(ctx context.Context, dir string, p Plan, load func(context.Context) (Evaluation, error)) (*Run, error) {
	d, err := p.open(dir)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	if !p.Experiment.Shard.IsZero() {
		err = d.Declare("")
	}
	if finished := len(d.Remaining(p.Questions())) == 0; err == nil && finished && d.resized {
		return &d.Run, d.begin(d.manifest.Environments)
	} else if err != nil || finished {
		return &d.Run, err
	}

	e, err := load(ctx)
	if err != nil {
		return &d.Run, err
	} else if e.Close != nil {
		defer e.Close()
	}
	env := &e.Environment
	env.Started, env.Stepbeam, env.Sandbox = time.Now().UTC().Truncate(time.Second), install.Version, e.Prompter.Sandbox()
	if env.Data = p.Data.Path; len(p.Data.Paths) > 1 {
		env.DataFiles = p.Data.Paths
	}
	if err := d.solveRemaining(ctx, p, e); err != nil {
		return &d.Run, err
	}
	return &d.Run, d.dropOutgrown()
}
