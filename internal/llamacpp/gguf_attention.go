package llamacpp

import "github.com/stepbeam/stepbeam/internal/llamacpp/kernels"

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
