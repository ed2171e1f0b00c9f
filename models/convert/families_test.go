package convert_test

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/models/convert"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
)

// The logits are about 1, and llama.cpp rounds what it multiplies to float16.
const logitTolerance = 0.01

// expected is what testdata/families/make.py had transformers compute.
type expected struct {
	Texts  []string
	Tokens [][]int32 // with BOS
	Logits []float32 // after all the tokens
}

// family returns a copy of a checkpoint that make.py wrote.
func family(t *testing.T, name string) (dir string, want expected) {
	dir = t.TempDir()
	testkit.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata/families", name))))
	testkit.NoError(t, json.Unmarshal(read(t, filepath.Join(dir, "expected.json")), &want))
	return dir, want
}

func (e expected) farthestLogit(t *testing.T, path string) (distance float64) {
	for i, logit := range logitsAfter(t, path, slices.Concat(e.Tokens...)) {
		distance = max(distance, math.Abs(float64(logit-e.Logits[i])))
	}
	return distance
}

func (e expected) tokensOf(t *testing.T, model *llamacpp.Model) (all [][]int32) {
	for _, text := range e.Texts {
		tokens, err := model.Tokenize(text)
		testkit.NoError(t, err)
		if model.BOS() >= 0 {
			tokens = slices.Insert(tokens, 0, model.BOS())
		}
		all = append(all, tokens)
	}
	return all
}

func TestFamiliesAgreeWithTransformers(t *testing.T) {
	for name, length := range map[string]int{"llama2": 512, "llama3": 512, "mistral": 256, "nemo": 512, "qwen2": 512, "qwen3": 512, "smollm3": 512} {
		t.Run(name, func(t *testing.T) {
			dir, want := family(t, name)
			path := converted(t, dir, "f16")
			if distance := want.farthestLogit(t, path); distance > logitTolerance {
				t.Errorf("a logit is off by %g", distance)
			}
			model := load(t, path)
			if got := want.tokensOf(t, model); !slices.EqualFunc(got, want.Tokens, slices.Equal) {
				t.Errorf("the tokens are\n%v, want\n%v", got, want.Tokens)
			}
			if model.TrainedLength() != length {
				t.Errorf("the model's length is %d, want %d", model.TrainedLength(), length)
			}
		})
	}
}

// fill gives one bfloat16 to every value of the tensors whose names end so.
func fill(suffix string, value uint16) edit {
	return func(t *testing.T, dir string) {
		shards, err := checkpoint.Shards(dir)
		testkit.NoError(t, err)
		for _, shard := range shards {
			file := read(t, filepath.Join(dir, shard))
			start := 8 + int(binary.LittleEndian.Uint64(file))
			var header map[string]struct {
				Offsets [2]int `json:"data_offsets"`
			}
			testkit.NoError(t, json.Unmarshal(file[8:start], &header))
			for name, tensor := range header {
				for at := tensor.Offsets[0]; at < tensor.Offsets[1] && strings.HasSuffix(name, suffix); at += 2 {
					binary.LittleEndian.PutUint16(file[start+at:], value)
				}
			}
			write(shard, string(file))(t, dir)
		}
	}
}

