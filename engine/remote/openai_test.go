package remote

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
)

func TestOpenAIConforms(t *testing.T) {
	t.Run("WithEcho", func(t *testing.T) { enginetest.TestModel(t, mockOpenAI{mostListed: usualTop, echoes: true}.open(t)) })
	t.Run("Modest", func(t *testing.T) { enginetest.TestModel(t, mockOpenAI{mostListed: leastTop}.open(t)) })
	t.Run("VLLM", func(t *testing.T) { enginetest.TestModel(t, mockVLLM().open(t)) })
	t.Run("SGLang", func(t *testing.T) { enginetest.TestModel(t, mockSGLang().open(t)) })
}

func TestAnUnlistedLabelIsEchoedOrReported(t *testing.T) {
	got := score(t, mockOpenAI{mostListed: usualTop, echoes: true}.open(t), engine.Text("x"), " A")
	if want := script("").logProb(" A"); got.Err != nil || math.Abs(got.LogProbs[0]-want) > 1e-9 {
		t.Errorf("got %+v, want %v", got, want)
	}
	got = score(t, mockOpenAI{mostListed: usualTop}.open(t), engine.Text("x"), " ", " A")
	if !errors.Is(got.Err, errors.ErrUnsupported) || !strings.Contains(got.Err.Error(), `" A" is not among the 20`) || got.LogProbs != nil {
		t.Errorf("got %+v", got)
	}
}

func TestOpenAIHealsWhereTheModelAgrees(t *testing.T) {
	request := engine.SampleRequest{Prompt: engine.Text("f:\n"), Seeds: []uint64{1}, MaxTokens: mockContext}
	got := sample(t, mockOpenAI{script: "f:\n  a<end>", mostListed: usualTop}.open(t), request)[0]
	if r := got.Rollouts[0]; r.Text != "  a" || r.Pieces[0].Offset != -1 || r.End != engine.EndOfText || got.Usage.Prompt != 3 {
		t.Errorf("got %+v", got)
	}
	request.MaxTokens = 1
	got = sample(t, mockOpenAI{script: "f:1", mostListed: usualTop}.open(t), request)[0]
	if want := script("").predict(split("f:\n", false))[0]; got.Rollouts[0].Text != string(want.Text) {
		t.Errorf("where the model would go on with the line, got %+v, want %q", got, want.Text)
	}
}
