#include "panels.h"
#include "set.h"

#include <cstring>
#include <future>

namespace kernels {
namespace {

// each_piece calls visit with each word or half of an output's weights, and its place in ggml's layout.
template <class Visit> void each_piece(const ggml_tensor *matrix, int64_t output, Visit visit) {
    with_format(matrix->type, [&](auto format) {
        const int64_t blocks = matrix->ne[0] / format.inputs, column = output % panel_outputs;
        auto *panel = static_cast<typename decltype(format)::Block *>(matrix->data) + output / panel_outputs * blocks;
        for (int64_t b = 0; b < blocks; b++) {
            for (int i = 0; i < format.words; i++) {
                visit(panel[b].words[i][column], b * format.bytes + format.words_at + 4 * i);
            }
            for (int i = 0; i < format.halves; i++) {
                visit(panel[b].halves[i][column], b * format.bytes + format.halves_at + 2 * i);
            }
        }
    });
}

} // namespace

bool can_pack(const ggml_tensor *tensor) {
    return ggml_is_matrix(tensor) && with_format(tensor->type, [](auto) {});
}

size_t packed_size(const ggml_tensor *matrix) { return panels_of(matrix) * panel_outputs * matrix->nb[1]; }

// Most of the time goes on the first touch of each page, which several threads can share.
void pack(ggml_tensor *matrix, const void *plain) {
    constexpr int threads = 4;
    std::future<void> shares[threads];
    for (int i = 0; i < threads; i++) {
        shares[i] = std::async([=, thread = Thread{i, threads}] {
            for (int64_t output = thread.first(matrix->ne[1]); output < thread.last(matrix->ne[1]); output++) {
                const char *from = static_cast<const char *>(plain) + output * matrix->nb[1];
                each_piece(matrix, output, [from](auto &piece, size_t at) { memcpy(&piece, from + at, sizeof piece); });
            }
        });
    }
    for (auto &share : shares) {
        share.get();
    }
}

void unpack(const ggml_tensor *matrix, int64_t output, void *plain) {
    char *to = static_cast<char *>(plain);
    each_piece(matrix, output, [to](auto &piece, size_t at) { memcpy(to + at, &piece, sizeof piece); });
}

} // namespace kernels
