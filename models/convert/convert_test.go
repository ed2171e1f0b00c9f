package convert_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/kvcache"
	"github.com/stepbeam/stepbeam/models/convert"
)

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	testkit.NoError(t, err)
	return data
}

func converted(t *testing.T, dir, quant string) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "model.gguf")
	testkit.NoError(t, convert.Convert(t.Context(), dir, out, convert.Options{Quant: quant}))
	return out
}

func load(t *testing.T, path string) *llamacpp.Model {
	t.Helper()
	testkit.NoError(t, llamacpp.CheckGGUF(path))
	model, err := llamacpp.LoadModel(path, llamacpp.ModelOptions{})
	testkit.NoError(t, err)
	t.Cleanup(model.Close)
	return model
}

// logits returns those after a fixed prompt.
func logits(t *testing.T, path string) []float32 {
	t.Helper()
	return logitsAfter(t, path, []kvcache.Token{1, 70, 100, 259})
}

func logitsAfter(t *testing.T, path string, tokens []kvcache.Token) []float32 {
	t.Helper()
	c, err := load(t, path).NewContext(llamacpp.ContextOptions{Threads: 1, KVType: llamacpp.F16})
	testkit.NoError(t, err)
	defer c.Close()
	var rows []kvcache.Row
	for i, token := range tokens {
		rows = append(rows, kvcache.Row{Token: token, Position: i, Sequences: []int{0}, Logits: i == len(tokens)-1})
	}
	testkit.NoError(t, c.Decode(rows))
	return slices.Clone(c.Logits(len(rows) - 1))
}

// The expected ids were produced by the sentencepiece Python package.
func TestLlama2TokenizesAsSentencePiece(t *testing.T) {
	isLlama2(t, load(t, testmodel.Llama2(t)))
}

func isLlama2(t *testing.T, model *llamacpp.Model) {
	t.Helper()
	if model.BOS() != 1 || model.TrainedLength() != 4096 {
		t.Errorf("BOS is %d and the trained length %d, want 1 and 4096", model.BOS(), model.TrainedLength())
	}
	for line := range bytes.Lines(read(t, "testdata/llama2-tokens.jsonl")) {
		var want struct {
			Text   string
			Tokens []int32
		}
		testkit.NoError(t, json.Unmarshal(line, &want))
		if got, err := model.Tokenize(want.Text); err != nil || !slices.Equal(got, want.Tokens) {
			t.Errorf("%q gives %v, %v; want %v", want.Text, got, err, want.Tokens)
		}
	}
}

func TestBytePairsAndEndTokens(t *testing.T) {
	dir := testmodel.ByteCheckpoint(t)
	replace("config.json", `"eos_token_id":2`, `"eos_token_id":[2,0]`)(t, dir)
	model := load(t, converted(t, dir, ""))
	got, err := model.Tokenize("ab a\n")
	if want := []int32{259, 3 + ' ', 3 + 'a', 3 + '\n'}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	vocab, err := model.Vocabulary()
	testkit.NoError(t, err)
	if model.BOS() != -1 || !vocab[0].Ends || vocab[1].Ends || !vocab[2].Ends {
		t.Errorf("BOS is %d and the control tokens are %+v; want no BOS, and 0 and 2 to end", model.BOS(), vocab[:3])
	}
}

func TestAddedTokensAndPadding(t *testing.T) {
	dir := testmodel.Llama2Checkpoint(t)
	// Four rows more reach into the next tensors' bytes, which serve as well as any.
	replace("config.json", "32000", "32004")(t, dir)
	for _, shard := range []string{firstShard, lastShard} {
		replace(shard, "[32000,32]", "[32004,32]")(t, dir)
		replace(shard, "[0,2048000]", "[0,2048256]")(t, dir)
	}
	write("added_tokens.json", `{"▁<tool>": 32000, "<|end|>": 32001, "<pad>": 32004}`)(t, dir)
	write("tokenizer_config.json", `{"eos_token": "<|end|>", "added_tokens_decoder": {"32002": {"content": "<|sep|>", "special": true}}}`)(t, dir)

	vocab, err := load(t, converted(t, dir, "")).Vocabulary()
	testkit.NoError(t, err)
	want := []backend.Entry{{Text: " <tool>"}, {Text: "<|end|>", Control: true, Ends: true}, {Text: "<|sep|>", Control: true}}
	if len(vocab) != 32004 || !slices.Equal(vocab[32000:32003], want) {
		t.Errorf("the vocabulary ends %+v, want %+v and one unused token", vocab[32000:], want)
	}
}

func TestChatTemplate(t *testing.T) {
	for name, change := range map[string]edit{
		"text": write("tokenizer_config.json", `{"chat_template": "{{ chat }}"}`),
		"list": write("tokenizer_config.json", `{"chat_template": [{"name": "default", "template": "{{ chat }}"}, {"name": "tools", "template": "x"}]}`),
		"file": write("chat_template.jinja", "{{ chat }}"),
	} {
		dir := testmodel.ByteCheckpoint(t)
		change(t, dir)
		if !bytes.Contains(read(t, converted(t, dir, "")), []byte("{{ chat }}")) {
			t.Errorf("a template given as a %s is lost", name)
		}
	}
}

func TestQuantizedLogitsStayClose(t *testing.T) {
	dir := testmodel.ByteCheckpoint(t)
	exact := logits(t, converted(t, dir, "f16"))
	for quant, tolerance := range map[string]float64{"q8_0": 0.05, "q4_0": 0.4} {
		var errorNorm, norm float64
		for i, logit := range logits(t, converted(t, dir, quant)) {
			errorNorm, norm = math.Hypot(errorNorm, float64(logit-exact[i])), math.Hypot(norm, float64(exact[i]))
		}
		if relative := errorNorm / norm; !(0 < relative && relative < tolerance) {
			t.Errorf("%s is off by %g of the logits' norm, want between 0 and %g", quant, relative, tolerance)
		}
	}
}

func TestRopeThetaInEitherPlace(t *testing.T) {
	with := func(setting string) []float32 {
		dir := testmodel.ByteCheckpoint(t)
		replace("config.json", `"rope_scaling":null`, setting)(t, dir)
		return logits(t, converted(t, dir, "f16"))
	}
	old := with(`"rope_theta":50`)
	if !slices.Equal(old, with(`"rope_parameters":{"rope_type":"default","rope_theta":50}`)) {
		t.Error("rope_parameters and rope_theta give different models")
	}
	if slices.Equal(old, with(`"rope_theta":10000`)) {
		t.Error("rope_theta has no effect")
	}
}

func TestOutputRepeats(t *testing.T) {
	dir := testmodel.Llama2Checkpoint(t)
	if !bytes.Equal(read(t, converted(t, dir, "q4_0")), read(t, converted(t, dir, "q4_0"))) {
		t.Error("two conversions of one checkpoint differ")
	}
}

func TestCancellationKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	write("model.gguf", "old")(t, dir)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	out := filepath.Join(dir, "model.gguf")
	err := convert.Convert(ctx, testmodel.ByteCheckpoint(t), out, convert.Options{Progress: func(_, _ int64) { cancel() }})
	entries, _ := os.ReadDir(dir)
	if !errors.Is(err, context.Canceled) || len(entries) != 1 || string(read(t, out)) != "old" {
		t.Errorf("got %v and the files %v; want a cancellation and only the old file", err, entries)
	}
}
