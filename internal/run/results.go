package run

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"os"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// A Result is one line of results.jsonl.
type Result struct {
	ID       string        `json:"id"`
	Repeat   int           `json:"repeat,omitempty"` // from 1, in a run that repeats its questions
	Lang     string        `json:"lang,omitempty"`
	Record   int           `json:"record,omitempty"` // its number among its language's in the data
	Question string        `json:"question"`
	Options  []string      `json:"options,omitempty"`
	Gold     string        `json:"gold"`           // "" where the data gives none
	Type     answer.Type   `json:"type,omitempty"` // of the gold, where the run's are mixed
	Unit     string        `json:"unit,omitempty"` // of the gold, where they are numbers
	Category string        `json:"category,omitempty"`
	Answer   search.Answer `json:"answer"`
	Correct  *bool         `json:"correct"` // nil without a gold
	Status   search.Status `json:"status"`
	Error    string        `json:"error,omitempty"`
	Prelude  string        `json:"prelude,omitempty"` // the translation or restatement that came before the chain
	Chain    string        `json:"chain"`
	Score    float64       `json:"score"`
	Cost     search.Cost   `json:"cost"`
	Health   Health        `json:"health"`
	Trace    string        `json:"trace"` // its file, relative to the run directory

	AskedLang    string    `json:"asked_lang,omitempty"` // of the chain, like DetectedLang; for cross-tot, of each expert
	DetectedLang string    `json:"detected_lang,omitempty"`
	Adherence    Adherence `json:"adherence,omitzero"` // of all the chains that the answer was picked from

	// Questions overlap in time, so each line carries the run's clock, summed over
	// its resumptions, as it stood when the line was written.
	RunSeconds     float64 `json:"run_seconds"`
	RunLoadSeconds float64 `json:"run_load_seconds"`
}

// AsAsked returns the question that the result answers.
func (r Result) AsAsked() dataset.Question {
	return dataset.Question{ID: r.ID, Text: r.Question, Options: r.Options, Gold: r.Gold, Type: r.Type, Unit: r.Unit, Category: r.Category, Lang: r.Lang, Repeat: r.Repeat}
}

// InDataOrder compares results by their questions' places in the data.
func InDataOrder(a, b Result) int {
	return cmp.Or(cmp.Compare(a.Lang, b.Lang), cmp.Compare(a.Record, b.Record), cmp.Compare(a.Repeat, b.Repeat))
}

// hasOldCost reports whether the result was stored with no charge, though it needed rows.
func (r Result) hasOldCost() bool {
	return r.Cost.ChargedTokens == 0 && r.Cost.ComputedTokens > r.Cost.PreambleTokens
}

// ChargedCost is the cost to sum and compare. Where no charge was stored, the rows computed after the examples stand in.
func (r Result) ChargedCost() search.Cost {
	if r.hasOldCost() {
		r.Cost.ChargedTokens = r.Cost.ComputedTokens - r.Cost.PreambleTokens
	}
	return r.Cost
}

// A key tells a run's results apart.
type key struct {
	id     string
	repeat int
}

func (r Result) key() key { return key{r.ID, r.Repeat} }

// grade records what a question was solved to, and whether that is its gold.
func (r *Result) grade(ctx context.Context, solved search.Result, reader *task.Reader) error {
	r.Answer, r.Status, r.Error = solved.Answer, solved.Status, solved.Chain.Failure
	r.Chain, r.Score, r.Correct = solved.Chain.Text(), solved.Chain.Score, nil
	r.Prelude, r.Adherence = solved.Chain.Prelude, adherenceOf(solved.Chains)
	r.AskedLang, r.DetectedLang = languagesOf(solved.Chain)
	if r.Gold == "" {
		return nil
	}
	verdict, err := reader.Compare(ctx, r.AsAsked(), r.Answer)
	r.Correct, r.Error = &verdict.Equal, cmp.Or(r.Error, verdict.Stopped)
	return err
}

// readResults returns a file's results and the length of the part that holds them.
// A crash can tear the last line, which is then left out; damage elsewhere is an error.
func readResults(path string) (results []Result, intact int64, err error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, 0, err
	}
	number, end, seen := 0, 0, map[key]bool{}
	for line := range bytes.Lines(data) {
		number, end = number+1, end+len(line)
		var r Result
		err := json.Unmarshal(line, &r)
		switch {
		case len(bytes.TrimSpace(line)) == 0:
		case err != nil && end == len(data) && torn(line):
		case err != nil:
			return nil, 0, badinput.Errorf("%s, line %d is damaged (%w); delete that line to run its question again", path, number, err)
		case !r.plausible():
			return nil, 0, badinput.Errorf("%s, line %d has a time or a score that is out of range; delete that line to run its question again", path, number)
		case r.ID == "" || seen[r.key()]:
			return nil, 0, badinput.Errorf("%s, line %d has no id of its own; delete that line", path, number)
		default:
			if r.Record == 0 { // some stored runs have it only in the trace's name
				r.Record = recordIn(r.Trace)
			}
			// The line's own break is not counted: a crash may have come just before it.
			seen[r.key()], results = true, append(results, r)
			intact = int64(end - len(line) + len(bytes.TrimRight(line, "\r\n")))
		}
	}
	return results, intact, nil
}

// plausible reports whether a run could have measured the result's figures. On others, a report's sums and scales overflow.
func (r Result) plausible() bool {
	const least, most = 1e-12, 1e12
	for _, seconds := range []float64{r.Cost.Seconds, r.Cost.PreambleSeconds, r.Cost.LoadSeconds, r.RunSeconds, r.RunLoadSeconds} {
		if size := math.Abs(seconds); size > most || 0 < size && size < least {
			return false
		}
	}
	return max(math.Abs(r.Score), math.Abs(r.Health.LabelMass)) <= most
}

// torn reports whether a crash could have left a line. None leaves a whole result with text after it,
// as an editor does that ends lines with CR alone; to drop that line would lose every result.
func torn(line []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(line))
	return decoder.Decode(new(Result)) != nil || len(bytes.Trim(line[decoder.InputOffset():], "\x00\r\n")) == 0
}

// appendResult stores a result durably, in place of any torn line. If that fails, it leaves none itself.
func (d *Dir) appendResult(r Result) error {
	var line bytes.Buffer
	if d.intact > 0 {
		line.WriteByte('\n')
	}
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(r); err != nil {
		return err
	}
	file, err := os.OpenFile(d.file(resultsFile), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	end := d.intact + int64(line.Len())
	if _, err := file.WriteAt(line.Bytes(), d.intact); err != nil {
		return errors.Join(err, file.Truncate(d.intact))
	}
	if err := errors.Join(file.Truncate(end), file.Sync()); err != nil {
		return err
	}
	d.intact, d.Results = end-1, append(d.Results, r)
	return nil
}
