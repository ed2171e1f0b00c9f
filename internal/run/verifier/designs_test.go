package verifier

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/judging"
	"github.com/stepbeam/stepbeam/internal/run/stats"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// A design makes a chain's features of states, given those that ship. The signals follow them.
type design struct {
	name   string
	states func(mean, last []float32, c search.Chain) []float32
	l2     float64
	thin   int // it learns from one question in so many
}

func designs() []design {
	shipped := func(mean, last []float32, _ search.Chain) []float32 { return slices.Concat(mean, last) }
	layer := func(i int) func(mean, last []float32, _ search.Chain) []float32 {
		return func(mean, last []float32, _ search.Chain) []float32 {
			n := len(mean) / 2
			return slices.Concat(mean[i*n:][:n], last[i*n:][:n])
		}
	}
	withPeaks := func(mean, last []float32, c search.Chain) []float32 {
		peaks := slices.Clone(last)
		for _, step := range c.Steps {
			for i, value := range normalized(step.State) {
				peaks[i] = max(peaks[i], value)
			}
		}
		return slices.Concat(mean, last, peaks)
	}
	all := []design{
		{"shipped", shipped, DefaultL2, 1},
		{"no states", func(_, _ []float32, _ search.Chain) []float32 { return nil }, DefaultL2, 1},
		{"middle layer", layer(0), DefaultL2, 1},
		{"last layer", layer(1), DefaultL2, 1},
		{"last step", func(_, last []float32, _ search.Chain) []float32 { return last }, DefaultL2, 1},
		{"with peaks", withPeaks, DefaultL2, 1},
		{"weaker penalty", shipped, DefaultL2 / 10, 1},
		{"stronger penalty", shipped, DefaultL2 * 10, 1},
	}
	for _, thin := range []int{2, 4, 8} {
		all = append(all, design{fmt.Sprint("one question in ", thin), shipped, DefaultL2, thin})
	}
	return all
}

// BenchmarkDesigns cross-fits other verifiers to a run with --keep-states, which STEPBEAM_BENCH_POOL names.
// It reports how they rank and vote, not their time.
func BenchmarkDesigns(b *testing.B) {
	if os.Getenv("STEPBEAM_BENCH_POOL") == "" {
		b.Skip("set STEPBEAM_BENCH_POOL to a run")
	}
	examples := readExamples(b, os.Getenv("STEPBEAM_BENCH_POOL"))
	for _, d := range designs() {
		b.Run(d.name, func(b *testing.B) {
			scores := d.crossFit(b, examples)
			var right []bool
			for _, e := range examples {
				right = append(right, e.Right...)
			}
			c := calibrate(scores, right)
			for i, score := range scores {
				scores[i] = sigmoid(c.slope*score + c.offset)
			}
			b.ReportMetric(aucWithin(examples, scores), "AUC")
			b.ReportMetric(votesWon(examples, scores, bestSharpness(examples, scores)), "weighted-votes-won")
		})
	}
}

func readExamples(b *testing.B, path string) (examples []Example) {
	pool, err := run.Read(path)
	testkit.NoError(b, err)
	questions, err := judging.Read(pool, 0, 0)
	testkit.NoError(b, err)
	reader, err := task.NewReader(pool.Experiment().Answer, pool.Experiment().Style)
	testkit.NoError(b, err)
	for _, q := range questions {
		pool.FillStates(q.Result, q.Plain())
		examples = append(examples, NewExample(reader.WithoutPrompts(q.AsAsked()), q.Chains))
	}
	return examples
}

// crossFit scores every chain, in order, by a head that did not see its question.
func (d design) crossFit(b *testing.B, examples []Example) (scores []float64) {
	foldOf, _ := dealIntoFolds(examples)
	features, width := make([][][]float32, len(examples)), 0
	var seen [folds][]contest
	for i, e := range examples {
		var both contest
		for j, c := range e.Chains {
			width = len(c.Steps[0].State)
			all := chainFeatures(&e.Problem, c)
			own := slices.Concat(d.states(all[:width], all[width:2*width], c), all[2*width:])
			if features[i] = append(features[i], own); e.Right[j] {
				both.right = append(both.right, own)
			} else {
				both.wrong = append(both.wrong, own)
			}
		}
		for fold := range seen {
			if e.mixed() && i%d.thin == 0 && fold != foldOf[questionKey(e.Problem.Question)] {
				seen[fold] = append(seen[fold], both)
			}
		}
	}
	shares := slices.Concat(slices.Repeat([]float64{1 / float64(width)}, len(seen[0][0].right[0])-signals), slices.Repeat([]float64{signalsShare}, signals))
	var heads [folds]Head
	for fold := range heads {
		var err error
		heads[fold], err = fitRanking(b.Context(), seen[fold], shares, d.l2)
		testkit.NoError(b, err)
	}
	for i, e := range examples {
		for _, own := range features[i] {
			scores = append(scores, heads[foldOf[questionKey(e.Problem.Question)]].logOdds(own))
		}
	}
	return scores
}

func aucWithin(examples []Example, scores []float64) float64 {
	var aucs []float64
	for _, e := range examples {
		var chains []stats.Scored
		for j, right := range e.Right {
			chains = append(chains, stats.Scored{Right: right, Score: scores[j]})
		}
		if auc, ok := stats.AUCOf(chains); ok {
			aucs = append(aucs, auc.Area)
		}
		scores = scores[len(e.Chains):]
	}
	return stat.Mean(aucs, nil)
}

func votesWon(examples []Example, scores []float64, sharpness float64) (won float64) {
	for _, e := range examples {
		votes, leader := map[search.Answer]float64{}, 0
		for j, c := range e.Chains {
			if votes[c.VotesAs()] += weight(scores[j], sharpness); votes[c.VotesAs()] > votes[e.Chains[leader].VotesAs()] {
				leader = j
			}
		}
		if scores = scores[len(e.Chains):]; len(e.Chains) > 0 && e.Right[leader] {
			won++
		}
	}
	return won
}
