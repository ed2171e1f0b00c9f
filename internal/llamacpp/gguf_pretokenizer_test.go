package llamacpp

import (
	"fmt"
	"maps"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

// llama3Like writes a model of zeros with a vocabulary as long as Llama 3's. Of llama.cpp's
// pre-tokenizers, Llama 3's keeps "(a" together, and the generic one parts it.
func llama3Like(t *testing.T, endOfTurn string, more Metadata) string {
	tokens := []string{"(", "a", "(a"}
	for id := len(tokens); id < llama3EndOfTurnID; id++ {
		tokens = append(tokens, fmt.Sprint("t", id))
	}
	tokens = append(tokens, endOfTurn)
	const width = 32
	metadata := Metadata{
		architectureKey: "llama", "llama.block_count": uint32(1), "llama.context_length": uint32(64),
		"llama.embedding_length": uint32(width), "llama.feed_forward_length": uint32(width),
		"llama.attention.head_count": uint32(1), "llama.attention.layer_norm_rms_epsilon": float32(1e-5),
		"tokenizer.ggml.model": "gpt2", tokensKey: tokens, "tokenizer.ggml.merges": []string{"( a"},
	}
	maps.Copy(metadata, more)
	tensors := []TensorInfo{{"token_embd.weight", F16, len(tokens), width}}
	for _, norm := range []string{"output", "blk.0.attn", "blk.0.ffn"} {
		tensors = append(tensors, TensorInfo{norm + "_norm.weight", F32, 1, width})
	}
	for _, matrix := range []string{"attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"} {
		tensors = append(tensors, TensorInfo{"blk.0." + matrix + ".weight", F16, width, width})
	}
	file := createGGUF(t)
	_, err := NewGGUFWriter(file, metadata, tensors)
	testkit.NoError(t, err, file.Truncate(16<<20))
	return file.Name()
}

func TestAMissingPreTokenizerIsSuppliedOrWarnedOf(t *testing.T) {
	together, apart := []int32{2}, []int32{0, 1}
	for name, c := range map[string]struct {
		endOfTurn string
		more      Metadata
		want      []int32
		warnings  int
	}{
		"Llama 3 with none":      {llama3EndOfTurn, nil, together, 0},
		"Llama 3 with default":   {llama3EndOfTurn, Metadata{preTokenizerKey: "default"}, together, 0},
		"Llama 3 with its own":   {llama3EndOfTurn, Metadata{preTokenizerKey: "gpt-2"}, apart, 0},
		"another one, with none": {"<|other|>", nil, apart, 1},
	} {
		t.Run(name, func(t *testing.T) {
			path := llama3Like(t, c.endOfTurn, c.more)
			model, err := LoadModel(path, ModelOptions{})
			testkit.NoError(t, err)
			defer model.Close()
			tokens, tokenizeErr := model.Tokenize("(a")
			warnings, err := TokenizerWarnings(path)
			testkit.NoError(t, tokenizeErr, err)
			testkit.Equal(t, tokens, c.want)
			testkit.Equal(t, len(warnings), c.warnings)
			testkit.Equal(t, model.Warnings, warnings)
		})
	}
}

func TestOnlyAByteLevelVocabularyNeedsAPreTokenizer(t *testing.T) {
	for model, want := range map[string]int{"gpt2": 1, "llama": 0, "bert": 0} {
		warnings, err := TokenizerWarnings(ggufWith(t, Metadata{"tokenizer.ggml.model": model, preTokenizerKey: "default"}))
		testkit.NoError(t, err)
		testkit.Equal(t, len(warnings), want)
	}
}
