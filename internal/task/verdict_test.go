package task

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/chat"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

var fourLines = regexp.MustCompile(`Is the step above correct\?\n[ #]*\(A\) correct\n[ #]*\(B\) incorrect\n[ #]*Verdict: \(`)

func TestTheShortVerdictReplacesEachLongOneAndNothingElse(t *testing.T) {
	const oneLine = "Step (A) correct or (B) incorrect? ("
	template, err := chat.Parse(chat.Source{Text: "{% for m in messages %}<{{ m.role }}:{{ m.content }}>{% endfor %}" +
		"{% if add_generation_prompt %}<assistant:{% endif %}"})
	testkit.NoError(t, err)
	files, err := filepath.Glob("testdata/format-1/*.yaml")
	testkit.NoError(t, err)
	if len(files) == 0 {
		t.Fatal("there is no task file to try")
	}
	for _, name := range slices.Concat(Names(), files) {
		task := load(t, name)
		for _, style := range []search.Style{search.CoT, search.PAL, search.PoT} {
			if task.Style == search.CoT && style != search.CoT {
				continue
			}
			for _, inChat := range []bool{false, true} {
				prompts := func(verdict Verdict) Prompts {
					p, err := task.Prompter(Plan{}, style, verdict)
					testkit.NoError(t, err)
					if inChat {
						testkit.NoError(t, p.Chat(template, template))
					}
					return p.Prompts(search.Beam, true, dataset.Question{Text: "Q"})
				}
				long, short := prompts(LongVerdict), prompts(ShortVerdict)
				testkit.Equal(t, prompts(""), long)
				testkit.Equal(t, short, Prompts{Generator: long.Generator, Judge: fourLines.ReplaceAllLiteralString(long.Judge, oneLine)})
				if !strings.HasSuffix(short.Judge, oneLine) || strings.Count(short.Judge, oneLine) < 2 {
					t.Errorf("%s in %s lacks the question or an example of it:\n%s", name, style, short.Judge)
				}
			}
		}
	}
}

func TestAnUnknownVerdictIsRefused(t *testing.T) {
	_, err := load(t, "gsm8k").Prompter(Plan{}, "", "brief")
	if want := `--verdict must be one of [long short], not "brief"`; !badinput.Is(err) || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
