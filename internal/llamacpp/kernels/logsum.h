// The softmax's denominator over a vocabulary. Included once for each instruction set: see all.h.
//
// Short runs are summed in 32 bits and their sums in 64, so that many small terms are not lost beside the largest.

// padded reads -infinity past the end.
KERNEL Floats padded(const float *logits, int64_t first, int64_t count) {
    if (first + lanes <= count) {
        return load(logits + first);
    }
    Floats rest = all(-INFINITY);
    memcpy(&rest, logits + first, (count - first) * sizeof(float));
    return rest;
}

sb_log_sum log_sum(const float *logits, int64_t count) {
    constexpr int run = 16 * lanes;
    Floats tops = all(-INFINITY);
    for (int64_t i = 0; i < count; i += lanes) {
        tops = larger(tops, padded(logits, i, count));
    }
    const float top = highest(tops);
    double sum = 0;
    for (int64_t first = 0; first < count; first += run) {
        Floats sums = all(0);
        for (int64_t i = first; i < std::min(count, first + run); i += lanes) {
            sums += power_of_two((padded(logits, i, count) - top) * float(M_LOG2E));
        }
        sum += total(sums);
    }
    return {top, top + std::log(sum)};
}
