package remote

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/stepbeam/stepbeam/engine"
)

// A sampler answers one request on llama-server.
type sampler struct {
	*llamaServer
	job      job
	request  engine.SampleRequest
	branches errgroup.Group
}

// A branch is rollouts that have the same tokens so far, prompt included.
type branch struct {
	tokens   []token
	rollouts []*rollout
}

func (l *llamaServer) sample(t *task, request engine.SampleRequest) ([]engine.Rollout, error) {
	j, err := l.read(t, request.Prompt)
	if err != nil || len(request.Seeds) == 0 {
		return nil, err
	}
	j.generates = true
	var healing string
	if j.tokens, healing, err = l.backUp(t.ctx, j.tokens); err != nil {
		return nil, err
	}
	bySeed, distinct := newRollouts(request, healing, min(request.MaxTokens, l.context-len(j.tokens)))
	for _, r := range distinct {
		r.Spare = max(0, l.context-len(j.tokens)-r.DrawLimit)
	}
	s := &sampler{llamaServer: l, job: j, request: request}
	s.start(branch{j.tokens, distinct})
	if err := s.branches.Wait(); err != nil {
		return nil, err
	}
	return t.collect(bySeed, len(j.tokens)), nil
}

// backUp takes back a last token that ends in white space, and returns its text for healing.
func (l *llamaServer) backUp(ctx context.Context, tokens []token) ([]token, string, error) {
	last := len(tokens) - 1
	if last < 1 {
		return tokens, "", nil
	}
	text, err := l.text(ctx, tokens[last])
	if strings.TrimRight(text, " \t\r\n") == text || strings.Contains(text, "\uFFFD") {
		return tokens, "", err
	}
	return tokens[:last], text, nil
}

// start queues a branch before it returns, so that it can have the slot that its parent is about to leave.
func (s *sampler) start(b branch) {
	j := s.job
	j.tokens = b.tokens
	queued := s.pool.enqueue(j)
	s.branches.Go(func() error {
		return j.task.guard(func() error {
			return s.inSlot(queued, func(in *slot) error { return s.grow(in, &b) })
		})
	})
}

// grow keeps a slot until one line of descent has ended, and leaves the others
// to new jobs. After an error, b is what remains to be done.
func (s *sampler) grow(in *slot, b *branch) error {
	for {
		var next []branch
		var err error
		switch most := s.pool.mostRollouts(); {
		case b.rollouts[0].Healing != "":
			next, err = s.heal(in, *b)
		case len(b.rollouts) > most:
			for rollouts := range slices.Chunk(b.rollouts, most) {
				next = append(next, branch{b.tokens, rollouts})
			}
		default:
			next, err = s.line(in, *b)
		}
		if err != nil || len(next) == 0 {
			return err
		}
		*b = next[0]
		for _, other := range next[1:] {
			s.start(other)
		}
	}
}

// heal draws a token that agrees with the text taken back from the prompt. The
// server cannot limit a single draw, so it is made here, from the likeliest tokens.
func (s *sampler) heal(in *slot, b branch) (next []branch, err error) {
	healing := b.rollouts[0].Healing
	allowed, err := s.find(s.job.task, in, b.tokens, func(c candidate) bool { return agrees(string(c.Text), healing) })
	if err != nil {
		return nil, err
	}
	if len(allowed) == 0 {
		return nil, errors.New("the server lists no token that ends the prompt")
	}
	weights := shape(allowed, s.request.Sampling)
	drew := make([][]*rollout, len(weights))
	for _, r := range b.rollouts {
		i := pick(weights, r.random.Float64())
		r.add(engine.Piece{Text: string(allowed[i].Text), LogProb: math.Log(weights[i]), RawLogProb: allowed[i].LogProb}, 1)
		if !r.Over() {
			drew[i] = append(drew[i], r)
		}
	}
	for i, rollouts := range drew {
		if rollouts != nil {
			next = append(next, branch{append(slices.Clip(b.tokens), allowed[i].ID), rollouts})
		}
	}
	return next, nil
}
