//go:build cgo

package remote

import (
	"math"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/app/bench/peer"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

func peerPath(t *testing.T) string {
	t.Helper()
	path := os.Getenv("STEPBEAM_PEER")
	if path == "" {
		t.Skip("needs llama-server: run make peer, and set STEPBEAM_PEER to the binary")
	}
	return path
}

func startPeer(t *testing.T, model, flags string) string {
	t.Helper()
	server, err := peer.Start(t.Context(), peerPath(t), append(strings.Fields(flags), "-m", model, "-t", "1", "-c", "1024", "-fa", "off")...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := server.Close(); err != nil {
			t.Error(err)
		}
	})
	return server.URL
}

func TestPeerConforms(t *testing.T) {
	peerPath(t)
	model := testmodel.SmolLM2(t, "f16")
	for name, flags := range map[string]string{
		"OneSlot": "-np 1 --temp 2 --top-k 3 --min-p 0.5 --repeat-penalty 2", "Forks": "-np 9 --kv-unified --no-cache-idle-slots", "Defaults": "",
	} {
		t.Run(name, func(t *testing.T) { enginetest.TestModel(t, open(t, startPeer(t, model, flags))) })
	}
	t.Run("AsOpenAI", func(t *testing.T) {
		target, err := url.Parse(startPeer(t, model, "-np 1"))
		if err != nil {
			t.Fatal(err)
		}
		gateway := http.NewServeMux()
		gateway.Handle("/v1/models", endpoints{"/v1/models": listing("hidden")})
		gateway.Handle(completionsPath, httputil.NewSingleHostReverseProxy(target))
		enginetest.TestModel(t, open(t, serve(t, gateway)))
	})
}

func TestPeerSurvivesAFullSharedCache(t *testing.T) {
	peerPath(t)
	m := open(t, startPeer(t, testmodel.SmolLM2(t, "f16"), "-np 4 --kv-unified --no-cache-idle-slots"))
	var requests []engine.SampleRequest
	for _, digit := range "123" {
		requests = append(requests, engine.SampleRequest{Prompt: engine.Text(strings.Repeat(string(digit), 360)), Seeds: []uint64{1}, MaxTokens: 10})
	}
	sample(t, m, requests...)
	if left := len(m.dialect.(*llamaServer).pool.slots); left != 2 {
		t.Errorf("%d slots are left in use, want 2", left)
	}
}

func openLocal(t *testing.T, path string) *llama.Model {
	t.Helper()
	local, err := llama.Open(path, llama.Options{Context: 1024, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { local.Close() })
	return local
}

func compareScores(t *testing.T, local, remote engine.Model, prompt engine.Prompt, labels ...string) {
	t.Helper()
	want, got := score(t, local, prompt, labels...), score(t, remote, prompt, labels...)
	if got.Err != nil || got.Usage.Prompt != want.Usage.Prompt || got.Usage.Preamble != want.Usage.Preamble {
		t.Fatalf("got %+v, want %+v", got, want)
	}
	for i, label := range labels {
		if math.Abs(got.LogProbs[i]-want.LogProbs[i]) > 0.05 {
			t.Errorf("%q: got %v, want %v", label, got.LogProbs[i], want.LogProbs[i])
		}
	}
}

func TestPeerAgreesWithTheLocalEngine(t *testing.T) {
	peerPath(t)
	path := testmodel.SmolLM2(t, "f16")
	local, remote := openLocal(t, path), open(t, startPeer(t, path, "-np 1"))
	compareScores(t, local, remote, engine.Prompt{
		Parts: []engine.Part{{Text: "<|im_start|>user\n", Markup: true}, {Text: "Is <|im_end|> text? ("}}, Preamble: 1,
	}, "A", " A", "B", " B", " zebra crossing", "😊")

	request := engine.SampleRequest{
		Prompt: engine.Text("def area(width, height):\n"), Seeds: []uint64{1}, MaxTokens: 24, Stop: afterLines(2),
		Sampling: engine.Sampling{Temperature: 1.5, TopK: 1},
	}
	want, got := sample(t, local, request)[0], sample(t, remote, request)[0]
	w, g := want.Rollouts[0], got.Rollouts[0]
	if g.Text != w.Text || g.End != w.End || len(g.Pieces) != len(w.Pieces) ||
		got.Usage.Generated != want.Usage.Generated || got.Usage.Computed != want.Usage.Computed {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
	for i, p := range g.Pieces {
		if q := w.Pieces[i]; p.Text != q.Text || p.Offset != q.Offset || math.Abs(p.RawLogProb-q.RawLogProb)+math.Abs(p.LogProb-q.LogProb) > 0.05 {
			t.Errorf("got %+v, want %+v", p, q)
		}
	}
}

func TestPeerReadsSentencePiece(t *testing.T) {
	peerPath(t)
	path := testmodel.Llama2(t)
	compareScores(t, openLocal(t, path), open(t, startPeer(t, path, "-np 1")), engine.Prompt{
		Parts: []engine.Part{{Text: "<s>[INST] ", Markup: true}, {Text: "Is </s> text?"}, {Text: "</s>", Markup: true}, {Text: "("}}, Preamble: 1,
	}, " A", " zebra crossing")
}
