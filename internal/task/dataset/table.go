package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

// A column is one that a table need not have, unless the user has named it.
type column struct {
	usual, named string
	lookalikes   []string // are pointed out, never taken
	found        bool     // in any record, since JSON objects may differ
}

func (c *column) name() string { return cmp.Or(c.named, c.usual) }

func (c *column) in(r records.Record) bool {
	has := r.Has(c.name())
	c.found = c.found || has
	return has
}

func (c *column) text(r records.Record) (string, error) {
	if !c.in(r) {
		return "", nil
	}
	text, err := r.Text(c.name())
	return tidy(text), err
}

// unseen reports the first column that the user named and that no record has had, up to r.
func unseen(r records.Record, columns []column) error {
	for _, c := range columns {
		if c.named != "" && !c.found && !r.Has(c.named) {
			_, missing := r.Text(c.named)
			return fmt.Errorf("%w; name one of them with --%s-column", missing, c.usual)
		}
	}
	return nil
}

// readTable reads the user's own questions, from any format that package records reads.
func readTable(f *file) (questions []Question, err error) {
	name, columns := f.name, f.columns
	t := table{
		question: cmp.Or(columns.Question, "question"),
		id:       column{usual: "id", named: columns.ID},
		answer: column{usual: "answer", named: columns.Answer, lookalikes: []string{
			"answers", "correct answer", "correct_answer", "final answer", "final_answer", "answer key", "answer_key", "answerkey",
			"gold", "target", "label", "solution", "correct", "expected", "ground truth", "ground_truth",
		}},
		options:   column{usual: "options", named: columns.Options, lookalikes: []string{"choices", "option"}},
		labels:    column{usual: "labels", named: columns.Labels},
		category:  column{usual: "category", named: columns.Category},
		context:   contextColumns{choice: columns.Context},
		goldForm:  columns.AnswerIs,
		languages: newLanguageColumn(),
	}
	t.languages.names = slices.DeleteFunc(t.languages.names, t.uses)
	var first records.Record
	for r, err := range records.Scan(name, f.data, t.question) {
		var q Question
		if err == nil {
			if q, err = t.read(r); err != nil {
				err = cmp.Or(unseen(r, t.spread), err) // a misspelt column looks like an empty option
			}
		}
		if errors.Is(err, records.ErrMissing) && len(questions) == 0 && q.Number == 0 { // it stopped at the question
			return nil, fmt.Errorf("%w; name the one that holds the questions with --question-column", err)
		}
		if err != nil {
			return nil, err
		}
		if len(questions) == 0 {
			first = r
		}
		questions = append(questions, q)
	}

	if t.answer.named == "" && first.Has("answer") && first.Has("gold") { // as in a run's results, whose answer is the model's
		return nil, badinput.Errorf("%s has the columns answer and gold; name the one that holds the right answers with --answer-column", name)
	}
	if err := t.context.report(f, first); err != nil {
		return nil, err
	}
	if err := t.types.settle(f, questions); err != nil {
		return nil, err
	}
	unifyCategories(questions)
	if t.spread != nil {
		t.options.found, f.goldIsAnOptionColumn = true, t.answerAmongOptions() >= 0
	}
	for _, c := range append([]column{t.answer, t.id, t.options, t.labels, t.category}, t.spread...) {
		if err := unseen(first, []column{c}); err != nil {
			return nil, err
		}
		if c.found {
			continue
		}
		if other := t.unread(first, c.lookalikes); other != "" {
			f.notes = append(f.notes, fmt.Sprintf("there is no column %q, and %q was not read; to read it as the %[1]s, give --%[1]s-column %[2]q", c.usual, other))
		}
	}
	if other := t.unread(first, firstOptionColumns); other != "" && !t.options.found {
		f.notes = append(f.notes, fmt.Sprintf("the column %q was not read; if each option has a column, list them, as in --options-column A,B,C,D", other))
	}
	if !t.options.found && (t.labels.named != "" || t.goldForm.isIndex()) {
		return nil, badinput.Errorf(`%s has no column "options" for its answers to point into; name the options with --options-column`, name)
	}
	return questions, t.languages.keepIfComplete(f, questions)
}

var firstOptionColumns = []string{"a", "opa", "option a", "option_a", "option 1", "option_1", "option1", "choice a", "choice_a", "choice1", "incorrect answer 1"}

