package task

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

var lettered = &Task{Answer: answer.Kind{Type: answer.Letters}}

func rightOption(q dataset.Question) string { return q.Options[q.Gold[0]-'A'] }

func TestShufflingKeepsTheGoldAndTheTranslation(t *testing.T) {
	testkit.SeedProperties(t, 200)
	rapid.Check(t, func(rt *rapid.T) {
		q := dataset.Question{Text: "?", Number: 1, Lang: rapid.SampledFrom([]string{"", "de"}).Draw(rt, "lang")}
		q.Options = rapid.SliceOfN(rapid.StringMatching(`[a-e]`), 2, 6).Draw(rt, "options") // some repeat
		q.Gold = answer.Letter(rapid.IntRange(0, len(q.Options)-1).Draw(rt, "gold"))
		inEnglish := func(options []string) (english []string) {
			for _, option := range options {
				english = append(english, "en\n"+option)
			}
			return english
		}
		q.EnglishOptions = inEnglish(q.Options)
		q.Translation = "en?" + optionLines(q.EnglishOptions)
		before := slices.Clone(q.Options)

		asked := lettered.Shuffled([]dataset.Question{q}, rapid.Uint64().Draw(rt, "seed"))
		got := asked[0]
		if rightOption(got) != rightOption(q) || got.Translation != "en?"+optionLines(inEnglish(got.Options)) || !slices.Equal(q.Options, before) ||
			!slices.Equal(slices.Sorted(slices.Values(got.Options)), slices.Sorted(slices.Values(before))) {
			rt.Fatalf("%+v became %+v", q, got)
		}
		again := lettered.OrderedAs(append(asked, got), []dataset.Question{q, {Text: "not asked"}})
		if len(again) != 1 || !slices.Equal(again[0].Options, got.Options) || rightOption(again[0]) != rightOption(q) {
			rt.Fatalf("ordered as %+v: %+v", got, again)
		}
	})
}

func TestShufflingIsEvenAndGoesByIdentity(t *testing.T) {
	var questions []dataset.Question
	for i := range 4000 {
		questions = append(questions, dataset.Question{Text: fmt.Sprint(i), Number: i + 1, Options: []string{"w", "x", "y", "z"}, Gold: "A"})
	}
	shuffled, counts := lettered.Shuffled(questions, 1), map[string]int{}
	for _, q := range shuffled {
		counts[q.Gold]++
	}
	for i := range 4 {
		if count := counts[answer.Letter(i)]; count < 900 || count > 1100 {
			t.Errorf("the golds are %v", counts)
		}
	}
	for i, q := range questions[:20] {
		q.Number, q.ID = 7, "moved"
		if alone := lettered.Shuffled([]dataset.Question{q}, 1)[0]; !slices.Equal(alone.Options, shuffled[i].Options) {
			t.Errorf("question %d has %v alone, and %v among others", i, alone.Options, shuffled[i].Options)
		}
		german, chinese := questions[i], questions[i]
		german.Lang, chinese.Lang, chinese.Text = "de", "zh", "问"
		if both := lettered.Shuffled([]dataset.Question{german, chinese}, 1); !slices.Equal(both[0].Options, both[1].Options) {
			t.Errorf("parallel questions differ: %+v", both)
		}
	}
}
