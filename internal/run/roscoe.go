package run

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"

	"github.com/stepbeam/stepbeam/internal/run/roscoe"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/internal/text/thought"
)

const (
	roscoeFile = "roscoe.jsonl"
	// roscoeFormat is that of roscoe.jsonl alone, which is only ever replaced whole.
	roscoeFormat = 1
)

// EmbedderID names the model behind some scores. Those of different models do not compare.
type EmbedderID struct {
	Embedder       string `json:"embedder"`
	EmbedderSHA256 string `json:"embedder_sha256"`
}

// A RoscoeResult is one line of roscoe.jsonl.
type RoscoeResult struct {
	Format int    `json:"format"`
	ID     string `json:"id"`
	Repeat int    `json:"repeat"`
	Lang   string `json:"lang,omitempty"`
	roscoe.Scores
	EmbedderID
}

// A RoscoeSummary is the means of a run's ROSCOE scores.
type RoscoeSummary struct {
	EmbedderID
	roscoe.Work
	roscoe.Means
	Languages []RoscoeLanguage `json:"languages,omitempty"` // of the questions, sorted
}

// A RoscoeLanguage is the means over the questions in one language.
type RoscoeLanguage struct {
	Lang string `json:"lang"`
	roscoe.Means
}

// InEnglish reports whether every question is in English, and no chain is asked for in another language.
func (e Experiment) InEnglish() bool {
	return cmp.Or(e.Lang, language.English) == language.English && cmp.Or(e.Experts, language.English) == language.English
}

// SolutionsByText returns for each result the worked solution of the question that reads the same, or "".
func (r *Run) SolutionsByText(questions []dataset.Question) []string {
	known := map[string]string{}
	for _, q := range questions {
		text := spaced(q.Text)
		known[text] = cmp.Or(known[text], solution(q))
	}
	solutions := make([]string, len(r.Results))
	for i, result := range r.Results {
		solutions[i] = known[spaced(result.Question)]
	}
	return solutions
}

// SolutionsByRecord is [Run.SolutionsByText] for a run on translations of the questions, in the
// same order. A record with another gold is taken for another question.
func (r *Run) SolutionsByRecord(questions []dataset.Question) []string {
	known := map[int]dataset.Question{}
	for _, q := range questions {
		known[q.Number] = q
	}
	solutions := make([]string, len(r.Results))
	for i, result := range r.Results {
		if q := known[result.Record]; q.Gold == result.Gold {
			solutions[i] = solution(q)
		}
	}
	return solutions
}

// calculatorNote matches GSM8K's, as in "2 * 3 = <<2*3=6>>6".
var calculatorNote = regexp.MustCompile(`<<[^<>\n]*=[^<>\n]*>>`)

func solution(q dataset.Question) string { return calculatorNote.ReplaceAllString(q.Solution, "") }

// Roscoe scores each result's chain. references has a solution, or "", for each result.
func (r *Run) Roscoe(ctx context.Context, embedder roscoe.Embedder, id EmbedderID, references []string) (RoscoeSummary, []RoscoeResult, error) {
	cases := make([]roscoe.Case, len(r.Results))
	for i, result := range r.Results {
		cases[i] = roscoe.Case{Question: result.Question, Chain: thought.Unmarked(result.Chain), Reference: references[i]}
	}
	scores, work, err := roscoe.Score(ctx, embedder, cases)
	if err != nil {
		return RoscoeSummary{}, nil, err
	}
	scored, byLanguage := make([]RoscoeResult, len(scores)), map[string][]roscoe.Scores{}
	for i, result := range r.Results {
		scored[i] = RoscoeResult{Format: roscoeFormat, ID: result.ID, Repeat: result.Repeat, Lang: result.Lang, Scores: scores[i], EmbedderID: id}
		lang := cmp.Or(result.Lang, language.English)
		byLanguage[lang] = append(byLanguage[lang], scores[i])
	}
	summary := RoscoeSummary{EmbedderID: id, Work: work, Means: roscoe.Average(scores)}
	if slices.ContainsFunc(r.Results, func(result Result) bool { return result.Lang != "" }) {
		for _, lang := range slices.Sorted(maps.Keys(byLanguage)) {
			summary.Languages = append(summary.Languages, RoscoeLanguage{lang, roscoe.Average(byLanguage[lang])})
		}
	}
	return summary, scored, nil
}

// WriteRoscoe replaces the run's roscoe.jsonl atomically. It needs no lock, since nothing else writes that file.
func (r *Run) WriteRoscoe(scored []RoscoeResult) error {
	return replaceLines(r.file(roscoeFile), scored)
}

// readRoscoe returns nothing for a run that was not scored.
func (r *Run) readRoscoe() (scored []RoscoeResult, _ error) {
	data, err := os.ReadFile(r.file(roscoeFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var s RoscoeResult
		if err := decoder.Decode(&s); err != nil || s.Format != roscoeFormat {
			return nil, fmt.Errorf("%s is damaged, or of a newer format", r.file(roscoeFile))
		}
		scored = append(scored, s)
	}
	return scored, nil
}
