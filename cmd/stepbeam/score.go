package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/badinput"
)

type scores struct {
	PromptTokens int                `json:"prompt_tokens"`
	Tokens       []int32            `json:"tokens"`
	LogProbs     map[string]float64 `json:"logprobs"`
}

func scoreCommand() *cobra.Command {
	var flags modelFlags
	var server serverFlag
	var out output
	var labels []string
	cmd := &cobra.Command{
		Use:     "score --label L [--label L]...",
		Short:   "Give each label's log-probability after the prompt on standard input",
		Long:    "Give the natural log of each label's probability after the prompt on standard input.\nBoth are taken exactly as they are: a last line break or a leading space counts.",
		Example: `  printf 'The capital of France is' | stepbeam score --label ' Paris' --label ' Rome'`,
		Args:    asInUsage,
	}
	cmd.Flags().StringArrayVar(&labels, "label", nil, "a text to score; repeat the flag for several")
	_ = cmd.MarkFlagRequired("label") // it fails only for an unknown flag
	out.register(cmd)
	flags.register(cmd)
	server.register(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx := cmd.Context()
		if err := cmp.Or(server.check(), flags.check()); err != nil {
			return err
		}
		if slices.Contains(labels, "") {
			return badinput.Errorf("a --label is empty")
		}
		input, err := readStdin(ctx, maxPromptBytes)
		if err != nil {
			return err
		}
		model, err := openScorer(ctx, &flags, &server)
		if err != nil {
			return err
		}
		defer model.Close()

		prompt := engine.Text(string(input))
		results, err := model.Score(ctx, []engine.ScoreRequest{{Prompt: prompt, Labels: labels}})
		if err != nil {
			return err
		}
		switch err := results[0].Err; {
		case err != nil && server.given() && len(input) > 0: // the fault may well be the server's
			return err
		case err != nil:
			return badinput.Errorf("%w", err)
		}
		s := scores{PromptTokens: results[0].Usage.Prompt, LogProbs: map[string]float64{}}
		if local, ok := model.(*llama.Model); ok {
			if s.Tokens, err = local.Tokenize(prompt); err != nil {
				return err
			}
		}
		var text strings.Builder
		fmt.Fprintf(&text, "%10s  %11s  label, after %d tokens\n", "log p", "p", s.PromptTokens)
		for i, logProb := range results[0].LogProbs {
			s.LogProbs[labels[i]] = logProb
			fmt.Fprintf(&text, "%10.5f  %11.5g  %q\n", logProb, math.Exp(logProb), labels[i])
		}
		return out.write(s, text.String())
	}
	return cmd
}

type scorer interface {
	engine.Model
	Close() error
}

func openScorer(ctx context.Context, local *modelFlags, server *serverFlag) (scorer, error) {
	if server.given() {
		return server.open(ctx)
	}
	file, err := pullModel(ctx, local.name)
	if err != nil {
		return nil, err
	}
	if err := local.place(ctx, 1, &file); err != nil {
		return nil, err
	}
	return file.open()
}
