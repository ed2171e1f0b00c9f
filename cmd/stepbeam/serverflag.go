package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stepbeam/stepbeam/engine/remote"
	"github.com/stepbeam/stepbeam/internal/badinput"
)

const (
	apiKeyVariable = "STEPBEAM_API_KEY"
	setOnTheServer = "set it when you start the server"
)

// localFlags are those that cannot work with a server, each with what to do instead.
var localFlags = []struct{ name, advice string }{
	{"context", setOnTheServer},
	{"kv-type", setOnTheServer},
	{"snapshots", "the server keeps its own cache"},
	{"threads", setOnTheServer},
	{"kernels", "the server has its own"},
	{"gpu-layers", setOnTheServer},
	{"no-reuse", "the server decides what it reuses"},
	{"deterministic", "the server decides what shares a batch"},
	{"judge-model", "the server's model judges its own steps"},
	{"chat", "it needs the template in a local model's file"},
}

// A serverFlag sends the model's work to a server.
type serverFlag struct {
	url   string
	flags *pflag.FlagSet // nil in a command without the flag
}

func (f *serverFlag) register(cmd *cobra.Command) {
	f.flags = cmd.Flags()
	f.flags.StringVar(&f.url, "server", "", "use the model of the llama-server or OpenAI-compatible server at this `URL`; its key is read from "+apiKeyVariable)
}

func (f *serverFlag) given() bool { return f.flags != nil && f.flags.Changed("server") }

func (f *serverFlag) check() error {
	for _, local := range localFlags {
		if f.given() && f.flags.Changed(local.name) {
			return badinput.Errorf("--%s does not work with --server: %s", local.name, local.advice)
		}
	}
	return nil
}

func (f *serverFlag) open(ctx context.Context) (*remote.Model, error) {
	options := remote.Options{APIKey: strings.TrimSpace(os.Getenv(apiKeyVariable))}
	if f.flags.Changed("model") {
		options.Model = f.flags.Lookup("model").Value.String()
	}
	model, err := remote.Open(ctx, f.url, options)
	if err != nil {
		return nil, fmt.Errorf("--server: %w", err)
	}
	return model, nil
}

// closeServer is called after the work, since SGLang reports its cache only once it has had a hit.
func closeServer(model *remote.Model) error {
	if model.ComputedIsUpperBound() {
		note("the server never said what it had cached, so the computed tokens are an upper bound; " +
			"start vLLM with --enable-prompt-tokens-details, or SGLang with --enable-cache-report")
	}
	return model.Close()
}

// identity stands in for a hash of the server's model, which no server gives.
func identity(info remote.Info) string {
	if info.Bytes == 0 {
		return info.Model
	}
	return fmt.Sprintf("%s (%d parameters in %d bytes)", info.Model, info.Parameters, info.Bytes)
}