type table struct {
	question            string
	answer, id, options column
	spread              []column // in place of options, if each has its own
	labels, category    column
	types               rowTypes
	context             contextColumns
	goldForm            GoldForm
	languages           *languageColumn
}

// unread returns the first of some columns that a record has and the table does not use, or "".
func (t *table) unread(r records.Record, names []string) string {
	for _, name := range names {
		if r.Has(name) && !t.uses(name) {
			return name
		}
	}
	return ""
}

// uses counts a column as used if one inside it is.
func (t *table) uses(name string) bool {
	return slices.ContainsFunc([]string{t.question, t.answer.named, t.id.named, t.options.named, t.labels.named, t.category.named},
		func(used string) bool {
			outer, _, _ := strings.Cut(used, ".")
			return sameColumn(used, name) || sameColumn(outer, name)
		}) ||
		slices.ContainsFunc(t.spread, func(c column) bool { return sameColumn(c.named, name) })
}

func (t *table) read(r records.Record) (q Question, err error) {
	if q.Text, err = r.Text(t.question); err != nil {
		return q, err
	}
	q.Text, q.Number, q.Line = tidy(q.Text), r.Number, r.Line
	if q.ID, err = t.id.text(r); err != nil {
		return q, err
	}
	if q.Gold, err = t.answer.text(r); err != nil {
		return q, err
	}
	q.Solution, q.pointIsDecimal = solutionIn(q.Gold), r.IsNumber(t.answer.name()) && groupedOrDecimal.MatchString(q.Gold)
	if q.Category, err = t.category.text(r); err != nil && t.category.named != "" { // unnamed, a list is something else
		return q, err
	}
	q.Type = t.types.read(r, t.uses)
	q.Lang, q.MayHaveDecimalComma = t.languages.read(r), MayHaveDecimalCommas(r)
	if r.Has("translation") && !t.uses("translation") {
		translation, _ := r.Text("translation") // a list or an object is something else of that name
		q.Translation = tidy(translation)
	}
	written, err := t.readOptions(r)
	if err != nil {
		return q, err
	}
	q.Options = withoutLabels(written)
	context, err := t.context.read(r, q.Text, t.uses)
	if err != nil {
		return q, err
	}
	for _, text := range []*string{&q.Text, &q.Translation} {
		if *text != "" {
			*text = context + *text
		}
	}
	return q, t.resolveGold(r, &q, written)
}

// readOptions returns them as they are written, with any labels.
func (t *table) readOptions(r records.Record) ([]string, error) {
	if r.Number == 1 {
		for _, name := range splitNames(t.options.named, r) {
			t.spread = append(t.spread, column{usual: t.options.usual, named: name})
		}
	}
	switch {
	case t.spread != nil:
		return spreadOptions(r, t.spread)
	case t.options.in(r):
		return listedOptions(r, t.options.name())
	}
	return nil, nil
}

// answerAmongOptions returns the index of the option whose column is also the answer's, or -1.
func (t *table) answerAmongOptions() int {
	return slices.IndexFunc(t.spread, func(c column) bool { return sameColumn(c.named, t.answer.name()) })
}

// resolveGold turns the gold into its option's letter, if the table says how it names one.
func (t *table) resolveGold(r records.Record, q *Question, options []string) (err error) {
	t.labels.in(r) // notes that it was found
	isPlaceholder, _ := q.HasPlaceholder()
	switch own := t.answerAmongOptions(); {
	case q.Gold == "" || len(options) == 0 || isPlaceholder:
		return nil
	case own >= 0:
		q.Choice = own + 1
	case t.labels.named != "":
		labels, unread := r.List(t.labels.named)
		if unread != nil {
			return cmp.Or(unseen(r, []column{t.labels}), unread)
		}
		q.Choice, err = labelled(q.Gold, labels, options)
	case t.goldForm != "":
		q.Choice, err = t.goldForm.choice(q.Gold, options)
	default:
		return nil
	}
	if err != nil {
		return r.Errorf("%w", err)
	}
	if q.Gold = ""; q.Choice > 0 {
		q.Gold = answer.Letter(q.Choice - 1)
	}
	return nil
}

// tidy makes a text the same whichever format it was saved in.
func tidy(text string) string {
	return strings.TrimSpace(records.WithUnixBreaks(text))
}

var groupedOrDecimal = regexp.MustCompile(`^-?[1-9]\d{0,2}[.,]\d{3}$`)
