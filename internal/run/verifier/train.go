package verifier

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run/judging"
	"github.com/stepbeam/stepbeam/search"
)

const (
	folds = 5
	// With fewer questions that have both right and wrong chains, a fold would have nothing to learn from.
	leastMixed = 2 * folds

	// DefaultL2 is compared with others in docs/results.md.
	DefaultL2 = 0.1
	// signalsShare is how much of the features' variance each signal gets, where the mean state and the last get 1 each.
	signalsShare = 0.2
)

// An Example is a question with some of a model's chains, which have answers and states.
type Example struct {
	Problem search.Problem // it needs no prompts
	Chains  []search.Chain
	Right   []bool // by chain
	// Origin is the same for a question and its translations, which then share a fold. It may be "".
	Origin string
}

// NewExample leaves out the chains without an answer, which no vote would pick. The rest share their steps with those given.
func NewExample(problem search.Problem, chains []judging.Chain) Example {
	e := Example{Problem: problem}
	for _, c := range chains {
		if c.Answer != "" {
			e.Chains, e.Right = append(e.Chains, c.Chain), append(e.Right, c.Right)
		}
	}
	return e
}

func (e Example) mixed() bool {
	return slices.Contains(e.Right, true) && slices.Contains(e.Right, false)
}

// CheckEnough refuses examples that are too few to train on. It needs no states.
func CheckEnough(examples []Example) error {
	if _, mixed := dealIntoFolds(examples); mixed < leastMixed {
		return badinput.Errorf("too few questions: only %d have both a right and a wrong chain, and a verifier learns from nothing else. "+
			"It needs at least %d, and does better with hundreds; take more questions, or more --samples", mixed, leastMixed)
	}
	return nil
}

// Train fits a verifier. The caller says which model and style it is for.
func Train(ctx context.Context, examples []Example, l2 float64) (*Verifier, error) {
	examples = slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return len(e.Chains) == 0 })
	v := &Verifier{Format: format, Version: version, Folds: make([]Heads, folds)}
	if err := CheckEnough(examples); err != nil {
		return nil, err
	}
	v.Questions, _ = dealIntoFolds(examples)
	v.Width = len(examples[0].Chains[0].Steps[0].State)
	contests := make([]contest, len(examples))
	for i, e := range examples {
		for j := 0; j < len(e.Chains) && e.mixed(); j++ {
			if features := chainFeatures(&e.Problem, e.Chains[j]); e.Right[j] {
				contests[i].right = append(contests[i].right, features)
			} else {
				contests[i].wrong = append(contests[i].wrong, features)
			}
		}
	}

	ofStates := slices.Repeat([]float64{1 / float64(v.Width)}, v.Width)
	ofChains := slices.Concat(ofStates, ofStates, slices.Repeat([]float64{signalsShare}, signals))
	for fold, heads := range v.allHeads() { // the last is no question's fold, so it learns from all
		var seen []contest
		for i, e := range examples {
			if e.mixed() && v.Questions[questionKey(e.Problem.Question)] != fold {
				seen = append(seen, contests[i])
			}
		}
		var err error
		// A step has no label of its own. Its head learns from the mean state, which comes first among the features.
		if heads.Step, err = fitRanking(ctx, seen, ofStates, l2); err != nil {
			return nil, err
		} else if heads.Chain, err = fitRanking(ctx, seen, ofChains, l2); err != nil {
			return nil, err
		}
	}
	v.calibrate(examples)
	return v, nil
}

func (v *Verifier) allHeads() (all []*Heads) {
	for i := range v.Folds {
		all = append(all, &v.Folds[i])
	}
	return append(all, &v.Whole)
}

// dealIntoFolds goes by the questions' keys, so their order does not matter. It deals those with both
// kinds of chain first, so that each fold gets as many, and counts them.
func dealIntoFolds(examples []Example) (foldOf map[string]int, mixed int) {
	leaders, isMixed := map[string]string{}, map[string]bool{} // the least key of each origin stands for it
	for _, e := range examples {
		if key := questionKey(e.Problem.Question); e.Origin != "" && (leaders[e.Origin] == "" || key < leaders[e.Origin]) {
			leaders[e.Origin] = key
		}
	}
	leaderOf := map[string]string{}
	for _, e := range examples {
		key := questionKey(e.Problem.Question)
		if leaderOf[key] = cmp.Or(leaderOf[key], key); e.Origin != "" {
			leaderOf[key] = leaders[e.Origin]
		}
	}
	for _, e := range examples {
		leader := leaderOf[questionKey(e.Problem.Question)]
		isMixed[leader] = isMixed[leader] || e.mixed()
	}
	dealt := map[string]int{}
	for _, kind := range []bool{true, false} {
		for _, leader := range slices.Sorted(maps.Keys(isMixed)) {
			if isMixed[leader] == kind {
				dealt[leader] = len(dealt) % folds
			}
		}
		if kind {
			mixed = len(dealt)
		}
	}
	foldOf = map[string]int{}
	for key, leader := range leaderOf {
		foldOf[key] = dealt[leader]
	}
	return foldOf, mixed
}

// calibrate makes the heads give log-odds, and chooses β, all from scores that each question gets from heads that did not see it.
func (v *Verifier) calibrate(examples []Example) {
	var steps, chains []float64
	var stepsRight, chainsRight []bool
	for _, e := range examples {
		heads := v.headsFor(e.Problem.Question)
		for j, c := range e.Chains {
			chains, chainsRight = append(chains, heads.Chain.logOdds(chainFeatures(&e.Problem, c))), append(chainsRight, e.Right[j])
			for _, step := range c.Steps {
				steps, stepsRight = append(steps, heads.Step.logOdds(normalized(step.State))), append(stepsRight, e.Right[j])
			}
		}
	}
	ofSteps, ofChains := calibrate(steps, stepsRight), calibrate(chains, chainsRight)
	for _, heads := range v.allHeads() {
		ofSteps.apply(&heads.Step)
		ofChains.apply(&heads.Chain)
	}
	for i, score := range chains {
		chains[i] = sigmoid(ofChains.slope*score + ofChains.offset)
	}
	v.Sharpness = bestSharpness(examples, chains)
}

// bestSharpness returns the β that gives right chains the largest share of their questions' votes, by its mean
// logarithm. The votes' accuracy would be far noisier. The scores are those of all the chains, in order.
func bestSharpness(examples []Example, scores []float64) (best float64) {
	most := math.Inf(-1)
	for sharpness := 0.0; sharpness <= mostSharpness; sharpness += 0.5 {
		sum, rest := 0.0, scores
		for _, e := range examples {
			var right, all float64
			for j, score := range rest[:len(e.Chains)] {
				if all += weight(score, sharpness); e.Right[j] {
					right += weight(score, sharpness)
				}
			}
			if rest = rest[len(e.Chains):]; e.mixed() {
				sum += math.Log(right / all)
			}
		}
		if sum > most {
			best, most = sharpness, sum
		}
	}
	return best
}
