package app

import (
	"cmp"
	"context"
	"log"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
)

// Regrade grades a run again from its traces, into another directory. An empty Pick is the run's.
func Regrade(ctx context.Context, path string, o RunOptions) (Output, error) {
	from, err := run.Read(path)
	if err != nil {
		return nil, err
	}
	was, now := from.Experiment(), from.Regrading()
	now.Pick = cmp.Or(o.Pick, was.Pick)
	if len(from.Results) == 0 {
		return nil, badinput.Errorf("%s has no results yet", path)
	} else if now.Pick != was.Pick && !was.Method.Guided() {
		return nil, badinput.Errorf("--pick is for runs of the methods beam, cross-beam and particles, and %s is %s", path, was.Method)
	}
	if err := cmp.Or(now.Check(), o.Amend(&now.Answer), o.checkCSV(report.CSVStart, append(from.Inputs(), o.Data)...)); err != nil {
		return nil, err
	}
	if err := o.regold(ctx, from, &now); err != nil {
		return nil, err
	}
	if why := from.Shortfall(); why != "" {
		log.Printf("warning: %s is %s, so only %d of its %d questions are regraded", path, why, len(from.Results), was.Questions)
	}
	if now.Pick != was.Pick && was.Pick != search.Best && was.Searches > 1 && !was.FullVote {
		log.Printf("warning: the run's votes could stop early, and the new pick has only the searches that ran; eval --full-vote runs them all")
	}

	reader, err := task.NewReader(now.Answer, now.Style)
	if err != nil {
		return nil, err
	}
	if reader.Plan, err = new(task.Task).Plan(now.Method, now.Lang != "", now.Experts, now.Shots); err != nil {
		return nil, err
	}
	start := reader.StartComparing
	// Only these bring programs to be run whose values the traces do not hold.
	if !now.Method.Traits().AnswerOnly && (now.Pick != was.Pick || now.Answer != was.Answer || now.Answer.Type == answer.Mixed) {
		start = reader.Start
	}
	if err := start(ctx, o.Unconfined); err != nil {
		return nil, err
	}
	defer reader.Close()
	dir, err := run.Open(o.Out, now)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	uncompleted, err := dir.Regrade(ctx, from, reader)
	if err != nil {
		log.Printf("%d of %d questions are stored in %s; the same command resumes", len(dir.Results), len(from.Results), o.Out)
		return nil, err
	}
	if uncompleted > 0 {
		log.Printf("warning: %d chains did not vote, since completing them takes the model; eval --pick %s would complete them", uncompleted, now.Pick)
	}
	return o.finish(&dir.Run, nil, nil)
}
