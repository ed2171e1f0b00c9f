package main

import (
	"github.com/stepbeam/stepbeam/kvcache"
	"github.com/stepbeam/stepbeam/search"
)

// Estimates of what a cache holds. Where they fall short, the engine evicts and computes again.
const (
	exampleCells  = 1024 // which all questions share
	questionCells = 128
	expertChains  = 10 // about what clsp and cross-beam write at once
)

// questionsOnGPU is as many as a cache holds, with at most half its sequences writing. The other half keeps
// the branches that wait for a verdict. A batch then has up to 128 rows: enough that its time goes on
// arithmetic and not on reading the weights, after which further questions' cells only make each row dearer.
func questionsOnGPU(s search.Settings, cache kvcache.Size) int {
	chainCells := s.MaxTokens / 4 // few chains come near the limit
	chains, cells := 1, questionCells+chainCells
	switch {
	case s.Method == search.Beam: // a question's candidates share most of their steps
		chains = s.Beams * s.Rollouts
		cells = questionCells + chains*chainCells*3/8
	case s.Method == search.SelfConsistency:
		chains, cells = s.Samples, questionCells+s.Samples*chainCells
	case s.Method == search.Frugal: // it draws three programs at once
		chains, cells = 3, questionCells+3*chainCells
	case s.Method == search.CLSP || s.Method == search.CrossBeam: // each language has a prompt of its own
		chains, cells = expertChains, 12*cells
	case s.Method.CrossLingual(): // other languages take more tokens
		cells *= 3
	}
	return max(1, min((cache.Cells-exampleCells)/cells, cache.Sequences/2/max(1, chains)))
}
