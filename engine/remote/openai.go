package remote

import (
	"errors"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/backend"
)

const (
	completionsPath = "/v1/completions"
	maxInFlight     = 16

	// Servers differ in how many of the likeliest tokens they will list.
	usualTop, leastTop = 20, 5

	// The owners that servers give their models.
	vLLM, sgLang = "vllm", "sglang"
)

// An openAI speaks /v1/completions, which takes text.
type openAI struct {
	client    *client
	model     listedModel
	inFlight  chan struct{}
	preambles memo[string, int]
	habits    memo[habit, bool]
	controls  memo[string, bool] // whether a name is a control token's

	refusedTops          sync.Map // holds each number of tokens that the server would not list
	probed, reportsCache atomic.Bool
}

func newOpenAI(c *client, model listedModel) *openAI {
	return &openAI{client: c, model: model, inFlight: make(chan struct{}, maxInFlight)}
}

// send completes a request with what all have in common, and hands it to post in its turn.
func (o *openAI) send(t *task, prompt string, more object, post func(object) error) error {
	select {
	case o.inFlight <- struct{}{}:
		defer func() { <-o.inFlight }()
	case <-t.ctx.Done():
		return t.ctx.Err()
	}
	request := object{
		"model": o.model.ID, "prompt": strings.ToValidUTF8(prompt, "\uFFFD"), "max_tokens": 1,
		"temperature": 1, "top_p": 1, "frequency_penalty": 0, "presence_penalty": 0, "logprobs": usualTop,
	}
	// These two may fill the gaps from the model's generation_config.json. Others may refuse the fields.
	if o.model.OwnedBy == vLLM || o.model.OwnedBy == sgLang {
		maps.Copy(request, object{"top_k": -1, "min_p": 0, "repetition_penalty": 1})
	}
	maps.Copy(request, more)
	for _, fewer := range []int{usualTop, leastTop} {
		asked, _ := request["logprobs"].(int)
		if _, refused := o.refusedTops.Load(asked); !refused && asked > fewer {
			if err := post(request); !hasStatus(err, http.StatusBadRequest) || !strings.Contains(err.Error(), "logprobs") {
				return err
			}
			o.refusedTops.Store(asked, true)
		}
		request["logprobs"] = fewer
	}
	return post(request)
}

// probe asks for one token after a prompt, for the sake of what comes with it.
func (o *openAI) probe(t *task, prompt string, more object) (c completion, err error) {
	err = o.send(t, prompt, more, func(request object) error {
		return o.client.retry(t.ctx, func() error {
			c = completion{}
			if err := o.client.callOnce(t.ctx, completionsPath, request, &c); err != nil {
				return err
			}
			return c.aborted()
		})
	})
	if err != nil {
		return completion{}, err
	}
	cached := 0
	if reported := c.Usage.Details.Cached; reported != nil {
		cached = *reported
		o.reportsCache.Store(true)
	}
	o.probed.Store(true)
	t.countPrompt(cached, c.Usage.Prompt-cached, 0)
	return c, nil
}

// read probes a prompt and counts its tokens.
func (o *openAI) read(t *task, prompt engine.Prompt) (c completion, err error) {
	if prompt.String() == "" {
		return c, backend.ErrEmptyPrompt
	}
	if err := o.refuseControls(t, prompt); err != nil {
		return c, err
	}
	if preamble := (engine.Prompt{Parts: prompt.Parts[:prompt.Preamble]}).String(); preamble != "" {
		t.usage.Preamble, err = o.preambles.get(preamble, func() (int, error) {
			c, err := o.probe(t, preamble, nil)
			t.usage.PreambleComputed = t.usage.Computed
			return c.Usage.Prompt, err
		})
		if err != nil {
			return c, err
		}
	}
	c, err = o.probe(t, prompt.String(), nil)
	t.usage.Prompt, t.usage.Preamble = c.Usage.Prompt, min(t.usage.Preamble, c.Usage.Prompt)
	return c, err
}

// A habit is a way in which servers differ without saying so. Each is found out
// once, on a short prompt whose rows are charged to no request.
type habit int

const (
	tempering habit = iota
	droppingSpaces
)

// tempers reports whether the server's log-probabilities are from after
// temperature. If so, halving it doubles the gaps between them.
func (o *openAI) tempers(t *task) (bool, error) {
	return o.habits.get(tempering, func() (bool, error) {
		var tops [2][]candidate
		for i, temperature := range []float64{1, 0.5} {
			c, err := o.probe(&task{ctx: t.ctx}, "1, 2, 3, 4,", object{"temperature": temperature})
			if err != nil {
				return false, err
			}
			if draws := c.draws(); len(draws) > 0 {
				tops[i] = draws[0].Top
			}
		}
		plain, cooled := tops[0], tops[1]
		last := min(len(plain), len(cooled), leastTop) - 1 // the second best may all but tie with the best
		if last < 1 || plain[0].LogProb-plain[last].LogProb < rounding {
			return o.model.OwnedBy == sgLang, nil
		}
		return cooled[0].LogProb-cooled[last].LogProb > 1.5*(plain[0].LogProb-plain[last].LogProb), nil
	})
}

var spacedWord = regexp.MustCompile(`^ \S`)

// dropsSpaces reports whether the names of tokens lack their leading space, as when SentencePiece
// decodes each by itself. A listed "A" may then be either token. seen is a reply with a draw.
func (o *openAI) dropsSpaces(t *task, seen completion) (bool, error) {
	return o.habits.get(droppingSpaces, func() (bool, error) {
		d := seen.draws()[0]
		switch {
		case seen.Choices[0].Text == " "+string(d.Text):
			return true, nil
		case slices.ContainsFunc(d.Top, func(c candidate) bool { return spacedWord.Match(c.Text) }):
			return false, nil
		}
		draws, err := o.echo(&task{ctx: t.ctx}, "Answer: A")
		if errors.Is(err, errNoEcho) {
			return false, nil
		}
		names, _ := joined(draws)
		return strings.HasSuffix(names, ":A"), err
	})
}
