// Package server answers OpenAI's HTTP API with searches. docs/serve.md is its manual.
//
// A request passes the guard, is parsed, takes a place in the queue, becomes one
// [search.Problem] for each choice, and waits for its turn. Its context ends when its client
// leaves, which is all that it takes to free its place and its cells.
package server

import (
	"cmp"
	"errors"
	"net/http"
	"time"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/badinput/recovered"
	"github.com/stepbeam/stepbeam/search"
)

// Options say what a server serves, and to whom.
type Options struct {
	Model     string // its name
	Generator engine.Model
	Judge     engine.Model  // if nil, the generator judges
	Scorer    search.Scorer // if nil, each method's own
	Prompts   Prompts

	// Settings are the defaults of a request that is put as a task's question, and
	// OpenSettings those of one that the model sees as the client wrote it.
	Settings, OpenSettings search.Settings
	FixedSeed              bool // a request with no seed gets the settings', not a random one
	FixedBeamTemperature   bool // it stays as in the settings, whatever a request picks
	Limits                 Limits

	Parallel, Queue int           // requests that run, and further ones that wait
	Timeout         time.Duration // for a request, waiting included; 0 for none
	APIKey          string        // if empty, only requests to a loopback name are served

	Failed func(error) // is told of each error that is the server's own fault
}

// A Server is an [http.Handler].
type Server struct {
	options  Options
	patience patience
	started  time.Time
	queue    *queue
	metrics  *metrics
	routes   *http.ServeMux
}

// patience is how long the server waits for what.
type patience struct {
	header, request, write, idle time.Duration // for a client
	silence                      time.Duration // in a stream, before a sign of life
	grace                        time.Duration // for the requests in flight, once it is to stop
}

// New returns a server. The models stay the caller's to close.
func New(options Options) *Server {
	s := &Server{options: options, started: time.Now(), queue: newQueue(options.Parallel, options.Queue), routes: http.NewServeMux()}
	s.patience = patience{
		header: 10 * time.Second, request: 30 * time.Second, write: 30 * time.Second, idle: time.Minute,
		silence: 5 * time.Second, grace: 5 * time.Second,
	}
	s.metrics = newMetrics(s.queue)
	if options.Judge != nil {
		s.metrics.watch("judge", options.Judge)
	} else {
		s.options.Judge = options.Generator
	}
	s.metrics.watch("generator", options.Generator)

	s.route(http.MethodPost, "/v1/chat/completions", s.completer(chatAPI))
	s.route(http.MethodPost, "/v1/completions", s.completer(textAPI))
	s.route(http.MethodPost, "/v1/score", s.score)
	s.route(http.MethodGet, "/v1/models", s.listModels)
	s.route(http.MethodGet, "/v1/models/{model...}", s.showModel)
	s.route(http.MethodGet, healthPath, s.health)
	s.route(http.MethodGet, "/metrics", s.metrics.show)
	s.route("", "/v1/responses", func(*exchange) error {
		return refusal(http.StatusNotFound, "unknown_url", "this server has no Responses API; use /v1/chat/completions. "+
			"With Inspect, pass -M responses_api=false, or name the model openai-api/NAME/MODEL and set NAME_BASE_URL and NAME_API_KEY")
	})
	s.route("", "/", func(x *exchange) error {
		return refusal(http.StatusNotFound, "unknown_url", "there is no %.100q here; the API is under /v1", x.request.URL.Path)
	})
	return s
}

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.routes.ServeHTTP(w, r) }

// route puts the guard before a handler, and the reporting of its outcome after it. The method "" is any.
func (s *Server) route(method, path string, handle func(*exchange) error) {
	s.routes.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
		x, start, status := &exchange{writer: w, request: r, patience: s.patience}, time.Now(), http.StatusOK
		err := cmp.Or(s.guard(r), checkMethod(w, r, method))
		if err == nil {
			err = recovered.Call(func() error { return handle(x) })
		}
		if err != nil {
			failure := asAPIError(err)
			if status = failure.status; status == http.StatusInternalServerError {
				s.options.Failed(recovered.WithStack(err))
			}
			x.fail(failure)
		}
		x.startDeadline() // for what net/http has yet to write
		s.metrics.count(path, status, time.Since(start))
	})
}

func checkMethod(w http.ResponseWriter, r *http.Request, method string) error {
	if method == "" || r.Method == method || r.Method == http.MethodHead && method == http.MethodGet {
		return nil
	}
	w.Header().Set("Allow", method)
	return refusal(http.StatusMethodNotAllowed, "method_not_allowed", "this path takes %s, not %.20s", method, r.Method)
}

// health fails once a panic has closed a model, so that a supervisor restarts the server.
func (s *Server) health(x *exchange) error {
	for _, model := range []engine.Model{s.options.Generator, s.options.Judge} {
		if _, err := model.Score(x.request.Context(), nil); errors.Is(err, engine.ErrClosed) {
			return refusal(http.StatusServiceUnavailable, "model_closed", "a model has failed; restart the server")
		}
	}
	return x.send(http.StatusOK, map[string]string{"status": "ok"})
}

type modelObject struct {
	ID      string `json:"id"`
	Object  string `json:"object"`
	Created int64  `json:"created"`
	OwnedBy string `json:"owned_by"`
}

func (s *Server) model() modelObject {
	return modelObject{ID: s.options.Model, Object: "model", Created: s.started.Unix(), OwnedBy: "stepbeam"}
}

func (s *Server) listModels(x *exchange) error {
	return x.send(http.StatusOK, map[string]any{"object": "list", "data": []modelObject{s.model()}})
}

func (s *Server) showModel(x *exchange) error {
	if name := x.request.PathValue("model"); name != s.options.Model {
		return refusal(http.StatusNotFound, "model_not_found", "this server has the model %q, not %.100q", s.options.Model, name)
	}
	return x.send(http.StatusOK, s.model())
}
