package llama_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
)

// eachSet has options for each set of our kernels that may run here.
func eachSet() (all []llama.Options) {
	for _, set := range kernels.Names() {
		if options := (llama.Options{Kernels: set}); options.Check() == nil {
			all = append(all, options)
		}
	}
	return all
}

func needSets(t *testing.T) {
	t.Helper()
	if len(eachSet()) == 0 {
		t.Skip("our kernels do not run with this machine and this build of llama.cpp")
	}
}

func branchScores(t *testing.T, model engine.Model) (logProbs []float64) {
	t.Helper()
	var requests []engine.ScoreRequest
	for length := range 12 {
		requests = append(requests, verdictAfter(examples, strings.Repeat("pens ", length)))
	}
	for _, result := range score(t, model, requests...) {
		logProbs = append(logProbs, result.LogProbs...)
	}
	return logProbs
}

// Rounding to 8 bits moves a tiny model's scores, by other amounts under each arithmetic. A wrong graph moves them by whole units.
func TestOurKernelsAgreeWithLlamasOnEveryKindOfMemory(t *testing.T) {
	needSets(t)
	for memory := range tinyModels {
		for _, c := range []struct {
			weights llamacpp.TensorType
			kvType  string
		}{{llamacpp.Q8_0, "f16"}, {llamacpp.Q4_0, "q8_0"}} {
			path := writeTinyAs(t, memory, c.weights)
			want := branchScores(t, open(t, path, llama.Options{Kernels: kernels.Off, KVType: c.kvType, Threads: 1}))
			for _, options := range eachSet() {
				options.KVType, options.Threads = c.kvType, 1
				got := branchScores(t, open(t, path, options))
				var distance float64
				for i := range got {
					distance += math.Abs(got[i]-want[i]) / float64(len(got))
				}
				if distance == 0 || !(distance < 0.1) {
					t.Errorf("%s, %+v: %s is %g from llama.cpp on average", memory, c, options.Kernels, distance)
				}
				if options.Threads = 2; memory == "sliding-window" && !slices.Equal(branchScores(t, open(t, path, options)), got) {
					t.Errorf("%+v: %s gives other scores on two threads", c, options.Kernels)
				}
			}
		}
	}
}

func TestSnapshotsBelongToTheirKernels(t *testing.T) {
	needSets(t)
	path, snapshots := tinyFile(t), llama.Snapshots{Dir: t.TempDir(), ModelSHA256: strings.Repeat("0", 64)}
	for _, restored := range []bool{false, true} {
		for _, options := range append(eachSet(), llama.Options{Kernels: kernels.Off}) {
			options.Context, options.Judge, options.Snapshots = 256, true, snapshots
			model := open(t, path, options)
			if usage := score(t, model, verdictAfter("examples\n", "step"))[0].Usage; (usage.PreambleComputed == 0) != restored {
				t.Errorf("%s: got %+v", options.Kernels, usage)
			}
			model.Close()
		}
	}
}
