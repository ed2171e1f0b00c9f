package server

import (
	"context"
	"net/http"
)

// completer returns the handler for one kind of completion.
func (s *Server) completer(kind api) func(*exchange) error {
	return func(x *exchange) error {
		body, err := x.body()
		if err != nil {
			return err
		}
		r, err := s.options.parse(kind, body)
		if err != nil {
			return err
		}
		return s.admit(x, func(ctx context.Context) error { return s.complete(ctx, x, r) })
	}
}

func (s *Server) complete(ctx context.Context, x *exchange, r *request) error {
	j, err := s.prepare(ctx, r)
	if err != nil {
		return err
	}
	if r.stream {
		return s.stream(ctx, x, j)
	}
	outcomes, spent, err := s.solve(ctx, j)
	if err != nil {
		return err
	}
	response := newResponse(r, s.options.Model)
	for i, o := range outcomes {
		response.Choices = append(response.Choices, r.choiceOf(i, "assistant", o.reply).endedBy(o, r))
	}
	response.Usage = &spent
	return x.send(http.StatusOK, response)
}
