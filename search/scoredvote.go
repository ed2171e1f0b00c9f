package search

import "slices"

// weightOfRating is what a rated chain counts for in [WeightedVote] and [BestOfN].
func weightOfRating(_ Settings, c Chain) float64 {
	if c.Weight != nil {
		return *c.Weight
	}
	return c.Score
}

// needsForMargin is [tally.needs] for a weighted vote, which ends once an answer leads by [Settings.Margin].
func (a *attempt) needsForMargin(t *tally, left int) int {
	switch {
	case a.Settings.FullVote:
		return left
	case t.lead() >= a.Settings.Margin:
		return 0
	}
	return min(left, a.problem.Style.wave())
}

// lead returns by how many votes the first answer is ahead.
func (t *tally) lead() float64 {
	ranked := append(slices.SortedStableFunc(slices.Values(t.groups), byStanding), &answerGroup{}, &answerGroup{})
	return ranked[0].votes - ranked[1].votes
}

// scoredBreadth is the chains that such a vote draws at once.
func (s Settings) scoredBreadth() int {
	if s.FullVote {
		return s.Samples
	}
	return min(s.Samples, PAL.wave())
}
