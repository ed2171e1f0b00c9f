package dataset

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// inFolderOf saves files by their names, and makes their folder the working one.
func inFolderOf(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := save(name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
}

func locateAndRead(layout, path, langs string) (Dataset, error) {
	spec, asked := Spec{Layout: layout}, strings.Fields(langs)
	files, _, err := Locate(path, Source{}, spec, asked)
	if err != nil {
		return Dataset{}, err
	}
	return ReadIn(files, asked, spec)
}

func ids(questions []Question) string {
	var list []string
	for _, q := range questions {
		list = append(list, q.ID)
	}
	return strings.Join(list, " ")
}

const (
	pairsHeader = "id\tsentence1\tsentence2\tlabel\n"
	xnliRows    = "language\tgold_label\tparse\tsentence1\tsentence2\n" +
		"de\tneutral\t\t\"a\tb\nde\tentailment\t\tc\"\td\nen\tneutral\t\tA\tB\nen\tentailment\t\tC\tD\n"
)

var invented = map[string]string{
	"mgsm_de.tsv": "a\t1\nb\t2\n", "mgsm_zh.tsv": "c\t1\nd\t2\n", "sums.tsv": "a\t1\n", "headed_de.tsv": "Frage\tAntwort\na\t1\n",
	"x-final/de/test_2k.tsv": pairsHeader + "7\ta\tb\t1\n8\tNS\tb\t0\n9\ta\tb\t0\n", "x-final/ko/test_2k.tsv": pairsHeader + "7\ta\tb\t1\n",
	"XNLI-1.0/xnli.test.tsv": xnliRows,
	"bare/test-de.tsv":       "a\tb\n", "short/test-de.tsv": "a\tb\n", "short/labels_en.csv": "premise,hypothesis,label\na,b,0\nc,d,1\n",
	"data/it/test.it.jsonl": `{"premise": "a", "choice1": "b", "choice2": "c", "question": "cause", "label": 1}`,
	"broken.it.jsonl":       `{"choice1": "b", "choice2": "c", "question": "cause", "label": 1}`,
	"own.csv":               "question,answer\na,1\n", "own_de.csv": "id,question\nx,a\n", "own_fr.csv": "id,question\nx,a\n",
	"mixed.csv":    "question,Language\na,de\nb,French\nc,de_AT\n",
	"distinct.csv": "id,question,lang\nx,a,de\ny,b,fr\n", "parallel.csv": "id,question,lang\nx,a,de\nx,b,fr\n",
	"code.csv": "question,language\na,Lua\nb,Python\n", "typo.csv": "question,lang\na,de\nb,frr?\n",
	"dotted.csv":   "id,question,lang\nx,a,de.\nx,b,fr.\n",
	"nested.jsonl": `{"question": "a", "language": {"name": "de"}, "translation": {"de": "b"}}`,
}

func TestLanguagesComeFromTheFlagAColumnOrAName(t *testing.T) {
	inFolderOf(t, invented)
	for _, c := range []struct{ layout, path, langs, want, note string }{
		{"mgsm", "mgsm_de.tsv", "", "de-1 de-2", ""},
		{"mgsm", "sums.tsv", "nl", "nl-1", ""},
		{"mgsm", ".", "", "de-1 de-2 zh-1 zh-2", ""},
		{"mgsm", "mgsm_{lang}.tsv", "zh de", "zh-1 zh-2 de-1 de-2", ""},
		{"mgsm", "own.csv", "", "1", "taken as English"},
		{"mgsm", "own_de.csv", "", "x", ""},
		{"xcopa", ".", "", "it-1", ""},
		{"xnli", ".", "en de", "en-1 en-2 de-1 de-2", "a sample"},
		{"pawsx", ".", "", "de-1 de-3 ko-1", "1 (de 1)"},
		{"pawsx", "x-final/ko", "", "ko-1", "a sample"},
		{"", "own.csv", "de", "de-1", ""},
		{"", "own_{lang}.csv", "de fr", "de-x fr-x", ""},
		{"", "mixed.csv", "", "de-1 de-2 fr-1", ""},
		{"", "mixed.csv", "fr", "fr-1", ""},
		{"", "distinct.csv", "", "x y", ""},
		{"", "parallel.csv", "fr", "fr-x", ""},
		{"", "code.csv", "", "1 2", `line 3 has "Python"`},
		{"", "code.csv", "de", "de-1 de-2", `line 3 has "Python"`},
		{"", "typo.csv", "", "1 2", `the column "lang" was not read`},
		{"", "nested.jsonl", "", "1", `the column "language" was not read`},
	} {
		d, err := locateAndRead(c.layout, c.path, c.langs)
		notes := strings.Join(d.Notes, "\n")
		if err != nil || ids(d.Questions) != c.want || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%+v: got %q, %q, %v", c, ids(d.Questions), notes, err)
		}
	}
}

