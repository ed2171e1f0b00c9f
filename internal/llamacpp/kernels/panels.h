// The weights' layout.
//
// ggml stores a matrix output by output, so a dot product ends by adding a register's lanes
// together, once for each block of 32 weights. We store it in panels of 32 outputs, and interleave
// their blocks in words of 4 bytes. A register then holds 4 inputs for each of many outputs, and
// no sum ever crosses lanes. The bytes are ggml's own, in another order, so a matrix takes no more
// room than its last panel's padding, and can be given back exactly.
#pragma once

#include <ggml.h>

#include <cstddef>
#include <cstdint>

namespace kernels {

constexpr int panel_outputs = 32;

// A PanelBlock is one of ggml's blocks for each of a panel's outputs.
template <int Words, int Halves> struct PanelBlock {
    uint32_t words[Words][panel_outputs];
    ggml_fp16_t halves[Halves][panel_outputs];
};

// A Layout says where in ggml's block its words and its 16-bit scales are.
template <int Inputs, int WordsAt, int Words, int HalvesAt, int Halves> struct Layout {
    using Block = PanelBlock<Words, Halves>;
    static constexpr int inputs = Inputs, words_at = WordsAt, words = Words, halves_at = HalvesAt, halves = Halves;
    static constexpr int bytes = 4 * Words + 2 * Halves;
};

// A weight is scale * (code - offset) - minimum, where its code has so many bits and no sign.
// Each 32 weights are in so many parts, with a scale for each.
template <int Bits, int Offset, int Parts, bool HasMinimum> struct Coding {
    static constexpr int bits = Bits, offset = Offset, parts = Parts;
    static constexpr bool has_minimum = HasMinimum;
};

struct Q8_0 : Layout<32, 2, 8, 0, 1>, Coding<8, 128, 1, false> {};
struct Q4_0 : Layout<32, 2, 4, 0, 1>, Coding<4, 8, 1, false> {};
struct Q4_K : Layout<256, 4, 35, 0, 2>, Coding<4, 0, 1, true> {};
struct Q6_K : Layout<256, 0, 52, 208, 1>, Coding<6, 32, 2, false> {};

// with_format calls use with one of the above, and returns false if the type is none of them.
template <class Use> bool with_format(ggml_type type, Use use) {
    switch (type) {
    case GGML_TYPE_Q8_0: use(Q8_0{}); return true;
    case GGML_TYPE_Q4_0: use(Q4_0{}); return true;
    case GGML_TYPE_Q4_K: use(Q4_K{}); return true;
    case GGML_TYPE_Q6_K: use(Q6_K{}); return true;
    default: return false;
    }
}

inline int64_t panels_of(const ggml_tensor *matrix) { return (matrix->ne[1] + panel_outputs - 1) / panel_outputs; }

bool can_pack(const ggml_tensor *tensor);
size_t packed_size(const ggml_tensor *matrix);

// pack fills a matrix from ggml's layout. The padding must be zero already.
void pack(ggml_tensor *matrix, const void *plain);

// unpack writes one output's weights in ggml's layout.
void unpack(const ggml_tensor *matrix, int64_t output, void *plain);

} // namespace kernels
