package session

import (
	"cmp"

	"github.com/stepbeam/stepbeam/kvcache"
	"github.com/stepbeam/stepbeam/search"
)

// So many candidates fill a CPU's batches. Further questions gain nothing, and crowd each other out of the context.
const candidatesInFlight = 40

// QuestionsInFlight by default fills the batches without crowding the context.
func (s *Setup) QuestionsInFlight() int {
	traits := s.Method.Traits()
	switch usual := cmp.Or(traits.InFlight, 2); {
	case s.Deterministic:
		return 1
	case s.Parallel > 0:
		return s.Parallel
	case s.Preset == longPreset: // one question's chains fill the context
		return 1
	case s.Generator.onGPUs.Cells > 0:
		return questionsOnGPU(s.Settings, s.Generator.onGPUs)
	case traits.Scorer != nil:
		return max(1, min(usual, candidatesInFlight/s.Breadth()))
	default:
		return usual
	}
}

// Estimates of what a cache holds. Where they fall short, the engine evicts and computes again.
const (
	exampleCells  = 1024 // which all questions share
	questionCells = 128
	expertChains  = 10 // about what separate experts write at once
)

// questionsOnGPU is as many as a cache holds, with at most half its sequences writing. The other half keeps
// the branches that wait for a verdict. A batch then has up to 128 rows: enough that its time goes on
// arithmetic and not on reading the weights, after which further questions' cells only make each row dearer.
func questionsOnGPU(s search.Settings, cache kvcache.Size) int {
	chains, chainCells := s.Breadth(), s.MaxTokens/4 // few chains come near the limit
	cells := questionCells + chains*chainCells
	switch traits := s.Method.Traits(); {
	case traits.Across.Experts == search.SeparateExperts: // each language has a prompt of its own
		chains, cells = expertChains, 12*(questionCells+chainCells)
	case s.Method.CrossLingual(): // other languages take more tokens
		cells *= 3
	case traits.Stepwise: // a question's candidates share most of their steps
		cells = questionCells + chains*chainCells*3/8
	}
	return max(1, min((cache.Cells-exampleCells)/cells, cache.Sequences/2/max(1, chains)))
}
