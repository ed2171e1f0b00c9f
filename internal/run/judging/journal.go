package judging

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/stepbeam/stepbeam/search"
)

// A Journal keeps one judge's verdicts until all are in, so that an interruption loses
// only those of the questions in flight. A nil one keeps nothing. It is safe for concurrent use.
type Journal struct {
	file    *os.File
	earlier map[string]entry
}

type entry struct {
	Asked  string         `json:"asked"` // a digest of the question and its chains
	Chains []search.Chain `json:"chains"`
	Cost   search.Cost    `json:"cost"`
}

// OpenJournal opens a folder's journal for a judge, which is named by all that its verdicts depend on.
func OpenJournal(folder string, judge ...any) (*Journal, error) {
	path := filepath.Join(folder, fmt.Sprintf("verdicts-%.16s.jsonl", digest(judge...)))
	lines, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	j := &Journal{earlier: map[string]entry{}}
	for line := range bytes.Lines(lines) {
		if e := (entry{}); json.Unmarshal(line, &e) == nil { // the question of a torn line is judged again
			j.earlier[e.Asked] = e
		}
	}
	if j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666); err != nil {
		return nil, err
	}
	return j, nil
}

func digest(values ...any) string {
	text, _ := json.Marshal(values) // they are text, or were read from JSON
	return fmt.Sprintf("%x", sha256.Sum256(text))
}

// recall returns the verdicts on a question's chains: those that were kept, or else assess's.
func (j *Journal) recall(q *Question, chains []search.Chain, assess func() ([]search.Chain, search.Cost, error)) ([]search.Chain, search.Cost, error) {
	if j == nil {
		return assess()
	}
	asked := digest(q.ID, q.Repeat, q.Question, q.Options, chains)
	if e, ok := j.earlier[asked]; ok && len(e.Chains) == len(chains) {
		return e.Chains, e.Cost, nil
	}
	chains, cost, err := assess()
	if err != nil {
		return nil, cost, err
	}
	line, err := json.Marshal(entry{asked, chains, cost})
	if err == nil {
		_, err = j.file.Write(append([]byte("\n"), line...)) // the break comes first, to end a torn line
	}
	return chains, cost, err
}

// Close ends the journal, and deletes it if the judging is finished.
func (j *Journal) Close(finished bool) {
	if j == nil {
		return
	}
	if j.file.Close(); finished {
		_ = os.Remove(j.file.Name()) // one that stays still holds true verdicts
	}
}
