package app

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
)

// Merge joins the shards of a run or a sweep in a directory.
func Merge(ctx context.Context, paths []string, out string) (Output, error) {
	if len(paths) == 0 {
		return nil, badinput.Errorf("DIR is missing: give the shards, or a folder that holds them")
	} else if out == "" {
		return nil, badinput.Errorf("merge needs --out DIR, where it stores the whole")
	}
	merged, err := run.Merge(ctx, paths, out)
	if err != nil {
		return nil, err
	}
	if warn(merged.Warnings); !merged.Sweep {
		return RunOptions{}.finish(merged.Runs[0], nil, nil)
	}

	type experiment struct {
		Dir string `json:"dir"`
		run.Summary
	}
	var all []experiment
	var text strings.Builder
	for _, r := range merged.Runs {
		e := experiment{r.Path(), r.Summary()}
		for _, warning := range e.Warnings {
			log.Printf("warning: %s: %s", e.Dir, warning)
		}
		all = append(all, e)
		fmt.Fprintf(&text, "%s: %d of %d correct\n", e.Dir, e.Correct, e.Graded)
	}
	return show(map[string][]experiment{"cells": all}, text.String()), nil
}
