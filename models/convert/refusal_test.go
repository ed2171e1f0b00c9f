package convert_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/models/convert"
)

const firstShard, lastShard = "model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"

// edit changes the checkpoint in dir.
type edit func(t *testing.T, dir string)

func write(name, content string) edit {
	return func(t *testing.T, dir string) {
		testkit.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
}

func rewrite(name string, change func([]byte) []byte) edit {
	return func(t *testing.T, dir string) {
		before := read(t, filepath.Join(dir, name))
		after := change(bytes.Clone(before))
		if bytes.Equal(before, after) {
			t.Fatalf("the edit leaves %s as it was", name)
		}
		write(name, string(after))(t, dir)
	}
}

// replace must keep the length of a shard's header.
func replace(name, old, with string) edit {
	return rewrite(name, func(b []byte) []byte { return bytes.Replace(b, []byte(old), []byte(with), 1) })
}

func truncate(name string, size int64) edit {
	return func(t *testing.T, dir string) { testkit.NoError(t, os.Truncate(filepath.Join(dir, name), size)) }
}

func remove(name string) edit {
	return func(t *testing.T, dir string) { testkit.NoError(t, os.Remove(filepath.Join(dir, name))) }
}

// configure overrides settings, since the last of two equal keys counts.
func configure(settings string) edit { return replace("config.json", "}", ","+settings+"}") }

// refused checks that the edited checkpoint is bad input, and leaves no file.
func refused(t *testing.T, dir string, change edit, want ...string) {
	t.Helper()
	change(t, dir)
	outDir := t.TempDir()
	err := convert.Convert(t.Context(), dir, filepath.Join(outDir, "model.gguf"), convert.Options{})
	for _, part := range want {
		if !badinput.Is(err) || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want bad input with %q", err, part)
		}
	}
	if left, _ := os.ReadDir(outDir); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}

func TestUnsupportedModelsAskForAGGUF(t *testing.T) {
	for want, change := range map[string]edit{
		`"gemma3", only llama, mistral, qwen2`:           configure(`"model_type":"gemma3"`),
		`the type "dynamic"`:                             configure(`"rope_scaling":{"type":"dynamic","factor":8}`),
		`a qwen2 with rope_scaling of the type "llama3"`: configure(`"model_type":"qwen2","rope_scaling":{"rope_type":"llama3","factor":8}`),
		"tunes YaRN":        configure(`"rope_parameters":{"rope_type":"yarn","factor":4,"beta_fast":16}`),
		"head_dim":          configure(`"model_type":"qwen2","head_dim":8`),
		"no_rope_layers":    configure(`"model_type":"smollm3","no_rope_layers":[1,0]`),
		"not one in 4":      configure(`"model_type":"smollm3","no_rope_layer_interval":2`),
		"partial":           configure(`"partial_rotary_factor":0.5`),
		"biases":            configure(`"attention_bias":true`),
		`"gelu"`:            configure(`"hidden_act":"gelu"`),
		"already quantized": configure(`"quantization_config":{"bits":4}`),
		"4 end tokens":      configure(`"eos_token_id":[0,1,2,3]`),
		"extra tensor":      replace(firstShard, "rotary_emb.inv_freq", "q_proj.a_bias_value"),
		`"I16"`:             replace(firstShard, `"F16"`, `"I16"`),
		"pre-tokenizer":     replace("tokenizer.json", `"ByteLevel"`, `"Metaspace"`),
		"byte-level BPE":    replace("tokenizer.json", `"BPE"`, `"Unigram"`),
		"repeated":          replace("tokenizer.json", `unk\u003e`, `s\u003e`),
	} {
		t.Run(want, func(t *testing.T) { refused(t, testmodel.ByteCheckpoint(t), change, want, "bring a GGUF") })
	}
}

