package run

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stepbeam/stepbeam/internal/run/stats"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// marked returns a result for each character, which is correct if that is "1".
func marked(lang string, repeat int, marks string) (results []Result) {
	for i, mark := range marks {
		results = append(results, Result{ID: lang + strconv.Itoa(i), Lang: lang, Record: i + 1, Repeat: repeat, Correct: new(mark == '1')})
	}
	return results
}

func sameInterval(t *testing.T, got *[2]float64, want [2]float64) {
	t.Helper()
	if math.Abs(got[0]-want[0])+math.Abs(got[1]-want[1]) > 1e-12 {
		t.Errorf("got %v, want %v", *got, want)
	}
}

func TestEachLanguageWeighsTheSameInTheAverages(t *testing.T) {
	table := byLanguage(slices.Concat(marked("zh", 0, "1000"), marked("en", 0, "11"), marked("de", 0, "10"), []Result{{Lang: "fr"}}))
	testkit.Equal(t, len(table.Languages), 4)
	testkit.Equal(t, table.Languages[3], LanguageSummary{"zh", Counts{4, 4, 1, Estimate{new(0.25), new(stats.Wilson(0.25, 4))}, Adherence{}}})
	testkit.Equal(t, *table.Average.Accuracy, (0.25+1+0.5)/3)
	testkit.Equal(t, *table.AverageWithoutEnglish.Accuracy, (0.25+0.5)/2)
	testkit.Equal(t, *byLanguage(marked("en", 0, "1")).AverageWithoutEnglish, Estimate{})
	testkit.Equal(t, byLanguage(marked("", 0, "1")), ByLanguage{})
}

func TestCopiesOfAQuestionDoNotNarrowTheInterval(t *testing.T) {
	for _, marks := range []string{"1100010000", "0000000000", "1"} {
		once := *count(marked("", 0, marks)).CI95
		sameInterval(t, count(slices.Concat(marked("", 1, marks), marked("", 2, marks), marked("", 3, marks))).CI95, once)
		sameInterval(t, byLanguage(slices.Concat(marked("de", 0, marks), marked("zh", 0, marks))).Average.CI95, once)
	}
	sameInterval(t, count(slices.Concat(marked("", 1, "1010"), marked("", 2, "0101"))).CI95, stats.Wilson(0.5, 8))
}

// Each question has a difficulty of its own, which its repeats and translations share.
func TestIntervalsOverRepeatsCoverTheTruth(t *testing.T) {
	const trials, questions, copies = 500, 40, 6
	random := rand.New(rand.NewPCG(1, 2))
	for _, power := range []float64{1, 4} {
		covered, truth := 0, 1/(power+1)
		for range trials {
			var results []Result
			for q := range questions {
				chance := math.Pow(random.Float64(), power)
				for range copies {
					results = append(results, Result{Lang: "de", Record: q + 1, Correct: new(random.Float64() < chance)})
				}
			}
			if interval := count(results).CI95; interval[0] <= truth && truth <= interval[1] {
				covered++
			}
		}
		if share := float64(covered) / trials; share < 0.92 || share > 0.98 {
			t.Errorf("%.3f of the intervals cover %v", share, truth)
		}
	}
}

func TestALanguageThatTheDetectorLacksIsUnknown(t *testing.T) {
	var chains []search.Chain
	for _, pair := range [][2]string{{"de", "de"}, {"de", "en"}, {"de", "unknown"}, {"sw", "en"}, {"", "en"}} {
		chains = append(chains, search.Chain{Voices: []search.Voice{{Asked: pair[0], Detected: pair[1]}}})
	}
	testkit.Equal(t, adherenceOf(chains), Adherence{AsAsked: 1, Other: 1, Unknown: 2})
}

func TestRepeatsInSeveralLanguagesResumeAndDrawAfresh(t *testing.T) {
	r := newRig(t, search.CoT, "a", "b")
	r.evaluation.Solver.Settings.Method, r.evaluation.Solver.Settings.Samples = search.SelfConsistency, 1
	r.questions[0].Lang, r.questions[1].Lang, r.questions[1].Number = "de", "zh", 1
	once := r.run(2).Results

	r.path, r.questions = t.TempDir(), Repeated(r.questions, 10)
	r.run(3)
	d := r.run(20)
	traces, answers := map[string]bool{}, map[search.Answer]bool{}
	for _, result := range d.Results {
		_, err := d.Trace(result)
		testkit.NoError(t, err)
		if traces[result.Trace] = true; result.ID == "1" {
			answers[result.Answer] = true
		}
	}
	testkit.Equal(t, [3]int{len(d.Results), len(traces), len(answers)}, [3]int{20, 20, 2})
	testkit.Equal(t, [2]string{d.Results[0].Chain, d.Results[1].Chain}, [2]string{once[0].Chain, once[1].Chain})
	testkit.Equal(t, d.Results[19].Trace, "traces/zh-000001-10.json.zst")
}
