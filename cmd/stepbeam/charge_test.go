package main

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// Greedy chains this short have one length, whatever their batches do to the logits.
func TestTheReportGivesOneCostHoweverARunWasMade(t *testing.T) {
	t.Parallel()
	u, model := newUser(t), tinyModel(t)
	writeFile(t, u.file("q.csv"), "question,answer\nWhat is 3 + 4?,7\nWhat is 3 + 5?,8\nWhat is 3 + 5 + 1?,9\n")
	eval := func(rest string) {
		u.run(0, "", on(model, "eval custom --data q.csv --style cot --method greedy --max-tokens 4 --snapshots 0 "+rest)...)
	}
	costOf := func(dir string) [2]float64 {
		stdout, _ := u.run(0, "", "report", dir, "--json")
		cost := decode[struct {
			Arms []struct {
				Cost compare.Cost `json:"cost_per_question"`
			} `json:"runs"`
		}](t, stdout).Arms[0].Cost
		return [2]float64{*cost.ComputedTokens, *cost.PaperTokens}
	}
	eval("--out alone --parallel 1 --deterministic")
	eval("--out repeated --parallel 8 --repeats 3")
	eval("--out a --shard 0/2")
	eval("--out b --shard 1/2")
	u.run(0, "", strings.Fields("merge a b --out merged")...)
	want := costOf("alone")
	testkit.Equal(t, [][2]float64{costOf("repeated"), costOf("merged")}, [][2]float64{want, want})
}
