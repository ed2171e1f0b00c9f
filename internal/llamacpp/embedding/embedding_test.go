package embedding_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/embedding"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

func open(t *testing.T, path string) *embedding.Model {
	t.Helper()
	model, err := embedding.Open(path, 1)
	testkit.NoError(t, err)
	t.Cleanup(model.Close)
	return model
}

func embed(t *testing.T, model *embedding.Model, texts ...string) [][]float32 {
	t.Helper()
	vectors, _, err := model.Embed(t.Context(), texts)
	testkit.NoError(t, err)
	return vectors
}

func dot(a, b []float32) (sum float64) {
	for i, x := range a {
		sum += float64(x) * float64(b[i])
	}
	return sum
}

func same(a, b []float32) bool { return math.Abs(dot(a, b)-1) < 1e-5 }

func tinyBERT(t *testing.T) string { return testmodel.Converted(t, testmodel.BERTCheckpoint(t)) }

// patched returns a copy of a GGUF with some bytes replaced.
func patched(t *testing.T, path, old, with string) string {
	t.Helper()
	data, copied := read(t, path), filepath.Join(t.TempDir(), "patched.gguf")
	if !bytes.Contains(data, []byte(old)) {
		t.Fatalf("no %q in the file", old)
	}
	testkit.NoError(t, os.WriteFile(copied, bytes.Replace(data, []byte(old), []byte(with), 1), 0o644))
	return copied
}

func withPooling(t *testing.T, bert string, pooling byte) string {
	const key = "bert.pooling_type\x04\x00\x00\x00" // and its type, uint32
	return patched(t, bert, key+"\x01", key+string(pooling))
}

