package main

import (
	"context"
	"fmt"
	"time"

	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/engine/remote"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/models"
	"github.com/stepbeam/stepbeam/search"
)

// A setup is a task's prompts and the files of the models that will see them. Nothing is loaded yet.
type setup struct {
	poser     *task.Poser
	generator models.Model
	judge     models.Model  // the zero value where the generator judges itself
	server    *remote.Model // if not nil, it is both, and there are no files
}

// setUp settles the settings for a task, and fetches the models unless only plain prompts are wanted.
func (f *searchFlags) setUp(ctx context.Context, t *task.Task) (s setup, err error) {
	if s.poser, err = t.Poser(f.style); err != nil {
		return s, err
	}
	if t.Answer.Type == "" {
		note("with no answers to infer a type from, reading answers as %s; --answer-type overrides it", s.poser.Kind.Type)
	}
	if err := f.settle(t.Name, s.poser.Style); err != nil || f.printPrompts && !f.chat {
		return s, err
	}
	if f.server.given() {
		s.server, err = f.server.open(ctx)
		return s, err
	}
	if s.generator, err = pullModel(ctx, f.model.name); err != nil {
		return s, err
	}
	if f.judgeModel != "" && f.settings.Method == search.Beam {
		if s.judge, err = pullModel(ctx, f.judgeModel); err != nil {
			return s, fmt.Errorf("--judge-model: %w", err)
		}
		if s.judge.SHA256 == s.generator.SHA256 {
			s.judge = models.Model{}
		}
	}
	if f.chat {
		err = s.useChatTemplates()
	}
	return s, err
}

// A session is a solver with its models loaded and its sandbox running.
type session struct {
	search.Solver
	info     llama.Info
	loadTime time.Duration
	closers  []func() error
}

func (f *searchFlags) startSession(ctx context.Context, from setup) (_ *session, err error) {
	s := &session{Solver: search.Solver{Settings: f.settings}, closers: []func() error{from.poser.Close}}
	defer func() {
		if err != nil {
			s.close()
		}
	}()
	start := time.Now()
	if f.settings.Method != search.Direct {
		if err := from.poser.Start(ctx, f.unconfined); err != nil {
			return nil, err
		}
	}
	if from.server != nil {
		s.Generator, s.Judge, s.closers = from.server, from.server, append(s.closers, from.server.Close)
		s.loadTime = time.Since(start)
		return s, nil
	}
	generator, err := llama.Open(from.generator.Path, f.model.options())
	if err != nil {
		return nil, err
	}
	s.Generator, s.info, s.closers = generator, generator.Info(), append(s.closers, generator.Close)
	if f.settings.Method == search.Beam {
		var judge *llama.Model
		if from.judge.Path == "" {
			judge, err = generator.Sibling()
		} else {
			judge, err = llama.Open(from.judge.Path, f.model.options())
		}
		if err != nil {
			return nil, err
		}
		s.Judge, s.closers = judge, append(s.closers, judge.Close)
	}
	s.loadTime = time.Since(start)
	return s, nil
}

func (s *session) close() {
	for _, closer := range s.closers {
		_ = closer() // the results are out, and the process is ending
	}
}
