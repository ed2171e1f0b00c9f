package app

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/judging"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// statesInFlight is enough, since one question's chains already fill a batch.
const statesInFlight = 2

// giveStates gives a run's chains their hidden states: those that it has kept, and
// the rest by having its model read them again. It keeps those too, where it can.
func giveStates(ctx context.Context, from *run.Run, questions []judging.Question, taskName string, o session.Options) error {
	lacking := slices.DeleteFunc(slices.Clone(questions), func(q judging.Question) bool {
		chains := q.Plain() // which share their steps with the question's
		from.FillStates(q.Result, chains)
		return !slices.ContainsFunc(chains, func(c search.Chain) bool {
			return slices.ContainsFunc(c.Steps, func(s search.Step) bool { return s.State == nil })
		})
	})
	if len(lacking) == 0 {
		return nil
	}
	setup, err := setUpAsIn(ctx, from, taskName, o, lacking)
	if err != nil {
		return err
	}
	defer setup.Close()
	s, err := setup.Load()
	if err != nil {
		return err
	}
	defer s.Close()

	log.Printf("reading the chains of %s again for their states; eval --keep-states spares this", from.Path())
	progress := report.NewProgress(os.Stderr, len(lacking), run.Summary{})
	defer progress.Close()
	var showing sync.Mutex
	var unkept sync.Once
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(statesInFlight)
	for _, q := range lacking {
		group.Go(func() error {
			chains := q.Plain()
			if _, err := s.ReadStates(ctx, setup.Prompter.Problem(q.AsAsked()).For(setup.Method), chains); err != nil {
				return fmt.Errorf("question %s: %w", q.ID, err)
			} else if err := from.WriteStates(q.Result, chains); err != nil {
				unkept.Do(func() { log.Printf("warning: the states are not kept: %v", err) })
			}
			from.FillStates(q.Result, chains) // as they were rounded, so that the next time gives the same
			showing.Lock()
			defer showing.Unlock()
			progress.Add(run.Result{})
			return nil
		})
	}
	return group.Wait()
}

// setUpAsIn sets up the model and the prompts that wrote a run's chains, and refuses any others.
func setUpAsIn(ctx context.Context, from *run.Run, taskName string, o session.Options, questions []judging.Question) (*session.Setup, error) {
	was, starts := from.Experiment(), from.Environments()
	if len(starts) == 0 || was.ServerModel != "" {
		return nil, badinput.Errorf("%s was run on a server, which gives no hidden states; sample the chains with a local model", from.Path())
	}
	t, err := taskOfRun(from, taskName)
	if err != nil {
		return nil, err
	}
	if !o.Given("model") {
		o.Model = starts[len(starts)-1].Model
	}
	o.Settings, o.Preset, o.KeepStates = search.Greedy.Defaults(), "", true
	if was.Method.CrossLingual() || was.Method.Traits().AnswerOnly { // whose prompts are their own
		o.Settings = was.Settings
	}
	o.Style, o.Experts, o.Shots, o.Chat, o.MostContext = was.Style, was.Experts, was.Shots, was.Chat, min(was.Context, session.LongContext)
	if o.Think = task.ThinkOff; was.Thinking {
		o.Think = task.ThinkSearch
	}
	o.Insist("chat", "max-tokens")
	o.AlsoUsed = o.AllGiven()
	var asked []dataset.Question
	for _, q := range questions {
		asked = append(asked, q.AsAsked())
	}
	setup, err := o.SetUp(ctx, t, asked)
	if err != nil {
		return nil, err
	}
	prompt := setup.Prompter.Prompts(o.Method, false, task.Placeholders(asked)...).Generator
	switch {
	case setup.Generator.SHA256 != was.ModelSHA256:
		return nil, badinput.Errorf("%s is not the model that wrote the chains of %s; name that one with --model", setup.Generator.Name, from.Path())
	case prompt != was.Prompts.Generator && !slices.Contains(was.Prompts.Further, prompt):
		return nil, badinput.Errorf("the task %s does not give the prompts that %s was run with; name the task's file as it was, or run it again with --keep-states", t.Name, from.Path())
	}
	return setup, nil
}

// taskOfRun returns the task that is named, or else the run's, with the run's rule for answers.
func taskOfRun(from *run.Run, name string) (*task.Task, error) {
	was := from.Experiment()
	t, err := task.Load(cmp.Or(name, was.Task))
	if err != nil && name == "" {
		return nil, badinput.Errorf("%s is a run of the task %q, which is not built in; give its file as TASK", from.Path(), was.Task)
	} else if err != nil {
		return nil, err
	}
	t.Answer = was.Answer
	return t, nil
}

// keepScores lets report --curve replay a scorer's picks.
func keepScores(from *run.Run, scorer, hash string, questions []judging.Question) {
	if err := from.WriteScores(judging.ScoresOf(scorer, hash, questions)); err != nil {
		log.Printf("warning: the scores are not kept for report --curve: %v", err)
	}
}
