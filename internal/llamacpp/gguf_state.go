package llamacpp

import "strings"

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

// layerKinds tells by their tensors which layers are recurrent, since each architecture says so in its own way.
type layerKinds map[int]struct{ recurrent, attends bool }

func (k layerKinds) note(layer int, tensor string) {
	kind := k[layer]
	kind.recurrent = kind.recurrent || strings.Contains(tensor, ".ssm_") || strings.Contains(tensor, ".shortconv.") || strings.Contains(tensor, ".time_mix_")
	kind.attends = kind.attends || strings.Contains(tensor, ".attn_output.")
	k[layer] = kind
}

// apply leaves each layer the memory that it uses.
func (k layerKinds) apply(layers []Layer) {
	for i := range layers {
		if kind := k[i]; !kind.recurrent {
			layers[i].State = 0
		} else if !kind.attends {
			layers[i].Keys, layers[i].Values = 0, 0
		}
	}
}
