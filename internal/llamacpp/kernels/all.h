// All the kernels, for a layer to include in a namespace of its own, after it has defined:
//
//   Floats, Ints, Words      registers of `lanes` floats, signed and unsigned integers, with C's operators
//   held, tile_vectors       how many registers wide a product's and an attention's tile is
//   all, load, repeated      fill a register: with one float, from memory, with one word
//   store_bytes              store whole numbers as signed bytes
//   fma, larger, nearest     lane by lane
//   total, highest, any_above, transpose   across lanes
//   Dot<bits>                sums of products, 4 in a lane, of unsigned codes and signed inputs

KERNEL void store(float *to, Floats x) { memcpy(to, &x, sizeof x); }

KERNEL Ints lane_numbers() {
    Ints numbers;
    UNROLLED for (int i = 0; i < lanes; i++) { numbers[i] = i; }
    return numbers;
}

// prefetch fills the second-level cache, which can wait for more lines at once than the first.
KERNEL void prefetch(const char *from, int bytes) {
    for (int i = 0; i < bytes; i += 64) {
        __builtin_prefetch(from + i, 0, 2);
    }
}

// power_of_two is 2^(x - less), right to 2e-7 for powers up to 127. It is 0 below -100, so that no product is subnormal.
// less is a whole number, and changes only the result's exponent.
KERNEL Floats power_of_two(Floats x, float less = 0) {
    const Floats f = x - nearest(x), whole = nearest(x) - less;
    Floats series = all(1.327647e-3f);
    for (const float coefficient : {9.675541e-3f, 5.550713e-2f, 0.2402212f, 0.6931470f, 1.0f}) {
        series = fma(series, f, all(coefficient));
    }
    return whole < -100 ? all(0) : series * Floats(Words(__builtin_convertvector(whole, Ints) + 127) << 23);
}

#include "attention.h"
#include "logsum.h"
#include "norm.h"
#include "product.h"

constexpr Set set_of(const char *name) { return {name, round_rows, multiply, attend, normalize, log_sum, spin}; }
