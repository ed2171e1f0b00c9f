package llama_test

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
)

func verdictAfter(preamble, step string) engine.ScoreRequest {
	parts := []engine.Part{{Text: preamble}, {Text: step + "\n# Verdict: ("}}
	return engine.ScoreRequest{Prompt: engine.Prompt{Parts: parts, Preamble: 1}, Labels: []string{"A", "B"}}
}

func TestRestoredPreamblesGiveTheSameScores(t *testing.T) {
	const shared = "Is each step (A) correct or (B) incorrect?\n"
	preambles := []string{shared + "6 * 4 = 24\n# Verdict: (A)\n\n", shared + "2 + 2 = 5\n# Verdict: (B)\n\n"}
	options := llama.Options{Context: 256, Threads: 1, Snapshots: llama.Snapshots{Dir: t.TempDir(), ModelSHA256: strings.Repeat("0", 64)}}
	first := smolLM2(t, options)
	var wants [][]float64
	for _, preamble := range preambles {
		score(t, first, verdictAfter(preamble, "1 + 1 = 2"))
		wants = append(wants, score(t, first, verdictAfter(preamble, "3 + 4 = 8"))[0].LogProbs)
	}
	first.Close()

	second := smolLM2(t, options)
	for _, i := range []int{1, 0} { // the later one is spliced onto what they share
		got := score(t, second, verdictAfter(preambles[i], "3 + 4 = 8"))[0]
		if got.Usage.PreambleComputed > 0 || !agree(got.LogProbs, wants[i]) {
			t.Errorf("preamble %d: got %v at %+v, want %v", i, got.LogProbs, got.Usage, wants[i])
		}
	}
}

func TestSnapshotsBelongToAModelButNotToASizeOfContext(t *testing.T) {
	path, dir := tinyFile(t), t.TempDir()
	for _, c := range []struct {
		digit          string
		cells, threads int
		restored       bool
	}{{"a", 256, 1, false}, {"b", 256, 1, false}, {"A", 512, 2, true}} {
		model := open(t, path, llama.Options{Context: c.cells, Threads: c.threads, Snapshots: llama.Snapshots{Dir: dir, ModelSHA256: strings.Repeat(c.digit, 64)}})
		if usage := score(t, model, verdictAfter("examples\n", "step"))[0].Usage; (usage.PreambleComputed == 0) != c.restored {
			t.Errorf("%+v: got %+v", c, usage)
		}
		model.Close()
	}
}

func TestSnapshotsNeedAHashAndASize(t *testing.T) {
	for _, s := range []llama.Snapshots{{Dir: "d"}, {Dir: "d", ModelSHA256: "abcd"}, {Dir: "d", ModelSHA256: strings.Repeat("0", 64), MaxBytes: -1}} {
		if (llama.Options{Snapshots: s}).Check() == nil {
			t.Errorf("accepted %+v", s)
		}
	}
}
