package remote

import (
	"cmp"
	"errors"
	"net/http"
	"strings"
	"sync"

	"github.com/stepbeam/stepbeam/engine"
)

var errUnhealed = errors.New("the rollout does not repeat the end of the prompt")

func (o *openAI) sample(t *task, request engine.SampleRequest) ([]engine.Rollout, error) {
	// A stream reports the prompt's length only at its end, which a stopped rollout never reads.
	if _, err := o.read(t, request.Prompt); err != nil {
		return nil, err
	}
	prompt, healing := request.Prompt.String(), ""
	if len(prompt) > 1 && strings.HasSuffix(prompt, "\n") {
		healing = "\n"
	}
	bySeed, distinct := newRollouts(request, healing, request.MaxTokens)
	var streams sync.WaitGroup
	var failure firstError
	for _, r := range distinct {
		streams.Go(func() {
			err := o.write(t, prompt, request.Sampling, r)
			if errors.Is(err, errUnhealed) { // no draw can be limited, so the prompt has to stay whole
				r.healing, r.draws = "", 0
				err = o.write(t, prompt, request.Sampling, r)
			}
			failure.keep(err)
		})
	}
	streams.Wait()
	if failure.err != nil {
		return nil, failure.err
	}
	return t.collect(bySeed, t.usage.Prompt), nil
}

// write streams a rollout, and hangs up when it is over.
func (o *openAI) write(t *task, prompt string, s engine.Sampling, r *rollout) error {
	request := object{"stream": true, "max_tokens": r.drawLimit, "seed": r.nextSeed(), "temperature": s.Temperature, "top_p": cmp.Or(s.TopP, 1)}
	if s.TopK > 0 && s.Temperature > 0 {
		request["top_k"] = s.TopK
	}
	err := o.send(t, strings.TrimSuffix(prompt, r.healing), request, func(request object) error {
		return stream(t.ctx, o.client, completionsPath, request, r.takeFrom(s))
	})
	t.countDraws(r.draws)
	if tooLong, ok := errors.AsType[*engine.TooLongError](err); ok {
		if room := tooLong.Limit - t.usage.Prompt; room > 0 && room < r.drawLimit {
			r.drawLimit = room
			return o.write(t, prompt, s, r)
		}
	}
	switch {
	case hasStatus(err, http.StatusBadRequest) && strings.Contains(err.Error(), "top_k"):
		return errors.Join(err, errNoTopK)
	case err == nil && !r.over():
		return errBrokenOff
	}
	return err
}

var errNoTopK = errors.New("top-k is no part of the OpenAI API; try --top-k 0")

// takeFrom returns the reader that adds a stream's events to the rollout.
func (r *rollout) takeFrom(s engine.Sampling) func(completion) error {
	return func(c completion) error {
		if len(c.Choices) == 0 {
			return nil
		}
		choice, draws := c.Choices[0], c.draws()
		if len(draws) == 0 && choice.Text != "" {
			return errNoProbabilities
		}
		// A token's name may be an escape or a control token's, so the text decides.
		rest := choice.Text
		for i, d := range draws {
			text := string(d.Text)
			if i == len(draws)-1 {
				text = rest
			} else if !strings.HasPrefix(rest, text) {
				text = ""
			}
			rest = rest[len(text):]
			if r.healing != "" && !agrees(text, r.healing) {
				return errUnhealed
			}
			if r.add(d.piece(text, s), 1); r.over() {
				return errEnough
			}
		}
		switch {
		case choice.Finish == "":
			return nil
		case r.healing != "":
			return errUnhealed
		case choice.Finish == "stop":
			r.End = engine.EndOfText
		default:
			r.End = engine.CutOff
		}
		return nil
	}
}
