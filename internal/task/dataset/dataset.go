// Package dataset reads files of questions, a publisher's or the user's own,
// and fetches the publishers' files.
package dataset

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
)

// A Question is one record of a task's data.
type Question struct {
	ID      string   `json:"id"`
	Text    string   `json:"question"`
	Options []string `json:"options,omitempty"` // without their labels
	Gold    string   `json:"gold"`              // as the file has it, not yet canonical
	Choice  int      `json:"-"`                 // the gold's option in the file, from 1, where the table says how to tell; Gold is then its letter
	Number  int      `json:"-"`                 // its place among its language's records, from 1, counting those left out
	Line    int      `json:"-"`                 // its line or row, or 0 if that is unknown
	Repeat  int      `json:"-"`                 // from 1 in a run that repeats its questions; otherwise 0

	Type         answer.Type `json:"type,omitempty"` // of its own answer, where a file's are mixed
	TypeIsStated bool        `json:"-"`              // by a column
	Unit         string      `json:"unit,omitempty"` // the percent sign or currency that a number's canonical Gold has lost
	Category     string      `json:"category,omitempty"`

	Lang           string   `json:"lang,omitempty"`        // "" where nothing states it
	Translation    string   `json:"translation,omitempty"` // into English, where one is supplied
	EnglishOptions []string `json:"-"`                     // those that end the translation
	Solution       string   `json:"-"`                     // a worked one, where the data has it

	MayHaveDecimalComma bool `json:"-"` // see [MayHaveDecimalCommas]
	pointIsDecimal      bool // the gold looks like 2.125, and is a JSON number
}

// GoldWithUnit returns what an answer is compared with.
func (q Question) GoldWithUnit() string {
	if q.Unit == "" || q.Unit == "%" {
		return q.Gold + q.Unit
	}
	return q.Gold + " " + q.Unit
}

// A Spec says how to read a file. The layout "" or "table" is a user's own file.
type Spec struct {
	Layout  string
	Columns Columns
}

// A Dataset is the questions of one file, or of a file for each language. A language's questions are together.
type Dataset struct {
	Path      string   // to show: the file of questions, or the folder of several
	Paths     []string // every file that was read, labels and translations too
	SHA256    string   // of the one file, or of all the files' hashes in order
	Questions []Question
	Notes     []string // for the user, such as how many records were left out and why

	GoldIsAnOptionColumn bool // as in GPQA, so the right option has the same place in every question
	HasOwnIDs            bool // whether the file gives ids, so that they do not just count its records

	foundContext bool              // in columns that the user did not name
	hashes       []string          // of Paths
	fileOf       map[string]string // by language
	records      map[string]int    // by language, counting those left out of a multilingual benchmark
}

// Hash returns the SHA-256 of one of the files that were read.
func (d Dataset) Hash(path string) string { return d.hashes[slices.Index(d.Paths, path)] }

const (
	tableLayout    = "table"
	tooManyOptions = "there are %d options, and the limit is %d"
)

// Layouts returns the names that a [Spec] can give, sorted.
func Layouts() []string {
	names := slices.AppendSeq(slices.AppendSeq([]string{tableLayout}, maps.Keys(publishers)), maps.Keys(multilingual))
	slices.Sort(names)
	return names
}

// IsTable reports whether the file is a user's own.
func (s Spec) IsTable() bool { return s.Layout == "" || s.Layout == tableLayout }

// reader returns what finds the questions in a file.
func (s Spec) reader() (func(*file) ([]Question, error), error) {
	if s.IsTable() {
		return readTable, nil
	}
	if layout, ok := publishers[s.Layout]; ok {
		return layout.read, nil
	}
	if layout, ok := multilingual[s.Layout]; ok {
		return layout.read, nil
	}
	return nil, badinput.Errorf("there is no layout %q; the layouts are %s", s.Layout, strings.Join(Layouts(), ", "))
}

// Select returns, of each language, a seeded random subset of the questions, in their
// order, and then the first limit of those. A size of 0 means all.
func (d Dataset) Select(subset, limit int, seed uint64) (selected []Question) {
	langs, groups := byLanguage(d.Questions)
	for _, lang := range langs {
		questions := groups[lang]
		if subset > 0 && subset < len(questions) {
			chosen := shuffled(questions, seed)[:subset]
			slices.Sort(chosen)
			questions = make([]Question, subset)
			for i, index := range chosen {
				questions[i] = groups[lang][index]
			}
		}
		if limit > 0 && limit < len(questions) {
			questions = questions[:limit]
		}
		if len(langs) == 1 {
			return questions
		}
		selected = append(selected, questions...)
	}
	return selected
}

// shuffled returns the indexes of one language's questions in a random order. With a language, the order
// goes by their numbers alone, so that parallel files agree even where one has left some records out.
func shuffled(questions []Question, seed uint64) []int {
	random := rand.New(rand.NewPCG(seed, 0))
	if questions[0].Lang == "" {
		return random.Perm(len(questions))
	}
	lots := make([]uint64, questions[len(questions)-1].Number+1)
	for number := range lots {
		lots[number] = random.Uint64()
	}
	order := random.Perm(len(questions))
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(lots[questions[a].Number], lots[questions[b].Number]) })
	return order
}
