package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// hubFiles returns an example task, and invented questions that pyarrow wrote in its layout.
func hubFiles(t *testing.T, name string) (task, data string) {
	t.Helper()
	root, err := filepath.Abs("../..")
	testkit.NoError(t, err)
	return filepath.Join(root, "examples/tasks", name+".yaml"), filepath.Join(root, "internal/text/records/testdata/parquet", name+".parquet")
}

func TestTheExampleTasksReadTheHubsLayouts(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	list := func(name string, more ...string) (golds, rightOptions, stderr string) {
		task, data := hubFiles(t, name)
		stdout, stderr := u.run(0, "", append([]string{"tasks", task, "--json", "--seed", "1", "--data", data}, more...)...)
		for line := range strings.Lines(stdout) {
			q := decode[dataset.Question](t, line)
			if golds += q.Gold + " "; q.Options != nil {
				rightOptions += q.Options[q.Gold[0]-'A'] + " "
			}
		}
		return golds, rightOptions, stderr
	}
	// GPQA's order is pinned, since another would change the questions of a run that is resumed.
	for name, want := range map[string]string{"mmlu": "B D A C D B ", "arc": "B D A C D B ", "gpqa": "D A A C D D "} {
		golds, rightOptions, stderr := list(name)
		testkit.Equal(t, []string{name, golds, rightOptions}, []string{name, want, "copper 4 ice C thermometer hen "})
		testkit.Equal(t, strings.Count(stderr, "\n"), 1) // which says how the file was read
	}
	golds, _, stderr := list("gpqa", "--shuffle-options=false")
	testkit.Equal(t, golds, "A A A A A A ")
	testkit.Contains(t, stderr, "warning: the right option is always A")
	golds, _, _ = list("math-500")
	testkit.Equal(t, golds, `\frac{3}{8} 5\sqrt{2} 7 36\pi [3,8) x^2 + 10x + 25 `)
}
