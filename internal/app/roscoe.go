package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp/embedding"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// RoscoeOptions say how a run's chains are scored.
type RoscoeOptions struct {
	Embedder  string // "" for one that suits the run's languages
	Solutions string // a file; "" for the run's own
	Threads   int
}

// Roscoe scores a run's chains.
func Roscoe(ctx context.Context, dir string, o RoscoeOptions) (Output, error) {
	if err := (llama.Options{Threads: o.Threads}).Check(); err != nil {
		return nil, err
	}
	r, err := run.Read(dir)
	if err != nil {
		return nil, err
	}
	if done, all := len(r.Results), r.Experiment().Questions; done == 0 {
		return nil, badinput.Errorf("%s has no results yet", dir)
	} else if done < all {
		log.Printf("warning: %s is %s, so only %d of its %d questions are scored", dir, r.Shortfall(), done, all)
	}
	summary, _, err := o.score(ctx, r)
	if err != nil {
		return nil, err
	}
	return show(summary, report.Roscoe(summary)), nil
}

// prepareRoscoe lets a wrong name or a missing network show before a long run that is to be scored.
func prepareRoscoe(ctx context.Context, setup *session.Setup, plan run.Plan) (err error) {
	if setup.Roscoe {
		_, err = RoscoeOptions{Embedder: setup.Embedder}.prepare(ctx, plan.Experiment)
	}
	return err
}

// addRoscoe scores a run that has just been evaluated. It returns nil if that was not asked for.
func addRoscoe(ctx context.Context, setup *session.Setup, r *run.Run) (*run.RoscoeSummary, []run.RoscoeResult, error) {
	if !setup.Roscoe || len(r.Results) == 0 {
		return nil, nil, nil
	}
	means, scores, err := RoscoeOptions{Embedder: setup.Embedder, Threads: setup.Threads}.score(ctx, r)
	return &means, scores, err
}

// prepare returns the embedder, fetched and tried, for an experiment.
func (o RoscoeOptions) prepare(ctx context.Context, e run.Experiment) (session.Model, error) {
	usual := session.MultilingualEmbedder
	if e.InEnglish() {
		usual = session.EnglishEmbedder
	}
	file, err := session.Pull(ctx, cmp.Or(o.Embedder, usual))
	if err == nil {
		err = file.TryOnce(ctx, session.Trial{Embedder: true})
	}
	return file, badinput.Blame("embedder", err)
}

// score scores a run's chains, in the order of its results, and stores the scores in the run if it can.
func (o RoscoeOptions) score(ctx context.Context, r *run.Run) (run.RoscoeSummary, []run.RoscoeResult, error) {
	references, err := o.references(ctx, r)
	if err != nil {
		return run.RoscoeSummary{}, nil, err
	}
	file, err := o.prepare(ctx, r.Experiment())
	if err != nil {
		return run.RoscoeSummary{}, nil, err
	}
	model, err := embedding.Open(file.Path, o.Threads)
	if err != nil {
		return run.RoscoeSummary{}, nil, err
	}
	defer model.Close()
	shown := time.Now()
	model.Progress = func(done, total int) {
		if time.Since(shown) > 10*time.Second {
			shown = time.Now()
			log.Printf("embedded %d of %d texts", done, total)
		}
	}
	summary, scored, err := r.Roscoe(ctx, model, run.EmbedderID{Embedder: file.Name, EmbedderSHA256: file.SHA256}, references)
	if err != nil {
		return run.RoscoeSummary{}, nil, err
	}
	if err := r.WriteRoscoe(scored); err != nil {
		log.Printf("warning: each chain's scores are not stored: %v", err)
	}
	return summary, scored, nil
}

// references returns a worked solution, or "", for each result, and says why if some are lacking.
// Only a file that the user named must be readable.
func (o RoscoeOptions) references(ctx context.Context, r *run.Run) ([]string, error) {
	read, match, source, matchedBy := o.readOwn, r.SolutionsByText, "the data", "their text"
	if r.Experiment().Task == "mgsm" {
		read, match, source, matchedBy = o.readGSM8K, r.SolutionsByRecord, "GSM8K", "their number and answer"
	}
	questions, err := read(ctx, r)
	if err != nil && (o.Solutions != "" || ctx.Err() != nil) {
		return nil, err
	}
	references, lacking := match(questions), 0
	for _, reference := range references {
		if reference == "" {
			lacking++
		}
	}
	switch without := fmt.Sprintf("no missing step for %d of %d chains", lacking, len(references)); {
	case lacking == 0:
	case err != nil:
		log.Printf("warning: %s, since their solutions cannot be read (roscoe --data names a file of them): %v", without, err)
	case !slices.ContainsFunc(questions, func(q dataset.Question) bool { return q.Solution != "" }):
		log.Printf("%s: %s has no answers of the form SOLUTION #### ANSWER", without, source)
	default:
		log.Printf("%s: %s has no solution to their questions, which are matched by %s", without, source, matchedBy)
	}
	return references, nil
}

// readGSM8K reads the problems that MGSM translates.
func (o RoscoeOptions) readGSM8K(ctx context.Context, _ *run.Run) ([]dataset.Question, error) {
	t, err := task.Load("gsm8k")
	if err != nil {
		return nil, err
	}
	data, err := t.ReadFiles(ctx, task.Selection{Data: o.Solutions})
	return data.Questions, err
}

// readOwn reads --data, or else what it can of the run's own files, which may have moved between its starts.
func (o RoscoeOptions) readOwn(ctx context.Context, r *run.Run) (questions []dataset.Question, err error) {
	t := taskOf(r, r.Experiment().Answer)
	if o.Solutions != "" {
		data, err := t.ReadFiles(ctx, task.Selection{Data: o.Solutions})
		return data.Questions, err
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(r.Inputs()))) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			continue // the files that were read in it are listed too
		}
		data, unreadable := dataset.Read(path, t.Data.Spec)
		questions, err = append(questions, data.Questions...), errors.Join(err, unreadable)
	}
	return questions, err
}
