package remote

import (
	"context"
	"errors"
	"maps"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/backend"
)

const (
	maxSlots     = 1024
	longestToken = 256 // bytes; it bounds a prompt's tokens from below
)

// A llamaServer speaks llama-server's own API, which takes token ids and lets a request choose its slot.
type llamaServer struct {
	*tokenizer
	pool             *slotPool
	context, trained int
	build            string
	labelList        atomic.Int64 // how many of the likeliest tokens to ask for, to find labels among them
	rareLabel        atomic.Int32 // the last that they lacked. A request that forces it learns its probability for nothing
}

func newLlamaServer(ctx context.Context, c *client, model listedModel) (*llamaServer, error) {
	var props struct {
		Slots    int    `json:"total_slots"`
		Build    string `json:"build_info"`
		Defaults struct {
			Context int `json:"n_ctx"`
		} `json:"default_generation_settings"`
	}
	if err := c.call(ctx, "/props?model="+url.QueryEscape(model.ID), nil, &props); err != nil {
		return nil, err
	}
	if props.Slots < 1 || props.Defaults.Context < 1 {
		return nil, errors.New("the server reports no slots or no context")
	}
	z, err := newTokenizer(ctx, c, model.ID)
	if err != nil {
		return nil, err
	}
	l := &llamaServer{
		tokenizer: z, pool: newSlotPool(min(props.Slots, maxSlots)),
		context: props.Defaults.Context, trained: model.Meta.Trained, build: props.Build,
	}
	l.labelList.Store(shortList)
	l.rareLabel.Store(l.letter)
	return l, nil
}

// read returns a job for a prompt, and counts its tokens.
func (l *llamaServer) read(t *task, prompt engine.Prompt) (job, error) {
	if err := l.fits(len(prompt.String()) / longestToken); err != nil {
		return job{}, err
	}
	tokens, err := l.tokenize(t.ctx, prompt.Parts)
	if err != nil {
		return job{}, err
	}
	if len(tokens) == 0 {
		return job{}, backend.ErrEmptyPrompt
	}
	if err := l.fits(len(tokens)); err != nil {
		return job{}, err
	}
	var preamble []token
	if prompt.Preamble > 0 {
		if preamble, err = l.tokenize(t.ctx, prompt.Parts[:prompt.Preamble]); err != nil {
			return job{}, err
		}
	}
	t.usage.Prompt, t.usage.Preamble = len(tokens), sharedLength(tokens, preamble)
	return job{task: t, tokens: tokens, preamble: tokens[:t.usage.Preamble]}, nil
}

// fits fails unless a slot has room for a prompt and one draw, which even scoring takes.
func (l *llamaServer) fits(tokens int) error {
	switch {
	case tokens < l.context:
		return nil
	case l.trained > 0 && tokens >= l.trained:
		return &engine.TooLongError{Tokens: tokens + 1, Limit: l.trained, Trained: true}
	}
	return slotTooSmall{&engine.TooLongError{Tokens: tokens + 1, Limit: l.context}}
}

// inSlot does a queued job's work. If the server's cache overflows, it calls work again with fewer slots in use.
func (l *llamaServer) inSlot(j *job, work func(*slot) error) error {
	for {
		s, err := l.pool.await(j)
		if err != nil {
			return err
		}
		if err = l.workIn(s, work); !cacheOverflowed(err) || !l.pool.shrink(s) {
			return err
		}
		j = l.pool.enqueue(*j)
	}
}

// workIn releases the slot, even in a panic, unless the cache overflowed and the pool must shrink.
func (l *llamaServer) workIn(s *slot, work func(*slot) error) (err error) {
	defer func() {
		if !cacheOverflowed(err) {
			l.pool.release(s)
		}
	}()
	return work(s)
}

func cacheOverflowed(err error) bool {
	f, ok := errors.AsType[*failure](err)
	return ok && strings.Contains(f.message, "Context size has been exceeded")
}

// completion returns a request that draws by s alone, whatever the server's own defaults are.
func (l *llamaServer) completion(in *slot, tokens []token, s engine.Sampling, more object) object {
	// Temperature keeps the order of tokens, so top-k can go first and spare it the vocabulary.
	samplers, topK := []string{"top_k", "temperature"}, s.TopK
	if s.Temperature == 0 {
		topK = 1
	} else if s.TopP > 0 && s.TopP < 1 {
		samplers = append(samplers, "top_p")
	}
	request := object{
		"model": l.model, "prompt": tokens, "id_slot": l.pool.name(in), "cache_prompt": true,
		"samplers": samplers, "temperature": s.Temperature, "top_k": topK, "top_p": s.TopP,
		"dynatemp_range": 0, "mirostat": 0, "ignore_eos": false, "logit_bias": []any{}, "post_sampling_probs": false,
		"response_fields": []string{"index", "stop", "stop_type", "tokens_predicted", "timings", "completion_probabilities"},
	}
	maps.Copy(request, more)
	return request
}

// A reply is a completion, or one event of a streamed one.
type reply struct {
	Index    int    `json:"index"`
	Draws    []draw `json:"completion_probabilities"`
	Drawn    int    `json:"tokens_predicted"` // so far
	Last     bool   `json:"stop"`
	StopType string `json:"stop_type"`
	Timings  *struct {
		Cached       int     `json:"cache_n"`
		Computed     int     `json:"prompt_n"`
		Milliseconds float64 `json:"prompt_ms"`
	} `json:"timings"`
}

// account records what the server did with a prompt. The reply must have timings.
func (l *llamaServer) account(t *task, in *slot, tokens []token, r reply) {
	t.countPrompt(r.Timings.Cached, r.Timings.Computed, time.Duration(r.Timings.Milliseconds*float64(time.Millisecond)))
	l.pool.observe(in, tokens, r.Timings.Cached)
}
