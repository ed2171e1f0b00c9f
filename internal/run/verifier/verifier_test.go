package verifier

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run/stats"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// simulate returns questions of six chains. A state's first number tells right chains by so many
// deviations. Its second tells far more clearly how hard the question is, which helps no vote.
func simulate(seed uint64, questions, width int, signal float64) (examples []Example) {
	random := rand.New(rand.NewPCG(seed, 0))
	for q := range questions {
		e, ease := Example{Problem: search.Problem{Question: fmt.Sprint("question ", seed, " ", q)}}, random.Float64()
		for range 6 {
			state, right := make([]float32, width), random.Float64() < ease
			for i := range state {
				state[i] = float32(random.NormFloat64())
			}
			if state[1] += float32(3 * ease); right {
				state[0] += float32(signal)
			}
			step := search.Step{Text: "a\n", P: 0.5, Certainty: 0.5, State: state}
			e.Chains, e.Right = append(e.Chains, search.Chain{Steps: []search.Step{step}, Finished: true}), append(e.Right, right)
		}
		examples = append(examples, e)
	}
	return examples
}

func rate(t *testing.T, v *Verifier, e Example) []search.Rating {
	var candidates []search.Candidate
	for _, c := range e.Chains {
		candidates = append(candidates, search.Candidate{Problem: &e.Problem, Chain: c})
	}
	ratings, err := v.Rate(t.Context(), candidates)
	testkit.NoError(t, err)
	return ratings
}

// within returns the mean AUC within questions of the chains' scores, and of their steps'.
func within(t *testing.T, v *Verifier, examples []Example) (chains, steps float64) {
	mixed := 0.0
	for _, e := range slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return !e.mixed() }) {
		var whole, step []stats.Scored
		for i, r := range rate(t, v, e) {
			whole, step = append(whole, stats.Scored{Right: e.Right[i], Score: *r.Score}), append(step, stats.Scored{Right: e.Right[i], Score: r.C[0]})
		}
		a, _ := stats.AUCOf(whole)
		b, _ := stats.AUCOf(step)
		chains, steps, mixed = chains+a.Area, steps+b.Area, mixed+1
	}
	return chains / mixed, steps / mixed
}

func trained(t *testing.T, examples []Example) *Verifier {
	v, err := Train(t.Context(), examples, DefaultL2)
	testkit.NoError(t, err)
	v.Model, v.ModelSHA256, v.Style = "simulated", "aa", search.CoT
	return v
}

func TestItLearnsWhatTellsAQuestionsChainsApart(t *testing.T) {
	v := trained(t, simulate(1, 150, 16, 1.5))
	// The best possible AUC is Φ(1.5/√2), or 0.856.
	if chains, steps := within(t, v, simulate(2, 300, 16, 1.5)); min(chains, steps) < 0.8 || v.Sharpness < 2 {
		t.Errorf("on new questions the AUCs are %.3f and %.3f, and β is %v", chains, steps, v.Sharpness)
	}
}

func TestAQuestionThatItWasTrainedOnIsNeverScoredAsIfFresh(t *testing.T) {
	const trials = 8
	var honest, flattered float64
	for seed := range uint64(trials) {
		noise := simulate(10+seed, 60, 64, 0)
		v := trained(t, noise)
		for i := range noise {
			noise[i].Problem.Question = "  " + strings.ToUpper(noise[i].Problem.Question) + "\n"
		}
		auc, _ := within(t, v, noise)
		clear(v.Questions)
		forgetful, _ := within(t, v, noise)
		honest, flattered = honest+auc/trials, flattered+forgetful/trials
	}
	if math.Abs(honest-0.5) > 0.05 || flattered < 0.75 {
		t.Errorf("on its own noise it has an AUC of %.3f, and would have %.3f if it forgot its questions", honest, flattered)
	}
}

func TestTranslationsShareAFold(t *testing.T) {
	examples := simulate(4, 60, 2, 1)
	for i := range examples {
		examples[i].Origin = fmt.Sprint(i / 3)
	}
	for _, e := range examples { // each is also in a pool without languages
		e.Origin = ""
		examples = append(examples, e)
	}
	foldOf, _ := dealIntoFolds(examples)
	for i, e := range examples[:60] {
		testkit.Equal(t, foldOf[questionKey(e.Problem.Question)], foldOf[questionKey(examples[i/3*3].Problem.Question)])
	}
	slices.Reverse(examples)
	again, _ := dealIntoFolds(examples)
	testkit.Equal(t, again, foldOf)
}

func TestTheLossHasTheSlopesThatItClaims(t *testing.T) {
	contests := []contest{{make([][]float32, 2), make([][]float32, 1)}, {make([][]float32, 1), make([][]float32, 3)}}
	scores, slopes := []float64{1, -2, 0.5, 0, 3, -1, 0.2}, make([]float64, 7)
	pairLoss(contests, scores, slopes)
	for i, slope := range fd.Gradient(nil, func(x []float64) float64 { return pairLoss(contests, x, make([]float64, 7)) }, scores, nil) {
		if math.Abs(slope-slopes[i]) > 1e-6 {
			t.Errorf("score %d: got %v, want %v", i, slopes[i], slope)
		}
	}
}

func TestTooFewQuestionsAreRefused(t *testing.T) {
	_, err := Train(t.Context(), simulate(5, 8, 4, 1), DefaultL2)
	testkit.Equal(t, badinput.Is(err), true)
	testkit.Contains(t, err.Error(), "too few questions")
}

func TestAFileOfVersion1ScoresAsItDid(t *testing.T) {
	v, _, err := Read("testdata/version-1.json")
	testkit.NoError(t, err)
	for i, want := range []float64{0.4650487, 0.6945452} { // one that it saw, and one that it did not
		if got := *rate(t, v, simulate(uint64(6+i), 1, 4, 1)[0])[0].Score; math.Abs(got-want) > 1e-6 {
			t.Errorf("got %.7f, want %v", got, want)
		}
	}
}

func TestADamagedFileIsRefused(t *testing.T) {
	sound, err := os.ReadFile("testdata/version-1.json")
	testkit.NoError(t, err)
	with := func(field string, value any) string {
		var fields map[string]any
		testkit.NoError(t, json.Unmarshal(sound, &fields))
		fields[field] = value
		text, _ := json.Marshal(fields)
		return string(text)
	}
	path := filepath.Join(t.TempDir(), "v.json")
	for text, complaint := range map[string]string{
		"":                         "is not a verifier",
		`{"format": 1}`:            "is not a verifier",
		string(sound[:300]):        "damaged",
		with("version", 2):         "use a newer one",
		with("width", 5):           "wrong number of weights",
		with("folds", []any{}):     "a fold that it lacks",
		with("questions", nil):     "missing or out of range",
		with("sharpness", 1e6):     "missing or out of range",
		"\uFEFF" + with("x", "\n"): "",
	} {
		testkit.NoError(t, os.WriteFile(path, []byte(text), 0o666))
		if _, _, err := Read(path); complaint == "" {
			testkit.NoError(t, err)
		} else if !badinput.Is(err) || !strings.Contains(err.Error(), complaint) {
			t.Errorf("%.40q: got %v, want %q", text, err, complaint)
		}
	}
}
