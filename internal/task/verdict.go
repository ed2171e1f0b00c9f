package task

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/text/records"
	"github.com/stepbeam/stepbeam/search"
)

// A Verdict names a wording of the question that the judge is asked about each step.
type Verdict string

// The wordings.
const (
	LongVerdict  Verdict = "long"  // four lines, as in the paper
	ShortVerdict Verdict = "short" // one line, so fewer rows for each candidate
)

// Each ends at the bracket, so that the next token is the verdict.
var verdictQuestions = map[Verdict][]string{
	LongVerdict:  {"Is the step above correct?", "(A) correct", "(B) incorrect", "Verdict: ("},
	ShortVerdict: {"Step (A) correct or (B) incorrect? ("},
}

func (v Verdict) lines() ([]string, error) {
	lines, ok := verdictQuestions[cmp.Or(v, LongVerdict)]
	if !ok {
		return nil, badinput.Option("verdict", "must be one of [long short], not %q", v)
	}
	return lines, nil
}

const maxLabelBytes = 40

var usualLabels = search.Labels{Good: "A", Bad: "B"}

// A verdictWording is what the judge is asked after a step, and what it may reply.
type verdictWording struct {
	question []string // lines
	labels   search.Labels
}

// CheckVerdict refuses a question or labels that a judge could not be given.
func (w Wording) CheckVerdict() error {
	_, err := w.verdict()
	return err
}

func (w Wording) verdict() (v verdictWording, err error) {
	usual, err := w.Verdict.lines()
	if err != nil {
		return v, err
	}
	if v.labels, err = parseLabels(w.VerdictLabels); err != nil {
		return v, err
	}
	text := strings.TrimRight(records.WithUnixBreaks(w.VerdictQuestion), " ")
	if w.VerdictQuestion == "" {
		text = strings.NewReplacer("(A)", "("+v.labels.Good+")", "(B)", "("+v.labels.Bad+")").Replace(strings.Join(usual, "\n"))
	} else if blank(text) || !utf8.ValidString(text) {
		return v, badinput.Option("verdict-question", "must be text in UTF-8, not %.200q", w.VerdictQuestion)
	}
	v.question = strings.Split(text, "\n")
	return v, nil
}

func parseLabels(text string) (search.Labels, error) {
	if text == "" {
		return usualLabels, nil
	}
	labels := strings.Split(text, ",")
	for i := range labels {
		labels[i] = strings.TrimSpace(labels[i])
	}
	unfit := func(label string) bool {
		return label == "" || len(label) > maxLabelBytes || !utf8.ValidString(label) || strings.ContainsFunc(label, unicode.IsSpace)
	}
	if len(labels) != 2 || slices.ContainsFunc(labels, unfit) {
		return search.Labels{}, badinput.Option("verdict-labels", "must be two words of up to %d bytes, the good one first, as in yes,no, not %.200q", maxLabelBytes, text)
	}
	good, bad := labels[0], labels[1]
	if strings.HasPrefix(good, bad) || strings.HasPrefix(bad, good) {
		return search.Labels{}, badinput.Option("verdict-labels", "cannot be %q and %q: one starts with the other, whose probability would count both", good, bad)
	}
	return search.Labels{Good: good, Bad: bad}, nil
}

// reply returns an example's verdict as it follows the question. The reason may be "".
func (v verdictWording) reply(label, reason string) string {
	if last := v.question[len(v.question)-1]; strings.HasSuffix(last, "(") {
		label += ")"
	} else if last != "" {
		label = " " + label
	}
	if reason == "" {
		return label
	}
	return label + strings.Join(strings.Fields(", since "+reason), " ")
}
