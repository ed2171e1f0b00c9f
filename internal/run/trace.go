package run

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"

	"github.com/klauspost/compress/zstd"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// A Trace is the whole search for one question.
type Trace struct {
	ID     string         `json:"id"`
	Rounds []search.Round `json:"rounds"` // every candidate, pruned ones too
	Chains []search.Chain `json:"chains"` // those that the answer was picked from
	Chosen int            `json:"chosen"` // the ID of the one in results.jsonl
	// Equivalents are those of the chains' expressions that equal the gold. With them, a report needs no sandbox.
	Equivalents []search.Answer `json:"equivalents,omitempty"`
}

// conclude records the chains that a question's answer was picked from.
func (t *Trace) conclude(ctx context.Context, solved search.Result, q dataset.Question, reader *task.Reader) error {
	t.Chains, t.Chosen, t.Equivalents = solved.Chains, solved.Chain.ID, nil
	if !reader.Kind.Of(q.Type).Symbolic(q.Options) {
		return nil
	}
	for _, c := range t.Chains {
		if verdict, err := reader.Compare(ctx, q, c.Answer); err != nil {
			return err
		} else if verdict.Equal && !slices.Contains(t.Equivalents, c.Answer) {
			t.Equivalents = append(t.Equivalents, c.Answer)
		}
	}
	return nil
}

// IsGold grades the answer of one of the chains in a result's trace.
func (r *Run) IsGold(result Result, t Trace, given search.Answer) bool {
	return given != "" && (slices.Contains(t.Equivalents, given) || r.manifest.Answer.IsGold(result.Type, result.Options, string(given), result.AsAsked().GoldWithUnit()))
}

// traceName comes from the question's place in its data, since an id may be any text.
func traceName(q dataset.Question) string {
	name := fmt.Sprintf("%06d", q.Number)
	if q.Lang != "" {
		name = q.Lang + "-" + name
	}
	if q.Repeat > 0 {
		name += fmt.Sprintf("-%d", q.Repeat)
	}
	return path.Join(tracesFolder, name+".json.zst")
}

var traceNames = regexp.MustCompile(`^` + tracesFolder + `/(?:[a-z]+-)?(\d+)(?:-\d+)?\.json\.zst$`)

// recordIn returns the question's number in a [traceName], or 0.
func recordIn(name string) (record int) {
	if match := traceNames.FindStringSubmatch(name); match != nil {
		record, _ = strconv.Atoi(match[1])
	}
	return record
}

func (d *Dir) writeTrace(name string, t Trace) error {
	data, err := json.Marshal(t)
	if err != nil {
		return err
	}
	return replaceFile(d.file(name), zstd.EncodeTo(nil, data))
}

// Trace reads the trace that a result names, and nothing outside the run.
func (r *Run) Trace(result Result) (t Trace, err error) {
	if !traceNames.MatchString(result.Trace) {
		return t, badinput.Errorf("%s: %q is not the name of a trace", r.file(resultsFile), result.Trace)
	}
	data, err := os.ReadFile(r.file(result.Trace))
	if err == nil {
		data, err = zstd.DecodeTo(nil, data)
	}
	if err == nil {
		err = json.Unmarshal(data, &t)
	}
	if err == nil && t.ID != result.ID {
		err = fmt.Errorf("it is that of question %s", t.ID)
	}
	if err == nil {
		err = t.checkScores()
	}
	if err != nil {
		return t, badinput.Errorf("the trace %s cannot be read: %w", r.file(result.Trace), err)
	}
	return t, nil
}

// checkScores refuses what is no probability, even allowing for rounding. Reports would overflow on it.
func (t Trace) checkScores() error {
	chains := slices.Clone(t.Chains)
	for _, round := range t.Rounds {
		chains = append(chains, round.Candidates...)
	}
	impossible := func(p *float64) bool { return p != nil && math.Abs(*p) > 1.01 }
	for _, c := range chains {
		if impossible(&c.Score) || slices.ContainsFunc(c.Steps, func(s search.Step) bool {
			return impossible(&s.P) || impossible(s.C) || impossible(s.B) || impossible(&s.Certainty)
		}) {
			return fmt.Errorf("chain %d has a score or a probability that is out of range", c.ID)
		}
	}
	return nil
}
