package answer_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// records returns the JSON values in a benchmark's file.
func records[T any](t *testing.T, name string) (values []T) {
	t.Helper()
	file, err := os.Open(testkit.Shared(t, "benchmarks/"+name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var value T
		if err := decoder.Decode(&value); err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
	return values
}

func checkInferred(t *testing.T, questions []question, count int, want answer.Type) {
	t.Helper()
	if got, doubt := answer.Infer(each(questions)); len(questions) != count || got != want || doubt != "" {
		t.Errorf("%d questions of type %q (%s), want %d of type %q", len(questions), got, doubt, count, want)
	}
}

// checkOptions names every option in every way, and expects only those with the
// gold's text to be graded correct.
func checkOptions(t *testing.T, of answer.Type, q question, goldText string) {
	t.Helper()
	rule := ruleFor(of, q.options...)
	gold := first(rule.FromGold(q.gold))
	for i, option := range q.options {
		letter := answer.Letter(i)
		for _, got := range []string{
			first(afterMarker(rule)(fmt.Sprintf("(%s)", strings.ToLower(letter)))),
			first(afterMarker(rule)(option)),
			first(rule.FromProse(letter + ". " + option)),
			first(rule.FromValue(option)),
		} {
			if !rule.Equal(got, letter) || rule.Equal(got, gold) != (option == goldText) {
				t.Errorf("option %s of %q reads as %q, with the gold %q", letter, q.options, got, gold)
			}
		}
	}
}

func TestAQuA(t *testing.T) {
	type record struct {
		Options []string
		Correct string
	}
	plainOption := regexp.MustCompile(`^(?:\$|Rs\.? ?)?(\d+(?:\.\d+)?)(?: ?%| ?km| days| hours)?$`)
	var questions []question
	byValue := 0
	for _, r := range slices.Concat(records[record](t, "aqua/test.json"), records[record](t, "aqua/dev.json")) {
		q := question{gold: r.Correct}
		for _, option := range r.Options {
			q.options = append(q.options, option[len("A)"):])
		}
		questions = append(questions, q)
		goldText := q.options[q.gold[0]-'A']
		checkOptions(t, answer.Letters, q, goldText)
		if m := plainOption.FindStringSubmatch(goldText); m != nil {
			byValue++
			if rule := ruleFor(answer.Letters, q.options...); !rule.Equal(first(rule.FromValue(m[1])), q.gold) {
				t.Errorf("%s does not pick %s of %q", m[1], q.gold, q.options)
			}
		}
	}
	if byValue < len(questions)/2 {
		t.Errorf("only %d golds were picked by value", byValue)
	}
	checkInferred(t, questions, 2*254, answer.Letters)
}

func TestCommonsenseQA(t *testing.T) {
	var questions []question
	for _, r := range records[struct {
		AnswerKey string
		Question  struct{ Choices []struct{ Text string } }
	}](t, "commonsenseqa/dev_rand_split.jsonl") {
		q := question{gold: r.AnswerKey}
		for _, choice := range r.Question.Choices {
			q.options = append(q.options, choice.Text)
		}
		questions = append(questions, q)
		checkOptions(t, answer.Letters, q, q.options[q.gold[0]-'A'])
	}
	checkInferred(t, questions, 1221, answer.Letters)
}

func TestTabMWP(t *testing.T) {
	var questions []question
	for r := range maps.Values(records[map[string]struct {
		Answer  string
		Choices []string
	}](t, "tabmwp/problems_test1k.json")[0]) {
		q, rule := question{r.Answer, r.Choices}, ruleFor(answer.Numbers, r.Choices...)
		questions = append(questions, q)
		checkOptions(t, answer.Numbers, q, q.gold)
		gold, ok := rule.FromGold(q.gold)
		if !ok || len(q.options) > 0 && gold != q.gold {
			t.Errorf("the gold %q reads as %q", q.gold, gold)
		}
		checkReads(t, afterMarker(rule), map[string]string{strings.ToUpper(q.gold): gold, "**" + q.gold + "**, as the table shows": gold})
	}
	checkInferred(t, questions, 1000, answer.Numbers)
}

func TestDateUnderstanding(t *testing.T) {
	var questions []question
	rule := ruleFor(answer.Dates)
	for _, example := range records[struct {
		Examples []struct {
			Scores map[string]float64 `json:"target_scores"`
		}
	}](t, "date_understanding/task.json")[0].Examples {
		for gold, score := range example.Scores {
			if score == 0 {
				continue
			}
			questions = append(questions, question{gold: gold})
			day, err := time.Parse("01/02/2006", gold)
			if err != nil {
				t.Fatal(err)
			}
			checkReads(t, rule.FromGold, map[string]string{gold: gold})
			checkReads(t, rule.FromValue, map[string]string{day.Format(time.DateTime): gold})
			checkReads(t, afterMarker(rule), map[string]string{gold: gold, day.Format("January 2, 2006"): gold})
			for other := range example.Scores {
				checkEqual(t, rule, other == gold, [2]string{gold, other})
			}
		}
	}
	checkInferred(t, questions, 369, answer.Dates)
}
