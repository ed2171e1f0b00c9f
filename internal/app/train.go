package app

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/judging"
	"github.com/stepbeam/stepbeam/internal/run/verifier"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
)

// TrainOptions are those of [Train].
type TrainOptions struct {
	session.Options
	Out, Task string
	L2        float64
}

// verifierScorer is what runs call any verifier.
const verifierScorer = "verifier"

// A pool is a run's chains.
type pool struct {
	*run.Run
	questions []judging.Question
}

// Train fits a verifier to the chains of some runs, and says how well it ranks those of questions that it did not see.
func Train(ctx context.Context, paths []string, o TrainOptions) (Output, error) {
	if err := o.check(paths); err != nil {
		return nil, err
	}
	pools, err := readPools(paths)
	if err != nil {
		return nil, err
	}
	examples, err := examplesOf(pools)
	if err := cmp.Or(err, verifier.CheckEnough(examples)); err != nil { // before any chain is read again
		return nil, err
	}
	for _, p := range pools {
		if err := giveStates(ctx, p.Run, p.questions, o.Task, o.Options); err != nil {
			return nil, err
		}
	}
	log.Print("fitting")
	v, err := verifier.Train(ctx, examples, o.L2)
	if err != nil {
		return nil, err
	}
	was, starts := pools[0].Experiment(), pools[0].Environments()
	v.Model, v.ModelSHA256, v.Form = filepath.Base(starts[len(starts)-1].Model), was.ModelSHA256, verifier.FormOf(was)
	file, err := json.Marshal(v)
	if err := cmp.Or(err, checkReplaceable("--out", o.Out, verifier.FileStart)); err != nil {
		return nil, err
	} else if err := renameio.WriteFile(o.Out, file, 0o666); err != nil {
		return nil, err
	}

	var all []judging.Question
	for _, p := range pools {
		if _, err := judging.Check(ctx, v, p.Experiment(), p.questions); err != nil {
			return nil, err
		}
		warn(judging.Biases(p.Experiment()))
		keepScores(p.Run, verifierScorer, fmt.Sprintf("%x", sha256.Sum256(file)), p.questions)
		all = append(all, p.questions...)
	}
	summary := judging.Training{File: o.Out, Model: v.Model, Questions: len(v.Questions), Sharpness: v.Sharpness, Within: judging.WithinQuestions(all, 0)}
	return show(summary, report.Training(summary)), nil
}

func (o *TrainOptions) check(paths []string) error {
	switch {
	case len(paths) == 0:
		return badinput.Errorf("RUN is missing: give a run of self-consistency with --full-vote, or several")
	case o.Out == "":
		return badinput.Errorf("train needs --out FILE, where it stores the verifier")
	case o.UsesServer():
		return badinput.Errorf("train does not work with --server: it reads the model's hidden states, which no server gives")
	case !(o.L2 > 0 && o.L2 <= 1000):
		return badinput.Option("l2", "must be over 0 and at most 1000, not %v", o.L2)
	}
	return cmp.Or(o.Check(), checkReplaceable("--out", o.Out, verifier.FileStart), prepareFolder("--out", o.Out, filepath.Dir(o.Out)))
}

func readPools(paths []string) (pools []pool, _ error) {
	runs, err := run.Find(paths...)
	if err != nil {
		return nil, err
	}
	for _, r := range runs {
		switch e, first := r.Experiment(), runs[0].Experiment(); {
		case e.ServerModel != "":
			return nil, badinput.Errorf("%s was run on a server, which gives no hidden states; sample the chains with a local model", r.Path())
		case len(r.Results) == 0 || len(r.Environments()) == 0:
			return nil, badinput.Errorf("%s has no results yet", r.Path())
		case e.ModelSHA256 != first.ModelSHA256 || verifier.FormOf(e) != verifier.FormOf(first):
			return nil, badinput.Errorf("%s and %s differ in their model, --style, --chat, --think or --step, and a verifier is for one of each", runs[0].Path(), r.Path())
		}
		questions, err := judging.Read(r, 0, 0)
		if err != nil {
			return nil, err
		}
		pools = append(pools, pool{r, questions})
	}
	return pools, nil
}

func examplesOf(pools []pool) (examples []verifier.Example, _ error) {
	for _, p := range pools {
		was := p.Experiment()
		reader, err := task.NewReader(was.Answer, was.Style)
		if err != nil {
			return nil, err
		}
		for _, q := range p.questions {
			e := verifier.NewExample(reader.WithoutPrompts(q.AsAsked()), q.Chains)
			if q.Lang != "" {
				e.Origin = was.Task + " " + q.Origin()
			}
			examples = append(examples, e)
		}
	}
	return examples, nil
}
