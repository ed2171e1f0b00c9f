package app

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/session"
)

type labelScores struct {
	PromptTokens int                `json:"prompt_tokens"`
	Tokens       []int32            `json:"tokens"`
	LogProbs     map[string]float64 `json:"logprobs"`
}

// Score gives each label's log-probability after the prompt on standard input.
func Score(ctx context.Context, labels []string, o session.Options) (Output, error) {
	if err := o.Check(); err != nil {
		return nil, err
	} else if slices.Contains(labels, "") {
		return nil, badinput.Errorf("a --label is empty")
	}
	input, err := readStdin(ctx, maxPromptBytes)
	if err != nil {
		return nil, err
	}
	model, err := o.OpenModel(ctx)
	if err != nil {
		return nil, err
	}
	defer model.Close()

	prompt := engine.Text(string(input))
	results, err := model.Score(ctx, []engine.ScoreRequest{{Prompt: prompt, Labels: labels}})
	if err != nil {
		return nil, err
	}
	switch err := results[0].Err; {
	case err != nil && o.UsesServer() && len(input) > 0: // the fault may well be the server's
		return nil, err
	case err != nil:
		return nil, badinput.Errorf("%w", err)
	}
	s := labelScores{PromptTokens: results[0].Usage.Prompt, LogProbs: map[string]float64{}}
	if local, ok := model.(*llama.Model); ok {
		if s.Tokens, err = local.Tokenize(prompt); err != nil {
			return nil, err
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%10s  %11s  label, after %d tokens\n", "log p", "p", s.PromptTokens)
	for i, logProb := range results[0].LogProbs {
		s.LogProbs[labels[i]] = logProb
		fmt.Fprintf(&text, "%10.5f  %11.5g  %q\n", logProb, math.Exp(logProb), labels[i])
	}
	return show(s, text.String()), nil
}
