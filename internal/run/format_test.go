package run

import (
	"os"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// testdata/format-1 stands for the runs that users have on disk, so it is never
// written again. It has three of its four results, from two starts.
func TestFormat1OpensWholeAndResumes(t *testing.T) {
	r := newRig(t, search.CoT, "What is 2 + 4?", "mute", "ramble", "What is 1 + 5?")
	testkit.NoError(t, os.CopyFS(r.path, os.DirFS("testdata/format-1")))
	files := r.files()
	var stored manifest
	decodeWhole(t, []byte(files[manifestFile]), &stored)
	for line := range strings.Lines(files[resultsFile]) {
		decodeWhole(t, []byte(line), new(Result))
	}
	testkit.Equal(t, column(stored.Environments, func(e Environment) int { return e.Threads }), []int{2, 8})

	r.experiment.Prompts = stored.Prompts // today's may be worded otherwise
	d, err := Open(r.path, r.experiment)
	testkit.NoError(t, err)
	testkit.NoError(t, d.Close())
	testkit.Equal(t, column(d.Results, func(r Result) int { return r.Record }), []int{1, 2, 3}) // which the file lacks
	s := d.Summary()
	testkit.Equal(t, s.Statuses, map[search.Status]int{"answered": 1, "no answer": 1, "cut off": 1, "program error": 0, "too long": 0})
	testkit.Equal(t, s.Correct, 1)
	testkit.Equal(t, s.Cost, search.Cost{
		GeneratedTokens: 208, JudgeTokens: 674, ComputedTokens: 762, ReusedTokens: 11347, ChargedTokens: 762 - 115,
		Seconds: 3.00902302, PreambleTokens: 115, PreambleSeconds: 9.1494e-05, LoadSeconds: 3,
	})
	testkit.Equal(t, d.Results[2].Health.CutOff, 1)
	testkit.Equal(t, outline(r.trace(d.Results[0])), additionOutline)
	for _, result := range d.Results {
		testkit.Equal(t, r.trace(result).Chains[0].Text(), result.Chain)
	}

	resumed := r.run(4)
	testkit.Equal(t, ids(resumed), []string{"1", "2", "3", "4"})
	s = resumed.Summary()
	testkit.Equal(t, s.Cost.ChargedTokens, 762-115+resumed.Results[3].Cost.ChargedTokens)
	testkit.Equal(t, strings.Contains(strings.Join(s.Warnings, "\n"), "3 of 4 results have a cost of the old kind"), true)
	if !strings.HasPrefix(r.files()[resultsFile], files[resultsFile]) {
		t.Error("resuming changed the stored results")
	}
}
