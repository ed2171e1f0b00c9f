package remote

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/stepbeam/stepbeam/engine"
)

var errUnhealed = errors.New("the rollout does not repeat the end of the prompt")

func (o *openAI) sample(t *task, request engine.SampleRequest) ([]engine.Rollout, error) {
	// A stream reports the prompt's length only at its end, which a stopped rollout never reads.
	if _, err := o.read(t, request.Prompt); err != nil {
		return nil, err
	}
	s := request.Sampling
	if s.TopK == 1 { // SGLang tempers such a draw or not, by what else is in its batch
		s = engine.Sampling{}
	}
	w := writer{openAI: o, task: t, prompt: request.Prompt.String(), sampling: s, piece: draw.piece}
	if s.Temperature != 0 && s.Temperature != 1 {
		if tempered, err := o.tempers(t); err != nil {
			return nil, err
		} else if tempered {
			w.piece = draw.temperedPiece
		}
	}
	healing, drawLimit := "", request.MaxTokens
	if len(w.prompt) > 1 && strings.HasSuffix(w.prompt, "\n") {
		healing = "\n"
	}
	if o.model.Context > 0 {
		drawLimit = min(drawLimit, max(1, o.model.Context-t.usage.Prompt))
	}
	bySeed, distinct := newRollouts(request, healing, drawLimit)
	var streams errgroup.Group
	for _, r := range distinct {
		streams.Go(func() error { return t.guard(func() error { return w.write(r) }) })
	}
	if err := streams.Wait(); err != nil {
		return nil, err
	}
	return t.collect(bySeed, t.usage.Prompt), nil
}

// A writer draws the rollouts of one request.
type writer struct {
	*openAI
	task     *task
	prompt   string
	sampling engine.Sampling
	piece    func(d draw, text string, s engine.Sampling) engine.Piece
}

func (w writer) write(r *rollout) error {
	err := w.writeWhatFits(r)
	if errors.Is(err, errUnhealed) { // no draw can be limited, so the prompt has to stay whole
		r.Healing = ""
		err = w.writeWhatFits(r)
	}
	if hasStatus(err, http.StatusBadRequest) && strings.Contains(err.Error(), "top_k") {
		return errors.Join(err, errNoTopK)
	}
	return err
}

var errNoTopK = errors.New("top-k is no part of the OpenAI API; try --top-k 0")

// writeWhatFits asks for fewer draws while the server has no room for them. The
// prompt itself has been read, and a server may keep back a few of the positions that it names.
func (w writer) writeWhatFits(r *rollout) error {
	seed := r.nextSeed()
	for keptBack := 1; ; {
		err := w.stream(r, seed)
		tooLong, ok := errors.AsType[*engine.TooLongError](err)
		if !ok || r.DrawLimit == 1 {
			return err
		}
		room := tooLong.Limit - w.task.usage.Prompt
		if room >= r.DrawLimit {
			room, keptBack = r.DrawLimit-keptBack, 2*keptBack
		}
		r.DrawLimit = max(1, room)
	}
}

// stream draws a rollout, and hangs up when it is over. After an error, r is as it was.
func (w writer) stream(r *rollout, seed int32) error {
	t, s := w.task, w.sampling
	request := object{"stream": true, "max_tokens": r.DrawLimit, "seed": seed, "temperature": s.Temperature, "top_p": cmp.Or(s.TopP, 1)}
	if s.TopK > 0 && s.Temperature > 0 {
		request["top_k"] = s.TopK
		if w.model.OwnedBy == sgLang || w.model.OwnedBy == vLLM { // the whole top-k makes a draw's probability exact
			request["logprobs"] = max(usualTop, min(s.TopK, nearlyAll))
		}
	}
	return w.send(t, strings.TrimSuffix(w.prompt, r.Healing), request, func(request object) error {
		return w.client.retry(t.ctx, func() error {
			draft := *r
			err := stream(t.ctx, w.client, completionsPath, request, w.addTo(&draft))
			t.countDraws(draft.Draws)
			switch {
			case err != nil:
				return err
			case !draft.Over():
				return errBrokenOff
			}
			*r = draft
			return nil
		})
	})
}

// addTo returns the reader that adds a stream's events to a rollout.
func (w writer) addTo(r *rollout) func(completion) error {
	return func(c completion) error {
		if err := c.aborted(); err != nil || len(c.Choices) == 0 {
			return err
		}
		choice, draws := c.Choices[0], c.draws()
		if len(draws) == 0 && choice.Text != "" {
			return errNoProbabilities
		}
		// A token's name may be an escape or a control token's, so the text decides.
		rest := choice.Text
		for i, d := range draws {
			text, last := rest, i == len(draws)-1
			if !last {
				text = namedPrefix(rest, string(d.Text))
			}
			rest = rest[len(text):]
			if r.Healing != "" && !agrees(text, r.Healing) {
				return errUnhealed
			}
			if r.add(w.piece(d, text, w.sampling), 1); r.Over() {
				if last && r.End == engine.CutOff && choice.Finish == "stop" { // as the last draw allowed
					r.End = engine.EndOfText
				}
				return errEnough
			}
		}
		switch {
		case choice.Finish == "":
			return nil
		case r.Healing != "":
			return errUnhealed
		case choice.Finish == "stop":
			r.End = engine.EndOfText
		default:
			r.End = engine.CutOff
		}
		return nil
	}
}

// namedPrefix returns the token of this name with which text starts, if it does. A name may lack its token's space.
func namedPrefix(text, name string) string {
	for _, token := range []string{name, " " + name} {
		if strings.HasPrefix(text, token) {
			return token
		}
	}
	return ""
}
