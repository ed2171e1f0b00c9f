// A graph, rewritten so that ggml's CPU backend runs our kernels as custom nodes between its own.
// It thus stays one piece of work for one team of threads, with ggml's barrier after each node.
#pragma once

#include "set.h"

#include <ggml-cpp.h>

#include <deque>
#include <functional>
#include <vector>

namespace kernels {

// reads_panels reports whether we compute a node whose first source is packed.
bool reads_panels(const ggml_tensor *node);

// Steps keeps its memory from one graph to the next.
class Steps {
  public:
    explicit Steps(const Set &set) : set(set) {}

    // rewrite returns a graph that computes the same. It is good for one run, and until the next call.
    ggml_cgraph *rewrite(ggml_cgraph *graph, int threads);

  private:
    using Step = std::function<void(Thread)>;

    void add(Step step);
    void join(Step step); // to the last one, with no barrier between them
    bool take_product(ggml_tensor *node);
    bool take_lookup(ggml_tensor *node);
    bool take_attention(ggml_tensor *node);
    bool take_norm(ggml_tensor *node, ggml_tensor *next);
    const Paths *paths_of(const ggml_tensor *mask, int64_t rows, int64_t cells);

    const Set &set;
    int threads = 0;
    std::vector<char> arena;
    ggml_context_ptr context; // in the arena
    ggml_cgraph *rewritten = nullptr;
    std::deque<Step> steps;
    const ggml_tensor *previous = nullptr; // the graph's last node so far, if we took it

    std::vector<Slice> slices;
    Product rounded{}; // whose input the slices hold
    std::vector<Cursor> cursors;
    size_t cursors_used = 0;
    std::vector<Softmax> softmaxes;

    struct Mask {
        const ggml_tensor *tensor;
        bool is_tree;
        Paths paths;
    };
    std::deque<Mask> masks;
};

} // namespace kernels
