package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/spf13/pflag"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/judging"
	preset "github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// judgedInFlight is enough, since one question's verdicts already fill a batch.
const judgedInFlight = 2

// setUpJudge makes the judge of a run's chains a setup's only model. It gets a chat as the run did, unless a flag says otherwise.
func (f *judgeFlags) setUpJudge(ctx context.Context, t *task.Task, of run.Experiment) (setup, error) {
	if !f.given("chat") {
		f.chat = of.Chat && !f.server.given()
	}
	f.model.name, f.style, f.settings.Method = cmp.Or(f.judgeModel, f.model.name), of.Style, search.Greedy
	f.think, f.model.mostContext = task.ThinkOff, min(of.Context, preset.LongContext)               // the judge never thinks, but must hold chains that did
	f.all.VisitAll(func(flag *pflag.Flag) { f.usedByCommand = append(f.usedByCommand, flag.Name) }) // none is meant for that method
	s, err := f.setUp(ctx, t, nil)
	if err != nil && f.chat && !f.given("chat") {
		err = fmt.Errorf("%w. The chains were sampled in a chat, and --chat=false judges them without", err)
	}
	s.generator.options.Judge = true
	return s, err
}

func (f *judgeFlags) showPrompts(ctx context.Context, t *task.Task, of run.Experiment, prompts task.Prompts, q dataset.Question) error {
	if f.frugal() {
		return showPrompts(f.out.output, prompts)
	}
	s, err := f.setUpJudge(ctx, t, of)
	if err != nil {
		return err
	}
	prompts.Judge = s.poser.Prompts(search.Beam, q).Judge
	return showPrompts(f.out.output, prompts)
}

// frugal reports whether the chains get that method's score in place of a judge's verdicts.
func (f *judgeFlags) frugal() bool {
	return f.preset == preset.FrugalPreset || f.settings.Method == search.Frugal
}

// scoreFrugally shows what frugal's score makes of a run's chains.
func (f *judgeFlags) scoreFrugally(of run.Experiment, questions []judging.Question) error {
	if of.Method.CrossLingual() {
		return badinput.Errorf("frugal's score is for chains in their question's language, which those of %s need not be", of.Method)
	}
	reader, err := task.NewReader(of.Answer, of.Style)
	if err != nil {
		return err
	} else if err := judging.Check(questions, reader); err != nil {
		return err
	}
	return f.show(judging.Summarize(questions, nil), of, questions)
}

// judge shows what the judge makes of a run's chains.
func (f *judgeFlags) judge(ctx context.Context, t *task.Task, of run.Experiment, questions []judging.Question) error {
	s, err := f.setUpJudge(ctx, t, of)
	if err != nil {
		return err
	} else if err := f.out.checkCSV(report.JudgeCSVStart, s.generator.Path); err != nil {
		return err
	}
	session, start := &session{Solver: search.Solver{Settings: f.settings}}, time.Now()
	defer session.close()
	if err := session.load(s, nil); err != nil {
		return err
	}
	loadTime := time.Since(start)

	note("judging with %s", cmp.Or(s.generator.Name, f.server.url))
	journal := f.openJournal(s)
	progress := report.NewProgress(os.Stderr, len(questions), run.Summary{})
	cost, err := judging.Judge{
		Solver: session.Solver, Poser: s.poser, Parallel: cmp.Or(f.parallel, judgedInFlight), Progress: func() { progress.Add(run.Result{}) },
		Journal: journal,
	}.Assess(ctx, questions)
	journal.Close(err == nil)
	if progress.Close(); err != nil {
		return err
	}
	summary := judging.Summarize(questions, &f.settings.JudgeWeight)
	summary.Cost = cost
	summary.Cost.Seconds, summary.Cost.LoadSeconds = time.Since(start).Seconds(), loadTime.Seconds()
	return f.show(summary, of, questions)
}

// openJournal returns nil where the chains are not kept, or their folder cannot be written.
func (f *judgeFlags) openJournal(s setup) *judging.Journal {
	folder, model, cells := cmp.Or(f.from, f.out.dir), s.generator.SHA256, s.generator.options.Context
	if folder == "" {
		return nil
	} else if s.server != nil {
		model, cells = identity(s.server.Info()), s.server.Info().Context
	}
	journal, err := judging.OpenJournal(folder, model, cells, f.model.kvType, f.model.deterministic, s.poser.Prompts(search.Beam, dataset.Question{}).Judge)
	if err != nil {
		note("warning: an interruption will lose the verdicts: %v", err)
	}
	return journal
}

func (f *judgeFlags) show(summary judging.Summary, of run.Experiment, questions []judging.Question) error {
	summary.Warnings = append(summary.Warnings, judging.Biases(of)...)
	warn(summary.Warnings)
	if err := f.out.write(summary, report.Judge(summary)); err != nil || f.out.csv == "" {
		return err
	}
	return f.out.writeCSV(report.JudgeCSVStart, report.JudgeCSV(questions, f.settings.JudgeWeight))
}
