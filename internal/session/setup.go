package session

import (
	"cmp"
	"context"
	"fmt"
	"log"

	"github.com/stepbeam/stepbeam/engine/remote"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/thought"
	"github.com/stepbeam/stepbeam/search"
)

// A Setup is a task's prompts and the files of the models that will see them. Nothing is loaded yet.
type Setup struct {
	Options   // completed
	Prompter  *task.Prompter
	Generator Model
	Judge     Model              // the zero value where the generator judges itself
	server    *remote.Model      // if not nil, it is both, and there are no files
	marks     thought.Marks      // of the generator's thoughts, if they are searched
	reward    *task.RewardFormat // nil unless the judge is a reward model
}

// SetUp completes checked options for a task's questions, and fetches the models unless only plain prompts are wanted.
func (o Options) SetUp(ctx context.Context, t *task.Task, questions []dataset.Question) (_ *Setup, err error) {
	if err := o.openScorer(); err != nil {
		return nil, err
	}
	if o.Chat = o.Chat || o.Think == task.ThinkSearch; o.Thinks() {
		o.Style = cmp.Or(o.Style, search.CoT)
	}
	s := &Setup{Options: o}
	if s.Prompter, err = t.PrompterFor(questions, o.Method, o.wording()); err != nil {
		return nil, err
	}
	if t.Answer.Type == "" {
		log.Printf("with no answers to infer a type from, reading answers as %s; --answer-type overrides it", s.Prompter.Kind.Type)
	}
	if err := s.applyDefaults(t.Name, s.Prompter.Style); err != nil {
		return nil, err
	}
	chatIfAble := s.Prompter.Plan.Active() && !s.Chat && !s.Given("chat") && !s.UsesServer()
	if err := s.checkHonoured(); err != nil {
		return s, err
	}
	if err := s.useRewardModel(ctx); err != nil || s.PrintPrompts && !s.Chat && !chatIfAble {
		return s, err
	}
	if s.UsesServer() {
		s.server, err = s.openServer(ctx)
		return s, err
	}
	if err := s.pullModels(ctx); err != nil {
		return s, err
	}
	if s.Chat || chatIfAble {
		if s.Chat, err = s.UseChatTemplates(chatIfAble, s.Thinks()); err != nil || s.PrintPrompts {
			return s, err
		}
	}
	if s.needsStates() {
		chains := run.Experiment{Settings: s.Settings, ModelSHA256: s.Generator.SHA256, Style: s.Prompter.Style, Chat: s.Chat, Thinking: s.Thinks()}
		if err := s.chosen.CheckFor(chains); err != nil {
			return s, err
		}
	}
	if s.Thinks() && s.Preset != longPreset && !s.Given("max-tokens") {
		log.Printf("warning: few thoughts end within %d tokens; --preset long raises the limits", s.MaxTokens)
	}
	return s, s.Place(ctx)
}

func (o *Options) wording() task.Wording {
	return task.Wording{Style: o.Style, Verdict: o.Verdict, VerdictQuestion: o.VerdictQuestion, VerdictLabels: o.VerdictLabels, Experts: o.Experts, Shots: o.Shots}
}

// ProsePrompter returns another task's plain prompts in prose, with the judge asked as the setup's is.
func (s *Setup) ProsePrompter(t *task.Task) (*task.Prompter, error) {
	w := s.wording()
	w.Style = search.CoT
	p, err := t.PrompterFor(nil, search.Greedy, w)
	if err == nil {
		p.AskRewardModel(s.reward)
	}
	return p, err
}

// Thinks reports whether chains start with a thought. An answer alone is the baseline without any.
func (o *Options) Thinks() bool { return o.Think == task.ThinkSearch && !o.Method.Traits().AnswerOnly }

// applyDefaults fills in the settings that depend on the method, the task and the preset. One that was given prevails.
func (o *Options) applyDefaults(taskName string, style search.Style) error {
	asked := *o
	keepGiven := func() {
		for _, name := range o.given {
			byName()[name].In(o).Set(byName()[name].In(&asked))
		}
	}
	o.Settings = o.WithPreferences()
	if keepGiven(); o.Pick != search.Best {
		o.BeamTemperature = style.VotingTemperature()
	}
	if o.Preset != "" {
		if err := applyPreset(o.Preset, taskName, style, &o.Settings); err != nil {
			return err
		}
		o.FullVote = o.FullVote && !o.Given("stop-confidence")
	}
	if o.Preset == longPreset {
		o.MostContext = LongContext
	}
	keepGiven()
	return o.Settings.Check()
}

func (s *Setup) pullModels(ctx context.Context) (err error) {
	if s.Generator, err = Pull(ctx, s.Model); err != nil {
		return badinput.Blame("model", err)
	}
	if s.JudgeModel == "" || !s.UsesJudge() && !s.ForRequests {
		return nil
	}
	if s.Judge, err = s.PullJudge(ctx); s.Judge.SHA256 == s.Generator.SHA256 {
		s.Judge = Model{}
	}
	return err
}

// PullJudge fetches --judge-model.
func (o *Options) PullJudge(ctx context.Context) (Model, error) {
	m, err := Pull(ctx, o.JudgeModel)
	if err != nil {
		err = badinput.Blame("judge-model", fmt.Errorf("--judge-model: %w", err))
	}
	return m, err
}

// Place fits the setup's models into the free memory. SetUp does so, and a change to the options needs it again.
func (s *Setup) Place(ctx context.Context) error {
	switch {
	case s.Judge.Path != "":
		return s.place(ctx, 1, &s.Generator, &s.Judge)
	case s.UsesJudge():
		return s.place(ctx, 2, &s.Generator)
	}
	return s.place(ctx, 1, &s.Generator)
}

// Prompts returns what the models see of a question.
func (s *Setup) Prompts(q dataset.Question) task.Prompts {
	return s.Prompter.Prompts(s.Method, s.UsesJudge(), q)
}

// StartSandbox starts it if the setup needs one, and refuses to go on if it could not run programs like the prompt's examples.
func (s *Setup) StartSandbox(ctx context.Context) error {
	return s.Prompter.StartFor(ctx, s.Method, s.Unconfined)
}

// Close ends the sandbox, and the connections to a server. It may be called twice.
func (s *Setup) Close() {
	_ = s.Prompter.Close() // the results are out, and nothing more depends on it
	if s.server != nil {
		_ = s.server.Close()
	}
}
