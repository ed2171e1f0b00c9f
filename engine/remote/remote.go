// Package remote is an [engine.Model] on a server: llama-server, or another
// that gives log-probabilities at /v1/completions. docs/models.md says what
// each kind can do.
package remote

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/internal/badinput"
)

// Options describes how to use a server. The zero value suits a llama-server without a key.
type Options struct {
	APIKey string // sent as a bearer token
	Model  string // the server's name for it; needed only where the server lists several
}

// Info is what a server says about itself. Only llama-server gives more than Model.
type Info struct {
	Model      string
	Parameters int64
	Bytes      int64 // of the weights
	Context    int   // the most tokens in one sequence
	Build      string
}

// A Model is a connection to a server. It keeps track of what the server has
// cached, so use one Model for each server, as generator and judge alike.
//
// On llama-server, a prompt that ends in white space costs one more draw than locally. A character of
// several tokens has its last token's probability, and a forked rollout follows its group's first seed.
type Model struct {
	client  *client
	dialect dialect
	info    Info

	open  context.Context // done once the model is closed
	close context.CancelFunc
}

// A dialect is one kind of server. Its methods answer a task's request.
type dialect interface {
	sample(t *task, request engine.SampleRequest) ([]engine.Rollout, error)
	score(t *task, request engine.ScoreRequest) ([]float64, error)
}

// Open connects to the server at url, such as http://127.0.0.1:8080, with or without /v1.
func Open(ctx context.Context, url string, options Options) (*Model, error) {
	c, err := newClient(url, options.APIKey)
	if err != nil {
		return nil, err
	}
	m := &Model{client: c}
	if err := m.discover(ctx, options.Model); err != nil {
		c.http.CloseIdleConnections()
		return nil, err
	}
	m.open, m.close = context.WithCancel(context.Background())
	return m, nil
}

type listedModel struct {
	ID      string `json:"id"`
	OwnedBy string `json:"owned_by"`
	Context int    `json:"max_model_len"` // from vLLM and SGLang
	Meta    struct {
		Parameters int64 `json:"n_params"`
		Bytes      int64 `json:"size"`
		Trained    int   `json:"n_ctx_train"`
	} `json:"meta"`
}

func (m *Model) discover(ctx context.Context, name string) error {
	var list struct{ Data []listedModel }
	if err := m.client.call(ctx, "/v1/models", nil, &list); err != nil {
		return err
	}
	var names []string
	for _, listed := range list.Data {
		names = append(names, listed.ID)
	}
	if len(names) == 0 {
		return errors.New("the server lists no model")
	}
	if name == "" && len(names) > 1 {
		return badinput.Errorf("the server has several models; choose one with --model: %s", quote(names...))
	}
	i := slices.Index(names, cmp.Or(name, names[0]))
	if i < 0 {
		return badinput.Errorf("the server has no model %q, only %s", name, quote(names...))
	}
	listed := list.Data[i]
	m.info = Info{Model: listed.ID, Parameters: listed.Meta.Parameters, Bytes: listed.Meta.Bytes}
	if listed.OwnedBy != "llamacpp" {
		m.dialect = newOpenAI(m.client, listed)
		return nil
	}
	server, err := newLlamaServer(ctx, m.client, listed)
	if err != nil {
		return err
	}
	m.dialect, m.info.Context, m.info.Build = server, server.context, server.build
	return nil
}

// Info returns what the server said about itself when it was opened.
func (m *Model) Info() Info { return m.info }

// ComputedIsUpperBound reports whether the server has read prompts without ever saying
// what it had cached, so that [engine.Usage] has counted each of them as computed.
func (m *Model) ComputedIsUpperBound() bool {
	o, is := m.dialect.(*openAI)
	return is && o.probed.Load() && !o.reportsCache.Load()
}

// Close ends the calls in progress with [engine.ErrClosed], and drops the connections. The server keeps running.
func (m *Model) Close() error {
	m.close()
	m.client.http.CloseIdleConnections()
	return nil
}

// Sample implements [engine.Model].
func (m *Model) Sample(ctx context.Context, requests []engine.SampleRequest) ([]engine.SampleResult, error) {
	return run(ctx, m, requests, func(t *task, request engine.SampleRequest, result *engine.SampleResult) error {
		s := request.Sampling
		if result.Err = cmp.Or(checkPrompt(request.Prompt), backend.CheckSampling(s.Temperature, s.TopK, s.TopP, request.MaxTokens)); result.Err == nil {
			result.Rollouts, result.Err = m.dialect.sample(t, request)
			result.Usage = t.total()
		}
		return result.Err
	})
}

// Score implements [engine.Model]. Where a server cannot give a label's
// probability, the request's error wraps [errors.ErrUnsupported].
func (m *Model) Score(ctx context.Context, requests []engine.ScoreRequest) ([]engine.ScoreResult, error) {
	return run(ctx, m, requests, func(t *task, request engine.ScoreRequest, result *engine.ScoreResult) error {
		if result.Err = cmp.Or(checkPrompt(request.Prompt), backend.CheckLabels(request.Labels)); result.Err == nil {
			result.LogProbs, result.Err = m.dialect.score(t, request)
			result.Usage = t.total()
		}
		return result.Err
	})
}

func checkPrompt(p engine.Prompt) error { return backend.CheckPreamble(p.Preamble, len(p.Parts)) }
