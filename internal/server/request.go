package server

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/task/chat"
	"github.com/stepbeam/stepbeam/search"
)

// OpenAI takes four stop strings, but harnesses add their own to a task's.
const (
	maxStops     = 16
	maxStopBytes = 256
)

// An api is one of the two kinds of completion, by the name of its object.
type api string

const (
	chatAPI api = "chat.completion"
	textAPI api = "text_completion"
)

// A request asks for n choices for a conversation, or for each of some prompts.
type request struct {
	api      api
	messages []chat.Message
	prompts  texts
	n        int
	stops    texts
	settings search.Settings
	warnings []string // of fields that have no effect
	stream   bool
	streamOptions
}

type streamOptions struct {
	IncludeUsage bool `json:"include_usage"`
}

// parse returns a request that is valid and within the limits.
func (o *Options) parse(kind api, body []byte) (*request, error) {
	const older, newer = "max_tokens", "max_completion_tokens" // two names for one field
	f, err := parseFields(body)
	if err != nil {
		return nil, err
	} else if !f.has(newer) {
		return o.read(kind, f)
	}
	f[older] = f[newer]
	delete(f, newer)
	r, err := o.read(kind, f)
	if e, ok := errors.AsType[*apiError](err); ok && e.Param != nil && *e.Param == older {
		return nil, badField(e.Code, newer, "%s", strings.TrimPrefix(e.Message, older+" "))
	}
	return r, err
}

func (o *Options) read(kind api, f fields) (_ *request, err error) {
	r, style := &request{api: kind, n: 1, settings: o.OpenSettings}, search.CoT
	if o.Prompts.isTask(kind) {
		r.settings, style = o.Settings, o.Prompts.Task.Style
	}
	if !o.FixedSeed {
		r.settings.Seed = uint64(rand.Uint32()) // which any client can read back exactly
	}
	defaults, into := r.settings, settingFields(&r.settings)
	into["n"], into["stop"], into["stream"], into["stream_options"] = &r.n, &r.stops, &r.stream, &r.streamOptions

	var messages []message
	input, destination := "prompt", any(&r.prompts)
	if kind == chatAPI {
		input, destination = "messages", &messages
	}
	into[input] = destination
	if err := cmp.Or(f.require(input), f.dropForeign(), f.decode(into), o.applyDefaults(r, f, defaults, style)); err != nil {
		return nil, err
	}
	if kind == chatAPI {
		r.messages, err = conversation(messages)
	}
	r.stops = slices.DeleteFunc(r.stops, func(stop string) bool { return stop == "" })
	if err := cmp.Or(err, o.Limits.check(r.settings, r.n), r.check(o.Limits["n"])); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *request) check(mostChoices int) error {
	switch {
	case r.n < 1:
		return invalid("n", "must be at least 1, not %d", r.n)
	case r.api == textAPI && (len(r.prompts) == 0 || slices.Contains(r.prompts, "")):
		return invalid("prompt", "must not be empty")
	case len(r.prompts) > mostChoices/r.n:
		return badField("limit_exceeded", "prompt", "has %d texts with %d choices each, and this server gives at most %d in all", len(r.prompts), r.n, mostChoices)
	case len(r.stops) > maxStops || slices.ContainsFunc(r.stops, func(stop string) bool { return len(stop) > maxStopBytes }):
		return invalid("stop", "may have %d strings of %d bytes at most", maxStops, maxStopBytes)
	}
	return nil
}
