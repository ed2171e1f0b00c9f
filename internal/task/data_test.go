package task

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func golds(data dataset.Dataset) (list []string) {
	for _, q := range data.Questions {
		list = append(list, q.Gold)
	}
	return list
}

func TestAUsersAnswersGetTheirTypeAndItsExamples(t *testing.T) {
	for _, c := range []struct {
		rows, fallback string
		kind           answer.Type
		golds          []string
	}{
		{"a,\"$1,200.50\",\nb,\"2 * 3 = 6\n#### 6\",\nc,,", "builtin/gsm8k.yaml", answer.Numbers, []string{"1200.5", "6", ""}},
		{"a,Yes,\nb,FALSE,", "builtin/strategyqa.yaml", answer.YesNo, []string{"yes", "no"}},
		{"a,b,red | blue\nb,Red,red | blue", "builtin/csqa.yaml", answer.Letters, []string{"B", "A"}},
		{"a,2021-05-01,", "builtin/date.yaml", answer.Dates, []string{"05/01/2021"}},
		{"a,Paris,\nb,Rome,", "fallback/text.yaml", answer.Texts, []string{"Paris", "Rome"}},
		{"a,Paris,\nb,12,", "fallback/mixed.yaml", answer.Mixed, []string{"Paris", "12"}},
	} {
		task := load(t, "custom")
		data, err := task.Read(save(t, "q.csv", "question,answer,options\n"+c.rows))
		testkit.NoError(t, err)
		testkit.Equal(t, task.Answer, answer.Kind{Type: c.kind, Tolerance: answer.Tolerance{Relative: 1e-6}})
		testkit.Equal(t, golds(data), c.golds)
		testkit.Equal(t, data.Notes[0], fmt.Sprintf("inferred the answer type %s; --answer-type overrides it", c.kind))
		fallback := loadEmbedded(c.fallback)
		testkit.Equal(t, prompter(t, task, "").Prompts(search.Beam, true, data.Questions[0]), prompter(t, fallback, "").Prompts(search.Beam, true, data.Questions[0]))
	}
}

func TestAGoldThatIsALetterAndATextFollowsTheOthers(t *testing.T) {
	for other, want := range map[string]string{"blue": "A", "B": "C"} {
		data, err := load(t, "custom").Read(save(t, "q.csv", "question,options,answer\na,C | Java | Go,C\nb,red | blue,"+other))
		testkit.NoError(t, err)
		testkit.Equal(t, data.Questions[0].Gold, want)
	}
}

