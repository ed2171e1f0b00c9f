package main

import (
	"errors"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
)

const (
	states    = 32 // divides the model's width
	lineStart = 0  // the state after a line break

	// With a line break and the four verdicts, a state has 17 likely tokens, so a
	// server's list of the top 20 holds them all.
	wordsPerState = 12

	// Shares of the draws, at the search's default temperature.
	temperature     = 0.5
	lineBreakShare  = 1.0 / 7 // a line has 8 tokens on average
	firstWordShare  = 0.4     // two rollouts agree on about a quarter of their draws
	wordDecay       = 0.53    // from each word to the next likeliest
	maxVerdictShare = 0.01

	// certainLogit is that of a share of 1. It leaves next to nothing to the tokens with logits near 0.
	certainLogit = 18
)

var wordPattern = regexp.MustCompile(`^▁[a-z]{3,}$`)

// An automaton decides what the model writes. A model that is random throughout
// never ends a line, so a search would cut off every chain and never judge one.
//
// The last token alone sets the state: its embedding names the state, the layers
// barely disturb it, and the output matrix holds each state's logits.
type automaton struct {
	lineBreak int
	logits    map[int][states]float64 // by token
}

func newAutomaton(tokens []string, random *rand.Rand) (automaton, error) {
	var words, verdicts []int
	for token, text := range tokens {
		switch {
		case wordPattern.MatchString(text):
			words = append(words, token)
		case slices.Contains([]string{"A", "▁A", "B", "▁B"}, text):
			verdicts = append(verdicts, token)
		}
	}
	a := automaton{lineBreak: slices.Index(tokens, "<0x0A>"), logits: map[int][states]float64{}}
	if a.lineBreak < 0 || len(verdicts) < 4 || len(words) < states*wordsPerState {
		return automaton{}, errors.New("the tokenizer lacks a line break, the letters A and B, or English words; give Llama-2's tokenizer.model")
	}
	random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	for state := range states {
		for rank, token := range words[state*wordsPerState:][:wordsPerState] {
			a.allow(state, token, firstWordShare*math.Pow(wordDecay, float64(rank)))
		}
		for _, token := range verdicts {
			a.allow(state, token, maxVerdictShare*(0.1+0.9*random.Float64()))
		}
		if state != lineStart {
			a.allow(state, a.lineBreak, lineBreakShare)
		}
	}
	return a, nil
}

func (a automaton) allow(state, token int, share float64) {
	logits := a.logits[token]
	logits[state] = certainLogit + temperature*math.Log(share)
	a.logits[token] = logits
}

func (a automaton) stateAfter(token int) int {
	if token == a.lineBreak {
		return lineStart
	}
	return 1 + token%(states-1)
}

// embeddingTensorRow is zero outside the state's own stretch of the width. Its root mean
// square is 1, so the norms leave it as it is.
func embeddingTensorRow(state, width int) []float32 {
	row := make([]float32, width)
	for i := range row {
		if i*states/width == state {
			row[i] = float32(math.Sqrt(states))
		}
	}
	return row
}

// outputTensorRow is the row whose product with each state's [embeddingTensorRow] is that state's logit.
func outputTensorRow(logits [states]float64, width int) []float32 {
	row := make([]float32, width)
	for i := range row {
		row[i] = float32(logits[i*states/width] * math.Sqrt(states) / float64(width))
	}
	return row
}
