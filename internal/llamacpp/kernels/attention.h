// Attention along the paths of a tree. Included once for each instruction set: see all.h.
//
// One KV head's cells on one path are read from the cache once, and staged as 32-bit floats: the
// keys turned, so that a register holds one dimension of many cells. Every query that sees them,
// from any row and any head of the group, then passes over the staged copy, six at a time. Scoring
// and weighing are the same small matrix product, in which no sum crosses lanes, so one query is
// served as well as a hundred. Each query's softmax is carried from path to path by its highest score.
//
// A query gives the same bits whatever the threads, and wherever the other rows of its batch cut its
// cells into paths: each sum takes its terms one by one, in the order of the cells, and every rescaling is exact.

constexpr int tile_queries = 6; // with tile_vectors, its sums fill three quarters of the registers

struct Staged {
    alignas(64) float keys[max_head_size * path_cells];   // [dimension][cell], scaled
    alignas(64) float values[path_cells * max_head_size]; // [cell][dimension]
};

// A Tile is the queries that pass over a path together.
struct Tile {
    int size = 0;
    const float *queries[tile_queries];
    float *outs[tile_queries];
    Softmax *softmaxes[tile_queries];
    int cells[tile_queries]; // that each sees: the first sees most
};

inline const char *cell_at(const ggml_tensor *cache, int cell, int head) {
    return static_cast<const char *>(cache->data) + cell * cache->nb[1] + head * cache->nb[2];
}

// cached returns a register's dimensions of a key or a value.
template <ggml_type Type> KERNEL Floats cached(const char *cell, int dimension) {
    if (Type == GGML_TYPE_F16) {
        return load(reinterpret_cast<const ggml_fp16_t *>(cell) + dimension);
    }
    const char *block = cell + dimension / Q8_0::inputs * Q8_0::bytes;
    const float scale = _cvtsh_ss(*reinterpret_cast<const ggml_fp16_t *>(block + Q8_0::halves_at));
    return load(reinterpret_cast<const int8_t *>(block + Q8_0::words_at) + dimension % Q8_0::inputs) * scale;
}

template <ggml_type Type> void stage(const Attention &a, const Path &path, int length, int head, Staged &to) {
    const float scale = a.scale * float(M_LOG2E);
    const int key_size = a.keys->ne[0], value_size = a.values->ne[0];
    for (int first = 0; first < length; first += lanes) {
        const char *keys[lanes];
        for (int i = 0; i < lanes; i++) {
            keys[i] = cell_at(a.keys, path.cells[std::min(first + i, length - 1)], head);
        }
        for (int d = 0; d < key_size; d += lanes) {
            Floats square[lanes];
            UNROLLED for (int i = 0; i < lanes; i++) { square[i] = cached<Type>(keys[i], d) * scale; }
            transpose(square);
            UNROLLED for (int i = 0; i < lanes; i++) { store(to.keys + (d + i) * path_cells + first, square[i]); }
        }
    }
    for (int i = 0; i < length; i++) {
        const char *value = cell_at(a.values, path.cells[i], head);
        for (int d = 0; d < value_size; d += lanes) {
            store(to.values + i * value_size + d, cached<Type>(value, d));
        }
    }
}

// combine sets each query's out, or adds to it, the sum of factors[query][k] * matrix[k] over k below depth.
// It does the columns from first to last, in strips as wide as possible.
template <int Queries, bool Add, int Vectors = tile_vectors>
KERNEL void combine(float *const *outs, const float *const *factors, const float *matrix, int stride, int depth, int first, int last) {
    for (; first + Vectors * lanes <= last; first += Vectors * lanes) {
        Floats sums[Queries][Vectors];
        UNROLLED for (int q = 0; q < Queries; q++) {
            UNROLLED for (int v = 0; v < Vectors; v++) { sums[q][v] = Add ? load(outs[q] + first + v * lanes) : all(0); }
        }
        const float *line = matrix + first;
        for (int64_t k = 0; k < depth; k++, line += stride) {
            UNROLLED for (int q = 0; q < Queries; q++) {
                UNROLLED for (int v = 0; v < Vectors; v++) { sums[q][v] = fma(all(factors[q][k]), load(line + v * lanes), sums[q][v]); }
            }
        }
        UNROLLED for (int q = 0; q < Queries; q++) {
            UNROLLED for (int v = 0; v < Vectors; v++) { store(outs[q] + first + v * lanes, sums[q][v]); }
        }
    }
    if constexpr (Vectors > 1) {
        combine<Queries, Add, Vectors - 1>(outs, factors, matrix, stride, depth, first, last);
    }
}

// soften turns a query's scores into weights: 0 past the cells that it sees, and at most 1.
KERNEL void soften(float *scores, int seen, int width, Softmax &softmax, float *out, int size) {
    Floats top = all(-INFINITY);
    for (int i = 0; i < width; i += lanes) {
        Floats some = load(scores + i);
        if (i + lanes > seen) {
            some = lane_numbers() < seen - i ? some : all(-INFINITY);
            store(scores + i, some);
        }
        top = larger(top, some);
    }
    Floats sums = load(softmax.sums);
    if (any_above(top, softmax.highest)) {
        const float now = std::ceil(highest(top));
        const Floats shrink = power_of_two(all(softmax.highest - now));
        for (int d = 0; d < size; d += lanes) {
            store(out + d, load(out + d) * shrink);
        }
        sums = fma(sums, shrink, all(0));
        softmax.highest = now;
    }
    for (int i = 0; i < width; i += lanes) {
        const Floats weights = power_of_two(load(scores + i), softmax.highest);
        store(scores + i, weights);
        sums += weights;
    }
    if (const int turn = seen % lanes; turn != 0) {
        alignas(64) float twice[2 * lanes];
        store(twice, sums);
        store(twice + lanes, sums);
        sums = load(twice + turn);
    }
    store(softmax.sums, sums);
}

