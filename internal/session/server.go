package session

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/stepbeam/stepbeam/engine/remote"
	"github.com/stepbeam/stepbeam/internal/badinput"
)

// APIKeyVariable holds the key that is sent to a server, or that serve asks for.
const APIKeyVariable = "STEPBEAM_API_KEY"

// UsesServer reports whether the model's work goes to a server.
func (o *Options) UsesServer() bool { return o.Given("server") }

func (o *Options) openServer(ctx context.Context) (*remote.Model, error) {
	options := remote.Options{APIKey: strings.TrimSpace(os.Getenv(APIKeyVariable))}
	if o.Given("model") {
		options.Model = o.Model
	}
	model, err := remote.Open(ctx, o.Server, options)
	if err != nil {
		return nil, badinput.Blame("server", fmt.Errorf("--server: %w", err))
	}
	return model, nil
}

// noteUpperBound is called after the work, since SGLang reports its cache only once it has had a hit.
func noteUpperBound(model *remote.Model) {
	if model.ComputedIsUpperBound() {
		log.Print("the server never said what it had cached, so the computed tokens are an upper bound; " +
			"start vLLM with --enable-prompt-tokens-details, or SGLang with --enable-cache-report")
	}
}

// Identity returns what tells the generator from other models, and its context. No server gives a hash of its model.
func (s *Setup) Identity() (model string, context int) {
	if s.server == nil {
		return s.Generator.SHA256, s.Generator.Options.Context
	}
	info := s.server.Info()
	if info.Bytes == 0 {
		return info.Model, info.Context
	}
	return fmt.Sprintf("%s (%d parameters in %d bytes)", info.Model, info.Parameters, info.Bytes), info.Context
}
