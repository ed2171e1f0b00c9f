package app

import (
	"testing"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestEachJudgeKeepsItsOwnScores(t *testing.T) {
	of, own := run.Experiment{Task: "own"}, &task.Task{Name: "own"}
	hashes := map[string]bool{JudgeDefaults().scoresHash(own, of): true, JudgeDefaults().scoresHash(&task.Task{Name: "other"}, of): true}
	for _, pair := range [][2]string{{"server", "http://one.invalid"}, {"server", "http://two.invalid"}, {"chat", "true"}} {
		o := JudgeDefaults()
		testkit.NoError(t, o.Set(pair[0], pair[1]))
		hashes[o.scoresHash(own, of)] = true
	}
	testkit.Equal(t, len(hashes), 5)
}
