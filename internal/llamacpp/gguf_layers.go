package llamacpp

import (
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
)

const (
	maxLayers            = 512 // llama.cpp's own limit
	gemma3nCachingLayers = 20  // fixed in llama.cpp, whatever the file says
)

// layers reads all about the layers but their weights, with llama.cpp's defaults.
func (h *header) layers(prefix string, width int) []Layer {
	count := h.number(prefix+"block_count", 0)
	if count > maxLayers {
		h.failf("has %d layers, and llama.cpp's limit is %d", count, maxLayers)
	}
	if count == 0 || h.err != nil {
		return nil
	}
	feedForward := h.numbers(prefix+"feed_forward_length", make([]int, count))
	heads := h.numbers(prefix+"attention.head_count", make([]int, count))
	kvHeads := h.numbers(prefix+"attention.head_count_kv", slices.Clone(heads))
	headSize := width / max(heads[0], 1)
	keySize, valueSize := h.number(prefix+"attention.key_length", headSize), h.number(prefix+"attention.value_length", headSize)
	// A sliding layer keeps every cell like any other, since contexts set swa_full. Only its heads may differ.
	sliding := h.numbers(prefix+"attention.sliding_window_pattern", make([]int, count))
	slidingKeySize, slidingValueSize := h.number(prefix+"attention.key_length_swa", keySize), h.number(prefix+"attention.value_length_swa", valueSize)
	if h.has(prefix + "attention.key_length_mla") { // latent attention finds its values in the keys
		valueSize, slidingValueSize = 0, 0
	}
	caching := count - h.number(prefix+"attention.shared_kv_layers", 0) // the rest read an earlier layer's cache
	if prefix == "gemma3n." {
		caching = gemma3nCachingLayers
	}
	layers, state := make([]Layer, count), h.stateSize(prefix, width, slices.Max(heads))
	for i := range layers {
		layers[i] = Layer{Heads: heads[i], FeedForward: feedForward[i], State: state}
		switch {
		case i >= caching:
		case sliding[i] == 1:
			layers[i].Keys, layers[i].Values = kvHeads[i]*slidingKeySize, kvHeads[i]*slidingValueSize
		default:
			layers[i].Keys, layers[i].Values = kvHeads[i]*keySize, kvHeads[i]*valueSize
		}
	}
	return layers
}

// stateSize returns the numbers in a recurrent layer's state, by llama.cpp's formulas.
func (h *header) stateSize(prefix string, width, heads int) int {
	number := func(key string) int { return h.number(prefix+key, 0) }
	window := max(number("ssm.conv_kernel")-1, 0)
	switch rwkv, conv, kda := number("wkv.head_size"), number("shortconv.l_cache"), number("kda.head_dim"); {
	case rwkv > 0:
		return width * (rwkv + h.number(prefix+"token_shift_count", 2))
	case conv > 0:
		return width * (conv - 1)
	case kda > 0:
		return heads * kda * (kda + 3*max(window, 3))
	}
	inner, state := number("ssm.inner_size"), number("ssm.state_size")
	return window*(inner+2*number("ssm.group_count")*state) + inner*state
}

// keepUsedMemory leaves each layer its cache, its state, or both. It tells by their
// tensors which layers are recurrent, since each architecture says so in its own way.
func keepUsedMemory(layers []Layer, tensors []storedTensor) {
	recurrent, attends := map[int]bool{}, map[int]bool{}
	for _, t := range tensors {
		if i, inLayer := layerOf(t.name); inLayer {
			recurrent[i] = recurrent[i] || strings.Contains(t.name, ".ssm_") || strings.Contains(t.name, ".shortconv.") || strings.Contains(t.name, ".time_mix_")
			attends[i] = attends[i] || strings.Contains(t.name, ".attn_output.")
		}
	}
	for i := range layers {
		if !recurrent[i] {
			layers[i].State = 0
		} else if !attends[i] {
			layers[i].Keys, layers[i].Values = 0, 0
		}
	}
}

// HasOurAttention reports whether some kernels compute the model's attention themselves, and do not leave it to ggml.
func (s Shape) HasOurAttention(name string) bool { return name != kernels.Off && !s.unusualAttention }

// hasUnusualAttention looks for what the kernels decline, except sinks, which are tensors.
// It only steers a choice of speed: the kernels check each operation themselves.
func (h *header) hasUnusualAttention(prefix string, width int) bool {
	usual := width / max(1, h.number(prefix+"attention.head_count", 1))
	hasALiBi := prefix == "bloom." || prefix == "refact." || h.has(prefix+"attention.max_alibi_bias")
	return hasALiBi || h.has(prefix+"attn_logit_softcapping") ||
		!kernels.Attends(h.number(prefix+"attention.key_length", usual)) || !kernels.Attends(h.number(prefix+"attention.value_length", usual))
}
