// A set is all the kernels for one instruction set. This file has what each is given.
#pragma once

#include "kernels.h"
#include "panels.h"
#include "paths.h"

#include <atomic>
#include <cstdint>

namespace kernels {

// Thread is one of those that run a kernel together.
struct Thread {
    int index, count;

    // The thread's even share of n things is [first(n), last(n)).
    int64_t first(int64_t n) const { return n * index / count; }
    int64_t last(int64_t n) const { return n * (index + 1) / count; }
};

// A Slice is 32 inputs of one row, rounded to bytes for a product with weights of one type.
struct Slice {
    static constexpr int inputs = 32;

    int8_t codes[inputs];
    float scale;
    float sum;         // of the rounded inputs
    int32_t starts[2]; // for each part that the weights scale: takes their offset back out of its dot product
};

// A Cursor counts the panels taken from one thread's share. Each has a cache line to itself.
struct alignas(64) Cursor {
    std::atomic<int> taken;
};

struct Product {
    const ggml_tensor *weights; // [inputs, outputs], in panels
    const ggml_tensor *in;      // [inputs, rows]
    ggml_tensor *out;           // [outputs, rows]
    Slice *slices;              // in, as Set::round leaves it
    Cursor *cursors;            // one for each thread, at 0
};

// A Softmax is one query's, over the cells so far.
struct alignas(64) Softmax {
    float sums[16]; // of 2^(score - highest), by the cell's place among the query's, counted from the next
    float highest;  // a whole number, so that raising it scales all before by an exact power of two
};

struct Attention {
    const ggml_tensor *queries;       // [key size, rows, heads]
    const ggml_tensor *keys, *values; // [size, cells, KV heads]
    ggml_tensor *out;                 // [value size, heads, rows]
    float scale;
    const Paths *paths;
    Softmax *softmaxes; // room for one for each query

    float *out_of(int row, int head) const { return static_cast<float *>(out->data) + (row * out->ne[1] + head) * out->ne[0]; }
    Softmax *softmax_of(int row, int head) const { return softmaxes + head * out->ne[2] + row; }
};

struct Norm {
    const ggml_tensor *in, *weights; // the weights are one row
    ggml_tensor *out;
    float epsilon;
};

// Heads and normed rows must fill the widest registers evenly.
constexpr int granule = 16, max_head_size = 256;

struct Set {
    const char *name;
    void (*round)(const Product &, Thread);
    void (*multiply)(const Product &, Thread);
    void (*attend)(const Attention &, Thread);
    void (*normalize)(const Norm &, Thread);
    sb_log_sum (*log_sum)(const float *logits, int64_t count);
    int64_t (*spin)(int64_t rounds); // returns its multiply-adds
};

extern const Set avx512_vnni, avx_vnni, avx2;

// row returns a tensor's ith row, counting through its second, third and fourth dimensions.
template <class T = float> T *row(const ggml_tensor *t, int64_t i) {
    const int64_t plane = i / t->ne[1];
    return reinterpret_cast<T *>(static_cast<char *>(t->data) + i % t->ne[1] * t->nb[1] + plane % t->ne[2] * t->nb[2] +
                                 plane / t->ne[2] * t->nb[3]);
}

} // namespace kernels
