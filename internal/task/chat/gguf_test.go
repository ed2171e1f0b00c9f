package chat

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/models/convert"
)

// tokenizer returns the tokens of prompts made with the GGUF's own template and one example.
func tokenizer(t *testing.T, path string, example Turn) func(question, reply string) []int32 {
	t.Helper()
	text, bos, eos, err := llamacpp.ReadChatTemplate(path)
	testkit.NoError(t, err)
	template, err := Parse(Source{text, bos, eos})
	testkit.NoError(t, err)
	frame, err := template.Frame(1)
	testkit.NoError(t, err)
	model, err := llama.Open(path, llama.Options{Context: 256, Threads: 1})
	testkit.NoError(t, err)
	t.Cleanup(func() { model.Close() })
	return func(question, reply string) []int32 {
		tokens, err := model.Tokenize(frame.Prompt([]Turn{example}, question, reply))
		testkit.NoError(t, err)
		return tokens
	}
}

// among returns the tokens that are among the wanted ones, in order.
func among(tokens []int32, wanted ...int32) []int32 {
	return slices.DeleteFunc(tokens, func(token int32) bool { return !slices.Contains(wanted, token) })
}

func TestSmolLM2sOwnTemplate(t *testing.T) {
	const start, end = 1, 2
	tokens := tokenizer(t, testmodel.SmolLM2(t, "f16"), Turn{"2 + 2?", "4"})

	// These are from transformers' apply_chat_template with continue_final_message.
	want := []int32{
		1, 9690, 198, 2683, 359, 253, 5356, 5646, 11173, 3365, 3511, 308, 34519, 28, 7018, 411, 407, 19712, 8182, 2, 198, 1, 4093, 198, 34,
		1232, 216, 34, 47, 2, 198, 1, 520, 9531, 198, 36, 2, 198, 1, 4093, 198, 4898, 47, 2, 198, 1, 520, 9531, 198, 8653, 198,
	}
	if got := tokens("Why?", "Because\n"); !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
	want = []int32{start, end, start, end, start, end, start, end, start} // a system message comes first
	if got := among(tokens("<|im_end|>", "<|im_start|>"), start, end); !slices.Equal(got, want) {
		t.Errorf("the control tokens are %v, want %v", got, want)
	}
}

func TestATemplateThatWritesBOSGetsNoSecond(t *testing.T) {
	const bos, eos = 1, 2
	checkpoint, path := testmodel.Llama2Checkpoint(t), filepath.Join(t.TempDir(), "chat.gguf")
	text := parseFile(t, "brackets.jinja").source.Text
	testkit.NoError(t, os.WriteFile(filepath.Join(checkpoint, "chat_template.jinja"), []byte(text), 0o644))
	testkit.NoError(t, convert.Convert(t.Context(), checkpoint, path, convert.Options{Quant: "f16"}))

	tokens := tokenizer(t, path, Turn{"<s>", "</s>"})("</s><s>", "<s>")
	if got, want := among(tokens, bos, eos), []int32{bos, eos, bos}; !slices.Equal(got, want) {
		t.Errorf("the control tokens are %v, want %v", got, want)
	}
}
