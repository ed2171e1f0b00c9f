package search

import (
	"cmp"
	"context"
	"slices"
)

// A tally is a vote so far. It is cast in independent ballots: a sample each, or a search's pool.
//
// Equality within a tolerance is not transitive, so a chain joins the oldest group
// whose answer equals its own. Later ballots therefore never regroup earlier ones
// or change a group's answer, and a vote that stops early is a prefix of the full one.
type tally struct {
	chains   []Chain
	groups   []*answerGroup // oldest first
	bestWins bool           // as [method] has it
}

// An answerGroup is the chains that give one answer.
type answerGroup struct {
	chain   Chain   // the best that gives the answer in the words of the first to join
	score   float64 // the best of any member
	votes   float64
	ballots int // those in which it got the most votes
}

// rankBy lets a member's score count for its group.
func (p *answerGroup) rankBy(c Chain) {
	if c.Answer == p.chain.Answer && c.Ballot == p.chain.Ballot && c.Score > p.chain.Score {
		p.chain = c
	}
	p.score = max(p.score, c.Score)
}

// byStanding ranks by votes. A tie goes to the answer whose best chain has the higher score.
func byStanding(a, b *answerGroup) int {
	return cmp.Or(cmp.Compare(b.votes, a.votes), cmp.Compare(b.score, a.score))
}

// cast reads the chains' answers, and adds them to a tally as one ballot.
func (a *attempt) cast(ctx context.Context, t *tally, chains []Chain) error {
	chains = slices.SortedStableFunc(slices.Values(chains), byScore)
	if err := a.read(ctx, chains); err != nil {
		return err
	}
	for i, c := range chains {
		if chains[i].Draws = nil; a.problem.Voices != nil {
			chains[i].Voices = a.problem.Voices(c)
		}
	}
	t.chains, t.bestWins = append(t.chains, chains...), a.method.bestWins

	var joined []*answerGroup // in the order of the chains' scores
	votes := map[*answerGroup]float64{}
	for _, c := range chains {
		if c.Answer == "" {
			continue
		}
		p, err := a.groupOf(ctx, t, c)
		if err != nil {
			return err
		}
		if !a.method.oldestWinsTies {
			p.rankBy(c)
		}
		weight := 1.0
		if a.method.weight != nil {
			weight = a.method.weight(a.Settings, c)
		}
		p.votes += weight
		votes[p] += weight
		joined = append(joined, p)
	}
	if len(joined) > 0 {
		slices.MaxFunc(joined, func(a, b *answerGroup) int { return cmp.Compare(votes[a], votes[b]) }).ballots++ // the first of equals
	}
	return nil
}

// castEach gives each chain its reading and, if the method has a scorer, its score, and casts it as a ballot of its own.
func (a *attempt) castEach(ctx context.Context, t *tally, chains []Chain) error {
	if err := a.read(ctx, chains); err != nil { // together, so that the model's choices share a batch
		return err
	}
	if a.Scorer != nil {
		unrated := chains
		for len(unrated) > 0 && unrated[0].ID <= a.lastRated {
			unrated = unrated[1:]
		}
		if err := a.rateWhole(ctx, unrated); err != nil {
			return err
		}
	}
	for ballot := range slices.Chunk(chains, 1) {
		if err := a.cast(ctx, t, ballot); err != nil {
			return err
		}
	}
	return nil
}

// groupOf returns the group of a chain's answer, which it starts if need be.
func (a *attempt) groupOf(ctx context.Context, t *tally, c Chain) (*answerGroup, error) {
	for _, p := range t.groups {
		if equal, err := a.problem.Equal(ctx, p.chain.VotesAs(), c.VotesAs()); equal || err != nil {
			return p, err
		}
	}
	p := &answerGroup{chain: c}
	t.groups = append(t.groups, p)
	return p, nil
}

// result returns the answer that leads, or why there is none.
func (t *tally) result() Result {
	finished, unfinished := partition(slices.SortedStableFunc(slices.Values(t.chains), byScore), Chain.finished)
	result := Result{Status: NoAnswer, Chains: append(append([]Chain{}, finished...), unfinished...)}
	switch {
	case len(t.groups) > 0 && t.bestWins:
		result.Status, result.Chain = Answered, finished[slices.IndexFunc(finished, func(c Chain) bool { return c.Answer != "" })]
	case len(t.groups) > 0:
		result.Status, result.Chain = Answered, slices.MinFunc(t.groups, byStanding).chain
	case len(finished) > 0:
		if result.Chain = finished[0]; result.Chain.Failure != "" {
			result.Status = ProgramError
		}
	case len(unfinished) > 0:
		result.Status, result.Chain = CutOff, unfinished[0]
	}
	result.Answer = result.Chain.Answer
	return result
}
