package llama_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
)

const (
	width  = 32
	window = 48
)

type shapes = map[string][2]int // columns and rows, by the tensor's name within a layer

var (
	feedForward = shapes{"ffn_gate.weight": {width, width}, "ffn_up.weight": {width, width}, "ffn_down.weight": {width, width}}
	attention   = shapes{
		"attn_q.weight": {width, width}, "attn_k.weight": {width, width}, "attn_v.weight": {width, width}, "attn_output.weight": {width, width},
		"attn_q_norm.weight": {width, 1}, "attn_k_norm.weight": {width, 1},
	}
	gemmaNorms = shapes{"ffn_norm.weight": {width, 1}, "post_attention_norm.weight": {width, 1}, "post_ffw_norm.weight": {width, 1}}
	qwenNorm   = shapes{"post_attention_norm.weight": {width, 1}}
	queryGate  = shapes{"attn_q.weight": {width, 2 * width}}
	deltaNet   = shapes{
		"attn_qkv.weight": {width, 4 * width}, "attn_gate.weight": {width, 2 * width}, "ssm_conv1d.weight": {4, 4 * width},
		"ssm_dt.bias": {2, 1}, "ssm_a": {2, 1}, "ssm_beta.weight": {width, 2}, "ssm_alpha.weight": {width, 2},
		"ssm_norm.weight": {width, 1}, "ssm_out.weight": {2 * width, width},
	}
	stateSpace = shapes{
		"ssm_in.weight": {width, 4 * width}, "ssm_conv1d.weight": {4, 2 * width}, "ssm_conv1d.bias": {2 * width, 1},
		"ssm_x.weight": {2 * width, 2 + 2*width}, "ssm_dt.weight": {2, 2 * width}, "ssm_dt.bias": {2 * width, 1},
		"ssm_a": {width, 2 * width}, "ssm_d": {2 * width, 1}, "ssm_out.weight": {2 * width, width},
	}
)

// tinyModels has an architecture of each kind of memory, with the tensors of its layers.
var tinyModels = map[string]struct {
	architecture string
	layers       [][]shapes
}{
	"sliding-window": {"gemma3", [][]shapes{{attention, feedForward, gemmaNorms}, {attention, feedForward, gemmaNorms}}},
	"hybrid":         {"qwen35", [][]shapes{{deltaNet, feedForward, qwenNorm}, {attention, queryGate, feedForward, qwenNorm}}},
	"recurrent":      {"mamba", [][]shapes{{stateSpace}, {stateSpace}}},
}

// writeTiny writes a model with random weights, whose tokens are bytes.
func writeTiny(t *testing.T, memory string) string {
	t.Helper()
	return writeTinyAs(t, memory, llamacpp.F32)
}

