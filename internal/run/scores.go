package run

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/search"
)

const (
	scoresFolder  = "scores"
	scoresVersion = 1
)

// Scores are what one scorer made of a run's chains afterwards. With them, a report replays its picks with no model.
type Scores struct {
	Format  int                     `json:"format"`
	Scorer  string                  `json:"scorer"`
	SHA256  string                  `json:"sha256,omitempty"` // tells two scorers of one name apart
	Results map[string]ResultScores `json:"results"`          // by the name of the trace
}

// ResultScores are those of one result's finished chains.
type ResultScores struct {
	Chains map[int]ChainScore `json:"chains"` // by ID
	Cost   search.Cost        `json:"cost"`   // of rating them all
}

// A ChainScore has the fields of a [search.Chain] that a scorer sets.
type ChainScore struct {
	Score  float64  `json:"score"`
	Weight *float64 `json:"weight,omitempty"`
}

// WriteScores keeps scores with the run, in place of any by the same scorer.
func (r *Run) WriteScores(s Scores) error {
	s.Format = scoresVersion
	data, err := json.Marshal(s)
	if err != nil {
		return err
	} else if err := os.MkdirAll(r.file(scoresFolder), 0o777); err != nil {
		return err
	}
	name := s.Scorer + "-" + (cmp.Or(s.SHA256, "0") + "0000000")[:8] + ".json"
	return replaceFile(filepath.Join(r.file(scoresFolder), name), data)
}

// ReadScores returns all that are kept with the run, by their files' names.
func (r *Run) ReadScores() (all []Scores, _ error) {
	entries, _ := os.ReadDir(r.file(scoresFolder)) // most runs have none
	for _, entry := range entries {
		path := filepath.Join(r.file(scoresFolder), entry.Name())
		if filepath.Ext(path) != ".json" {
			continue
		}
		var s Scores
		data, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(data, &s)
		}
		if s.Format > scoresVersion {
			return nil, badinput.Errorf("%s has format %d, and this stepbeam reads up to %d; use a newer one", path, s.Format, scoresVersion)
		} else if err != nil {
			return nil, badinput.Errorf("%s cannot be read; delete it, and run judge or train again: %w", path, err)
		}
		all = append(all, s)
	}
	return all, nil
}