func TestMalformedCheckpoints(t *testing.T) {
	for want, change := range map[string]edit{
		"writes no text":                    configure(`"architectures":["LlamaForSequenceClassification"]`),
		"a factor from 1":                   configure(`"rope_scaling":{"type":"linear"}`),
		"under its high_freq_factor":        configure(`"rope_scaling":{"type":"llama3","factor":8,"low_freq_factor":4}`),
		"q_proj.bias":                       configure(`"model_type":"qwen2"`),
		"q_norm.weight":                     configure(`"model_type":"qwen3","head_dim":16`),
		"lacks config.json":                 remove("config.json"),
		"config.json is malformed":          truncate("config.json", 20),
		"over the limit of 33554432":        truncate("config.json", 1<<30),
		"from 1 to 1048576":                 configure(`"vocab_size":4000000000000`),
		"num_attention_heads is 0":          configure(`"num_attention_heads":0`),
		"not a multiple":                    configure(`"num_attention_heads":4,"num_key_value_heads":3`),
		"vocab_size in config.json is 100":  configure(`"vocab_size":100`),
		"names the token 999":               configure(`"bos_token_id":999`),
		"config.json implies [96 32]":       configure(`"intermediate_size":96`),
		`lacks the tensor "model.layers.2.`: configure(`"num_hidden_layers":3`),
		`lacks the tensor "lm_head.weight"`: replace(lastShard, "lm_head", "lm_tail"),
		"neither tokenizer.model nor":       remove("tokenizer.json"),
		"lacks " + lastShard:                remove(lastShard),
		"in the same folder":                replace("model.safetensors.index.json", firstShard, "../"+firstShard),
		"Git LFS pointer":                   write(firstShard, "version https://git-lfs.github.com/spec/v1\n"),
		"not a safetensors file":            write(firstShard, "<!DOCTYPE html><html>"),
		"it has 0 bytes":                    truncate(firstShard, 0),
		"it has 100 bytes, and its header":  truncate(firstShard, 100),
		"it has 9000 bytes, and this":       truncate(firstShard, 9000),
		"malformed header":                  replace(firstShard, `{"`, `["`),
		"do not fit the shape [260 33]":     replace(firstShard, "[260,32]", "[260,33]"),
		"holds NaN":                         rewrite(lastShard, func(b []byte) []byte { return append(b[:len(b)-2], 0xFF, 0x7F) }),
	} {
		t.Run(want, func(t *testing.T) { refused(t, testmodel.ByteCheckpoint(t), change, want) })
	}
}

func TestSentencePieceRefusals(t *testing.T) {
	for want, change := range map[string]edit{
		"truncated":           truncate("tokenizer.model", 100_000),
		"not a SentencePiece": write("tokenizer.model", "IQ== 0\nIg== 1\n"),
		// The bytes appended set model_type to UNIGRAM, and remove_extra_whitespaces.
		"not BPE":    rewrite("tokenizer.model", func(b []byte) []byte { return append(b, 0x12, 2, 0x18, 1) }),
		"normalises": rewrite("tokenizer.model", func(b []byte) []byte { return append(b, 0x1A, 2, 0x20, 1) }),
	} {
		t.Run(want, func(t *testing.T) { refused(t, testmodel.Llama2Checkpoint(t), change, want) })
	}
}

func TestATokenThatStripsSpaceIsRefusedWherePromptsHoldIt(t *testing.T) {
	config := func(option, template string) edit {
		return write("tokenizer_config.json", `{"eos_token": "</s>", "chat_template": "`+template+`",
			"added_tokens_decoder": {"2": {"content": "</s>", "special": true, "`+option+`": true}}}`)
	}
	refused(t, testmodel.Llama2Checkpoint(t), config("rstrip", `{{ text }}</s>\n`), `"</s>"`, "rstrip")
	refused(t, testmodel.Llama2Checkpoint(t), config("lstrip", `{{ text }} {{ eos_token }}`), `"</s>"`, "lstrip")
	dir := testmodel.Llama2Checkpoint(t)
	config("rstrip", "{{ text }}")(t, dir)
	converted(t, dir, "")
}
