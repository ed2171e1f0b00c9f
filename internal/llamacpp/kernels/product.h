// Matrix products over panels. Included once for each instruction set: see all.h.
//
// The tiling is the reverse of the usual one. The weights of 32 inputs, for as many outputs as the
// registers hold, stay put while every row passes by, four at a time to hide the instructions'
// latency. The rows' sums wait in the first-level cache. So a weight is fetched and unpacked once
// for all the rows, any number of rows runs at the same speed, and memory is read at an even pace,
// which lets the prefetches hide behind the arithmetic.
// Wider tiles and other prefetches gain nothing, and other AVX2 inner loops lose in narrow batches.
//
// An output is always summed in the same order, whatever the other rows and the threads.

// So many rows' sums fit in the first-level cache beside their slices. Further rows find the panel in the second.
constexpr int rows_at_once = 64;
constexpr int prefetch_bytes = 8 << 10;

// Slices are stored in the order in which they are used.
inline Slice *slices_of(const Product &p, int64_t first_row) { return p.slices + first_row * (p.in->ne[0] / Slice::inputs); }

// round_slice takes the codes as ggml does, but then the scale that brings them nearest to the inputs.
template <class Format> void round_slice(const float *inputs, Slice &slice) {
    constexpr int vectors = Slice::inputs / lanes;
    Floats x[vectors], largest = all(1e-30f); // whose inverse is finite
    for (int v = 0; v < vectors; v++) {
        x[v] = load(inputs + v * lanes);
        largest = larger(largest, larger(x[v], -x[v]));
    }
    const Floats stretch = all(127 / highest(largest));
    Floats along = all(0), length = all(0), sums[Format::parts] = {};
    for (int v = 0; v < vectors; v++) {
        const Floats code = nearest(x[v] * stretch);
        store_bytes(slice.codes + v * lanes, code);
        along = fma(code, x[v], along);
        length = fma(code, code, length);
        sums[v * Format::parts / vectors] += code;
    }
    slice.scale = total(along) / std::max(total(length), 1.0f);
    float sum = 0;
    for (int part = 0; part < Format::parts; part++) {
        const float codes = total(sums[part]);
        slice.starts[part] = -Format::offset * int(codes);
        sum += codes;
    }
    slice.sum = slice.scale * sum;
}

void round_rows(const Product &p, Thread thread) {
    const int64_t rows = ggml_nrows(p.in), slices = p.in->ne[0] / Slice::inputs;
    with_format(p.weights->type, [&](auto format) {
        for (int64_t r = thread.first(rows); r < thread.last(rows); r++) {
            const int64_t first = r - r % rows_at_once, together = std::min<int64_t>(rows_at_once, rows - first);
            const float *inputs = row(p.in, r);
            Slice *to = slices_of(p, first) + (r - first);
            for (int64_t s = 0; s < slices; s++) {
                round_slice<decltype(format)>(inputs + s * Slice::inputs, to[s * together]);
            }
        }
    });
}

// Weights are those of one slice's inputs, for one register's outputs.
struct Weights {
    Words codes[8]; // 4 inputs in each lane
    Floats scales[2], minimum;
};

KERNEL Words bits(Words words, int from, int count) { return words >> from & 0x01010101u * ((1u << count) - 1); }
KERNEL Floats numbers(Words words) { return __builtin_convertvector(Ints(words), Floats); }

// Each of these follows the type's dequantize_row function in ggml.
KERNEL void read(Q8_0, const Q8_0::Block &block, int, int column, Weights &w) {
    for (int i = 0; i < 8; i++) {
        w.codes[i] = load(block.words[i] + column) ^ 0x80808080u;
    }
    w.scales[0] = load(block.halves[0] + column);
}

KERNEL void read(Q4_0, const Q4_0::Block &block, int, int column, Weights &w) {
    for (int i = 0; i < 8; i++) {
        w.codes[i] = bits(load(block.words[i % 4] + column), i / 4 * 4, 4);
    }
    w.scales[0] = load(block.halves[0] + column);
}

KERNEL void read(Q4_K, const Q4_K::Block &block, int slice, int column, Weights &w) {
    for (int i = 0; i < 8; i++) {
        w.codes[i] = bits(load(block.words[3 + slice / 2 * 8 + i] + column), slice % 2 * 4, 4);
    }
    // Word 0 has 6 bits for each of the first four scales, and the top 2 of the other four, whose
    // low 4 are in word 2. Word 1 and the rest of word 2 hold the minima in the same way.
    Floats factors[2];
    for (int i = 0; i < 2; i++) {
        const Words own = load(block.words[i] + column) >> slice % 4 * 8, low = load(block.words[2] + column) >> (slice % 4 * 8 + 4 * i);
        factors[i] = load(block.halves[i] + column) * numbers(slice < 4 ? own & 63 : (low & 15) | (own >> 2 & 48));
    }
    w.scales[0] = factors[0];
    w.minimum = factors[1];
}

