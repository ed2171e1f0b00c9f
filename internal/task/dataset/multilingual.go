package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

// A multilingualLayout is that of a benchmark with the same questions in several languages.
type multilingualLayout struct {
	parse   func(*file) ([]Question, error)
	expects string
	names   []string // of its files under a data folder, the publisher's first
	size    int      // the publisher's records in a language, where samples are in circulation
}

var multilingual = map[string]multilingualLayout{
	"mgsm": {
		parse: readMGSM, expects: "MGSM's mgsm_de.tsv: a question, a tab and a number on each line",
		names: []string{"mgsm/mgsm_{lang}.tsv"},
	},
	"xcopa": {
		parse: readXCOPA, expects: `XCOPA's test.it.jsonl: JSON Lines of "premise", "choice1", "choice2", "question" and "label"`,
		names: []string{"xcopa/{lang}/test.{lang}.jsonl", "xcopa/data/{lang}/test.{lang}.jsonl"},
	},
	"xnli": {
		parse: readXNLI, expects: `XNLI's xnli.test.tsv, with "language", "gold_label", "sentence1" and "sentence2"; or a premise, a tab and a hypothesis on each line, beside ` + xnliLabels,
		names: []string{"xnli/XNLI-1.0/xnli.test.tsv", "xnli/xnli.test.tsv", "xnli/test-{lang}.tsv"}, size: 5010,
	},
	"pawsx": {
		parse: readPAWSX, expects: `PAWS-X's de/test_2k.tsv: TSV or JSON Lines of "sentence1", "sentence2" and "label"`,
		names: []string{"pawsx/x-final/{lang}/test_2k.tsv", "pawsx/{lang}.jsonl", "pawsx/test-{lang}.tsv"}, size: 2000,
	},
}

// read takes a user's own table too. Its extension cannot tell it from the publisher's file, but its header can.
func (l multilingualLayout) read(f *file) ([]Question, error) {
	r, ok := first(records.Scan(f.name, f.data, "question"))
	isXCOPA := ok && (r.Has("premise") || r.Has("choice1")) // its "question" is cause or effect
	if f.columns.NameAny() || ok && r.Has("question") && !isXCOPA {
		if err := refuseSVAMP(f); err != nil {
			return nil, err
		}
		return readTable(f)
	}
	f.published = true
	return f.parseAs(l.parse, l.expects)
}

func first(scanned iter.Seq2[records.Record, error]) (_ records.Record, ok bool) {
	for r, err := range scanned {
		return r, err == nil
	}
	return records.Record{}, false
}

// A wording makes a question of some fields, in the language of the cues. It leaves the text empty to leave the record out.
type wording func(fields []string, cues language.Cues) (Question, error)

// word makes a question of each record's fields in some columns.
func (f *file) word(scanned iter.Seq2[records.Record, error], columns []string, words wording) (questions []Question, _ error) {
	languages, fields := newLanguageColumn(), make([]string, len(columns))
	for r, err := range scanned {
		if err != nil {
			return nil, err
		}
		for i, name := range columns {
			if fields[i], err = r.Text(name); err != nil {
				return nil, err
			}
			fields[i] = tidy(fields[i])
		}
		lang := languages.read(r)
		cues := language.CuesOf(cmp.Or(lang, f.lang))
		if f.translated {
			cues = language.CuesOf(language.English)
		}
		q, err := words(fields, cues)
		if err != nil {
			return nil, r.Errorf("%w", err)
		}
		q.Number, q.Line, q.Lang = r.Number, r.Line, lang
		questions = append(questions, q)
	}
	return questions, languages.keepIfComplete(f, questions)
}

// goldOf returns the gold of a label, given each label and its gold in turn.
func goldOf(label string, labelsAndGolds ...string) (string, error) {
	var labels []string
	for i := 0; i < len(labelsAndGolds); i += 2 {
		if strings.EqualFold(strings.TrimSuffix(label, ".0"), labelsAndGolds[i]) {
			return labelsAndGolds[i+1], nil
		}
		labels = append(labels, labelsAndGolds[i])
	}
	return "", fmt.Errorf("the label %.40q is not one of %s", label, strings.Join(labels, ", "))
}

var englishThousands = regexp.MustCompile(`^-?[1-9]\d{0,2}(,\d{3})+$`)

func readMGSM(f *file) ([]Question, error) {
	columns := []string{"question", "answer"}
	return f.word(records.ScanTabbed(f.name, f.data, columns[0], columns...), columns, func(fields []string, _ language.Cues) (Question, error) {
		q := Question{Text: fields[0], Gold: fields[1]}
		if !strings.ContainsAny(q.Gold, "0123456789") {
			return q, fmt.Errorf("the answer must be a number, not %.40q", q.Gold)
		}
		if englishThousands.MatchString(q.Gold) { // in every language's file
			q.Gold = strings.ReplaceAll(q.Gold, ",", "")
		}
		return q, need("question", q.Text)
	})
}

