package dataset

import (
	"encoding/csv"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/text/language"
)

// readEditions reads a benchmark's real files, each language on its own.
func readEditions(t *testing.T, layout, name, langs string, records int) map[string]published {
	t.Helper()
	editions := map[string]published{}
	for lang := range strings.FieldsSeq(langs) {
		p := readPublished(t, layout, Fill(name, lang))
		if got := p.Languages(); !slices.Equal(got, []string{lang}) || p.records[lang] != records {
			t.Errorf("%s has %d records in %v, want %d", p.Path, p.records[lang], got, records)
		}
		p.wantCount("a carriage return", 0, textMatches(`\r`))
		editions[lang] = p
	}
	return editions
}

func (p published) wantGoldsOf(other published) {
	p.t.Helper()
	p.wantCount("another gold than in "+other.Path, 0, func(q Question) bool { return q.Gold != other.Questions[q.Number-1].Gold })
}

func (p published) wantText(number int, part string) {
	p.t.Helper()
	if got := p.at(number).Text; !strings.Contains(got, part) {
		p.t.Errorf("%s #%d: %q lacks %q", p.Path, number, got, part)
	}
}

func (p published) wantNote(part string, want bool) {
	p.t.Helper()
	if strings.Contains(strings.Join(p.Notes, "\n"), part) != want {
		p.t.Errorf("%s: the notes are %q; want %q among them: %v", p.Path, p.Notes, part, want)
	}
}

func TestMGSMQuirks(t *testing.T) {
	in := readEditions(t, "mgsm", "mgsm/mgsm_{lang}.tsv", "bn de en es fr ja ru sw te th zh", 250)
	gsm8k := readPublished(t, "gsm8k", "gsm8k/test.jsonl")
	for i, q := range gsm8k.Questions[:250] {
		gsm8k.Questions[i].Gold = strings.ReplaceAll(q.Gold, ",", "")
	}
	gsm8k.wantCount("a solution", 1319, func(q Question) bool { return q.Solution != "" && !strings.Contains(q.Solution, goldMarker) })
	for _, p := range in {
		p.wantGoldsOf(gsm8k)
		p.wantGolds(map[int]string{
			147: "2125", 202: "114200", 231: "276000", 250: "5600", // an English comma in every language
			94: "36", 120: "95200", // doubtful, and kept
			140: "70", // kept too, though the Japanese text gives 48
		})
		p.wantCount("a digit outside ASCII", 0, textMatches(`[^\P{Nd}0-9]`))
	}
	for _, lang := range []string{"de", "es", "fr", "ru"} {
		in[lang].wantText(10, "1,2")
		if !textMatches(`80[.\p{Zs}]000`)(in[lang].at(3)) {
			t.Errorf("%s #3 has lost its grouping", lang)
		}
	}
	in["ja"].wantText(3, "8万")
	in["es"].wantText(196, "0.30")
	in["es"].wantCount("a bare quote", 1, textMatches(`"`), 214)
	in["te"].wantCount("a zero-width joiner", 163, textMatches("[\u200c\u200d]"), 1)
	in["bn"].wantCount("a zero-width joiner", 2, textMatches("[\u200c\u200d]"), 204, 225)
}

func TestXCOPAQuirks(t *testing.T) {
	in := readEditions(t, "xcopa", "xcopa/{lang}/test.{lang}.jsonl", "et ht id it qu sw ta th tr vi zh", 500)
	asksForACause := func(q Question) bool { return strings.HasSuffix(q.Text, " "+language.CuesOf(q.Lang).Cause) }
	differences := map[string]struct {
		count   int
		numbers []int
	}{"th": {250, []int{1}}, "tr": {51, []int{1}}, "sw": {37, []int{16}}, "it": {4, []int{85}}, "id": {count: 4}}
	for lang, p := range in {
		p.wantGoldsOf(in["et"])
		p.wantGolds(map[int]string{1: "A"}) // its label and idx are 0
		p.wantCount("two alternatives", 500, func(q Question) bool { return len(q.Options) == 2 })
		p.wantCount("another question than in Estonian", differences[lang].count, func(q Question) bool {
			return asksForACause(q) != asksForACause(in["et"].Questions[q.Number-1])
		}, differences[lang].numbers...)
		p.wantNote("warning: ", lang == "th" || lang == "tr")
	}
	in["et"].wantCount("a cause", 250, asksForACause, 1)
	in["th"].wantCount("a cause", 0, asksForACause)
	_, _, err := Locate(testkit.Shared(t, "benchmarks/xcopa"), Source{}, Spec{Layout: "xcopa"}, []string{"en"})
	wantBadInput(t, err, "has no file for en; its languages are et, ht, id")
}

