// A device's two kinds of memory. Both ask for huge pages, since a batch sweeps through gigabytes.
#pragma once

#include <ggml-backend.h>

namespace kernels {

// plain_buffers hold the KV cache and a graph's values, in ggml's own layout.
ggml_backend_buffer_type plain_buffers(ggml_backend_dev_t device);

// panel_buffers hold weights, and pack those that can be packed as they are loaded.
ggml_backend_buffer_type panel_buffers(ggml_backend_dev_t device);

// is_packed reports whether a tensor is in panels, or is a view of one that is.
bool is_packed(const ggml_tensor *tensor);

} // namespace kernels
