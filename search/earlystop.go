package search

import (
	"math/big"
	"slices"
)

// needs returns the fewest further ballots that could decide a vote, or 0 if it is decided.
// So many ballots are left, and each holds at most so many votes.
func (t *tally) needs(s Settings, left, most int) int {
	if s.FullVote {
		return left
	}
	var leader, rival answerGroup // the rival has the most votes, and the most ballots, of any other
	if ranked := slices.SortedStableFunc(slices.Values(t.groups), byStanding); len(ranked) > 0 {
		leader = *ranked[0]
		for _, p := range ranked[1:] {
			rival.votes, rival.ballots = max(rival.votes, p.votes), max(rival.ballots, p.ballots)
		}
	}
	for n := range left { // suppose that the next n all go to the leader
		outOfReach := leader.votes+float64(n*most) > rival.votes+float64((left-n)*most)
		if outOfReach || s.StopConfidence > 0 && confidence(leader.ballots+n, rival.ballots) >= s.StopConfidence {
			return n
		}
	}
	return left
}

// largestPool bounds the votes of one search: the sum of the counts in any pool.
// Most searches cast fewer, so a vote of searches stops later than it could.
func (s Settings) largestPool(prompts int) int {
	most := prompts * s.rollouts(prompts, 1)
	for open := 1; open <= s.Beams; open++ {
		most = max(most, open*s.rollouts(open, 2)+s.Beams-open)
	}
	return most
}

// confidence is the Beta rule of Adaptive-Consistency (Aggarwal et al. 2023): the
// probability that an answer drawn a times is likelier than one drawn b times.
//
// That is the mass of Beta(a+1, b+1) above 1/2, which equals the chance of more than
// b heads in a+b+1 tosses of a fair coin. Integers keep it exact and free of underflow.
func confidence(a, b int) float64 {
	tosses := a + b + 1
	ways, atMostB := big.NewInt(1), new(big.Int)
	for heads := range b + 1 {
		atMostB.Add(atMostB, ways)
		ways.Mul(ways, big.NewInt(int64(tosses-heads))).Quo(ways, big.NewInt(int64(heads+1)))
	}
	doubt, _ := new(big.Float).SetMantExp(new(big.Float).SetInt(atMostB), -tosses).Float64()
	return 1 - doubt
}
