package session

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/session/program"
	"github.com/stepbeam/stepbeam/search"
)

const (
	programScorer    = "program"
	maxScorerTimeout = 24 * 60 * 60
)

// IsProgram reports whether it is the one that runs --scorer-program.
func (s NamedScorer) IsProgram() bool { return s.Name == programScorer }

func openProgram(o *Options, s *NamedScorer) error {
	if o.ScorerProgram == "" {
		return badinput.Option("scorer", "%s needs --scorer-program, on the command line", s.Name)
	} else if o.ScorerTimeout < 1 || o.ScorerTimeout > maxScorerTimeout {
		return badinput.Option("scorer-timeout", "must be from 1 to %d seconds, not %d", maxScorerTimeout, o.ScorerTimeout)
	}
	p, sha256, err := program.Find(o.ScorerProgram)
	if err != nil {
		return badinput.Option("scorer-program", "cannot be run: %v", err)
	}
	p.Timeout = time.Duration(o.ScorerTimeout) * time.Second
	p.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, APIKeyVariable+"=") })
	s.Scorer, s.SHA256 = p, sha256
	return nil
}

// Start returns the scorer ready to rate, and a function that ends its program, if it has one.
func (s NamedScorer) Start() (_ search.Scorer, stop func(), _ error) {
	p, isProgram := s.Scorer.(program.Program)
	if !isProgram {
		return s.Scorer, func() {}, nil
	}
	running, err := p.Start()
	if err != nil {
		return nil, nil, badinput.Option("scorer-program", "cannot be run: %v; a script needs a first line such as #!/usr/bin/env python3", err)
	}
	return running, running.Close, nil
}
