package app

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/judging"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// judgedInFlight is enough, since one question's verdicts already fill a batch.
const judgedInFlight = 2

// setUpJudge makes the judge of a run's chains a setup's only model. It gets a chat as the run did, unless an option says otherwise.
func (o JudgeOptions) setUpJudge(ctx context.Context, t *task.Task, of run.Experiment) (*session.Setup, error) {
	if o.ScorerToMeasure().IsRewardModel() { // which has its own format, and may have no template
		o.Chat = false
	} else if !o.Given("chat") {
		o.Chat = of.Chat && !o.UsesServer()
	}
	o.Model, o.Style, o.Method = cmp.Or(o.JudgeModel, o.Model), of.Style, search.Greedy
	o.Think, o.MostContext = task.ThinkOff, min(of.Context, session.LongContext) // the judge never thinks, but must hold chains that did
	o.Insist("method")                                                           // against a preset
	o.AlsoUsed = o.AllGiven()                                                    // none is meant for that method
	setup, err := o.SetUp(ctx, t, nil)
	if err != nil && o.Chat && !o.Given("chat") {
		return nil, fmt.Errorf("%w. The chains were sampled in a chat, and --chat=false judges them without", err)
	} else if err != nil {
		return nil, err
	}
	setup.Generator.Options.Judge = true
	return setup, nil
}

func (o JudgeOptions) showPrompts(ctx context.Context, t *task.Task, of run.Experiment, prompts task.Prompts, q dataset.Question) (Output, error) {
	if o.ScorerToMeasure().UsesJudge {
		setup, err := o.setUpJudge(ctx, t, of)
		if err != nil {
			return nil, err
		}
		defer setup.Close()
		prompts.Judge, prompts.Labels = setup.Prompter.JudgePrompt(q), setup.Prompter.JudgeLabels()
	}
	return showPrompts(prompts), nil
}

// measure shows what the scorer makes of a run's chains.
func (o JudgeOptions) measure(ctx context.Context, taskName string, t *task.Task, from *run.Run, questions []judging.Question) (_ Output, err error) {
	var summary judging.Summary
	scorer, of := o.ScorerToMeasure(), from.Experiment()
	if scorer.ReadsStates() {
		if err := giveStates(ctx, from, questions, taskName, o.Options); err != nil {
			return nil, err
		}
	}
	if scorer.UsesJudge {
		summary, err = o.askJudge(ctx, scorer.Scorer, t, of, questions)
	} else {
		summary, err = checkWith(ctx, scorer, of, questions)
	}
	if err != nil {
		return nil, err
	}
	if summary.Scorer = scorer.Name; !o.Given("samples") || o.From == "" {
		keepScores(from, scorer.Name, o.scoresHash(t, of), questions)
	}
	summary.Warnings = append(summary.Warnings, judging.Biases(of)...)
	warn(summary.Warnings)
	return show(summary, report.Judge(summary)), o.writeCSV(report.JudgeCSVStart, func() []byte { return report.JudgeCSV(questions, o.JudgeWeight) })
}

// checkWith keeps a scorer's program running for as long as it takes.
func checkWith(ctx context.Context, named session.NamedScorer, of run.Experiment, questions []judging.Question) (judging.Summary, error) {
	scorer, stop, err := named.Start()
	if err != nil {
		return judging.Summary{}, err
	}
	defer stop()
	return judging.Check(ctx, scorer, of, questions)
}

// scoresHash tells the scores of one scorer from those that it gives with other options.
func (o JudgeOptions) scoresHash(t *task.Task, of run.Experiment) string {
	if scorer := o.ScorerToMeasure(); !scorer.UsesJudge {
		return scorer.SHA256
	}
	wording := string(o.Verdict)
	if o.VerdictQuestion != "" || o.VerdictLabels != "" {
		wording += fmt.Sprintf("%q%q", o.VerdictQuestion, o.VerdictLabels)
	}
	if o.UsesServer() || t.Name != of.Task || o.Given("chat") {
		wording += fmt.Sprintf("%q%q%v", o.Server, t.Name, o.Chat)
	}
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, o.ScorerToMeasure().SHA256, cmp.Or(o.JudgeModel, o.Model), wording, o.JudgeWeight)))
}

// askJudge leaves in the options the weight that it used, which a preset may have chosen.
func (o *JudgeOptions) askJudge(ctx context.Context, scorer search.Scorer, t *task.Task, of run.Experiment, questions []judging.Question) (summary judging.Summary, _ error) {
	setup, err := o.setUpJudge(ctx, t, of)
	if err != nil {
		return summary, err
	}
	defer setup.Close()
	if err := o.checkCSV(report.JudgeCSVStart, setup.Generator.Path); err != nil {
		return summary, err
	}
	start := time.Now()
	s, err := setup.Load()
	if err != nil {
		return summary, err
	}
	defer s.Close()
	loadTime := time.Since(start)

	log.Printf("judging with %s", cmp.Or(setup.Generator.Name, o.Server))
	s.Scorer = scorer
	journal, progress := o.openJournal(setup), report.NewProgress(os.Stderr, len(questions), run.Summary{})
	cost, err := judging.Judge{
		Solver: s.Solver, Prompter: setup.Prompter, Parallel: cmp.Or(o.Parallel, judgedInFlight), Progress: func() { progress.Add(run.Result{}) },
		Journal: journal,
	}.Assess(ctx, questions)
	journal.Close(err == nil)
	if progress.Close(); err != nil {
		return summary, err
	}
	o.JudgeWeight = setup.JudgeWeight
	summary = judging.Summarize(questions, &o.JudgeWeight)
	summary.Cost = cost
	summary.Cost.Seconds, summary.Cost.LoadSeconds = time.Since(start).Seconds(), loadTime.Seconds()
	return summary, nil
}

// openJournal returns nil where the chains are not kept, or their folder cannot be written.
func (o JudgeOptions) openJournal(setup *session.Setup) *judging.Journal {
	folder := cmp.Or(o.From, o.Out)
	if folder == "" {
		return nil
	}
	model, cells := setup.Identity()
	journal, err := judging.OpenJournal(folder, o.ScorerToMeasure().Name, o.ScorerToMeasure().SHA256, model, cells, o.KVType, o.Deterministic, setup.Prompter.JudgePrompt(dataset.Question{})+setup.Prompter.JudgeLabels())
	if err != nil {
		log.Printf("warning: an interruption will lose the verdicts: %v", err)
	}
	return journal
}
