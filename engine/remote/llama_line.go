package remote

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
)

// Without a top-k, a draw's probability is normalised over this many tokens.
const nearlyAll = 256

// A line is one rollout's share of a streamed completion.
type line struct {
	rollout         // a copy, so that a failed request leaves the original as it was
	tokens  []token // those reported, which the first bytes of a character are not
	drawn   int     // by the server, even after the rollout was over
	ending  bool    // the server has drawn its last token
	closed  bool    // and has said why
}

// line extends each rollout of a branch to its next line break, and returns those that go on.
//
// Steps end at line breaks, where the server can stop at once. Hanging up takes
// it a few tokens to notice, so that is only for a rule that stops within a line.
func (s *sampler) line(in *slot, b branch) ([]branch, error) {
	lines := make([]*line, len(b.rollouts))
	seed := b.rollouts[0].nextSeed()
	err := s.client.retry(s.job.task.ctx, func() error {
		for i, r := range b.rollouts {
			lines[i] = &line{rollout: *r}
		}
		err := s.streamLines(in, b.tokens, seed, lines)
		for _, l := range lines {
			s.job.task.countDraws(l.drawn)
		}
		return err
	})
	if err != nil {
		return nil, err
	}

	var next []branch
	for i, l := range lines {
		r := b.rollouts[i]
		if *r = l.rollout; r.Over() {
			continue
		}
		tokens := slices.Concat(b.tokens, l.tokens)
		if len(l.tokens) < l.drawn {
			if tokens, err = s.tokenize(s.job.task.ctx, s.request.Prompt.Append(r.Text).Parts); err != nil {
				return nil, err
			}
			if tokens, r.Healing, err = s.backUp(s.job.task.ctx, tokens); err != nil {
				return nil, err
			}
		}
		same := slices.IndexFunc(next, func(other branch) bool { return slices.Equal(other.tokens, tokens) })
		switch {
		case s.fits(len(tokens)) != nil:
			r.End = engine.CutOff
		case same >= 0 && next[same].rollouts[0].Draws == r.Draws && next[same].rollouts[0].Healing == r.Healing:
			next[same].rollouts = append(next[same].rollouts, r)
		default:
			next = append(next, branch{tokens, []*rollout{r}})
		}
	}
	return next, nil
}

func (s *sampler) streamLines(in *slot, tokens []token, seed int32, lines []*line) error {
	defer s.pool.reserveForks(len(lines) - 1)()
	t, first, sampling := s.job.task, lines[0], s.request.Sampling
	listed := cmp.Or(sampling.TopK, nearlyAll)
	if sampling.Temperature == 0 || unshaped(sampling) {
		listed = 1
	}
	stops := []string{}
	if s.request.Stop != nil {
		stops = append(stops, "\n")
	}
	request := s.completion(in, tokens, sampling, object{
		"stream": true, "timings_per_token": true, "stop": stops, "n_probs": listed,
		"n_predict": first.DrawLimit - first.Draws, "n_cmpl": len(lines), "seed": seed,
	})

	accounted := false
	err := stream(t.ctx, s.client, "/completion", request, func(r reply) error {
		if r.Index < 0 || r.Index >= len(lines) {
			return errBrokenOff
		}
		if r.Index == 0 && r.Timings != nil && !accounted { // forks repeat their parent's timings
			accounted = true
			s.account(t, in, tokens, r)
		}
		if err := s.take(lines[r.Index], r); err != nil {
			return err
		}
		// Forks would outlast a hang-up, and push the next ones into slots that hold prompts.
		if len(lines) == 1 && !first.wanted() && first.running() {
			return errEnough
		}
		return nil
	})
	if accounted && len(first.tokens) > 0 {
		s.pool.extend(in, first.tokens[:len(first.tokens)-1]) // the last draw is never evaluated
	}
	if err == nil && slices.ContainsFunc(lines, (*line).wanted) {
		return errBrokenOff
	}
	return err
}

func (l *line) wanted() bool { return !l.Over() && !l.closed }

// running reports whether the server would draw more. If not, the connection is worth keeping.
func (l *line) running() bool { return !l.closed && !l.ending }

// take adds an event to a line.
func (s *sampler) take(l *line, r reply) error {
	draws := r.Drawn - l.drawn
	l.drawn = r.Drawn
	if r.Last {
		return l.finish(r.StopType, draws)
	}
	if draws <= 0 {
		return nil
	}
	if len(r.Draws) == 0 {
		return errNoProbabilities
	}
	d := r.Draws[0]
	l.tokens = append(l.tokens, d.ID)
	text := string(d.Text)
	if s.request.Stop != nil { // the server cuts a token at its line break
		whole, err := s.wholeText(d)
		if err != nil {
			return err
		}
		if at := strings.IndexByte(whole, '\n'); at >= 0 {
			text, l.ending = text+whole[at:], true
		}
	}
	if !l.Over() {
		l.add(d.piece(text, s.request.Sampling), draws)
	}
	l.ending = l.ending || l.End == engine.CutOff
	return nil
}

func (s *sampler) wholeText(d draw) (string, error) {
	if i := slices.IndexFunc(d.Top, func(c candidate) bool { return c.ID == d.ID }); i >= 0 {
		return string(d.Top[i].Text), nil
	}
	return s.text(s.job.task.ctx, d.ID)
}

// finish takes the last event. Its draws are the first bytes of a character that never ended.
func (l *line) finish(stopType string, draws int) error {
	l.closed = true
	switch {
	case stopType == "eos" && l.End != engine.Stopped: // even as the last draw allowed
		l.End = engine.EndOfText
	case l.Over():
		return nil
	case stopType == "limit":
		l.End = engine.CutOff
	case stopType != "word" || len(l.tokens) == 0:
		return errBrokenOff
	}
	l.Draws += max(0, draws)
	return nil
}