func TestAPublishersLayoutHasTheLimitOnOptionsToo(t *testing.T) {
	task := load(t, "tabmwp")
	task.Answer.Type = answer.Letters
	_, err := task.Read(save(t, "q.json", `{"1": {"table": "t", "question": "q", "answer": "A", "choices": ["x"`+strings.Repeat(`, "y"`, 26)+`]}}`))
	if want := "there are 27 options, and the limit is 26"; !badinput.Is(err) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestARoundedPercentageIsItsFraction(t *testing.T) {
	got, _ := load(t, "aqua").Answer.Rule([]string{"41.86%", "42.86%"}).FromValue("0.42857142857")
	testkit.Equal(t, got, "B")
}

func TestWithoutAnswersTheStyleDecidesTheType(t *testing.T) {
	task := load(t, "custom")
	data, err := task.Read(save(t, "q.csv", "question\na\nb"))
	testkit.NoError(t, err)
	testkit.Equal(t, data.Notes, []string{"2 of 2 questions have no answer in the file, and are not graded"})
	testkit.Equal(t, prompter(t, task, "").Kind.Type, answer.Texts)
	testkit.Equal(t, prompter(t, task, search.PAL).Kind.Type, answer.Numbers)
}

func TestAGoldOfAnotherTypeIsRefusedByItsLine(t *testing.T) {
	_, err := load(t, "gsm8k").Read(save(t, "q.csv", "question,answer\na,1\nb,3 or 4"))
	if want := `line 3: the answer "3 or 4" is not of the type number`; !badinput.Is(err) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestDataIsLookedForBesideTheTaskFileFirst(t *testing.T) {
	task := load(t, save(t, "mine.yaml", "data: {file: q.csv}"))
	shared, store := t.TempDir(), t.TempDir()
	want := ""
	for _, folder := range []string{store, shared, task.folder} {
		file, saveIn := task.FindIn("", shared, store)
		testkit.Equal(t, []string{file.Path, saveIn}, []string{want, task.folder})
		want = filepath.Join(folder, "q.csv")
		testkit.NoError(t, os.WriteFile(want, nil, 0o666))
	}
	file, _ := task.FindIn("", shared, store)
	testkit.Equal(t, file.Path, want)
}

var benchmarkSizes = map[string]int{
	"gsm8k": 1319, "aqua": 254, "svamp": 1000, "asdiv": 2093, "tabmwp": 1000, "date": 369,
	"objects": 1000, "strategyqa": 2290, "csqa": 1221, "sports": 1000,
}

// spellings returns ways in which a model states a question's gold.
func spellings(t *testing.T, kind answer.Type, q dataset.Question) []string {
	t.Helper()
	switch {
	case kind == answer.Letters:
		return []string{label(q.Gold), q.Gold, "(" + q.Gold + ") " + q.Options[q.Gold[0]-'A']}
	case kind == answer.YesNo:
		return []string{q.Gold, strings.ToUpper(q.Gold[:1]) + q.Gold[1:] + ", as shown"}
	case kind == answer.Dates:
		day, err := time.Parse("01/02/2006", q.Gold)
		testkit.NoError(t, err)
		return []string{q.Gold, day.Format("1/2/2006"), day.Format("January 2, 2006")}
	case len(q.Options) > 0:
		return []string{q.Gold, strings.ToLower(q.Gold)}
	}
	value, err := strconv.ParseFloat(q.Gold, 64)
	testkit.NoError(t, err)
	return []string{q.Gold, q.Gold + " in all", message.NewPrinter(language.English).Sprintf("$%.4f", value)}
}

func TestGoldsGradeRightAndShiftedOnesByChance(t *testing.T) {
	for name, size := range benchmarkSizes {
		task := load(t, name)
		path := testkit.Shared(t, "benchmarks/"+task.Data.File)
		testkit.NoError(t, task.Data.Verify(path))
		data, err := task.Read(path)
		testkit.NoError(t, err)
		testkit.Equal(t, len(data.Questions), size)

		p := prompter(t, task, search.CoT)
		graded := map[string]bool{} // thousands of questions share their gold and options
		correct := func(q dataset.Question, output string) bool {
			key := fmt.Sprintf("%q %q %q", q.Gold, q.Options, output)
			if _, ok := graded[key]; !ok {
				got, err := p.WithoutPrompts(q).Read(t.Context(), chainOf(output))
				testkit.NoError(t, err)
				graded[key] = isRight(t, p, q, got.Answer)
			}
			return graded[key]
		}
		var shifted, chance float64
		frequency := map[string]float64{}
		for i, q := range data.Questions {
			for _, spelling := range spellings(t, task.Answer.Type, q) {
				for _, form := range []string{"So the answer is %s.\n", "Step 1: think.\n\n**Answer:** %s"} {
					if output := fmt.Sprintf(form, spelling); !correct(q, output) {
						t.Errorf("%s %s: %q does not match %q", name, q.ID, output, q.Gold)
					}
				}
			}
			if correct(q, "So the answer is "+spellings(t, task.Answer.Type, data.Questions[(i+1)%size])[0]+".\n") {
				shifted += 1 / float64(size)
			}
			frequency[q.Gold] += 1 / float64(size)
		}
		for _, share := range frequency {
			chance += share * share
		}
		t.Logf("%s: shifted %.1f%%, chance %.1f%%", name, 100*shifted, 100*chance)
		if math.Abs(shifted-chance) > 0.06 {
			t.Errorf("%s: shifted golds score %.3f, and chance is %.3f", name, shifted, chance)
		}
	}
}

func TestMultilingualBenchmarksAreWholeInEveryLanguage(t *testing.T) {
	shared := testkit.Shared(t, "benchmarks")
	for name, want := range map[string]struct{ languages, questions int }{
		"mgsm": {11, 11 * 250}, "xcopa": {11, 11 * 500}, "xnli": {15, 15 * 201}, "pawsx": {6, 6*200 - 19},
	} {
		task := load(t, name)
		data, err := task.Read(shared)
		testkit.NoError(t, err)
		testkit.Equal(t, data.Languages(), task.Data.Langs())
		testkit.Equal(t, []int{len(data.Languages()), len(data.Questions)}, []int{want.languages, want.questions})
		for _, lang := range task.Data.Langs() {
			if found, _ := task.FindIn(lang, shared, ""); task.Data.Archive == "" {
				testkit.Equal(t, data.Hash(found.Path), task.Data.In(lang).SHA256)
			}
		}
	}
}

func TestGoldsAreReadInTheirLanguage(t *testing.T) {
	for _, c := range []struct {
		lang, golds string
		kind        answer.Type
		want        string
	}{
		{"de", "Ja|nein", answer.YesNo, "yes|no"},
		{"de", "ja|nein|vielleicht", answer.YesNoMaybe, "yes|no|maybe"},
		{"zh", "是|否", answer.YesNo, "yes|no"},
		{"de", "WAHR|FALSCH", answer.YesNo, "yes|no"},
		{"es", "Si|No", answer.YesNo, "yes|no"},
		{"de", "A|F", answer.Letters, "A|F"},
		{"de", "ja|Paris", answer.Mixed, "yes|Paris"},
		{"de", "2,5|2.5|-0,125|1.234,5|1.000.000|12 000|2,1250|1,200.50", answer.Numbers, "2.5|2.5|-0.125|1234.5|1000000|12000|2.125|1200.5"},
		{"de", "2,5|1,5 km|Route 1,5", answer.Mixed, "2.5|1.5 km|Route 1,5"},
		{"zh", "2,125|2.125", answer.Numbers, "2125|2.125"},
	} {
		task := load(t, "custom")
		rows := "a;" + c.lang + ";" + strings.ReplaceAll(c.golds, "|", "\na;"+c.lang+";")
		data, err := task.Read(save(t, "q.csv", "question;lang;answer\n"+rows))
		testkit.NoError(t, err)
		testkit.Equal(t, []any{task.Answer.Type, strings.Join(golds(data), "|")}, []any{c.kind, c.want})
	}
	data, err := load(t, "custom").Read(save(t, "q.jsonl", `{"question": "a", "lang": "de", "answer": 2.125}`))
	testkit.NoError(t, err)
	testkit.Equal(t, golds(data), []string{"2.125"})
}

func TestAGoldWithAValueInEachFormatIsRefused(t *testing.T) {
	for _, gold := range []string{"2,125", "2.125", "2.125 €"} {
		_, err := load(t, "custom").Read(save(t, "q.csv", "question;lang;answer\na;de;1\nb;de;"+gold))
		if want := "line 3: the answer " + gold[:5] + " is one number in English and another"; !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTranslationsMustBeOfTheSameQuestions(t *testing.T) {
	const header = "question,options,answer\n"
	for rows, want := range map[string]string{
		"Which?,red | blue,blue":            "Which?\n(a) red\n(b) blue",
		"Which?,,B":                         "Which?",
		"Which?,,blau":                      "Which?",
		"Which?,,":                          "Which?",
		"Which?,red | blue,red":             `line 2: the answer here is "red", and that of question de-1 is "B"`,
		"Which?,red | blue | green,B":       "there are 3 options here, and 2 in question de-1",
		"Which?,red | blue,B\nWhy?,a | b,A": "has 2 records, so it does not translate the 1 of",
	} {
		task := load(t, "custom")
		data, err := task.ReadIn([]dataset.File{{Path: save(t, "q.csv", header+"Welche?,rot | blau,blau")}}, []string{"de"})
		testkit.NoError(t, err)
		err = task.Translate(&data, save(t, "en.csv", header+rows))
		if got := data.Questions[0].Translation; got != want && (!badinput.Is(err) || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: got %q and %v, want %s", rows, got, err, want)
		}
	}
}

func TestAMistakeAboutLanguagesIsReportedWithItsLine(t *testing.T) {
	const perLanguage = "data:\n  file: q_{lang}.csv\n"
	const example = "examples:\n- question: a\n  answer: 1\n  prose: one\n  translations:\n"
	hash := strings.Repeat("a", 64)
	for text, want := range map[string]string{
		perLanguage: "line 2: a file with {lang} in its name needs a list of languages",
		perLanguage + "  languages:\n  - lang: de\n  - lang: xx":       `line 5: "xx" is not a language`,
		perLanguage + "  languages:\n  - lang: de\n  - lang: German":   "line 5: de is listed twice",
		perLanguage + "  languages:\n  - {lang: de, sha256: abc}":      "line 4: a SHA-256 has 64",
		perLanguage + "  languages: [lang: de]\n  sha256: " + hash:     "line 4: each language has its own file",
		perLanguage + "  languages: [lang: de]\n  urls: [a]":           "line 4: {lang} must be in the file's name and in every address",
		perLanguage + "  languages: [lang: de]\n  urls: ['{lang}']":    "line 3: a download needs a sha256, and de has none",
		"data:\n  languages:\n  - {lang: de, sha256: " + hash + "}":    "line 3: the languages share one file",
		"data:\n  archive: a.zip":                                      "line 2: an archive takes the place of urls",
		example + "  - {lang: xx, question: b, prose: eins}":           `line 6: "xx" is not a language`,
		example + "  - {lang: de, prose: eins}":                        "line 6: the translation has no question",
		example + "  - {lang: de, question: b, options: [c, d]}":       "line 6: the translation has 2 options, and the example 0",
		example + `  - {lang: de, question: b, prose: "eins\nzwei\n"}`: "line 6: the translation has 2 lines of prose, and the example 1",
	} {
		if _, err := Load(save(t, "mine.yaml", text)); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