func TestXNLIQuirks(t *testing.T) {
	labels := readPublished(t, "xnli", "xnli/labels_en.csv")
	for gold, count := range map[string]int{"yes": 61, "maybe": 65, "no": 75} {
		labels.wantCount("the gold "+gold, count, goldMatches("^"+gold+"$"))
	}
	in := readEditions(t, "xnli", "xnli/test-{lang}.tsv", "ar bg de el en es fr hi ru sw th tr ur vi zh", 201)
	for _, p := range in {
		p.wantGoldsOf(labels)
		p.wantNote("a language has 201 records here, and 5010", true)
		if len(p.Paths) != 2 || p.SHA256 == p.Hash(p.Path) {
			t.Errorf("the labels are not among the files of %s: %v", p.Path, p.Paths)
		}
	}
	labels.wantText(1, in["en"].at(1).Text) // it is quoted in one, and not in the other

	sample := readPublished(t, "xnli", "xnli/xnli.test.sample.tsv")
	for lang, count := range map[string]int{"ar": 7, "sw": 16, "fr": 3} {
		sample.wantCount("the language "+lang, count, func(q Question) bool { return q.Lang == lang }, 1, count)
	}
	data, err := os.ReadFile(sample.Path)
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(string(data), "\n")[1:]
	for i, q := range sample.Questions {
		cells, cues := strings.Split(rows[i], "\t"), language.CuesOf(q.Lang)
		text := cues.Premise + " " + strings.TrimSpace(cells[6]) + "\n" + cues.Hypothesis + " " + strings.TrimSpace(cells[7]) + "\n" + cues.Implies
		gold := map[string]string{"entailment": "yes", "neutral": "maybe", "contradiction": "no"}[cells[1]]
		if q.Text != text || q.Gold != gold { // not the tokenized sentences, nor a vote, which differs in 4 and 13
			t.Errorf("record %d is %+v", i+1, q)
		}
	}
}

func withoutQuoting(t *testing.T, path string) string {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, cells := range rows {
		text.WriteString(strings.Join(cells, "\t") + "\n")
	}
	return text.String()
}

func TestPAWSXQuirks(t *testing.T) {
	in := readEditions(t, "pawsx", "pawsx/{lang}.jsonl", "de es fr ja ko zh", 200)
	quoted := readEditions(t, "pawsx", "pawsx/test-{lang}.tsv", "de zh", 200)
	in["de"].wantGolds(map[int]string{1: "yes", 2: "no", 29: "", 92: ""})
	in["fr"].wantGolds(map[int]string{130: ""})
	in["ja"].wantGolds(map[int]string{3: ""})
	in["ko"].wantGolds(map[int]string{3: "", 9: ""})
	in["zh"].wantGolds(map[int]string{110: "", 148: ""})
	quoted["de"].wantGolds(map[int]string{1: "yes", 104: ""})
	quoted["zh"].wantGolds(map[int]string{41: ""})
	for lang, leftOut := range map[string]int{"de": 2, "es": 0, "fr": 1, "ja": 12, "ko": 2, "zh": 2} {
		in[lang].wantCount("a gold", 200-leftOut, goldMatches(`^(yes|no)$`))
		in[lang].wantNote("left out", leftOut > 0)
		in[lang].wantNote("a language has 200 records here, and 2000", true)
	}
	in["ja"].wantNote("12 (ja 12)", true)

	for lang, number := range map[string]int{"de": 12, "zh": 4} { // two identical sentences are kept
		lines, cues := strings.Split(in[lang].at(number).Text, "\n"), language.CuesOf(lang)
		if len(lines) != 3 || lines[1] != cues.Second+strings.TrimPrefix(lines[0], cues.First) || lines[2] != cues.Paraphrase {
			t.Errorf("%s #%d is %q", lang, number, lines)
		}
	}
	for lang, number := range map[string]int{"de": 19, "zh": 13} {
		quoted[lang].wantText(number, `"`)
		if text := quoted[lang].at(number).Text; strings.Contains(text, `""`) {
			t.Errorf("%s #%d is still quoted: %s", lang, number, text)
		}
	}
	for lang, numbers := range map[string][]int{"de": {34, 190}, "es": {70, 169}, "fr": {77, 133}, "ko": {51, 79, 97, 184}} {
		for _, number := range numbers {
			in[lang].wantText(number, language.CuesOf(lang).Paraphrase) // kept, though the mirror lost their quotes
		}
	}
	for lang, p := range quoted {
		d, err := readSaved(t, "test-"+lang+".tsv", withoutQuoting(t, p.Path), Spec{Layout: "pawsx"})
		if err != nil || !reflect.DeepEqual(d.Questions, p.Questions) {
			t.Errorf("%s reads otherwise without its quoting, as the publisher writes it: %v", p.Path, err)
		}
	}

	// The files are not parallel, so one cannot pass for another's translation.
	german := in["de"].Dataset
	differs := false
	err := german.Translate(in["es"].Path, Spec{Layout: "pawsx"}, func(q *Question, other Question) error {
		differs = differs || q.Gold != other.Gold
		return nil
	})
	if err != nil || !differs {
		t.Errorf("the German and Spanish golds agree: %v", err)
	}
}
