package testrun

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

// Simulated returns a run whose traces have the shape of the default settings': for a search, 4 to 9
// rounds of 10 candidates. Its text is random, so it compresses worse than a model's. The questions
// are the same whatever the method and the seed.
func Simulated(method search.Method, questions int, seed uint64) *Draft {
	d := newDraft(method)
	d.Seed = seed
	for record := 1; record <= questions; record++ {
		s := simulation{Rand: rand.New(rand.NewPCG(uint64(record), 0)), settings: d.Settings}
		question := s.sentence(45)
		s.steps, s.ease = 4+s.IntN(6), s.Float64()
		s.Rand = rand.New(rand.NewPCG(uint64(record), seed+uint64(len(method))<<32))
		switch {
		case method.Guided():
			s.search()
		case method.Traits().Pool:
			s.sample(d.Samples)
		default:
			s.sample(1)
		}
		s.trace.Chosen = s.trace.Chains[0].ID
		d.add(record, question, s.tokens, s.trace.Chains[0])
		d.Traces = append(d.Traces, s.trace)
	}
	return d
}

// A simulation makes up one question's trace.
type simulation struct {
	*rand.Rand
	settings       search.Settings
	steps          int
	ease           float64
	lastID, tokens int
	trace          run.Trace
}

func (s *simulation) search() {
	beams := []search.Chain{{}}
	for step := 1; step <= s.steps; step++ {
		round, pool := search.Round{Step: step}, []search.Chain(nil)
		for i := range s.settings.Beams * s.settings.Rollouts {
			c := s.extended(beams[i%len(beams)], 1, true)
			pool = append(pool, c)
			c.Steps, c.Reading = c.Steps[step-1:], search.Reading{}
			round.Candidates = append(round.Candidates, c)
		}
		beams = bestFirst(pool)[:s.settings.Beams]
		for _, beam := range beams {
			round.Kept = append(round.Kept, beam.ID)
		}
		s.trace.Rounds = append(s.trace.Rounds, round)
	}
	s.trace.Chains = beams
}

func (s *simulation) sample(chains int) {
	var round search.Round
	for range chains {
		c := s.extended(search.Chain{}, s.steps, false)
		round.Candidates, round.Kept = append(round.Candidates, c), append(round.Kept, c.ID)
	}
	s.trace.Rounds, s.trace.Chains = []search.Round{round}, bestFirst(round.Candidates)
}

// extended gives a finished chain the right answer more often the higher it scores.
func (s *simulation) extended(parent search.Chain, steps int, judged bool) search.Chain {
	s.lastID++
	c := search.Chain{ID: s.lastID, Parent: parent.ID, Count: 1, Steps: slices.Clone(parent.Steps), Score: parent.Score}
	for range steps {
		step := search.Step{Text: s.sentence(16) + "\n", P: 0.5 + s.Float64()/2}
		score := step.P
		if s.tokens += 25; judged {
			step.C = new(s.Float64())
			step.B, score, s.tokens = new(1-*step.C), math.Sqrt(*step.C*step.P), s.tokens+100
		}
		c.Steps = append(c.Steps, step)
		c.Score += (score - c.Score) / float64(len(c.Steps))
	}
	if c.Finished = len(c.Steps) == s.steps; c.Finished {
		if c.Answer = Gold; s.ease+3*(c.Score-0.8) < s.Float64() {
			c.Answer = search.Answer(strconv.Itoa(100 + s.IntN(900)))
		}
	}
	return c
}

var vocabulary = strings.Fields(`so the each of them has more less than twice half in all per day week hour she he they buys sells
	pays earns gives keeps needs makes left total cost price apples pencils boxes tickets pupils dollars miles minutes cups and then`)

func (s *simulation) sentence(words int) string {
	var text strings.Builder
	for range words - 5 {
		text.WriteString(vocabulary[s.IntN(len(vocabulary))] + " ")
	}
	a, b := s.IntN(200), s.IntN(50)
	return fmt.Sprintf("%s%d * %d = %d.", &text, a, b, a*b)
}

func bestFirst(chains []search.Chain) []search.Chain {
	return slices.SortedStableFunc(slices.Values(chains), func(a, b search.Chain) int { return cmp.Compare(b.Score, a.Score) })
}
