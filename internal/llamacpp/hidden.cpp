#include "hidden.h"

#include <string>
#include <utility>
#include <vector>

struct sb_hidden {
    struct Tap {
        std::string name;
        std::vector<float> values;
        size_t count = 0;
    } taps[2];
};

// llama.cpp first asks about each node, and computes up to the next that is wanted before it shows that one.
static bool visit(ggml_tensor *node, bool asks, void *data) {
    for (sb_hidden::Tap &tap : static_cast<sb_hidden *>(data)->taps) {
        if (tap.name != node->name || node->type != GGML_TYPE_F32 || !ggml_is_contiguous(node) || ggml_is_empty(node)) {
            continue;
        }
        if (!asks) {
            tap.values.resize(tap.count = ggml_nelements(node));
            ggml_backend_tensor_get(node, tap.values.data(), 0, ggml_nbytes(node));
        }
        return true;
    }
    return !asks; // false would end the graph
}

sb_hidden *sb_tap(llama_context_params *params, int middle_layer) {
    auto *hidden = new sb_hidden{{{"l_out-" + std::to_string(middle_layer)}, {"result_norm"}}};
    params->cb_eval = visit;
    params->cb_eval_user_data = hidden;
    return hidden;
}

void sb_hidden_free(sb_hidden *hidden) { delete hidden; }

const float *sb_hidden_take(sb_hidden *hidden, int which, size_t *count) {
    *count = std::exchange(hidden->taps[which].count, 0);
    return hidden->taps[which].values.data();
}
