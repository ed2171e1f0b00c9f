package page

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/klauspost/compress/gzip"

	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

// packSize is how many trees are compressed together. The page unpacks
// only the pack that it shows, so it opens without parsing the others.
const packSize = 16

// A forest is an arm's trees.
type forest struct {
	attempts  []attemptView
	packs     [][]byte // each a gzipped JSON list of trees
	firstPack int      // among the page's

	unpacked []tree
	zipper   *gzip.Writer
}

// An attemptView is what the viewer lists and filters by.
type attemptView struct {
	Question int           `json:"q"`
	ID       string        `json:"id"`
	Answer   search.Answer `json:"answer"`
	Correct  *bool         `json:"correct"`
	Repeat   int           `json:"repeat,omitempty"`
	Seed     string        `json:"seed,omitempty"` // where the arm has several; a number could be too large for JavaScript
}

func forestsOf(ctx context.Context, r *compare.Report) (map[*compare.Arm]*forest, error) {
	forests := map[*compare.Arm]*forest{}
	for _, a := range r.Arms {
		forests[a] = &forest{attempts: []attemptView{}, zipper: gzip.NewWriter(nil)}
	}
	err := r.ReadTraces(ctx, func(a *compare.Arm, attempt compare.Attempt, trace run.Trace) error {
		return forests[a].add(attempt, trace, len(a.Seeds) > 1)
	})
	if err != nil {
		return nil, err
	}
	for _, f := range forests {
		if err := f.pack(); err != nil {
			return nil, err
		}
	}
	return forests, nil
}

func (f *forest) add(attempt compare.Attempt, trace run.Trace, withSeed bool) error {
	view := attemptView{Question: attempt.Asked, ID: attempt.ID, Answer: attempt.Answer, Correct: attempt.Correct, Repeat: attempt.Repeat}
	if withSeed {
		view.Seed = strconv.FormatUint(attempt.Run.Experiment().Seed, 10)
	}
	f.attempts, f.unpacked = append(f.attempts, view), append(f.unpacked, treeOf(attempt, trace))
	if len(f.unpacked) < packSize {
		return nil
	}
	return f.pack()
}

func (f *forest) pack() error {
	if len(f.unpacked) == 0 {
		return nil
	}
	var pack bytes.Buffer
	f.zipper.Reset(&pack)
	if err := errors.Join(json.NewEncoder(f.zipper).Encode(f.unpacked), f.zipper.Close()); err != nil {
		return err
	}
	f.packs, f.unpacked = append(f.packs, pack.Bytes()), f.unpacked[:0]
	return nil
}
