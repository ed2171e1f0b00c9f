package remote

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stepbeam/stepbeam/engine"
)

// How many of the likeliest tokens to ask for. Past longList, writing the list
// costs a server about as much as the extra row that a miss does.
const (
	shortList = 64
	longList  = 2048
)

// certainty is a logit bias that outweighs any model's own logits.
const certainty = 1000

// peek lists the n likeliest tokens after a prompt, and gives the forced one's
// log-probability wherever it ranks: the server reports them from before the bias.
// It reports nothing for a draw that is part of a character.
func (l *llamaServer) peek(t *task, in *slot, tokens []token, forced token, n int) (draw, error) {
	var r reply
	err := l.client.call(t.ctx, "/completion", l.completion(in, tokens, engine.Sampling{}, object{
		"n_predict": 1, "n_probs": n, "logit_bias": [][2]token{{forced, certainty}}, "stop": []string{},
	}), &r)
	if err != nil {
		return draw{}, err
	}
	if len(r.Draws) == 0 || r.Draws[0].ID != forced || r.Timings == nil {
		return draw{}, errNoProbabilities
	}
	l.account(t, in, tokens, r)
	return r.Draws[0], nil
}

// find returns the wanted tokens among the likeliest after a prompt. It widens
// the list until there is one, or the list is the whole vocabulary.
func (l *llamaServer) find(t *task, in *slot, tokens []token, wanted func(candidate) bool) ([]candidate, error) {
	for n := shortList; ; n *= longList / shortList {
		d, err := l.peek(t, in, tokens, l.letter, n)
		if err != nil {
			return nil, err
		}
		whole := len(d.Top) < n
		if found := slices.DeleteFunc(d.Top, func(c candidate) bool { return !wanted(c) }); len(found) > 0 || whole {
			return found, nil
		}
	}
}

func (l *llamaServer) score(t *task, request engine.ScoreRequest) ([]float64, error) {
	j, err := l.read(t, request.Prompt)
	if err != nil || len(request.Labels) == 0 {
		return nil, err
	}
	logProbs := make([]float64, len(request.Labels))
	err = l.inSlot(l.pool.enqueue(j), func(in *slot) error {
		t.alone = len(j.tokens)
		n := l.labelList.Load()
		first, err := l.peek(t, in, j.tokens, l.rareLabel.Load(), int(n))
		if err != nil {
			return err
		}
		for i, label := range request.Labels {
			var listed bool
			if logProbs[i], listed = spelled(first.Top, label); listed {
				continue
			}
			path, err := l.spell(t.ctx, request.Prompt, label)
			if err != nil {
				return err
			}
			if slices.Equal(path, []token{first.ID}) {
				logProbs[i] = first.LogProb
				continue
			}
			if len(path) == 1 {
				if utf8.ValidString(label) { // the server reports no draw of part of a character
					l.rareLabel.Store(path[0])
				}
				l.labelList.CompareAndSwap(n, min(2*n, longList))
			} else {
				t.alone += len(j.tokens) + len(path) - 1
			}
			if logProbs[i], err = l.follow(t, in, j.tokens, path); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return logProbs, nil
}

// follow returns the log-probability that a prompt goes on with path.
func (l *llamaServer) follow(t *task, in *slot, tokens, path []token) (sum float64, err error) {
	if err := l.fits(len(tokens) + len(path) - 1); err != nil {
		return 0, err
	}
	for i, next := range path {
		logProb, err := l.logProb(t, in, slices.Concat(tokens, path[:i]), next)
		if err != nil {
			return 0, err
		}
		sum += logProb
	}
	return sum, nil
}

func (l *llamaServer) logProb(t *task, in *slot, tokens []token, next token) (float64, error) {
	text, err := l.text(t.ctx, next)
	if err != nil {
		return 0, err
	}
	if !strings.Contains(text, "\uFFFD") {
		d, err := l.peek(t, in, tokens, next, 1)
		return d.LogProb, err
	}
	found, err := l.find(t, in, tokens, func(c candidate) bool { return c.ID == next })
	if err != nil {
		return 0, err
	}
	if len(found) == 0 {
		return 0, fmt.Errorf("token %d is missing from the server's list: %w", next, errNoProbabilities)
	}
	return found[0].LogProb, nil
}
