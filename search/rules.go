package search

// A votingRule says how the chains of a method count, once they have been read.
type votingRule struct {
	score          func(Chain) float64 // of a chain that is a ballot of its own
	weight         func(Chain) float64 // at most the chain's count
	oldestWinsTies bool                // and not the answer with the best chain
}

func (s Settings) votingRule(p Problem) votingRule {
	rule := votingRule{score: func(c Chain) float64 { return c.Score }, weight: func(Chain) float64 { return 1 }}
	switch {
	case s.Method.Guided():
		rule.weight = s.weightInPool
	case s.Method == Frugal:
		rule.score, rule.weight = p.Trust, func(c Chain) float64 { return c.Score * c.Score }
	case s.Method == CLSP:
		rule.oldestWinsTies = true // its scores are P in different scripts
	}
	return rule
}

// weightInPool is what a candidate of a beam search counts for.
func (s Settings) weightInPool(c Chain) float64 {
	if s.Pick == Best {
		return 0 // every answer ties, so the score decides
	}
	weight := 1.0
	if s.BeamTemperature > 0 {
		weight = float64(c.Count)
	}
	if s.Pick == Weighted {
		weight *= c.Score
	}
	return weight
}
