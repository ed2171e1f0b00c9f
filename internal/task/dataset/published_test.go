package dataset

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

// These tests read the publishers' real files, and number their records from 1.

var publishedFiles = []struct {
	layout, file string
	count        int
	gold         string // a pattern for every gold
}{
	{"gsm8k", "gsm8k/test.jsonl", 1319, `-?[\d,]+`},
	{"gsm8k", "gsm8k/train_first200.jsonl", 200, `-?[\d,]+`},
	{"aqua", "aqua/test.json", 254, `[A-E]`},
	{"aqua", "aqua/dev.json", 254, `[A-E]`},
	{"svamp", "svamp/SVAMP.json", 1000, `\d+\.0`},
	{"asdiv", "asdiv/ASDiv.xml", 2093, `\d+(\.\d+)?|-?\d+/\d+`},
	{"tabmwp", "tabmwp/problems_test1k.json", 1000, `.+`},
	{"date", "date_understanding/task.json", 369, `\d\d/\d\d/\d{4}`},
	{"date", "date_understanding/bbh.json", 250, `\d\d/\d\d/\d{4}`},
	{"objects", "object_counting/task.json", 1000, `\d+`},
	{"objects", "object_counting/bbh.json", 250, `\d+`},
	{"sports", "sports_understanding/task.json", 1000, `yes|no`},
	{"sports", "sports_understanding/bbh.json", 250, `yes|no`},
	{"strategyqa", "strategyqa/task.json", 2290, `yes|no`},
	{"strategyqa", "strategyqa/dev.json", 229, `yes|no`},
	{"csqa", "commonsenseqa/dev_rand_split.jsonl", 1221, `[A-E]`},
}

// A published is a real file's questions, by their numbers.
type published struct {
	t *testing.T
	Dataset
}

func readPublished(t *testing.T, layout, file string) published {
	t.Helper()
	d, err := Read(testkit.Shared(t, "benchmarks/"+file), Spec{Layout: layout})
	if err != nil {
		t.Fatal(err)
	}
	return published{t, d}
}

// at returns no question for a record that was left out.
func (p published) at(number int) Question {
	if i := slices.IndexFunc(p.Questions, func(q Question) bool { return q.Number == number }); i >= 0 {
		return p.Questions[i]
	}
	return Question{}
}

func (p published) wantGolds(golds map[int]string) {
	p.t.Helper()
	for number, want := range golds {
		if got := p.at(number).Gold; got != want {
			p.t.Errorf("%s #%d: the gold is %q, want %q", p.Path, number, got, want)
		}
	}
}

// wantCount checks how many questions have a quirk, and that those numbered are among them.
func (p published) wantCount(quirk string, want int, has func(Question) bool, numbers ...int) {
	p.t.Helper()
	var found []int
	for _, q := range p.Questions {
		if has(q) {
			found = append(found, q.Number)
		}
	}
	if len(found) != want || slices.ContainsFunc(numbers, func(n int) bool { return !slices.Contains(found, n) }) {
		p.t.Errorf("%s: %d questions have %s, want %d with %v among them", p.Path, len(found), quirk, want, numbers)
	}
}

// wantRepeat checks that a question that the publisher repeats is kept both times.
func (p published) wantRepeat(first, second int) {
	p.t.Helper()
	if a, b := p.at(first), p.at(second); a.Text != b.Text || a.ID == b.ID {
		p.t.Errorf("%s: #%d and #%d are %+v and %+v", p.Path, first, second, a, b)
	}
}

// inBoth matches the questions that another edition has too, with the same gold.
func inBoth(other published) func(Question) bool {
	known := map[[2]string]bool{}
	for _, q := range other.Questions {
		known[[2]string{q.Text, q.Gold}] = true
	}
	return func(q Question) bool { return known[[2]string{q.Text, q.Gold}] }
}

func goldMatches(pattern string) func(Question) bool {
	compiled := regexp.MustCompile(pattern)
	return func(q Question) bool { return compiled.MatchString(q.Gold) }
}

func textMatches(pattern string) func(Question) bool {
	compiled := regexp.MustCompile(pattern)
	return func(q Question) bool { return compiled.MatchString(q.Text) }
}

func repeatsAnOption(q Question) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(q.Options)))) < len(q.Options)
}

func repeatsTheGoldOption(q Question) bool {
	gold := int(q.Gold[0] - 'A')
	return slices.Contains(slices.Delete(slices.Clone(q.Options), gold, gold+1), q.Options[gold])
}

// The files differ in their line endings, and in whether the last line has one.
func TestPublishedFilesAreReadWhole(t *testing.T) {
	for _, c := range publishedFiles {
		t.Run(c.file, func(t *testing.T) {
			p := readPublished(t, c.layout, c.file)
			if len(p.Questions) != c.count {
				t.Errorf("got %d questions, want %d", len(p.Questions), c.count)
			}
			p.wantCount("a gold of the task's kind", c.count, goldMatches(`^(`+c.gold+`)$`))
			p.wantCount("a carriage return", 0, textMatches(`\r`))
			if c.layout != "asdiv" && len(p.Notes) > 0 {
				t.Errorf("nothing is left out, but the notes are %q", p.Notes)
			}
		})
	}
}

func TestPublishedFilesAreRefusedByOtherLayouts(t *testing.T) {
	for _, c := range publishedFiles {
		for layout := range publishers {
			if layout != c.layout {
				t.Run(layout+" given "+c.file, func(t *testing.T) {
					_, err := Read(testkit.Shared(t, "benchmarks/"+c.file), Spec{Layout: layout})
					wantBadInput(t, err, c.file, "this task expects a file like", "use the task custom")
					if err != nil && len(strings.ReplaceAll(err.Error(), c.file, "")) > 1000 {
						t.Errorf("the message is too long to read: %.1200v", err)
					}
				})
			}
		}
	}
}