func TestALanguageThatCannotBeToldIsRefused(t *testing.T) {
	inFolderOf(t, invented)
	for _, c := range []struct{ layout, path, langs, want string }{
		{"mgsm", "sums.tsv", "", "cannot tell the language of sums.tsv"},
		{"mgsm", "mgsm_de.tsv", "fr", "mgsm_de.tsv is in German, going by its name or its folder's, but --lang is fr"},
		{"mgsm", "headed_de.tsv", "", `line 1: the answer must be a number, not "Antwort"`},
		{"mgsm", ".", "de fr", "has no file for fr; its languages are de, zh"},
		{"mgsm", "bare", "", "stepbeam looked for mgsm/mgsm_{lang}.tsv"},
		{"pawsx", "x-final/de/test_2k.tsv", "ko", "is in German"},
		{"xcopa", "broken.it.jsonl", "", `the field "premise" is missing`},
		{"xnli", "XNLI-1.0", "fr", "has no questions in French; its languages are de, en"},
		{"xnli", "bare", "", "there is no bare/labels_en.csv"},
		{"xnli", "short", "", "has 1 records, but short/labels_en.csv has the labels of 2"},
		{"", "own.csv", "de fr", "has no column lang"},
		{"", "own_{lang}.csv", "", "list them with --lang"},
		{"", "typo.csv", "de", `line 3: "frr?" in the column "lang" is not a language`},
		{"", "dotted.csv", "", `the column "lang" was not read`},
		{"", "bare", "", "bare is a folder"},
	} {
		_, err := locateAndRead(c.layout, c.path, c.langs)
		wantBadInput(t, err, c.want)
	}
}

func TestTheHashCoversEveryFile(t *testing.T) {
	inFolderOf(t, invented)
	read := func(langs string) Dataset {
		d, err := locateAndRead("pawsx", "x-final", langs)
		if err != nil {
			t.Fatal(err)
		}
		return d
	}
	const korean = "x-final/ko/test_2k.tsv"
	if one := read("ko"); one.Path != korean || one.SHA256 != fmt.Sprintf("%x", sha256.Sum256([]byte(invented[korean]))) {
		t.Errorf("one file gives %s and %s", one.Path, one.SHA256)
	}
	before := read("")
	if err := os.WriteFile(filepath.FromSlash(korean), []byte(pairsHeader+"7\ta\tb\t0\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if after := read(""); after.SHA256 == before.SHA256 || after.Path != "x-final" || len(after.Paths) != 2 {
		t.Errorf("two files give %s, %v and %s", after.Path, after.Paths, after.SHA256)
	}
}

func TestTranslationsAreWordedInEnglish(t *testing.T) {
	inFolderOf(t, invented)
	for _, c := range []struct{ layout, path, lang, translations, want string }{
		{"xnli", "XNLI-1.0", "de", "XNLI-1.0/xnli.test.tsv", "Premise: C\nHypothesis: D\nDoes the premise"},
		{"xcopa", "data", "it", "data/{lang}/test.{lang}.jsonl", "a What was the cause?"},
	} {
		d, err := locateAndRead(c.layout, c.path, c.lang)
		var last string
		if err == nil {
			err = d.Translate(c.translations, Spec{Layout: c.layout}, func(_ *Question, english Question) error {
				last = english.Text
				return nil
			})
		}
		if err != nil || !strings.HasPrefix(last, c.want) {
			t.Errorf("%+v: got %q, %v", c, last, err)
		}
	}
}

// The numbers are fixed so that a published --seed and --subset keep naming the same questions.
func TestSelectPicksTheSameRecordsInEachLanguage(t *testing.T) {
	var d Dataset
	for _, lang := range []string{"zh", "de"} {
		for number := 1; number <= 20; number++ {
			d.Questions = append(d.Questions, Question{ID: fmt.Sprint(lang, number), Lang: lang, Number: number})
		}
	}
	d.Questions = slices.DeleteFunc(d.Questions, func(q Question) bool { return q.ID == "de1" || q.ID == "de20" }) // left out
	for _, c := range []struct {
		subset, limit int
		want          string
	}{
		{limit: 2, want: "zh1 zh2 de2 de3"},
		{subset: 3, want: "zh1 zh3 zh11 de3 de11 de19"}, // the next in line takes the place of the first,
		{subset: 3, limit: 1, want: "zh1 de3"},
	} {
		if got := ids(d.Select(c.subset, c.limit, 1)); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
