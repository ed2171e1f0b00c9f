package task

import (
	"reflect"
	"testing"

	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// Each seed is small, so that a mutation is likely to hit a key and not a paragraph.
var taskSeeds = []string{
	"\ufeffVersion: 1\r\nname: a\r\nabout: 'b #1'\r\nstyle: PoT\r\nanswer: {type: number, tolerance: {absolute: 0.5, relative: 1e-6}}\r\n",
	"\xff\xfen\x00a\x00m\x00e\x00:\x00 \x00a\x00",
	"data:\n  file: q.csv\n  layout: gsm8k\n  shuffle_options: true\n  columns: {question: q, answer: a, options: [x, y], answer-is: letter}\n",
	"data:\n  file: q_{lang}.tsv\n  languages: [{lang: de}, {lang: zh}]\nexperts: de,en\nsubject: sums\nanswer: {type: yes-no}\n",
	"data: {file: q.csv, urls: ['https://example.com/q'], sha256: 0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef}\n",
	`answer: {type: number}
prompts: {pal: P, cot: C, direct: D, judge: J}
examples:
  - &first
    question: 1 + 2?
    answer: 3
    program: |
      x = 1 + 2
    result: x
    prose: It is 3.
    translations: [{lang: de, question: Was?, prose: Es ist 3.}]
  - {<<: *first, question: 2 + 1?}
  - *first
`,
	`answer: {type: letter}
examples: [{question: Which, options: &o [a, b], answer: B, prose: So b.}]
judge:
  prose: [{question: Which, options: *o, steps: [{text: So a., wrong: it is b}, {text: Yes., remark: r}]}]
  programs: [{question: Q, steps: [{text: x = 1}], result: x}]
`,
	"answer: {type: math}\nexamples: []\njudge: {prose: []}\n---\n",
}

// A task file is refused as bad input, or puts a question in every way that it agrees to.
func FuzzTaskFile(f *testing.F) {
	for _, seed := range taskSeeds {
		for way := range uint8(4) {
			f.Add([]byte(seed), way)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, way uint8) {
		testkit.LimitAllocation(t, 32<<20+4096*len(data))
		parsed, err := parse("task.yaml", data)
		if testkit.Refused(t, err) {
			return
		}
		// This is what `tasks show` prints.
		if again, err := parse("task.yaml", []byte(parsed.Text())); err != nil || !reflect.DeepEqual(again, parsed) {
			t.Fatalf("its own text reads as %+v, %v, and not as %+v", again, err, parsed)
		}
		method, style, question := search.Beam, []search.Style{search.PAL, search.PoT, search.CoT, ""}[way%4], dataset.Question{Text: "Which?", Options: []string{"a", "b"}}
		if style == "" {
			method, question.Lang = search.CrossBeam, "de"
		}
		plan, err := parsed.Plan(method, question.Lang != "", "", 0)
		if testkit.Refused(t, err) {
			return
		}
		prompter, err := parsed.Prompter(plan, style, LongVerdict)
		if testkit.Refused(t, err) || testkit.Refused(t, prompter.CheckLanguages([]dataset.Question{question})) {
			return
		}
		if reflect.ValueOf(prompter.Prompts(method, method.Guided(), question)).IsZero() {
			t.Fatal("there are no prompts")
		}
	})
}
