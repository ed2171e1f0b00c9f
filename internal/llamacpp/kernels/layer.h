// What a layer's file includes before it turns on its instructions. Anything that is first
// included after that would be compiled with them, and the linker might pick that copy for every CPU.
#pragma once

#include "set.h"

#include <immintrin.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <utility>

#define PRAGMA(text) _Pragma(#text)
#define UNROLLED PRAGMA(GCC unroll 16)
#define KERNEL inline __attribute__((always_inline))

#ifdef __clang__
#define BEGIN_INSTRUCTIONS(names) PRAGMA(clang attribute push(__attribute__((target(names))), apply_to = function))
#define END_INSTRUCTIONS PRAGMA(clang attribute pop)
#else
#define BEGIN_INSTRUCTIONS(names) PRAGMA(GCC push_options) PRAGMA(GCC target(names))
#define END_INSTRUCTIONS PRAGMA(GCC pop_options)
#endif
