package session

import (
	"context"
	"log"
	"time"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/install"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/search"
)

// Version returns stepbeam's and llama.cpp's.
func Version() string { return install.Version + ", llama.cpp " + llama.Version() }

// A Session is a solver with its models loaded.
type Session struct {
	search.Solver
	Info     llama.Info // the zero value with a server
	LoadTime time.Duration
	Close    func() // ends a scorer's program, and frees the models unless a [Pool] holds them
}

// Start starts the sandbox, and loads the models.
func (s *Setup) Start(ctx context.Context) (*Session, error) {
	start := time.Now()
	if err := s.StartSandbox(ctx); err != nil {
		return nil, err
	}
	session, err := s.Load()
	if err == nil {
		session.LoadTime = time.Since(start)
	}
	return session, err
}

// Solver returns the setup's, which has no models yet.
func (s *Setup) Solver() search.Solver {
	return search.Solver{Settings: s.Settings, Scorer: s.chosen.Scorer, KeepStates: s.KeepStates}
}

// Load is [Setup.Start] without the sandbox.
func (s *Setup) Load() (*Session, error) {
	if s.Method.Traits().Scorer == nil && !s.ForRequests {
		return s.loadModels()
	}
	scorer, stop, err := s.chosen.Start() // first, so that a program starts up while the models load
	if err != nil {
		return nil, err
	}
	session, err := s.loadModels()
	if err != nil {
		stop()
		return nil, err
	}
	free := session.Close
	session.Scorer, session.Close = scorer, func() { stop(); free() }
	return session, nil
}

func (s *Setup) loadModels() (*Session, error) {
	session := &Session{Solver: s.Solver(), Close: func() {}}
	if s.server != nil {
		session.Generator, session.Close = s.server, func() { noteUpperBound(s.server) }
		return session, nil
	}
	pool := s.Pool
	if pool == nil {
		pool = new(Pool)
		session.Close = func() { _ = pool.Close() } // the results are out, and nothing more depends on it
	}
	if err := session.load(s, pool); err != nil {
		session.Close()
		return nil, err
	}
	return session, nil
}

func (s *Session) load(from *Setup, pool *Pool) error {
	generator, err := pool.openGenerator(from.Generator)
	if err != nil {
		return err
	}
	s.Generator, s.Info = generator, generator.Info()
	if err := checkMarks(generator, from.marks); err != nil {
		return err
	}
	if llamacpp.Kind(s.Info.Memory).HasStates() && !from.Generator.Options.NoReuse {
		log.Printf("%s has %s memory, which forks only at checkpoints, so a search computes each step that it keeps twice", from.Generator.Name, s.Info.Memory)
	}
	if from.UsesJudge() || from.Judge.Path != "" {
		s.Judge, err = pool.openJudge(from.Judge)
	}
	return err
}

// A BareModel is a model with no task.
type BareModel interface {
	engine.Model
	Close() error
}

// OpenModel returns the server's model or the local one, as checked options name it.
func (o *Options) OpenModel(ctx context.Context) (BareModel, error) {
	if o.UsesServer() {
		return o.openServer(ctx)
	}
	m, err := Pull(ctx, o.Model)
	if err != nil {
		return nil, err
	}
	if err := o.place(ctx, 1, &m); err != nil {
		return nil, err
	}
	return m.open()
}
