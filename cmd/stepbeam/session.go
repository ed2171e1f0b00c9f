package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/engine/remote"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	preset "github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/thought"
	"github.com/stepbeam/stepbeam/search"
)

// A setup is a task's prompts and the files of the models that will see them. Nothing is loaded yet.
type setup struct {
	poser     *task.Poser
	generator localModel
	judge     localModel    // the zero value where the generator judges itself
	server    *remote.Model // if not nil, it is both, and there are no files
	marks     thought.Marks // of the generator's thoughts, if they are searched
}

// setUp settles the settings for a task's questions, and fetches the models unless only plain prompts are wanted.
func (f *searchFlags) setUp(ctx context.Context, t *task.Task, questions []dataset.Question) (s setup, err error) {
	if f.chat = f.chat || f.think == task.ThinkSearch; f.thinks() {
		f.style = cmp.Or(f.style, search.CoT)
	}
	if s.poser, err = f.poser(t, questions); err != nil {
		return s, err
	}
	chatIfAble := s.poser.Plan.Active() && !f.chat && !f.given("chat") && !f.server.given()
	if t.Answer.Type == "" {
		note("with no answers to infer a type from, reading answers as %s; --answer-type overrides it", s.poser.Kind.Type)
	}
	if err := f.settle(t.Name, s.poser.Style); err != nil {
		return s, err
	}
	if err := f.checkHonoured(s.poser); err != nil || f.printPrompts && !f.chat && !chatIfAble {
		return s, err
	}
	if f.server.given() {
		s.server, err = f.server.open(ctx)
		return s, err
	}
	if s.generator, err = pullModel(ctx, f.model.name); err != nil {
		return s, err
	}
	if f.judgeModel != "" && (f.settings.Method.Guided() || f.forRequests) {
		if s.judge, err = pullModel(ctx, f.judgeModel); err != nil {
			return s, fmt.Errorf("--judge-model: %w", err)
		}
		if s.judge.SHA256 == s.generator.SHA256 {
			s.judge = localModel{}
		}
	}
	if f.chat || chatIfAble {
		if f.chat, err = s.useChatTemplates(chatIfAble, f.thinks()); err != nil || f.printPrompts {
			return s, err
		}
	}
	if f.thinks() && f.preset != preset.LongPreset && !f.given("max-tokens") {
		note("warning: few thoughts end within %d tokens; --preset long raises the limits", f.settings.MaxTokens)
	}
	switch {
	case s.judge.Path != "":
		err = f.model.place(ctx, 1, &s.generator, &s.judge)
	case f.settings.Method.Guided():
		err = f.model.place(ctx, 2, &s.generator)
	default:
		err = f.model.place(ctx, 1, &s.generator)
	}
	return s, err
}

// poser words the prompts. For questions with languages, direct is the cross-lingual methods' baseline.
func (f *searchFlags) poser(t *task.Task, questions []dataset.Question) (*task.Poser, error) {
	languages := slices.ContainsFunc(questions, func(q dataset.Question) bool { return q.Lang != "" })
	plan, err := t.Plan(f.settings.Method, languages, f.experts, f.shots)
	if err != nil {
		return nil, err
	}
	poser, err := t.Poser(plan, f.style, f.verdict)
	if err != nil {
		return nil, err
	}
	return poser, poser.CheckLanguages(questions)
}

// A session is a solver with its models loaded and its sandbox running.
type session struct {
	search.Solver
	info     llama.Info
	loadTime time.Duration
	closers  []func() error
}

func (f *searchFlags) startSession(ctx context.Context, from setup) (*session, error) {
	s := &session{Solver: search.Solver{Settings: f.settings}, closers: []func() error{from.poser.Close}}
	start := time.Now()
	err := f.startSandbox(ctx, from)
	if err == nil {
		err = f.checkPackages(from)
	}
	if err == nil {
		err = s.load(from, f.model.pool)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	s.loadTime = time.Since(start)
	return s, nil
}

// load gives the solver its models, which outlast the session if there is a pool. Close the session even if it fails.
func (s *session) load(from setup, pool *modelPool) error {
	if from.server != nil {
		s.Generator, s.closers = from.server, append(s.closers, func() error { return closeServer(from.server) })
		return nil
	}
	if pool == nil {
		pool = new(modelPool)
		s.closers = append(s.closers, pool.close)
	}
	generator, err := pool.openGenerator(from.generator)
	if err != nil {
		return err
	}
	generator.BeginRun() // so that what a pooled model has cached cannot change this session's cost
	s.Generator, s.info = generator, generator.Info()
	if err := checkMarks(generator, from.marks); err != nil {
		return err
	}
	if llamacpp.Kind(s.info.Memory).HasStates() && !from.generator.options.NoReuse {
		note("%s has %s memory, which forks only at checkpoints, so a search computes each step that it keeps twice", from.generator.Name, s.info.Memory)
	}
	if s.Settings.Method.Guided() || from.judge.Path != "" {
		judge, err := pool.openJudge(from.judge)
		if err != nil {
			return err
		}
		judge.BeginRun()
		s.Judge = judge
	}
	return nil
}

func (s *session) close() {
	for _, closer := range s.closers {
		_ = closer() // the results are out, and nothing more depends on it
	}
}