// A conversion that overlooked one of these would give what it gives for a checkpoint without it.
func TestEachSettingOfAFamilyMatters(t *testing.T) {
	const zero, one = 0, 0x3F80
	without := func(key string) edit { return replace("config.json", `"`+key+`"`, `"unread"`) }
	for name, change := range map[string]edit{
		"llama2 scaling":     without("rope_type"),
		"llama3 scaling":     without("rope_type"),
		"llama3 length":      without("original_max_position_embeddings"),
		"llama3 tied output": without("tie_word_embeddings"),
		"llama3 head_dim":    without("head_dim"),
		"mistral theta":      without("rope_theta"),
		"nemo head_dim":      without("head_dim"),
		"qwen2 scaling":      without("rope_type"),
		"qwen2 length":       without("original_max_position_embeddings"),
		"qwen2 tied output":  without("tie_word_embeddings"),
		"qwen2 Q's bias":     fill("q_proj.bias", zero),
		"qwen2 K's bias":     fill("k_proj.bias", zero),
		"qwen2 V's bias":     fill("v_proj.bias", zero),
		"qwen3 Q's norm":     fill("q_norm.weight", one),
		"qwen3 K's norm":     fill("k_norm.weight", one),
		"qwen3 head_dim":     without("head_dim"),
		"smollm3 unrotated":  replace("config.json", `"smollm3"`, `"llama"`),
	} {
		t.Run(name, func(t *testing.T) {
			dir, want := family(t, strings.Fields(name)[0])
			change(t, dir)
			path := filepath.Join(t.TempDir(), "model.gguf")
			if err := convert.Convert(t.Context(), dir, path, convert.Options{Quant: "f16"}); err != nil {
				if !strings.Contains(err.Error(), "tensor") {
					t.Fatal(err)
				}
			} else if distance := want.farthestLogit(t, path); distance < 3*logitTolerance {
				t.Errorf("the logits are within %g even so", distance)
			}
		})
	}
}

func TestEachSettingOfATokenizerMatters(t *testing.T) {
	for name, change := range map[string]edit{
		"llama3 whole words": replace("tokenizer.json", `"ignore_merges":true`, `"ignore_merges":false`),
		"llama3 BOS":         replace("tokenizer.json", `"single"`, `"unread"`),
		"qwen3 digits":       replace("tokenizer.json", `\\p{N}| ?`, `\\p{N}{1,3}| ?`),
	} {
		dir, want := family(t, strings.Fields(name)[0])
		change(t, dir)
		if slices.EqualFunc(want.tokensOf(t, load(t, converted(t, dir, ""))), want.Tokens, slices.Equal) {
			t.Errorf("%s: the tokens are the same without it", name)
		}
	}
}

func TestThePostProcessorOverrulesAddBOS(t *testing.T) {
	dir, _ := family(t, "llama3")
	write("tokenizer_config.json", `{"add_bos_token": false}`)(t, dir)
	write("tokenizer.model", "IQ== 0\n")(t, dir)
	if bos := load(t, converted(t, dir, "")).BOS(); bos != 1 {
		t.Errorf("BOS is %d, want 1", bos)
	}
}

func TestMergesThatNoScoresCouldGiveAreRefused(t *testing.T) {
	dir, _ := family(t, "llama2")
	refused(t, dir, replace("tokenizer.json", `["l","l"],`, ""), `never merges "l" and "l"`)
}

func TestLlama2NeedsOnlyItsTokenizerJSON(t *testing.T) {
	dir := testmodel.Llama2Checkpoint(t)
	pieces, err := checkpoint.ReadSentencePiece(filepath.Join(dir, "tokenizer.model"), checkpoint.Config{VocabSize: 32000})
	testkit.NoError(t, err)
	ids, merges := map[string]int{}, [][2]string{}
	for id, text := range pieces.Tokens {
		ids[text] = id
	}
	for _, text := range pieces.Tokens {
		for cut := range text {
			if ids[text[:cut]] > 0 && ids[text[cut:]] > 0 {
				merges = append(merges, [2]string{text[:cut], text[cut:]})
			}
		}
	}
	slices.SortStableFunc(merges, func(a, b [2]string) int { return int(pieces.Scores[ids[b[0]+b[1]]] - pieces.Scores[ids[a[0]+a[1]]]) })
	model, err := json.Marshal(map[string]any{"type": "BPE", "byte_fallback": true, "unk_token": "<unk>", "vocab": ids, "merges": merges})
	testkit.NoError(t, err)
	write("tokenizer.json", `{"pre_tokenizer": {"type": "Metaspace", "prepend_scheme": "first", "split": false}, "model": `+string(model)+"}")(t, dir)
	remove("tokenizer.model")(t, dir)

	isLlama2(t, load(t, converted(t, dir, "")))
}
