package app

import (
	"cmp"
	"context"
	"log"
	"os"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/judging"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// JudgeOptions are those of [Judge].
type JudgeOptions struct {
	RunOptions
	From string // a run whose chains to rate, in place of sampling any
}

// JudgeDefaults sample a few plain chains for each of a few questions.
func JudgeDefaults() JudgeOptions {
	o := session.Defaults()
	o.Method, o.Samples, o.Limit, o.FullVote = search.SelfConsistency, 4, 25, true
	o.AlsoUsed = slices.Concat([]string{"scorer", "samples"}, judgesOptions, verdictsOptions, programsOptions)
	return JudgeOptions{RunOptions: RunOptions{Options: o}}
}

var (
	judgesOptions   = []string{"judge-model", "judge-weight", "verdict"}
	verdictsOptions = []string{"verdict", "verdict-question", "verdict-labels"}
	programsOptions = []string{"scorer-program", "scorer-timeout"}
)

// Judge measures how well a scorer tells right chains from wrong ones.
func Judge(ctx context.Context, taskName string, o JudgeOptions) (Output, error) {
	if !o.Given("limit") && (o.From != "" || o.Given("subset")) {
		o.Limit = 0
	}
	if o.From == "" {
		o.Insist("method", "samples") // so that every preset judges the same amount of plain samples
	}
	o.FullVote = o.FullVote && (o.Given("full-vote") || !o.Given("stop-confidence"))
	switch err, scorer := o.Check(), o.ScorerToMeasure(); {
	case err != nil:
		return nil, err
	case taskName == "" && o.From == "":
		return nil, badinput.Errorf("TASK is missing, or else --from DIR")
	case o.From != "" && (o.Out != "" || o.Given("subset") || o.Given("lang")):
		return nil, badinput.Errorf("--out, --subset and --lang are for sampling, and --from samples nothing; --limit takes the run's first questions")
	case o.Limit < 0 || !(o.JudgeWeight >= 0 && o.JudgeWeight <= 1):
		return nil, badinput.Errorf("--limit cannot be negative, and --judge-weight must be from 0 to 1")
	case !scorer.UsesJudge && slices.ContainsFunc(judgesOptions, o.Given):
		return nil, badinput.Errorf("the scorer %s asks no judge, so leave out --judge-model, --judge-weight and --verdict", scorer.Name)
	case (!scorer.UsesJudge || scorer.IsRewardModel()) && slices.ContainsFunc(verdictsOptions, o.Given):
		return nil, badinput.Errorf("the scorer %s asks for no verdict, so leave out --verdict, --verdict-question and --verdict-labels", scorer.Name)
	case !scorer.IsProgram() && slices.ContainsFunc(programsOptions, o.Given):
		return nil, badinput.Errorf("the scorer %s runs no program, so leave out --scorer-program and --scorer-timeout", scorer.Name)
	case o.From != "":
		return o.judgeRun(ctx, taskName)
	}
	return o.judgeSamples(ctx, taskName)
}

// judgeSamples frees the generator before it loads the judge, so the two need not fit together.
func (o JudgeOptions) judgeSamples(ctx context.Context, taskName string) (Output, error) {
	t, data, err := o.ReadTask(ctx, taskName)
	if err != nil {
		return nil, err
	} else if !slices.ContainsFunc(data.Questions, func(q dataset.Question) bool { return q.Gold != "" }) {
		return nil, badinput.Errorf("%s gives no answers, so no chain could be told to be right", data.Path)
	}
	o.KeepStates = o.KeepStates || o.ScorerToMeasure().ReadsStates()
	setup, err := withBegunContext(o.Options, o.Out).SetUp(ctx, t, data.Questions)
	if err != nil {
		return nil, err
	}
	defer setup.Close()
	plan := setup.Plan(t, data)
	if o.PrintPrompts {
		return o.showPrompts(ctx, t, plan.Experiment, setup.Prompts(data.Questions[0]), data.Questions[0])
	}
	if o.JudgeModel != "" { // a wrong name must not wait for the sampling
		if _, err := o.PullJudge(ctx); err != nil {
			return nil, err
		}
	}
	if err := o.checkCSV(report.JudgeCSVStart, append([]string{taskName, setup.Generator.Path}, data.Paths...)...); err != nil {
		return nil, err
	}
	dir := o.Out
	if dir == "" {
		if dir, err = os.MkdirTemp("", "stepbeam-chains-"); err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
	}
	sampled, err := run.Evaluate(ctx, dir, watched(setup, plan), func(ctx context.Context) (run.Evaluation, error) {
		log.Print("sampling chains")
		return setup.Evaluation(ctx)
	})
	if setup.Close(); err != nil {
		return nil, err
	}
	questions, err := judging.Read(sampled, 0, 0)
	if err != nil {
		return nil, err
	}
	return o.measure(ctx, taskName, t, sampled, questions)
}

func (o JudgeOptions) judgeRun(ctx context.Context, taskName string) (Output, error) {
	from, err := run.Read(o.From)
	if err != nil {
		return nil, err
	}
	o.warnOfSamplingOptions()
	was, mostChains, scorer := from.Experiment(), 0, o.ScorerToMeasure()
	if o.Given("samples") {
		mostChains = o.Samples
	}
	questions, err := judging.Read(from, o.Limit, mostChains)
	if err != nil {
		return nil, err
	} else if len(questions) == 0 {
		return nil, badinput.Errorf("%s has no result with a gold, so no chain could be told to be right", o.From)
	}
	if why := from.Shortfall(); why != "" && !was.Shard.IsZero() {
		log.Printf("warning: %s is only %s", o.From, why)
	}
	if !o.Given("judge-weight") && scorer.UsesJudge {
		o.JudgeWeight = was.SettingsInEffect().JudgeWeight
	}
	var t *task.Task
	switch err = o.checkCSV(report.JudgeCSVStart, append(from.Inputs(), taskName)...); {
	case err != nil:
	case o.Given("style") && o.Style != was.Style:
		err = badinput.Errorf("the chains of %s are in the style %s, so leave out --style", o.From, was.Style)
	case scorer.UsesJudge:
		t, err = o.findJudge(from, taskName)
	case scorer.ReadsStates():
		err = scorer.CheckFor(was)
	case taskName != "" && taskName != was.Task:
		err = badinput.Errorf("%s is a run of %s, and the scorer %s needs no judge's examples, so leave out %s", o.From, was.Task, scorer.Name, taskName)
	}
	if err != nil {
		return nil, err
	} else if o.PrintPrompts {
		return o.showPrompts(ctx, t, was, was.Prompts, questions[0].AsAsked())
	}
	return o.measure(ctx, taskName, t, from, questions)
}

// findJudge returns the task whose examples a run's judge gets, and takes the run's model unless another is named.
func (o *JudgeOptions) findJudge(from *run.Run, taskName string) (*task.Task, error) {
	was := from.Experiment()
	t, err := taskOfRun(from, taskName)
	if err != nil {
		return nil, err
	} else if t.Name != was.Task {
		log.Printf("warning: %s is a run of %s, and the judge gets the examples of %s", o.From, was.Task, t.Name)
	}
	if starts := from.Environments(); !o.Given("model") && o.JudgeModel == "" && !o.UsesServer() {
		if len(starts) == 0 || was.ServerModel != "" {
			return nil, badinput.Errorf("%s names no local model; choose the judge with --model or --server", o.From)
		}
		o.Model = cmp.Or(starts[len(starts)-1].JudgeModel, starts[len(starts)-1].Model)
	}
	return t, nil
}

// warnOfSamplingOptions tells of the given options that choose or sample questions, which --from does not.
func (o JudgeOptions) warnOfSamplingOptions() {
	used := append([]string{"limit", "preset", "style", "chat", "print-prompts", "unsafe-no-sandbox", "parallel"}, o.AlsoUsed...)
	if o.Method.Traits().Scorer != nil && !o.ScorerToMeasure().UsesJudge { // the method chose the scorer
		used = append(used, "method")
	}
	for _, name := range o.AllGiven() {
		if option, _ := session.Lookup(name); option.Group != session.Models && !slices.Contains(used, name) {
			log.Printf("warning: --%s has no effect with --from, which samples nothing", name)
		}
	}
}
