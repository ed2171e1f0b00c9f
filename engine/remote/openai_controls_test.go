package remote

import (
	"errors"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
)

func TestTextNeverBecomesAControlToken(t *testing.T) {
	for _, mock := range []mockOpenAI{mockVLLM(), mockSGLang(), {owner: "gateway", mostListed: usualTop, echoes: true}} {
		m := mock.open(t)
		for _, c := range []struct {
			prompt  engine.Prompt
			refused bool
		}{
			{engine.Text("What is <end> for?"), true},
			{engine.Text("<<en").Append("d>>"), true},
			{engine.Text("Is <start> in a[index], or <<3*4=12>>?"), false},
			{engine.Prompt{Parts: []engine.Part{{Text: "Hi"}, {Text: "<end>", Markup: true}}}, false},
			{engine.Text("What is <b> for?"), mock.owner == "gateway"}, // one token, but only a tokenizer can show that it is text
		} {
			sampled, err := m.Sample(t.Context(), []engine.SampleRequest{{Prompt: c.prompt, Seeds: []uint64{1}, MaxTokens: 1}})
			if err != nil {
				t.Fatal(err)
			}
			for _, err := range []error{sampled[0].Err, score(t, m, c.prompt, "a").Err} {
				if (err != nil) != c.refused || c.refused && !errors.Is(err, errControlInText) {
					t.Errorf("%s, %q: got %v", mock.owner, c.prompt, err)
				}
			}
		}
		if err := score(t, m, engine.Text("x"), "a<end>").Err; !errors.Is(err, errControlInText) || !strings.Contains(err.Error(), `"<end>"`) {
			t.Errorf("%s, a label: got %v", mock.owner, err)
		}
	}
}
