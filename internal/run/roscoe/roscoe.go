// Package roscoe computes four of the ROSCOE scores of a reasoning chain (Golovneva
// et al., 2023) from sentence embeddings. docs/reports.md gives the formulas.
package roscoe

import (
	"context"
	"slices"
	"strings"
)

// A Case is a chain to be scored.
type Case struct {
	Question, Chain string
	Reference       string // a correct solution, or ""
}

// Scores are from 0 to 1, and higher is better. All are nil for a chain with no
// steps, and MissingStep is without a reference.
type Scores struct {
	Faithfulness         *float64 `json:"faithfulness"`
	StepInformativeness  *float64 `json:"step_informativeness"`
	ChainInformativeness *float64 `json:"chain_informativeness"`
	MissingStep          *float64 `json:"missing_step"`
}

// An Embedder gives a vector of length 1 or 0 for each text, and says how many texts it had to cut into pieces.
type Embedder interface {
	Embed(ctx context.Context, texts []string) (vectors [][]float32, cut int, err error)
}

// Work counts the distinct texts that were embedded, and those among them that were cut into pieces.
type Work struct {
	Texts int `json:"texts"`
	Cut   int `json:"texts_cut"`
}

// Score returns each case's scores. It embeds each distinct text once.
func Score(ctx context.Context, embedder Embedder, cases []Case) ([]Scores, Work, error) {
	all := make([]parts, len(cases))
	var texts []string
	for i, c := range cases {
		if all[i] = split(c); all[i].scorable() {
			texts = append(texts, all[i].texts()...)
		}
	}
	slices.Sort(texts) // so that batches, and with them roundings, do not depend on the order of the cases
	texts = slices.Compact(texts)
	vectors, cut, err := embedder.Embed(ctx, texts)
	if err != nil {
		return nil, Work{}, err
	}
	s := make(space, len(texts))
	for i, text := range texts {
		s[text] = vectors[i]
	}
	scores := make([]Scores, len(cases))
	for i, p := range all {
		if p.scorable() {
			scores[i] = s.score(p)
		}
	}
	return scores, Work{Texts: len(texts), Cut: cut}, nil
}

// parts are the texts of a case that are compared.
type parts struct {
	question, chain             string
	sentences, steps, reference []string
}

func split(c Case) parts {
	return parts{
		question: strings.TrimSpace(c.Question), chain: strings.TrimSpace(c.Chain),
		sentences: sentences(c.Question), steps: steps(c.Chain), reference: steps(c.Reference),
	}
}

func (p parts) scorable() bool { return len(p.steps) > 0 && len(p.sentences) > 0 }

func (p parts) texts() []string {
	return slices.Concat([]string{p.question, p.chain}, p.sentences, p.steps, p.reference)
}

// A space holds the vector of each text.
type space map[string][]float32

func (s space) score(p parts) Scores {
	faithfulness := mean(s.alignments(p.steps, p.sentences))
	scores := Scores{
		Faithfulness:         &faithfulness,
		StepInformativeness:  new((faithfulness + mean(s.alignments(p.sentences, p.steps))) / 2),
		ChainInformativeness: new(s.similarity(p.chain, p.question)),
	}
	if len(p.reference) > 0 {
		scores.MissingStep = new(slices.Min(s.alignments(p.reference, p.steps)))
	}
	return scores
}

// alignments returns, for each text of from, its highest similarity to a text of to.
func (s space) alignments(from, to []string) []float64 {
	best := make([]float64, len(from))
	for i, a := range from {
		for _, b := range to {
			best[i] = max(best[i], s.similarity(a, b))
		}
	}
	return best
}

// similarity is the cosine, scaled to run from 0 to 1.
func (s space) similarity(a, b string) float64 {
	var cosine float64
	other := s[b]
	for i, x := range s[a] {
		cosine += float64(x) * float64(other[i])
	}
	return (1 + max(-1, min(cosine, 1))) / 2 // rounding can take it just past either end
}

func mean(values []float64) float64 {
	var sum float64
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

// Means are the scores of some chains, each averaged over the chains that have it.
type Means struct {
	Chains        int `json:"chains"`
	Scored        int `json:"scored"`         // those with a step
	WithReference int `json:"with_reference"` // those of Scored behind MissingStep
	Scores
}

// Average returns the means of the chains' scores.
func Average(all []Scores) Means {
	average := func(score func(Scores) *float64) (*float64, int) {
		var values []float64
		for _, s := range all {
			if value := score(s); value != nil {
				values = append(values, *value)
			}
		}
		if values == nil {
			return nil, 0
		}
		return new(mean(values)), len(values)
	}
	m := Means{Chains: len(all)}
	m.Faithfulness, m.Scored = average(func(s Scores) *float64 { return s.Faithfulness })
	m.StepInformativeness, _ = average(func(s Scores) *float64 { return s.StepInformativeness })
	m.ChainInformativeness, _ = average(func(s Scores) *float64 { return s.ChainInformativeness })
	m.MissingStep, m.WithReference = average(func(s Scores) *float64 { return s.MissingStep })
	return m
}