// oneLayer writes a model with random weights and a token for each byte, whose tensors
// are those of a Llama with a prefix. Its tokenizer frames a text with nothing.
func oneLayer(t *testing.T, architecture, prefix string, settings map[string]uint32) string {
	const width = 32
	vocabulary := []string{"<unk>", "<s>", "</s>"}
	for b := range 256 {
		vocabulary = append(vocabulary, fmt.Sprintf("<0x%02X>", b))
	}
	metadata := llamacpp.Metadata{
		"general.architecture": architecture, architecture + ".attention.layer_norm_rms_epsilon": float32(1e-5),
		"tokenizer.ggml.model": "llama", "tokenizer.ggml.tokens": vocabulary, "tokenizer.ggml.add_bos_token": false,
	}
	maps.Copy(settings, map[string]uint32{"context_length": 1 << 16, "embedding_length": width, "block_count": 1, "feed_forward_length": width, "attention.head_count": 1})
	for key, value := range settings {
		metadata[architecture+"."+key] = value
	}
	tensors := []llamacpp.TensorInfo{{Name: "token_embd.weight", Cols: width, TensorRows: len(vocabulary)}}
	for name := range strings.FieldsSeq("output_norm blk.0.attn_norm blk.0.ffn_norm") {
		tensors = append(tensors, llamacpp.TensorInfo{Name: prefix + name + ".weight", Cols: width, TensorRows: 1})
	}
	output := map[string]string{"": "attn_output", "enc.": "attn_o"}[prefix]
	for name := range strings.FieldsSeq("attn_q attn_k attn_v ffn_gate ffn_up ffn_down " + output) {
		tensors = append(tensors, llamacpp.TensorInfo{Name: prefix + "blk.0." + name + ".weight", Cols: width, TensorRows: width})
	}
	if buckets := settings["attention.relative_buckets_count"]; buckets > 0 {
		tensors = append(tensors, llamacpp.TensorInfo{Name: prefix + "blk.0.attn_rel_b.weight", Cols: 1, TensorRows: int(buckets)})
	}

	file, err := os.Create(filepath.Join(t.TempDir(), "model.gguf"))
	testkit.NoError(t, err)
	defer file.Close()
	writer, err := llamacpp.NewGGUFWriter(file, metadata, tensors)
	testkit.NoError(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	for i, tensor := range tensors {
		values := make([]float32, tensor.Cols*tensor.TensorRows)
		for j := range values {
			values[j] = random.Float32() - 0.5
		}
		testkit.NoError(t, writer.WriteTensorRows(i, 0, values))
	}
	return file.Name()
}

func causal(t *testing.T) string {
	return oneLayer(t, "llama", "", map[string]uint32{"pooling_type": uint32(llamacpp.LastPooling)})
}

func TestATextDoesNotSeeOthersOfItsBatch(t *testing.T) {
	var texts []string
	for i := range 90 { // the short ones fill a batch by their number, and the long ones by their tokens
		texts = append(texts, strings.Repeat(string(rune('!'+i)), 1+i/40*9))
	}
	for name, path := range map[string]string{
		"bert": tinyBERT(t), "causal": causal(t),
		"encoder": oneLayer(t, "t5encoder", "enc.", map[string]uint32{"attention.relative_buckets_count": 8}),
	} {
		model := open(t, path)
		together := embed(t, model, texts...)
		for i, text := range texts {
			if alone := embed(t, model, text)[0]; dot(alone, together[i]) < 0.9999 {
				t.Errorf("%s: %q has the cosine %v with itself", name, text, dot(alone, together[i]))
			}
		}
		if same(together[0], together[1]) {
			t.Errorf("%s: two texts have one vector", name)
		}
	}
}

func TestPoolingIsTheFilesOwnOrElseTheMean(t *testing.T) {
	path := tinyBERT(t)
	vector := func(path string) []float32 { return embed(t, open(t, path), "one two")[0] }
	mean, first, last := vector(path), vector(withPooling(t, path, 2)), vector(withPooling(t, path, 3))
	if same(mean, first) || same(mean, last) || same(first, last) {
		t.Error("two poolings give one vector")
	}
	if !same(mean, vector(withPooling(t, path, 0))) || !same(mean, vector(patched(t, path, "pooling_type", "pooling_none"))) {
		t.Error("a file with no pooling does not get the mean")
	}
}

func TestALongTextIsTheMeanOfItsPieces(t *testing.T) {
	model, fits, tail := open(t, tinyBERT(t)), strings.Repeat("a ", 22), strings.Repeat("c ", 11)
	vectors, cut, err := model.Embed(t.Context(), []string{fits, tail, strings.Repeat(fits, 10) + tail})
	testkit.NoError(t, err)
	want, squares := make([]float32, len(vectors[0])), float32(0)
	for i := range want {
		want[i] = 20*vectors[0][i] + vectors[1][i]
		squares += want[i] * want[i]
	}
	for i, x := range vectors[2] {
		if cut != 1 || math.Abs(float64(x)-float64(want[i])/math.Sqrt(float64(squares))) > 1e-4 {
			t.Fatalf("%d texts were cut, and the long one is %v, want the direction of %v", cut, vectors[2], want)
		}
	}

	model = open(t, causal(t))
	if _, cut, err := model.Embed(t.Context(), []string{strings.Repeat("a", 3000)}); model.Limit != 2048 || cut != 1 || err != nil {
		t.Errorf("the limit is %d, and %d texts were cut: %v", model.Limit, cut, err)
	}
}

func TestAnyTextStaysText(t *testing.T) {
	model := open(t, tinyBERT(t))
	for _, text := range []string{"", " \n", "[SEP]", "a [CLS] b", "\x00", "\xff\xe6\xad", "\xf4\x90\x80\x80", "▁"} {
		pieces, err := model.Tokenize(text)
		testkit.NoError(t, err)
		tokens := pieces[0]
		if inner := tokens[1 : len(tokens)-1]; tokens[0] != 1 || tokens[len(tokens)-1] != 2 || slices.Contains(inner, 1) || slices.Contains(inner, 2) {
			t.Errorf("%q gives %v", text, tokens)
		}
		if vector := embed(t, model, text)[0]; !same(vector, vector) {
			t.Errorf("%q gives %v", text, vector)
		}
	}
	if vectors := embed(t, open(t, causal(t)), "a", "", "a"); dot(vectors[1], vectors[1]) != 0 || !same(vectors[0], vectors[2]) {
		t.Errorf("around a text with no tokens, got %v", vectors)
	}
}

func TestACancelledCallLeavesTheModelUsable(t *testing.T) {
	model := open(t, causal(t))
	want := embed(t, model, "a")[0]
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, _, err := model.Embed(ctx, slices.Repeat([]string{strings.Repeat("a", 2000)}, 10_000)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	if !same(embed(t, model, "a")[0], want) {
		t.Error("the vector has changed")
	}
}

func TestOtherModelsAreRefused(t *testing.T) {
	for want, path := range map[string]string{
		"generates text": testmodel.Converted(t, testmodel.ByteCheckpoint(t)),
		"ranks":          withPooling(t, tinyBERT(t), 4),
		"does not exist": filepath.Join(t.TempDir(), "absent.gguf"),
	} {
		if _, err := embedding.Open(path, 1); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input with %q", err, want)
		}
	}
}

func TestDamagedWeightsAreAnError(t *testing.T) {
	path := tinyBERT(t)
	data := read(t, path)
	testkit.NoError(t, os.WriteFile(path, append(data[:len(data)-4], 0xFF, 0xFF, 0xFF, 0x7F), 0o644)) // NaN, in the last bias
	if _, _, err := open(t, path).Embed(t.Context(), []string{"a"}); !badinput.Is(err) {
		t.Errorf("got %v", err)
	}
}
