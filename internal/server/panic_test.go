package server

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// A touchy model panics when it draws after "boom", and has its engine's loop do so after "crash".
type touchy struct{ engine.Model }

func (m touchy) Sample(ctx context.Context, requests []engine.SampleRequest) ([]engine.SampleResult, error) {
	for i, r := range requests {
		if len(r.Seeds) > 0 && strings.Contains(r.Prompt.String(), "boom") {
			panic("out of order")
		} else if strings.Contains(r.Prompt.String(), "crash") {
			requests[i].Stop = func(string) (int, bool) { panic("out of order") }
		}
	}
	return m.Model.Sample(ctx, requests)
}

func TestAPanicFailsItsRequestAndNotTheServer(t *testing.T) {
	logged := make(chan error, 3)
	r := newRig(t, func(s *Server) {
		s.options.Generator, s.options.Failed = touchy{s.options.Generator}, func(err error) { logged <- err }
	}, "Hi.")
	const refusal = `"message":"a bug caused a panic: out of order"`
	testkit.Contains(t, r.expect(http.StatusInternalServerError, textPath, `{"prompt": "boom"}`), refusal)
	testkit.Contains(t, (<-logged).Error(), "touchy.Sample")
	testkit.Contains(t, r.expect(http.StatusOK, textPath, `{"prompt": "boom", "stream": true}`), refusal)
	testkit.Equal(t, r.complete(textPath, lead).Choices[0].Text, "Hi.")
	r.expect(http.StatusOK, healthPath, "")

	testkit.Contains(t, r.expect(http.StatusInternalServerError, textPath, `{"prompt": "crash[assistant]"}`), "the model is closed")
	r.expect(http.StatusServiceUnavailable, healthPath, "")
}
