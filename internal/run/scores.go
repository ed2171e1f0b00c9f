package run

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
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
	// Of is a digest of the chain's text, since a question that is run again has the same IDs. If it is "", the ID must do.
	Of string `json:"of,omitempty"`
}

// ScoreOf returns what is kept of a rated chain.
func ScoreOf(c search.Chain) ChainScore { return ChainScore{c.Score, c.Weight, textDigest(c)} }

func textDigest(c search.Chain) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%d %q %q", c.Start, c.Prelude, c.Text())))
}

// displaces reports whether a rating has as many chains as an earlier one, or shows that they have changed.
func (s ResultScores) displaces(earlier ResultScores) bool {
	for id, c := range s.Chains {
		if was, ok := earlier.Chains[id]; ok && was.Of != c.Of {
			return true
		}
	}
	return len(s.Chains) >= len(earlier.Chains)
}

// WriteScores adds scores to those that the run keeps by the same scorer. A damaged file is replaced.
func (r *Run) WriteScores(s Scores) error {
	path := r.scoresFile(s.Scorer, s.SHA256)
	results := map[string]ResultScores{}
	if earlier, err := readScores(path); earlier.Format > scoresVersion {
		return err
	} else if err == nil && earlier.SHA256 == s.SHA256 {
		maps.Copy(results, earlier.Results)
	}
	for trace, rated := range s.Results {
		if rated.displaces(results[trace]) {
			results[trace] = rated
		}
	}
	s.Format, s.Results = scoresVersion, results
	data, err := json.Marshal(s)
	if err != nil {
		return err
	} else if err := os.MkdirAll(r.file(scoresFolder), 0o777); err != nil {
		return err
	}
	return replaceFile(path, data)
}

// DropScores deletes those that the run keeps by a scorer, if any.
func (r *Run) DropScores(scorer, hash string) error {
	return os.RemoveAll(r.scoresFile(scorer, hash))
}

func (r *Run) scoresFile(scorer, hash string) string {
	return filepath.Join(r.file(scoresFolder), scorer+"-"+(cmp.Or(hash, "0") + "0000000")[:8]+".json")
}

// ReadScores returns the sound ones that are kept with the run, by their files' names, and an error for the others.
func (r *Run) ReadScores() (all []Scores, faults error) {
	entries, _ := os.ReadDir(r.file(scoresFolder)) // most runs have none
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		if s, err := readScores(filepath.Join(r.file(scoresFolder), entry.Name())); err != nil {
			faults = errors.Join(faults, err)
		} else {
			all = append(all, s)
		}
	}
	return all, faults
}

func readScores(path string) (s Scores, _ error) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if s.Format > scoresVersion {
		return s, badinput.Errorf("%s has format %d, and this stepbeam reads up to %d; use a newer one", path, s.Format, scoresVersion)
	} else if err = cmp.Or(err, s.check()); err != nil {
		return s, badinput.Errorf("%s cannot be read; delete it, and run judge or train again: %w", path, err)
	}
	return s, nil
}

// check refuses what no [search.Rating] could have given, even allowing for rounding.
func (s Scores) check() error {
	const mostWeight, mostTokens = 1e9, 1e12
	if s.Format < 1 || s.Scorer == "" {
		return errors.New("it lacks its format or its scorer")
	}
	for trace, rated := range s.Results {
		if c := rated.Cost; min(c.JudgeTokens, c.ChargedTokens) < 0 || max(c.JudgeTokens, c.ChargedTokens) > mostTokens {
			return fmt.Errorf("the cost of %q is out of range", trace)
		}
		for id, c := range rated.Chains {
			if c.Score < 0 || c.Score > 1.01 || c.Weight != nil && (*c.Weight < 0 || *c.Weight > mostWeight) {
				return fmt.Errorf("chain %d of %q has a score or a weight that is out of range", id, trace)
			}
		}
	}
	return nil
}
