package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/app/sweep"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestASweepShufflesByEachSeedAndItsRunsAreRegraded(t *testing.T) {
	t.Parallel()
	u, model := newUser(t), tinyModel(t)
	writeFile(t, u.file("t.yaml"), "data: {file: q.csv, shuffle-options: true}\nexamples: []")
	writeFile(t, u.file("q.csv"), "question,options,answer\na?,w|x|y|z,A\n")
	writeFile(t, u.file("s.yaml"), "task: t.yaml\nmethod: greedy\nmax-tokens: 1\nseed: [1, 2]")
	stdout, _ := u.run(0, "", on(model, "sweep s.yaml --json --out runs")...)
	cells := decode[sweep.Results](t, stdout).Cells
	testkit.Equal(t, len(cells), 2)

	writeFile(t, u.file("fixed.csv"), "question,options,answer\nb?,w|x,A\na?,z|y|x|w,y\n")
	orders := map[string]bool{}
	for i, cell := range cells {
		dir := u.file(filepath.Join("runs", filepath.Base(cell.Dir)))
		r, err := run.Read(dir)
		testkit.NoError(t, err)
		stdout, _ = u.run(0, "", "tasks", "t.yaml", "--json", "--seed", fmt.Sprint(i+1))
		listed, asked := decode[dataset.Question](t, stdout), r.Results[0]
		testkit.Equal(t, []any{asked.Options, asked.Gold, r.Experiment().ShuffleOptions}, []any{listed.Options, listed.Gold, true})
		orders[strings.Join(asked.Options, "")] = true

		u.run(0, "", "regrade", dir, "--data", "fixed.csv", "--out", dir+"-fixed")
		r, err = run.Read(dir + "-fixed")
		testkit.NoError(t, err)
		testkit.Equal(t, r.Results[0].Options[r.Results[0].Gold[0]-'A'], "y")
	}
	testkit.Equal(t, len(orders), 2)
}