template <int Queries = tile_queries> void attend_tile(const Attention &a, const Staged &staged, const Tile &tile) {
    if constexpr (Queries > 1) {
        if (tile.size < Queries) {
            return attend_tile<Queries - 1>(a, staged, tile);
        }
    }
    const int key_size = a.keys->ne[0], value_size = a.values->ne[0], width = (tile.cells[0] + lanes - 1) / lanes * lanes;
    alignas(64) float room[Queries][path_cells];
    float *scores[Queries];
    UNROLLED for (int q = 0; q < Queries; q++) { scores[q] = room[q]; }
    combine<Queries, false>(scores, tile.queries, staged.keys, path_cells, key_size, 0, width);
    for (int q = 0; q < Queries; q++) {
        soften(scores[q], tile.cells[q], width, *tile.softmaxes[q], tile.outs[q], value_size);
    }
    combine<Queries, true>(tile.outs, scores, staged.values, value_size, tile.cells[0], 0, value_size);
}

// A Share is one thread's: a run of the pairs of KV head and row, counted head by head, that
// has its part of the work. Only a head at which two shares meet is staged twice.
struct Share {
    int64_t first, last, rows;

    Share(const Attention &a, Thread thread) : rows(a.queries->ne[1]) {
        const auto &before = a.paths->work_before;
        const auto pair_at = [&](int64_t work) {
            return work / before.back() * rows + (std::lower_bound(before.begin(), before.end(), work % before.back()) - before.begin());
        };
        first = pair_at(thread.first(before.back() * a.keys->ne[2]));
        last = pair_at(thread.last(before.back() * a.keys->ne[2]));
    }

    bool has(int head, int row) const { return first <= head * rows + row && head * rows + row < last; }
};

// attend_path serves the share's queries of one head on one path. Meanwhile it fetches the cells that will be staged next.
void attend_path(const Attention &a, const Share &share, const Path &path, int head, const Path &next, int next_head, Staged &staged) {
    const int group = a.queries->ne[2] / a.keys->ne[2];
    const int tiles = ((path.last_viewer - path.first_viewer) * group + tile_queries - 1) / tile_queries;
    const int key_bytes = ggml_row_size(a.keys->type, a.keys->ne[0]), value_bytes = ggml_row_size(a.values->type, a.values->ne[0]);
    int fetched = 0;
    bool is_staged = false;
    Tile tile;
    const auto flush = [&] {
        if (!std::exchange(is_staged, true)) {
            (a.keys->type == GGML_TYPE_F16 ? stage<GGML_TYPE_F16> : stage<GGML_TYPE_Q8_0>)(a, path, tile.cells[0], head, staged);
        }
        for (const int until = std::min(next.length, fetched + next.length / tiles + 1); fetched < until; fetched++) {
            prefetch(cell_at(a.keys, next.cells[fetched], next_head), key_bytes);
            prefetch(cell_at(a.values, next.cells[fetched], next_head), value_bytes);
        }
        attend_tile(a, staged, tile);
        tile.size = 0;
    };
    for (int v = path.first_viewer; v < path.last_viewer; v++) {
        const Viewer viewer = a.paths->viewers[v];
        for (int h = head * group; h < (head + 1) * group && share.has(head, viewer.row); h++) {
            tile.queries[tile.size] = reinterpret_cast<const float *>(cell_at(a.queries, viewer.row, h));
            tile.outs[tile.size] = a.out_of(viewer.row, h);
            tile.softmaxes[tile.size] = a.softmax_of(viewer.row, h);
            tile.cells[tile.size] = viewer.cells;
            if (++tile.size == tile_queries) {
                flush();
            }
        }
    }
    if (tile.size > 0) {
        flush();
    }
}

void attend(const Attention &a, Thread thread) {
    const Share share(a, thread);
    if (share.first == share.last) {
        return;
    }
    const int group = a.queries->ne[2] / a.keys->ne[2], size = a.values->ne[0];
    const auto each_query = [&](auto visit) {
        for (int64_t pair = share.first; pair < share.last; pair++) {
            for (int row = pair % share.rows, first = pair / share.rows * group, h = first; h < first + group; h++) {
                visit(a.out_of(row, h), *a.softmax_of(row, h));
            }
        }
    };
    each_query([&](float *out, Softmax &softmax) {
        std::fill_n(out, size, 0.0f);
        softmax = {{}, -FLT_MAX};
    });

    // A cell's heads lie side by side in the cache, so they are the inner loop.
    Staged staged;
    const auto &paths = a.paths->paths;
    const int first_head = share.first / share.rows, last_head = (share.last - 1) / share.rows;
    for (size_t p = 0; p < paths.size(); p++) {
        for (int head = first_head; head < last_head; head++) {
            attend_path(a, share, paths[p], head, paths[p], head + 1, staged);
        }
        attend_path(a, share, paths[p], last_head, paths[std::min(p + 1, paths.size() - 1)], first_head, staged);
    }

    each_query([&](float *out, const Softmax &softmax) {
        const float sum = total(load(softmax.sums)), inverse = sum == 0 ? 0 : 1 / sum; // a row that sees nothing gives zeros
        for (int d = 0; d < size; d += lanes) {
            store(out + d, load(out + d) * inverse);
        }
    });
}
