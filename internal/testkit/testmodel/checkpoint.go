package testmodel

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

const layers = 2

type width struct {
	hidden, heads int
	exponent      uint16 // of a matrix's float16s, such that it keeps a vector's length
}

var (
	narrow = width{hidden: 32, heads: 2, exponent: 12}
	wide   = width{hidden: 512, heads: 4, exponent: 10}
)

type object = map[string]any

// Llama2Checkpoint writes a tiny model with seeded random weights, laid out as
// Meta's Llama-2 is on the Hugging Face Hub and with its real tokenizer, and
// returns the folder. It skips the test where that tokenizer is absent.
func Llama2Checkpoint(tb testing.TB) string {
	tb.Helper()
	tokenizer, err := os.ReadFile(testkit.Shared(tb, "tokenizers/llama2/tokenizer.model"))
	check(tb, err)
	dir := tb.TempDir()
	check(tb, os.WriteFile(filepath.Join(dir, "tokenizer.model"), tokenizer, 0o644))
	token := func(text string) object { return object{"__type": "AddedToken", "content": text} }
	writeJSON(tb, dir, "tokenizer_config.json", object{
		"tokenizer_class": "LlamaTokenizer", "add_bos_token": true, "add_eos_token": false,
		"bos_token": token("<s>"), "eos_token": token("</s>"), "unk_token": token("<unk>"), "pad_token": nil,
	})
	writeModel(tb, dir, 32000, narrow)
	return dir
}

// ByteCheckpoint is like [Llama2Checkpoint], but takes under 100 kB and needs no
// reference file. Its tokenizer is byte-level BPE: <unk>, <s>, </s>, the bytes
// in order, and "ab".
func ByteCheckpoint(tb testing.TB) string { return byteCheckpoint(tb, narrow) }

// WideCheckpoint is like [ByteCheckpoint], with heads of 128 numbers as Llama-2
// has. A GPU's attention kernels exist only for such sizes.
func WideCheckpoint(tb testing.TB) string { return byteCheckpoint(tb, wide) }

func byteCheckpoint(tb testing.TB, w width) string {
	vocab := object{"ab": 3 + 256}
	standIn := rune(256) // byte-level BPE writes unprintable bytes as the characters from here on
	for b := range rune(256) {
		letter := b
		if b <= ' ' || 0x7F <= b && b <= 0xA0 || b == 0xAD {
			letter, standIn = standIn, standIn+1
		}
		vocab[string(letter)] = 3 + b
	}
	var added []object
	for id, text := range []string{"<unk>", "<s>", "</s>"} {
		added = append(added, object{"id": id, "content": text, "special": true})
	}
	dir := tb.TempDir()
	writeJSON(tb, dir, "tokenizer.json", object{
		"added_tokens":  added,
		"pre_tokenizer": object{"type": "ByteLevel", "add_prefix_space": false},
		"model":         object{"type": "BPE", "vocab": vocab, "merges": [][]string{{"a", "b"}}},
	})
	writeModel(tb, dir, len(added)+len(vocab), w)
	return dir
}

// writeModel writes config.json, the index, and one shard for each layer.
func writeModel(tb testing.TB, dir string, vocabSize int, w width) {
	hidden, feedForward, heads := w.hidden, 2*w.hidden, w.heads
	writeJSON(tb, dir, "config.json", object{
		"architectures": []string{"LlamaForCausalLM"}, "model_type": "llama", "torch_dtype": "float16",
		"hidden_size": hidden, "intermediate_size": feedForward, "hidden_act": "silu",
		"num_attention_heads": heads, "num_key_value_heads": heads, "num_hidden_layers": layers,
		"max_position_embeddings": 4096, "rms_norm_eps": 1e-5, "rope_scaling": nil,
		"vocab_size": vocabSize, "bos_token_id": 1, "eos_token_id": 2, "tie_word_embeddings": false,
	})
	random := rand.New(rand.NewPCG(1, 2))
	index := object{}
	for layer := range layers {
		prefix := fmt.Sprintf("model.layers.%d.", layer)
		shapes := map[string][]int{
			prefix + "input_layernorm.weight":          {hidden},
			prefix + "self_attn.q_proj.weight":         {hidden, hidden},
			prefix + "self_attn.k_proj.weight":         {hidden, hidden},
			prefix + "self_attn.v_proj.weight":         {hidden, hidden},
			prefix + "self_attn.o_proj.weight":         {hidden, hidden},
			prefix + "self_attn.rotary_emb.inv_freq":   {hidden / heads / 2},
			prefix + "post_attention_layernorm.weight": {hidden},
			prefix + "mlp.gate_proj.weight":            {feedForward, hidden},
			prefix + "mlp.up_proj.weight":              {feedForward, hidden},
			prefix + "mlp.down_proj.weight":            {hidden, feedForward},
		}
		switch layer {
		case 0:
			shapes["model.embed_tokens.weight"] = []int{vocabSize, hidden}
		case layers - 1:
			shapes["model.norm.weight"] = []int{hidden}
			shapes["lm_head.weight"] = []int{vocabSize, hidden}
		}
		shard := fmt.Sprintf("model-%05d-of-%05d.safetensors", layer+1, layers)
		writeShard(tb, filepath.Join(dir, shard), shapes, w.exponent, random)
		for name := range shapes {
			index[name] = shard
		}
	}
	writeJSON(tb, dir, "model.safetensors.index.json", object{"weight_map": index})
}

func writeShard(tb testing.TB, path string, shapes map[string][]int, matrixExponent uint16, random *rand.Rand) {
	entries := object{"__metadata__": object{"format": "pt"}}
	var data []byte
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		shape, begin := shapes[name], len(data)
		// A float16 is a sign, 5 bits of exponent and 10 of fraction. Vectors get
		// values from 1 to 2, and matrices get either sign.
		count, exponent, randomBits := shape[0], uint16(15), uint16(0x03FF)
		if len(shape) == 2 {
			count, exponent, randomBits = shape[0]*shape[1], matrixExponent, 0x83FF
		}
		for range count {
			data = binary.LittleEndian.AppendUint16(data, exponent<<10|uint16(random.Uint32())&randomBits)
		}
		entries[name] = object{"dtype": "F16", "shape": shape, "data_offsets": []int{begin, len(data)}}
	}
	header, err := json.Marshal(entries)
	check(tb, err)
	length := binary.LittleEndian.AppendUint64(nil, uint64(len(header)))
	check(tb, os.WriteFile(path, slices.Concat(length, header, data), 0o644))
}

func writeJSON(tb testing.TB, dir, name string, value any) {
	data, err := json.Marshal(value)
	check(tb, err)
	check(tb, os.WriteFile(filepath.Join(dir, name), data, 0o644))
}