// xcopaFaults are of the published files, whose field "question" is read as it is.
var xcopaFaults = map[string]string{
	"th": "Thai XCOPA, as published, asks for an effect in all 500 records, though the answer to half of them is a cause",
	"tr": "Turkish XCOPA, as published, swaps cause and effect in 51 of its 500 records, against six other languages",
}

func readXCOPA(f *file) ([]Question, error) {
	columns := []string{"premise", "choice1", "choice2", "question", "label"}
	questions, err := f.word(records.Scan(f.name, f.data, columns[0]), columns, func(fields []string, cues language.Cues) (q Question, err error) {
		asked, ok := map[string]string{"cause": cues.Cause, "effect": cues.Effect}[strings.ToLower(fields[3])]
		if !ok {
			return q, fmt.Errorf(`"question" must be cause or effect, not %.40q`, fields[3])
		}
		q.Text, q.Options = fields[0]+" "+asked, []string{fields[1], fields[2]}
		q.Gold, err = goldOf(fields[4], "0", "A", "1", "B")
		return q, cmp.Or(err, need("premise", fields[0], "choice1", fields[1], "choice2", fields[2]))
	})
	f.faults = xcopaFaults
	return questions, err
}

// xnliLabels is the file with the labels of XNLI's files for single languages, in their order.
const xnliLabels = "labels_en.csv"

func xnliGold(label string) (string, error) {
	return goldOf(label, "entailment", "yes", "neutral", "maybe", "contradiction", "no", "0", "yes", "1", "maybe", "2", "no")
}

func xnliQuestion(fields []string, cues language.Cues) (q Question, err error) {
	q.Text = fmt.Sprintf("%s %s\n%s %s\n%s", cues.Premise, fields[0], cues.Hypothesis, fields[1], cues.Implies)
	if len(fields) > 2 {
		q.Gold, err = xnliGold(fields[2])
	}
	return q, cmp.Or(err, need("premise", fields[0], "hypothesis", fields[1]))
}

func readXNLI(f *file) ([]Question, error) {
	published := records.ScanTabbed(f.name, f.data, "sentence1")
	if r, ok := first(published); ok && r.Has("sentence1") {
		return f.word(published, []string{"sentence1", "sentence2", "gold_label"}, xnliQuestion)
	}
	columns := []string{"premise", "hypothesis"}
	pairs := records.ScanTabbed(f.name, f.data, columns[0], columns...)
	if r, ok := first(pairs); ok && r.Has("label") {
		return f.word(pairs, append(columns, "label"), xnliQuestion)
	}
	questions, err := f.word(pairs, columns, xnliQuestion)
	if err != nil {
		return nil, err
	}
	return questions, f.addXNLILabels(questions)
}

func (f *file) addXNLILabels(questions []Question) error {
	path := filepath.Join(filepath.Dir(f.name), xnliLabels)
	data, err := f.open(path)
	switch missing := errors.Is(err, os.ErrNotExist); {
	case missing && f.translated:
		return nil
	case missing:
		return badinput.Errorf("%s has no labels, and there is no %s", f.name, path)
	case err != nil:
		return err
	}
	labels, err := records.Parse(path, data, "label")
	if err != nil {
		return err
	}
	if len(labels) != len(questions) {
		return badinput.Errorf("%s has %d records, but %s has the labels of %d", f.name, len(questions), path, len(labels))
	}
	for i, r := range labels {
		label, err := r.Text("label")
		if err != nil {
			return err
		}
		if questions[i].Gold, err = xnliGold(tidy(label)); err != nil {
			return r.Errorf("%w", err)
		}
	}
	return nil
}

func readPAWSX(f *file) ([]Question, error) {
	columns := []string{"sentence1", "sentence2", "label"}
	f.leftOut = "pairs in which a sentence is NS or empty"
	return f.word(records.ScanTabbed(f.name, f.data, columns[0]), columns, func(fields []string, cues language.Cues) (q Question, err error) {
		if missing := func(sentence string) bool { return sentence == "NS" || sentence == "" }; missing(fields[0]) || missing(fields[1]) {
			return q, nil
		}
		q.Text = fmt.Sprintf("%s %s\n%s %s\n%s", cues.First, fields[0], cues.Second, fields[1], cues.Paraphrase)
		q.Gold, err = goldOf(fields[2], "0", "no", "1", "yes")
		return q, err
	})
}
