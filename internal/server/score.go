package server

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/search"
)

const (
	maxLabels     = 64
	maxLabelBytes = 4096
)

// scores are those of the command score, with their cost.
type scores struct {
	Model        string             `json:"model"`
	PromptTokens int                `json:"prompt_tokens"`
	LogProbs     map[string]float64 `json:"logprobs"`
	Usage        usage              `json:"usage"`
}

func parseScore(body []byte) (r engine.ScoreRequest, _ error) {
	f, err := parseFields(body)
	if err != nil {
		return r, err
	}
	var prompt string
	into := map[string]any{"model": new(string), "prompt": &prompt, "labels": &r.Labels}
	switch err := cmp.Or(f.require("prompt"), f.require("labels"), f.decode(into)); {
	case err != nil:
		return r, err
	case prompt == "":
		return r, invalid("prompt", "must not be empty")
	case len(r.Labels) == 0 || len(r.Labels) > maxLabels ||
		slices.ContainsFunc(r.Labels, func(label string) bool { return label == "" || len(label) > maxLabelBytes }):
		return r, invalid("labels", "must be from 1 to %d strings, each of 1 to %d bytes", maxLabels, maxLabelBytes)
	}
	r.Prompt = engine.Text(prompt)
	return r, nil
}

func (s *Server) score(x *exchange) error {
	body, err := x.body()
	if err != nil {
		return err
	}
	r, err := parseScore(body)
	if err != nil {
		return err
	}
	return s.admit(x, func(ctx context.Context) error {
		// With no labels the prompt is only read, so one that is too long is refused before it waits.
		answer, err := s.scoresOf(ctx, engine.ScoreRequest{Prompt: r.Prompt})
		if err != nil {
			return err
		}
		err = s.queue.run(ctx, func() (err error) {
			answer, err = s.scoresOf(ctx, r)
			return err
		})
		if err != nil {
			return err
		}
		return x.send(http.StatusOK, answer)
	})
}

func (s *Server) scoresOf(ctx context.Context, r engine.ScoreRequest) (scores, error) {
	start := time.Now()
	results, err := s.options.Generator.Score(ctx, []engine.ScoreRequest{r})
	if err != nil {
		return scores{}, err
	} else if results[0].Err != nil {
		return scores{}, badinput.Errorf("%w", results[0].Err)
	}
	used := results[0].Usage
	cost := search.Cost{ChargedTokens: rowsAlone(results[0].Paths), ComputedTokens: used.Computed, ReusedTokens: used.Reused, Seconds: time.Since(start).Seconds()}
	s.metrics.spend(cost)
	answer := scores{Model: s.options.Model, PromptTokens: used.Prompt, LogProbs: map[string]float64{}, Usage: usageOf(used.Prompt, cost)}
	for i, label := range r.Labels {
		answer.LogProbs[label] = results[0].LogProbs[i]
	}
	return answer, nil
}

// rowsAlone counts the distinct starts of the paths. In order, each shares the most with the one before it.
func rowsAlone(paths []engine.Path) (rows int) {
	slices.SortFunc(paths, func(a, b engine.Path) int { return slices.Compare(a.Tokens, b.Tokens) })
	var last []int32
	for _, path := range paths {
		shared := 0
		for shared < len(last) && last[shared] == path.Tokens[shared] {
			shared++
		}
		rows, last = rows+len(path.Tokens)-shared, path.Tokens
	}
	return rows
}
