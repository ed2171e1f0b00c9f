package compare

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unique"
)

// A Question is the same in two runs only if its text, options and gold are.
// Its id says nothing, since another file may give that to another question.
type Question struct {
	Text    string   `json:"text"`
	Options []string `json:"options,omitempty"`
	Gold    string   `json:"gold"`
	Unit    string   `json:"unit,omitempty"` // the gold's, where the first run to ask it has one
}

// A mark sums up an arm's attempts at one question.
type mark struct {
	origin          string // shared with its translations
	attempts        float64
	graded, correct float64
	lines           float64 // of all the attempts' chains
}

// numberQuestions lists the arms' questions, and marks each arm on those that it attempted.
func numberQuestions(arms []*Arm) (questions []Question) {
	numbers := map[string]int{}
	for _, a := range arms {
		a.marks = map[int]mark{}
		for i, attempt := range a.Attempts {
			key := fmt.Sprintf("%q %q %s", attempt.Gold, attempt.Options, oneLine(attempt.Question))
			number, seen := numbers[key]
			if !seen {
				number, numbers[key] = len(questions), len(questions)
				questions = append(questions, Question{attempt.Question, attempt.Options, attempt.Gold, attempt.Unit})
			}
			a.Attempts[i].Asked, a.marks[number] = number, a.marks[number].with(attempt)
		}
		a.questionSet = unique.Make(fmt.Sprint(slices.Sorted(maps.Keys(a.marks))))
	}
	return questions
}

func (m mark) with(attempt Attempt) mark {
	if m.attempts++; m.origin == "" {
		m.origin = attempt.Origin()
	}
	if attempt.Correct != nil {
		if m.graded++; *attempt.Correct {
			m.correct++
		}
	}
	for line := range strings.Lines(attempt.Chain) {
		if strings.TrimSpace(line) != "" {
			m.lines++
		}
	}
	return m
}

// SharesRight returns, for each question with a gold, the share of the arm's attempts that were right.
func (a *Arm) SharesRight() map[int]float64 {
	shares := map[int]float64{}
	for question, m := range a.marks {
		if m.graded > 0 {
			shares[question] = m.correct / m.graded
		}
	}
	return shares
}

func (a *Arm) sharesAQuestion(b *Arm) bool {
	for question := range a.marks {
		if _, shared := b.marks[question]; shared {
			return true
		}
	}
	return false
}

func (a *Arm) hasSameQuestions(b *Arm) bool { return a.questionSet == b.questionSet }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
