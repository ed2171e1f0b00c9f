// The root-mean-square norm with its weights. Included once for each instruction set: see all.h.
//
// ggml sums a row's squares one by one. Threads share out the rows as round_rows does, so that it can follow with no barrier.

void normalize(const Norm &n, Thread thread) {
    const int64_t rows = ggml_nrows(n.in), size = n.in->ne[0];
    for (int64_t r = thread.first(rows); r < thread.last(rows); r++) {
        const float *in = row(n.in, r), *weights = row(n.weights, 0);
        float *out = row(n.out, r);
        Floats squares = all(0);
        for (int64_t i = 0; i < size; i += lanes) {
            squares = fma(load(in + i), load(in + i), squares);
        }
        const float scale = 1 / std::sqrt(total(squares) / size + n.epsilon);
        for (int64_t i = 0; i < size; i += lanes) {
            store(out + i, load(in + i) * scale * load(weights + i));
        }
    }
}
