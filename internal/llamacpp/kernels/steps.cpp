#include "backend.h"
#if HAS_BACKEND

#include "buffers.h"
#include "steps.h"

#include <cstring>

namespace kernels {
namespace {

bool has_float_rows(const ggml_tensor *t) { return t->type == GGML_TYPE_F32 && t->nb[0] == sizeof(float); }

float float_parameter(const ggml_tensor *node, int i) {
    float value;
    memcpy(&value, node->op_params + i, sizeof value);
    return value;
}

bool is_readable_cache(const ggml_tensor *t) {
    return (t->type == GGML_TYPE_F16 || t->type == GGML_TYPE_Q8_0) && t->nb[0] == ggml_type_size(t->type) && t->ne[3] == 1 &&
           sb_kernels_attends(t->ne[0]);
}

// Sinks, ALiBi and soft-capping stay with ggml. So does a mask that the graph computes, since we read ours before it runs.
bool is_plain_attention(const ggml_tensor *node) {
    const ggml_tensor *queries = node->src[0], *keys = node->src[1], *values = node->src[2], *mask = node->src[3], *sinks = node->src[4];
    return !sinks && float_parameter(node, 1) == 0 && float_parameter(node, 2) == 0 && has_float_rows(queries) && queries->ne[3] == 1 &&
           is_readable_cache(keys) && is_readable_cache(values) && keys->type == values->type && keys->ne[2] == values->ne[2] &&
           mask && mask->op == GGML_OP_NONE && mask->type == GGML_TYPE_F16 && ggml_is_matrix(mask);
}

template <class T> void grow(std::vector<T> &room, size_t size) {
    if (room.size() < size) {
        room = std::vector<T>(size);
    }
}

} // namespace

bool reads_panels(const ggml_tensor *node) {
    if (node->src[0]->view_src) {
        return false;
    }
    return (node->op == GGML_OP_MUL_MAT && has_float_rows(node->src[1])) || (node->op == GGML_OP_GET_ROWS && ggml_is_vector(node->src[1]));
}

ggml_cgraph *Steps::rewrite(ggml_cgraph *graph, int thread_count) {
    const int nodes = ggml_graph_n_nodes(graph), most = 2 * nodes;
    threads = thread_count;
    steps.clear();
    masks.clear();
    previous = nullptr;
    rounded = {};
    cursors_used = 0;
    context.reset();
    grow(arena, ggml_graph_overhead_custom(most, false) + most * ggml_tensor_overhead());
    context.reset(ggml_init({arena.size(), arena.data(), true}));
    rewritten = ggml_new_graph_custom(context.get(), most, false);

    // Steps point into these, so they must have their sizes first.
    grow(cursors, size_t(nodes) * threads);
    for (int i = 0; i < nodes; i++) {
        const ggml_tensor *node = ggml_graph_node(graph, i);
        if (node->op == GGML_OP_MUL_MAT && is_packed(node->src[0])) {
            grow(slices, ggml_nelements(node->src[1]) / Slice::inputs);
        } else if (node->op == GGML_OP_FLASH_ATTN_EXT) {
            grow(softmaxes, ggml_nrows(node));
        }
    }

    for (int i = 0; i < nodes; i++) {
        ggml_tensor *node = ggml_graph_node(graph, i);
        if (ggml_is_empty(node) || !(node->flags & GGML_TENSOR_FLAG_COMPUTE)) {
            continue;
        }
        if (i + 1 < nodes && take_norm(node, ggml_graph_node(graph, i + 1))) {
            previous = node = ggml_graph_node(graph, ++i);
        } else if (take_product(node) || take_lookup(node) || take_attention(node)) {
            previous = node;
        } else {
            ggml_graph_add_node(rewritten, node);
            previous = nullptr;
        }
        if (node->view_src && rounded.in && node->view_src == (rounded.in->view_src ? rounded.in->view_src : rounded.in)) {
            rounded = {}; // it may have been changed in place
        }
    }
    return rewritten;
}

void Steps::add(Step step) {
    const auto run = [](ggml_tensor *, int index, int count, void *data) { (*static_cast<Step *>(data))({index, count}); };
    ggml_tensor *node = ggml_custom_4d(context.get(), GGML_TYPE_F32, 1, 1, 1, 1, nullptr, 0, run, GGML_N_TASKS_MAX, &steps.emplace_back(std::move(step)));
    node->flags |= GGML_TENSOR_FLAG_COMPUTE;
    ggml_graph_add_node(rewritten, node);
}

void Steps::join(Step step) {
    steps.back() = [first = std::move(steps.back()), step](Thread thread) {
        first(thread);
        step(thread);
    };
}

bool Steps::take_product(ggml_tensor *node) {
    if (node->op != GGML_OP_MUL_MAT || !is_packed(node->src[0])) {
        return false;
    }
    const Product product{node->src[0], node->src[1], node, slices.data(), &cursors[cursors_used]};
    for (int i = 0; i < threads; i++) {
        cursors[cursors_used++].taken.store(0, std::memory_order_relaxed);
    }
    // Queries, keys and values have one input, and so have the two halves of a gated layer.
    if (product.in != rounded.in || product.weights->type != rounded.weights->type) {
        const Step round = [=](Thread thread) { set.round(product, thread); };
        const bool follows_its_norm = previous == product.in && previous->op == GGML_OP_MUL;
        follows_its_norm ? join(round) : add(round);
        rounded = product;
    }
    add([=](Thread thread) { set.multiply(product, thread); });
    return true;
}

// Where the weights are applied in place, nothing else can read the bare norm.
bool Steps::take_norm(ggml_tensor *node, ggml_tensor *next) {
    if (node->op != GGML_OP_RMS_NORM || next->op != GGML_OP_MUL || next->src[0] != node || next->data != node->data) {
        return false;
    }
    const Norm norm{node->src[0], next->src[1], next, float_parameter(node, 0)};
    if (!has_float_rows(norm.in) || !has_float_rows(norm.weights) || !ggml_is_vector(norm.weights) || norm.weights == node ||
        norm.weights->ne[0] != node->ne[0] || node->ne[0] % granule != 0) {
        return false;
    }
    add([=](Thread thread) { set.normalize(norm, thread); });
    return true;
}

// Looking tokens up in panels lets a tied embedding be in memory once.
bool Steps::take_lookup(ggml_tensor *node) {
    if (node->op != GGML_OP_GET_ROWS || !is_packed(node->src[0])) {
        return false;
    }
    add([node](Thread thread) {
        const ggml_tensor *matrix = node->src[0], *ids = node->src[1];
        std::vector<char> weights(matrix->nb[1]);
        for (int64_t i = thread.first(ids->ne[0]); i < thread.last(ids->ne[0]); i++) {
            const int32_t id = *reinterpret_cast<const int32_t *>(static_cast<const char *>(ids->data) + i * ids->nb[0]);
            GGML_ASSERT(id >= 0 && id < matrix->ne[1]);
            unpack(matrix, id, weights.data());
            ggml_get_type_traits(matrix->type)->to_float(weights.data(), row(node, i), matrix->ne[0]);
        }
    });
    return true;
}

bool Steps::take_attention(ggml_tensor *node) {
    if (node->op != GGML_OP_FLASH_ATTN_EXT || !is_plain_attention(node)) {
        return false;
    }
    const Paths *paths = paths_of(node->src[3], node->src[0]->ne[1], node->src[1]->ne[1]);
    if (paths) {
        const Attention attention{node->src[0], node->src[1], node->src[2], node, float_parameter(node, 0), paths, softmaxes.data()};
        add([=](Thread thread) { set.attend(attention, thread); });
    }
    return paths != nullptr;
}

const Paths *Steps::paths_of(const ggml_tensor *tensor, int64_t rows, int64_t cells) {
    for (const Mask &mask : masks) {
        if (mask.tensor == tensor) {
            return mask.is_tree ? &mask.paths : nullptr;
        }
    }
    Mask &mask = masks.emplace_back();
    mask.tensor = tensor;
    mask.is_tree = mask.paths.read(tensor, rows, cells);
    return paths_of(tensor, rows, cells);
}

} // namespace kernels
#endif
