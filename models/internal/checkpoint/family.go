package checkpoint

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// A Family is how one of transformers' model types differs from the others, in llama.cpp's terms.
type Family struct {
	Architecture string
	// PairsNeighbours says that llama.cpp rotates neighbouring rows of a head, where transformers
	// pairs its halves. The rows of Q and K must then be reordered.
	PairsNeighbours bool
	Biases          bool // of Q, K and V
	HeadNorms       bool // of Q and K

	takesDivisors  bool // llama.cpp loads [Rope.Divisors]
	fullWidthHeads bool // llama.cpp demands that the heads add up to the width
	unrotatedEvery int  // llama.cpp leaves each such layer without rotation, whatever the file says

	// These are transformers' defaults for what config.json leaves out.
	contextLength, headSize, window int
	ropeTheta                       float32
	tiedOutput                      bool
}

// families are known by their model_type.
var families = map[string]Family{
	"llama":   {Architecture: "llama", PairsNeighbours: true, takesDivisors: true, contextLength: 2048},
	"mistral": {Architecture: "llama", PairsNeighbours: true, takesDivisors: true, contextLength: 131072, window: 4096},
	"qwen2":   {Architecture: "qwen2", Biases: true, fullWidthHeads: true, contextLength: 32768},
	"qwen3":   {Architecture: "qwen3", HeadNorms: true, contextLength: 32768, headSize: 128},
	"smollm3": {Architecture: "smollm3", PairsNeighbours: true, unrotatedEvery: 4, contextLength: 32768, ropeTheta: 2e6, tiedOutput: true},
}

// Llama is the family of Llama-2 and Llama 3.
func Llama() Family { return families["llama"] }

func familyNames() string { return strings.Join(slices.Sorted(maps.Keys(families)), ", ") }

// variant is the part of config.json that can take a model out of its family's usual form.
type variant struct {
	Classes       []string `json:"architectures"`
	Activation    string   `json:"hidden_act"`
	AttentionBias bool     `json:"attention_bias"`
	MLPBias       bool     `json:"mlp_bias"`
	Quantization  any      `json:"quantization_config"`

	Window  *int  `json:"sliding_window"`
	Slides  bool  `json:"use_sliding_window"`
	Rotated []int `json:"no_rope_layers"` // despite its name, 1 for a layer that is rotated
	Skip    int   `json:"no_rope_layer_interval"`
}

func (f Family) read(dir string) (*Model, error) {
	v := variant{Window: &f.window, Slides: f.window > 0, Skip: f.unrotatedEvery}
	c := Config{Family: f, ContextLength: f.contextLength, HeadSize: f.headSize, NormEpsilon: 1e-6, TiedOutput: f.tiedOutput}
	if err := cmp.Or(readJSON(dir, configFile, &v), readJSON(dir, configFile, &c)); err != nil {
		return nil, err
	}
	c.KVHeads = cmp.Or(c.KVHeads, c.Heads)
	c.HeadSize = cmp.Or(c.HeadSize, c.Hidden/max(c.Heads, 1))
	if err := cmp.Or(c.check(), v.check(c)); err != nil {
		return nil, err
	}
	if err := c.readRope(dir); err != nil {
		return nil, err
	}
	// llama.cpp has no window in these architectures, so it agrees with transformers only within one.
	if v.Slides && v.Window != nil && *v.Window > 0 {
		c.ContextLength = min(c.ContextLength, *v.Window)
	}
	vocab, err := readVocab(dir, c)
	if err != nil {
		return nil, err
	}
	return &Model{Config: c, Vocab: vocab}, nil
}

func (v variant) check(c Config) error {
	writes := func(class string) bool { return strings.HasSuffix(class, "ForCausalLM") }
	switch f := c.Family; {
	case len(v.Classes) > 0 && !slices.ContainsFunc(v.Classes, writes):
		return badinput.Errorf("cannot convert a %.60q, which writes no text", v.Classes[0])
	case v.AttentionBias && !f.Biases || v.MLPBias:
		return Unsupported("a model with biases that its family does not usually have")
	case cmp.Or(v.Activation, "silu") != "silu":
		return Unsupported("a model with the activation %q", v.Activation)
	case v.Quantization != nil:
		return Unsupported("weights that are already quantized")
	case f.fullWidthHeads && c.Heads*c.HeadSize != c.Hidden:
		return Unsupported("a %s whose head_dim is not its width over its heads", f.Architecture)
	case f.unrotatedEvery > 0 && !v.skipsRotationEvery(f.unrotatedEvery, c.Layers):
		return Unsupported("a %s whose no_rope_layers are not one in %d", f.Architecture, f.unrotatedEvery)
	}
	return nil
}

func (v variant) skipsRotationEvery(n, layers int) bool {
	if v.Rotated == nil {
		return v.Skip == n
	}
	for layer := range layers {
		if layer >= len(v.Rotated) || (v.Rotated[layer] == 0) != ((layer+1)%n == 0) {
			return false
		}
	}
	return true
}
