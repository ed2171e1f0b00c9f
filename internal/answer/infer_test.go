package answer_test

import (
	"fmt"
	"iter"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/answer"
)

type question struct {
	gold    string
	options []string
}

func each(questions []question) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for _, q := range questions {
			if !yield(q.gold, q.options) {
				return
			}
		}
	}
}

func golds(texts ...string) (questions []question) {
	for _, gold := range texts {
		questions = append(questions, question{gold: gold})
	}
	return questions
}

func TestInfer(t *testing.T) {
	pets := []string{"cat", "dog"}
	for _, c := range []struct {
		questions []question
		want      answer.Type
		// doubt is part of the sentence, or "" if there should be none.
		doubt string
	}{
		{nil, "", ""},
		{golds("", " "), "", ""},
		{golds("18", "", "$2,125.50", "3/4"), answer.Numbers, ""},
		{golds("0", "1"), answer.Numbers, ""},
		{golds("Yes", "FALSE", "n"), answer.YesNo, ""},
		{golds("Y", "N"), answer.YesNo, ""},
		{golds("A", "(b)", "N"), answer.Letters, "No question has options"},
		{golds("T", "F"), answer.YesNo, ""},
		{golds("0,125", "1"), answer.Texts, ""},
		{golds("05/01/2021", "12/25/2021", "2021-05-01"), answer.Dates, ""},
		{golds("05/01/2021", "03/04/2021"), "", `"05/01/2021"`},
		{golds("Paris", "Rome"), answer.Texts, ""},
		{golds("Paris", "Rome", "1984"), answer.Texts, ""},
		{golds("1", "2", "3", "2,5", "12 apples"), answer.Texts, ""},
		{golds("12 apples", "5 pears"), answer.Numbers, ""},
		{golds("yes", "no", "unsure"), answer.Texts, ""},
		{golds("yes", "no", "Maybe"), answer.YesNoMaybe, ""},
		{golds("entailment", "neutral", "contradiction"), answer.YesNoMaybe, ""},
		{golds("positive", "neutral", "negative"), answer.Texts, ""},
		{golds("১৮", "１８", "٢٫٥"), answer.Numbers, ""},
		{golds("05/01/2021", "25/12/2021"), answer.Texts, ""},

		{[]question{{"", pets}}, answer.Letters, ""},
		{[]question{{"B", pets}, {"Cat", pets}, {"yes", []string{"yes", "no"}}}, answer.Letters, ""},
		{[]question{{"dog", pets}, {"C", nil}}, answer.Letters, ""},
		{[]question{{"dog", pets}, {"18", nil}}, answer.Numbers, ""},
		{[]question{{"", pets}, {"", nil}}, answer.Letters, "1 of 2"},
		{[]question{{"dog", pets}, {"cow", pets}}, answer.Texts, `"cow"`},
	} {
		got, doubt := answer.Infer(each(c.questions))
		if got != c.want || !strings.Contains(doubt, c.doubt) || (doubt == "") != (c.doubt == "") {
			t.Errorf("Infer(%q) = %q, %q; want %q, %q", c.questions, got, doubt, c.want, c.doubt)
		}
	}
}

// BenchmarkGolds times what loading a dataset does to 10,000 golds.
func BenchmarkGolds(b *testing.B) {
	options := []string{"red", "green", "blue", "black"}
	for name, nth := range map[string]func(int) question{
		"integer": func(i int) question { return question{gold: fmt.Sprint(i)} },
		"money":   func(i int) question { return question{gold: fmt.Sprintf("$%d,250.50", 1+i%999)} },
		"float":   func(i int) question { return question{gold: fmt.Sprint(float64(i) / 7)} },
		"yes-no":  func(i int) question { return question{gold: []string{"Yes", "FALSE"}[i%2]} },
		"date":    func(i int) question { return question{gold: fmt.Sprintf("2021-05-%02d", 1+i%28)} },
		"text":    func(i int) question { return question{gold: fmt.Sprint("Room ", i)} },
		"letter":  func(i int) question { return question{answer.Letter(i % 4), options} },
		"option":  func(i int) question { return question{options[i%4], options} },
	} {
		questions := make([]question, 10_000)
		for i := range questions {
			questions[i] = nth(i)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				inferred, _ := answer.Infer(each(questions))
				for _, q := range questions {
					if _, ok := ruleFor(inferred, q.options...).FromGold(q.gold); !ok {
						b.Fatalf("%q is no %s", q.gold, inferred)
					}
				}
			}
		})
	}
}