func writeTinyAs(t *testing.T, memory string, matrices llamacpp.TensorType) string {
	t.Helper()
	model, vocabulary := tinyModels[memory], []string{"<unk>", "<s>", "</s>"}
	types := []int32{2, 3, 3}
	for b := range 256 {
		vocabulary, types = append(vocabulary, fmt.Sprintf("<0x%02X>", b)), append(types, 6)
	}
	metadata := llamacpp.Metadata{
		"general.architecture": model.architecture, "tokenizer.ggml.model": "llama",
		"tokenizer.ggml.tokens": append(vocabulary, "▁"), "tokenizer.ggml.token_type": append(types, 1),
		model.architecture + ".attention.layer_norm_rms_epsilon": float32(1e-5),
		model.architecture + ".rope.dimension_sections":          []int32{6, 5, 5, 0},
	}
	for key, value := range map[string]uint32{
		"context_length": 4096, "embedding_length": width, "block_count": 2, "feed_forward_length": width, "attention.head_count": 1,
		"attention.sliding_window": window, "attention.sliding_window_pattern": 2, "full_attention_interval": 2,
		"ssm.conv_kernel": 4, "ssm.inner_size": 2 * width, "ssm.state_size": width, "ssm.time_step_rank": 2, "ssm.group_count": 1,
	} {
		if key != "ssm.group_count" || memory == "hybrid" {
			metadata[model.architecture+"."+key] = value
		}
	}
	all := shapes{"token_embd.weight": {width, len(vocabulary) + 1}, "output.weight": {width, len(vocabulary) + 1}, "output_norm.weight": {width, 1}}
	for i, layer := range model.layers {
		for _, group := range append(layer, shapes{"attn_norm.weight": {width, 1}}) {
			for name, shape := range group {
				all[fmt.Sprintf("blk.%d.%s", i, name)] = shape
			}
		}
	}
	var tensors []llamacpp.TensorInfo
	for name, shape := range all {
		tensor := llamacpp.TensorInfo{Name: name, Cols: shape[0], TensorRows: shape[1]}
		if strings.HasSuffix(name, ".weight") && tensor.TensorRows > 1 && matrices.Holds(tensor.Cols) {
			tensor.Type = matrices
		}
		tensors = append(tensors, tensor)
	}
	slices.SortFunc(tensors, func(a, b llamacpp.TensorInfo) int { return strings.Compare(a.Name, b.Name) })

	file, err := os.Create(filepath.Join(t.TempDir(), "model.gguf"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	writer, err := llamacpp.NewGGUFWriter(file, metadata, tensors)
	random := rand.New(rand.NewPCG(1, 2))
	for i := 0; i < len(tensors) && err == nil; i++ {
		err = writer.WriteTensorRows(i, 0, randomWeights(tensors[i], random))
	}
	if err != nil {
		t.Fatal(err)
	}
	return file.Name()
}

// randomWeights makes states decay slowly, so that a distant token still counts.
func randomWeights(tensor llamacpp.TensorInfo, random *rand.Rand) []float32 {
	weights := make([]float32, tensor.Cols*tensor.TensorRows)
	for i := range weights {
		switch {
		case strings.HasSuffix(tensor.Name, "norm.weight"):
			weights[i] = 1
		case strings.HasSuffix(tensor.Name, "ssm_a"):
			weights[i] = -0.01
		default:
			weights[i] = float32(random.NormFloat64() * 0.25)
		}
	}
	return weights
}

var examples = strings.Repeat("It costs 6 * 4 = 24 dollars. Verdict: (A)\n", 3)

// growTree samples and judges three questions' trees, and returns every log-probability. Each
// call forks far behind the ends of the last one's branches, which have grown by more than a window.
func growTree(t *testing.T, model engine.Model) (logProbs []float64, total engine.Usage) {
	t.Helper()
	count := func(u engine.Usage) {
		total.Computed, total.PreambleComputed = total.Computed+u.Computed, total.PreambleComputed+u.PreambleComputed
	}
	steps := []string{"She has 3 + 4 = 7 pens.\n", "She has 3 + 4 = 8 pens.\n", "He takes 2 away.\n"}
	for question := range 3 {
		var scope engine.Scope
		text := fmt.Sprintf("Question %d asks about pens.\n", question)
		prompt := func(rest string) engine.Prompt {
			return engine.Prompt{Parts: []engine.Part{{Text: examples}, {Text: text + rest}}, Preamble: 1}
		}
		for depth := range 3 {
			sampled := sample(t, model, engine.SampleRequest{Prompt: prompt(""), Scope: &scope, Seeds: []uint64{0, 1}, MaxTokens: window + 20})
			for _, piece := range sampled.Rollouts[1].Pieces {
				logProbs = append(logProbs, piece.RawLogProb)
			}
			count(sampled.Usage)
			var requests []engine.ScoreRequest
			for _, step := range steps {
				requests = append(requests, engine.ScoreRequest{Prompt: prompt(step + strings.Repeat("Is it right? ", 6) + "("), Scope: &scope, Labels: []string{"A", "B"}})
			}
			for _, result := range score(t, model, requests...) {
				logProbs = append(logProbs, result.LogProbs...)
				count(result.Usage)
			}
			text += steps[(question+depth)%len(steps)]
		}
		scope.Close()
	}
	return logProbs, total
}

// The second context is so small that it must evict, and has flash attention.
func TestEveryKindOfMemoryAgreesWithNoReuse(t *testing.T) {
	for memory := range tinyModels {
		t.Run(memory, func(t *testing.T) {
			path := writeTiny(t, memory)
			for _, options := range []llama.Options{{Threads: 1}, {Threads: 1, Context: 400, Judge: true}} {
				want, naive := growTree(t, open(t, path, llama.Options{NoReuse: true, Threads: 1, Judge: options.Judge}))
				model := open(t, path, options)
				got, usage := growTree(t, model)
				if !agree(got, want) || model.Info().Memory != memory {
					t.Errorf("%+v:\ngot  %v\nwant %v", model.Info(), got, want)
				}
				preamble := len(tokenize(t, model, engine.Part{Text: examples}))
				if preamble <= window || usage.PreambleComputed != preamble || 2*usage.Computed > naive.Computed {
					t.Errorf("%+v: computed %+v, with a preamble of %d; without reuse, %+v", options, usage, preamble, naive)
				}
			}
		})
	}
}

// Otherwise the test above could not notice a wrong cache.
func TestTheTinyModelsHeedDistantTokens(t *testing.T) {
	for memory := range tinyModels {
		model := open(t, writeTiny(t, memory), llama.Options{Threads: 1})
		after := func(start string) []float64 {
			return score(t, model, engine.ScoreRequest{Prompt: engine.Text(start + " and so the verdict is ("), Labels: []string{"A", "B"}})[0].LogProbs
		}
		if a, b := after("3 + 4 = 7 pens"), after("2 * 9 = 18 cats"); within(3*tolerance, a, b) {
			t.Errorf("%s: got %v and %v", memory, a, b)
		}
	}
}

func TestDeterministicResultsDoNotDependOnEarlierWork(t *testing.T) {
	paths := map[string]string{"attention": tinyFile(t)}
	for memory := range tinyModels {
		paths[memory] = writeTiny(t, memory)
	}
	request := engine.SampleRequest{
		Prompt: engine.Prompt{Parts: []engine.Part{{Text: examples}, {Text: "How many pens?"}}, Preamble: 1},
		Seeds:  []uint64{1, 2, 3, 4}, MaxTokens: 30, Sampling: engine.Sampling{Temperature: 1},
	}
	for memory, path := range paths {
		options := llama.Options{Threads: 1, Deterministic: true}
		used := open(t, path, options)
		growTree(t, used)
		got, want := sample(t, used, request), sample(t, open(t, path, options), request)
		if !reflect.DeepEqual(got.Rollouts, want.Rollouts) || got.Usage.PreambleComputed != 0 {
			t.Errorf("%s: after other work, got %+v, and alone %+v", memory, got, want)
		}
	}
}

func TestACacheThatCannotBeSharedIsRefusedBeforeLoading(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "model.gguf"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := llamacpp.NewGGUFWriter(file, llamacpp.Metadata{"general.architecture": "deepseek4"}, nil); err != nil {
		t.Fatal(err)
	}
	if _, err := llama.Open(file.Name(), llama.Options{}); !strings.Contains(fmt.Sprint(err), `"deepseek4", whose compressed cache`) {
		t.Errorf("got %v", err)
	}
}
