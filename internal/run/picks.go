package run

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/search"
)

// Picks say how each way of picking from some of a pool's samples does with one scorer.
type Picks struct {
	Scorer, SHA256 string
	Questions      int        // the graded results
	Sums           []PickSums // for k samples, from 1
}

// PickSums add up each result's chances of a right answer, and its expected costs.
type PickSums struct {
	Vote, Best, Weighted, Pass float64
	PaperTokens, ChargedTokens float64
}

// Add adds every field of other to s.
func (s *PickSums) Add(other PickSums) {
	s.Vote, s.Best, s.Weighted, s.Pass = s.Vote+other.Vote, s.Best+other.Best, s.Weighted+other.Weighted, s.Pass+other.Pass
	s.PaperTokens, s.ChargedTokens = s.PaperTokens+other.PaperTokens, s.ChargedTokens+other.ChargedTokens
}

// Label tells the scorer from others of its name.
func (p Picks) Label() string { return strings.TrimSpace(fmt.Sprintf("%s %.6s", p.Scorer, p.SHA256)) }

// Picks returns those of a pool that has been through [WithCurves].
func (r *Run) Picks() []Picks { return r.picks }

// A picker picks from subsets of one question's pool as [search.ReplayVote] would with a full vote, which
// a test holds. A curve takes millions of picks, so it numbers the answers and copies no chains.
type picker struct {
	answers []int    // of each sample, or noAnswer
	equal   [][]bool // of two answers, the older first
	right   []bool   // of each answer

	subsets  [][][]int  // by their size, from 0
	unscored []PickSums // likewise: what no scorer changes
}

const noAnswer = -1

// A ballot is what a sample counts for.
type ballot struct{ score, weight float64 }

func newPicker(ctx context.Context, v *revote, pool []search.Chain, orders [][]int) (*picker, error) {
	p := &picker{}
	var distinct []search.Reading
	for _, c := range pool {
		if c.Finished && c.Answer != "" && v.full.Status != search.TooLong && v.full.Gold != "" {
			if !slices.Contains(distinct, c.Reading) {
				distinct = append(distinct, c.Reading)
			}
			p.answers = append(p.answers, slices.Index(distinct, c.Reading))
		} else {
			p.answers = append(p.answers, noAnswer)
		}
	}
	for _, older := range distinct {
		verdict, err := v.reader.Compare(ctx, v.full.AsAsked(), older.Answer)
		equal := make([]bool, len(distinct))
		for i := 0; i < len(distinct) && err == nil; i++ {
			equal[i], err = v.problem.Equal(ctx, older.VotesAs(), distinct[i].VotesAs())
		}
		if err != nil {
			return nil, err
		}
		p.right, p.equal = append(p.right, verdict.Equal), append(p.equal, equal)
	}

	right, plain := 0, make([]ballot, len(pool))
	for i, c := range pool {
		if plain[i] = (ballot{c.Score, 1}); p.isRight(p.answers[i]) {
			right++
		}
	}
	p.unscored = v.expectedCosts(pool)
	for k := range p.unscored {
		p.subsets = append(p.subsets, subsets(len(pool), k, orders))
		p.unscored[k].Vote, p.unscored[k].Pass = p.shareRight(k, p.vote, plain), 1-chanceOfNone(len(pool), right, k)
	}
	return p, nil
}

// addTo adds the question's figures, with its samples as a scorer rated them.
func (p *picker) addTo(picks *Picks, rated []search.Chain, ratingAll search.Cost) {
	ballots := make([]ballot, len(rated))
	for i, c := range rated {
		if ballots[i] = (ballot{c.Score, c.Score}); c.Weight != nil {
			ballots[i].weight = *c.Weight
		}
	}
	picks.Questions++
	for i := range picks.Sums {
		k := min(i+1, len(rated)) // a question that did not fit has no samples
		share := float64(k) / float64(max(1, len(rated)))
		picks.Sums[i].Add(p.unscored[k])
		picks.Sums[i].Add(PickSums{
			Best: p.shareRight(k, p.best, ballots), Weighted: p.shareRight(k, p.vote, ballots),
			PaperTokens: share * float64(ratingAll.JudgeTokens), ChargedTokens: share * float64(ratingAll.ChargedTokens),
		})
	}
}

func (p *picker) isRight(answer int) bool { return answer != noAnswer && p.right[answer] }

func (p *picker) shareRight(k int, pick func(subset []int, ballots []ballot) int, ballots []ballot) float64 {
	right := 0.0
	for _, subset := range p.subsets[k] {
		if p.isRight(pick(subset, ballots)) {
			right++
		}
	}
	return right / float64(len(p.subsets[k]))
}

// best returns the answer of the first sample with the highest score, among those that give one.
func (p *picker) best(subset []int, ballots []ballot) int {
	answer, highest := noAnswer, 0.0
	for _, i := range subset {
		if p.answers[i] != noAnswer && (answer == noAnswer || ballots[i].score > highest) {
			answer, highest = p.answers[i], ballots[i].score
		}
	}
	return answer
}

// vote returns the answer with the most weight. A tie goes to the highest score, and then to the oldest.
func (p *picker) vote(subset []int, ballots []ballot) int {
	type group struct {
		answer int
		ballot
	}
	groups := make([]group, 0, 32) // which stays on the stack
	for _, i := range subset {
		answer := p.answers[i]
		if answer == noAnswer {
			continue
		}
		at := slices.IndexFunc(groups, func(g group) bool { return p.equal[g.answer][answer] })
		if at < 0 {
			at, groups = len(groups), append(groups, group{answer: answer})
		}
		groups[at].ballot = ballot{max(groups[at].score, ballots[i].score), groups[at].weight + ballots[i].weight}
	}
	leader := group{answer: noAnswer}
	for i, g := range groups {
		if i == 0 || g.weight > leader.weight || g.weight == leader.weight && g.score > leader.score {
			leader = g
		}
	}
	return leader.answer
}
