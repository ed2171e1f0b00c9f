// ggml's header for backends is not part of its installation: third_party/build-llama.sh adds it.
// Where it is missing or of another version, or the CPU is of another family, there are no sets.
#pragma once

#if defined(__x86_64__) && __has_include(<ggml-backend-impl.h>)
#include <ggml-backend-impl.h>
#define HAS_BACKEND (GGML_BACKEND_API_VERSION == 2)
#else
#define HAS_BACKEND 0
#endif
