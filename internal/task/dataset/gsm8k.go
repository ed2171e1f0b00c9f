package dataset

import (
	"strings"

	"github.com/stepbeam/stepbeam/internal/text/records"
)

const goldMarker = "####"

// FinalAnswer returns a gold without the worked solution that GSM8K and its kin put before it.
func FinalAnswer(gold string) string {
	if at := strings.LastIndex(gold, goldMarker); at >= 0 {
		gold = gold[at+len(goldMarker):]
	}
	return strings.TrimSpace(gold)
}

// solutionIn returns what [FinalAnswer] leaves out.
func solutionIn(gold string) string {
	return strings.TrimSpace(gold[:max(0, strings.LastIndex(gold, goldMarker))])
}

// readGSM8K reads any table, so that golds can be corrected in a spreadsheet.
// An answer is a number, or a solution that ends in the marker and a number.
func readGSM8K(f *file) (questions []Question, err error) {
	if questions, err = readTable(f); err != nil {
		return nil, err
	}
	if err := refuseSVAMP(f); err != nil {
		return nil, err
	}
	for i := range questions {
		q := &questions[i]
		q.Gold = FinalAnswer(q.Gold)
		if !strings.ContainsAny(q.Gold, "0123456789") || strings.Contains(q.Gold, "\n") {
			return nil, f.errorf(*q, "the answer must be a number, or end in %q and a number, not %.40q", goldMarker, q.Gold)
		}
	}
	return questions, nil
}

// refuseSVAMP stops the one other publisher's file that would pass for GSM8K's, with half of each problem lost.
func refuseSVAMP(f *file) error {
	if r, ok := first(records.Scan(f.name, f.data, "question")); ok && f.columns.Question == "" && r.Has("body") {
		return r.Errorf(`"Body" holds a part of the problem, as in the task svamp`)
	}
	return nil
}
