package llama_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/models/convert"
)

func tinyFile(t *testing.T) string {
	return converted(t, testmodel.ByteCheckpoint(t), convert.Options{})
}

func converted(t *testing.T, checkpoint string, options convert.Options) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "tiny.gguf")
	if err := convert.Convert(t.Context(), checkpoint, path, options); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestLlama2Tokens(t *testing.T) {
	model := open(t, testmodel.Llama2(t), llama.Options{Context: 256})
	text := func(s string) engine.Part { return engine.Part{Text: s} }
	markup := func(s string) engine.Part { return engine.Part{Text: s, Markup: true} }
	indented := []int32{1, 921, 353, 29871, 29896, 13, 1678, 343, 353, 29871, 29906}
	for _, c := range []struct {
		parts []engine.Part
		want  []int32
	}{
		{[]engine.Part{text("A")}, []int32{1, 319}},
		{[]engine.Part{text("("), text("A")}, []int32{1, 313, 29909}},
		{[]engine.Part{text("x = 1\n    y = 2")}, indented},
		{[]engine.Part{text("x = 1\n"), text("    y = 2")}, indented},
		{[]engine.Part{markup("<s>"), text("A")}, []int32{1, 319}},
		{[]engine.Part{markup("<s>("), text("A"), markup("</s>")}, []int32{1, 313, 29909, 2}},
		{[]engine.Part{text("</s>")}, []int32{1, 1533, 29879, 29958}},
	} {
		if got := tokenize(t, model, c.parts...); !slices.Equal(got, c.want) {
			t.Errorf("%+v has the tokens %v, want %v", c.parts, got, c.want)
		}
	}
}

func TestBranchesTakeTurnsInARealCache(t *testing.T) {
	path := tinyFile(t)
	for _, c := range []struct{ cells, beams, rollouts, tokens int }{{256, 1, 8, 64}, {4096, 20, 16, 6}} {
		var requests []engine.SampleRequest
		for beam := range c.beams {
			request := engine.SampleRequest{Prompt: engine.Text("beam " + string(rune('a'+beam))), MaxTokens: c.tokens, Sampling: engine.Sampling{Temperature: 1}}
			for seed := range uint64(c.rollouts) {
				request.Seeds = append(request.Seeds, seed)
			}
			requests = append(requests, request)
		}
		results, err := open(t, path, llama.Options{Context: c.cells, Threads: 1}).Sample(t.Context(), requests)
		if err != nil {
			t.Fatal(err)
		}
		for _, result := range results {
			unfinished := slices.ContainsFunc(result.Rollouts, func(r engine.Rollout) bool { return r.End == "" })
			if result.Err != nil || unfinished || result.Usage.Generated < c.rollouts*c.tokens/2 {
				t.Errorf("%+v: got %+v, %v", c, result.Usage, result.Err)
			}
		}
	}
}

func TestTheTrainedLengthBoundsALargerContext(t *testing.T) {
	model := open(t, tinyFile(t), llama.Options{Context: 8192, Threads: 1})
	request := engine.SampleRequest{Prompt: engine.Text(strings.Repeat("x", 4090)), Seeds: []uint64{0}, MaxTokens: 100}
	if got := sample(t, model, request); got.Usage.Prompt+got.Usage.Generated != 4096 || got.Rollouts[0].End != engine.CutOff {
		t.Errorf("got %+v", got)
	}
}

func TestASiblingOutlivesItsOrigin(t *testing.T) {
	first := open(t, tinyFile(t), llama.Options{Context: 256, Threads: 1})
	second, err := first.Sibling()
	if err != nil {
		t.Fatal(err)
	}
	request := engine.ScoreRequest{Prompt: engine.Text("ab"), Labels: []string{"c"}}
	want := score(t, first, request)[0]
	first.Close()
	if got := score(t, second, request)[0]; got.LogProbs[0] != want.LogProbs[0] {
		t.Errorf("got %v, want %v", got.LogProbs, want.LogProbs)
	}
	second.Close()
	_, scoreErr := first.Score(context.Background(), []engine.ScoreRequest{request})
	if _, siblingErr := first.Sibling(); !errors.Is(scoreErr, engine.ErrClosed) || !errors.Is(siblingErr, engine.ErrClosed) {
		t.Errorf("a closed model gave %v and %v", scoreErr, siblingErr)
	}
}

func TestFilesThatAreNoModelSayWhatTheyAre(t *testing.T) {
	whole, err := os.ReadFile(tinyFile(t))
	if err != nil {
		t.Fatal(err)
	}
	for want, content := range map[string]string{
		"truncated": string(whole[:len(whole)-100]),
		"Git LFS":   "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n",
		"HTML":      "<!DOCTYPE html><html></html>",
	} {
		path := filepath.Join(t.TempDir(), "model.gguf")
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := llama.Open(path, llama.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it to say %q", err, want)
		}
	}
}
