package task

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/answer/symbolic"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/internal/text/records"
	"github.com/stepbeam/stepbeam/search"
)

// Outputs are solutions that were made elsewhere.
type Outputs struct {
	Notes     []string           // for the user
	questions []dataset.Question // without their text
	texts     []string
	languages [][]string // of each text
}

// Outputs reads records of "output" and "gold", and perhaps "id", "options" and "lang". lang
// is the language of a record that states none, or "" to go by its output's markers. As
// [Task.ReadIn] does, it infers the type of answer where the task states none.
func (t *Task) Outputs(list []records.Record, lang string) (o Outputs, err error) {
	o.questions, o.texts = make([]dataset.Question, len(list)), make([]string, len(list))
	for i, record := range list {
		o.questions[i].Number, o.questions[i].Lang = i+1, lang
		if o.texts[i], err = readOutput(record, &o.questions[i]); err != nil {
			return o, err
		}
	}
	if dropped := t.dropPlaceholders(o.questions); len(dropped) > 0 {
		q := dropped[0]
		return o, list[q.Number-1].Errorf(`the gold %q stands for none; remove the record, or write "#### %s" if that is the answer`, q.Gold, q.Gold)
	}
	errorf := func(q dataset.Question, format string, args ...any) error {
		return list[q.Number-1].Errorf(format, args...)
	}
	for i, q := range o.questions {
		if err := t.Data.Columns.AnswerIs.Resolve(&o.questions[i]); err != nil {
			return o, errorf(q, "%w", err)
		} else if o.questions[i].Gold == "" {
			return o, errorf(q, "the gold %s stands for none; remove the record", q.Gold)
		}
	}
	// Elsewhere golds are in English format whatever the language, as MGSM's are.
	if len(list) > 0 && dataset.MayHaveDecimalCommas(list[0]) {
		if err := t.normalizeNumberFormat(o.questions, errorf); err != nil {
			return o, err
		}
	}
	o.Notes, err = t.normalizeGolds(o.questions, errorf)
	o.inferLanguages()
	return o, err
}

// inferLanguages goes by an output's markers where its record states no language, since by
// the rules of English "Antwort: 70.000" would be 70.
func (o *Outputs) inferLanguages() {
	o.languages = make([][]string, len(o.texts))
	guessed, shown := 0, map[string]bool{}
	for i, q := range o.questions {
		if q.Lang != "" {
			o.languages[i] = []string{q.Lang}
		} else if o.languages[i] = answer.LanguagesShown(o.texts[i]); o.languages[i] != nil {
			guessed++
			for _, code := range o.languages[i] {
				shown[code] = true
			}
		}
	}
	if guessed > 0 {
		o.Notes = append(o.Notes, fmt.Sprintf("%d of %d outputs have no lang, and are read in the language that their answer shows (%s); --lang or a field lang states it",
			guessed, len(o.texts), strings.Join(slices.Sorted(maps.Keys(shown)), ", ")))
	}
}

func readOutput(record records.Record, q *dataset.Question) (text string, err error) {
	if q.ID, err = record.ID(); err != nil {
		return "", err
	}
	if q.Gold, err = record.Text("gold"); err != nil {
		return "", err
	} else if blank(q.Gold) {
		return "", record.Errorf("the gold is empty")
	}
	q.Gold, q.MayHaveDecimalComma = strings.TrimSpace(q.Gold), dataset.MayHaveDecimalCommas(record)
	if q.Options, err = dataset.Options(record, "options"); err != nil {
		return "", err
	}
	if err := readLang(record, q); err != nil {
		return "", err
	}
	return record.Text("output")
}

func readLang(record records.Record, q *dataset.Question) error {
	if !record.Has("lang") {
		// As in a file of questions, this name may be for something else, such as Python.
		if record.Has("language") {
			text, _ := record.Text("language")
			lang, _ := language.Parse(text)
			q.Lang = cmp.Or(lang, q.Lang)
		}
		return nil
	}
	text, err := record.Text("lang")
	if err != nil || blank(text) {
		return err
	}
	if q.Lang, err = language.Parse(text); err != nil {
		return record.Errorf("%v", err)
	}
	return nil
}

// A Grade is the verdict on one output.
type Grade struct {
	ID      string        `json:"id"`
	Answer  search.Answer `json:"answer"`
	Correct bool          `json:"correct"`
	Error   *string       `json:"error"` // why its program did not run, or its comparison did not end
}

// Grade grades outputs, on every core.
func (r *Reader) Grade(ctx context.Context, outputs Outputs) ([]Grade, error) {
	grades := make([]Grade, len(outputs.texts))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.NumCPU())
	for i, q := range outputs.questions {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			reading, err := r.read(ctx, q.Options, r.rulesFor(q)(outputs.languages[i]...), outputs.texts[i])
			if err != nil {
				return err
			}
			verdict, err := r.Compare(ctx, q, reading.Answer)
			grades[i] = Grade{ID: q.ID, Answer: reading.Answer, Correct: verdict.Equal}
			if failure := cmp.Or(reading.Failure, verdict.Stopped); failure != "" {
				grades[i].Error = &failure
			}
			return err
		})
	}
	return grades, group.Wait()
}

var errNotStarted = errors.New("answers of the type math are compared in the sandbox, which was not started")

// Compare tells whether an answer matches a question's gold. No answer is wrong.
func (r *Reader) Compare(ctx context.Context, q dataset.Question, given search.Answer) (verdict symbolic.Verdict, err error) {
	switch {
	case given == "" || q.Gold == "":
		return symbolic.Verdict{}, nil
	case !r.Kind.Of(q.Type).Symbolic(q.Options):
		return symbolic.Verdict{Equal: r.Kind.IsGold(q.Type, q.Options, string(given), q.GoldWithUnit())}, nil
	case r.comparer == nil:
		return symbolic.Verdict{}, errNotStarted
	}
	golds := []string{q.Gold}
	if r.Kind.Type == answer.Mixed {
		golds, _ = answer.Alternatives(q.Gold)
	}
	for _, gold := range golds {
		if verdict, err = r.comparer.Grade(ctx, gold, string(given)); verdict.Equal || err != nil {
			break
		}
	}
	return verdict, err
}

// agree tells whether two expressions vote together.
func (r *Reader) agree(ctx context.Context, a, b search.Answer) (bool, error) {
	if r.comparer == nil {
		return false, errNotStarted
	}
	return r.comparer.Agree(ctx, string(a), string(b))
}
