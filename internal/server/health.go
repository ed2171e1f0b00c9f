package server

import (
	"errors"
	"net/http"

	"github.com/stepbeam/stepbeam/engine"
)

// health fails once a panic has closed a model, so that a supervisor restarts the server.
func (s *Server) health(x *exchange) error {
	for _, model := range []engine.Model{s.options.Generator, s.options.Judge} {
		if _, err := model.Score(x.request.Context(), nil); errors.Is(err, engine.ErrClosed) {
			return refusal(http.StatusServiceUnavailable, "model_closed", "a model has failed; restart the server")
		}
	}
	return x.send(http.StatusOK, map[string]string{"status": "ok"})
}