KERNEL void read(Q6_K, const Q6_K::Block &block, int slice, int column, Weights &w) {
    const int half = slice / 4, quarter = slice % 4;
    for (int i = 0; i < 8; i++) {
        const Words low = load(block.words[half * 16 + quarter % 2 * 8 + i] + column), high = load(block.words[32 + half * 8 + i] + column);
        w.codes[i] = bits(low, quarter / 2 * 4, 4) | bits(high, quarter * 2, 2) << 4;
    }
    const Words signed_bytes = load(block.words[48 + slice / 2] + column);
    for (int part = 0; part < 2; part++) {
        const Ints scale = Ints(signed_bytes << (24 - 8 * (slice % 2 * 2 + part))) >> 24;
        w.scales[part] = load(block.halves[0] + column) * numbers(Words(scale));
    }
}

// add_rows adds one slice's products to the sums of some rows.
template <class Format, int Rows> KERNEL void add_rows(const Weights (&w)[held], const Slice *slices, float *sums) {
    constexpr int words = 8 / Format::parts;
    UNROLLED for (int part = 0; part < Format::parts; part++) {
        Dot<Format::bits> dots[Rows][held];
        UNROLLED for (int i = 0; i < words; i++) {
            UNROLLED for (int r = 0; r < Rows; r++) {
                const Words inputs = repeated(slices[r].codes + 4 * (part * words + i));
                UNROLLED for (int v = 0; v < held; v++) {
                    if (i == 0) {
                        dots[r][v].begin(slices[r].starts[part]);
                    }
                    dots[r][v].add(w[v].codes[part * words + i], inputs, i);
                }
            }
        }
        UNROLLED for (int r = 0; r < Rows; r++) {
            UNROLLED for (int v = 0; v < held; v++) {
                float *at = sums + r * panel_outputs + v * lanes;
                Floats sum = fma(numbers(dots[r][v].end()), w[v].scales[part] * slices[r].scale, load(at));
                if (Format::has_minimum) {
                    sum = fma(w[v].minimum, all(-slices[r].sum), sum);
                }
                store(at, sum);
            }
        }
    }
}

template <class Format> void multiply_panel(const Product &p, int64_t panel, int64_t first_row, int rows) {
    constexpr int per_block = Format::inputs / Slice::inputs, slice_bytes = sizeof(typename Format::Block) / per_block;
    const int64_t blocks = p.in->ne[0] / Format::inputs;
    const auto *block = static_cast<const typename Format::Block *>(p.weights->data) + panel * blocks;
    const char *ahead = reinterpret_cast<const char *>(block) + prefetch_bytes;
    const Slice *slices = slices_of(p, first_row);
    alignas(64) float sums[rows_at_once][panel_outputs];
    memset(sums, 0, rows * sizeof sums[0]);

    for (int64_t s = 0; s < blocks * per_block; s++, slices += rows, ahead += slice_bytes) {
        prefetch(ahead, slice_bytes);
        for (int column = 0; column < panel_outputs; column += held * lanes) {
            Weights w[held];
            UNROLLED for (int v = 0; v < held; v++) {
                read(Format{}, block[s / per_block], s % per_block, column + v * lanes, w[v]);
            }
            int r = 0;
            for (; r + 4 <= rows; r += 4) {
                add_rows<Format, 4>(w, slices + r, sums[r] + column);
            }
            for (; r < rows; r++) {
                add_rows<Format, 1>(w, slices + r, sums[r] + column);
            }
        }
    }

    const int64_t first = panel * panel_outputs, outputs = std::min<int64_t>(panel_outputs, p.out->ne[0] - first);
    for (int r = 0; r < rows; r++) {
        float *to = static_cast<float *>(p.out->data) + (first_row + r) * p.out->ne[0] + first;
        outputs == panel_outputs ? memcpy(to, sums[r], sizeof sums[r]) : memcpy(to, sums[r], outputs * sizeof(float)); // the first is inlined
    }
}

// A thread works through its own share of the panels, which is one stream of memory, and then helps with the others'.
void multiply(const Product &p, Thread thread) {
    const int64_t rows = ggml_nrows(p.in), panels = panels_of(p.weights);
    with_format(p.weights->type, [&](auto format) {
        for (int i = 0; i < thread.count; i++) {
            const Thread owner{(thread.index + i) % thread.count, thread.count};
            std::atomic<int> &taken = p.cursors[owner.index].taken;
            const int64_t first = owner.first(panels), share = owner.last(panels) - first;
            for (int next; taken.load(std::memory_order_relaxed) < share && (next = taken++) < share;) {
                for (int64_t r = 0; r < rows; r += rows_at_once) {
                    multiply_panel<decltype(format)>(p, first + next, r, std::min<int64_t>(rows_at_once, rows - r));
                }
            }
        }
    });
}

// spin is the Q8_0 product with nothing but its multiply-adds: the peak that a benchmark compares with.
int64_t spin(int64_t rounds) {
    constexpr int chains = 12;
    Dot<8> dots[chains];
    Words codes = Words{} + 1, inputs = codes;
    UNROLLED for (auto &dot : dots) { dot.begin(0); }
    for (int64_t round = 0; round < rounds; round++) {
        UNROLLED for (auto &dot : dots) {
            asm volatile("" : "+v"(inputs)); // or the compiler would find that nothing changes
            dot.add(codes, inputs, 0);
        }
    }
    UNROLLED for (auto &dot : dots) { asm volatile("" : : "v"(dot.end())); }
    return rounds * chains * 4 * lanes;
}
