package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

// A ShownChain is one that a question's answer was picked from.
type ShownChain struct {
	search.Chain
	Chosen  bool  `json:"chosen"`
	Correct *bool `json:"correct"` // nil without a gold
}

// Question shows a result with all its chains.
func Question(r run.Result, chains []ShownChain) string {
	var out strings.Builder
	fmt.Fprintf(&out, "Question %s\n\n%s\n", nameOf(r), r.Question)
	for i, option := range r.Options {
		fmt.Fprintf(&out, "(%s) %s\n", answer.Letter(i), option)
	}
	for i, c := range chains {
		remarks := []string{fmt.Sprintf("score %.2f", c.Score), "answer " + cmp.Or(string(c.Answer), "none") + verdictOn(c.Correct)}
		if c.Ballot != "" {
			remarks = append(remarks, "votes as "+string(c.Ballot))
		}
		if c.Failure != "" {
			remarks = append(remarks, c.Failure)
		}
		if !c.Finished {
			remarks = append(remarks, string(search.CutOff))
		}
		if c.Chosen {
			remarks = append(remarks, "chosen")
		}
		fmt.Fprintf(&out, "\nChain %d of %d: %s\n%s", i+1, len(chains), strings.Join(remarks, ", "), steps(c.Chain))
	}
	fmt.Fprintf(&out, "\nGold      %s\nAnswer    %s%s\n", cmp.Or(r.AsAsked().GoldWithUnit(), "none"), givenIn(r), verdictOn(r.Correct))
	if r.Error != "" {
		fmt.Fprintf(&out, "Error     %s\n", r.Error)
	}
	return out.String()
}

// WrongAnswers lists some results, out of so many that were graded.
func WrongAnswers(wrong []run.Result, graded int) string {
	if len(wrong) == 0 {
		return fmt.Sprintf("None of %d graded answers is wrong.\n", graded)
	}
	table := [][]string{{"", "Id", "Gold", "Answer", ""}}
	for _, r := range wrong {
		table = append(table, []string{"", nameOf(r), shortened(r.AsAsked().GoldWithUnit(), 20), shortened(givenIn(r), 20), shortened(r.Question, 60)})
	}
	return aligned(table) + fmt.Sprintf("\n%d of %d graded answers are wrong. Add an id to see that question's chains.\n", len(wrong), graded)
}

func nameOf(r run.Result) string {
	if r.Repeat > 0 {
		return fmt.Sprintf("%s, repeat %d", r.ID, r.Repeat)
	}
	return r.ID
}

func givenIn(r run.Result) string {
	return cmp.Or(string(r.Answer), "none ("+string(r.Status)+")")
}

func verdictOn(correct *bool) string {
	switch {
	case correct == nil:
		return ""
	case *correct:
		return " (right)"
	}
	return " (wrong)"
}

func shortened(text string, most int) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return string(runes)
}
