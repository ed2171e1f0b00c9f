#include "backend.h"
#if HAS_BACKEND

#include "buffers.h"
#include "panels.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <vector>

namespace kernels {
namespace {

ggml_backend_buffer_t allocate_plain(ggml_backend_buffer_type_t type, size_t size) {
    void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        return nullptr;
    }
#ifdef MADV_HUGEPAGE
    madvise(memory, size, MADV_HUGEPAGE);
#endif
    ggml_backend_buffer_t buffer = ggml_backend_cpu_buffer_from_ptr(memory, size);
    buffer->buft = type;
    buffer->iface.free_buffer = [](ggml_backend_buffer_t b) { munmap(b->context, b->size); };
    return buffer;
}

void set_weights(ggml_backend_buffer_t, ggml_tensor *tensor, const void *data, size_t offset, size_t size) {
    GGML_ASSERT(offset == 0 && size == ggml_nbytes(tensor)); // as llama.cpp loads them into a device without events
    if (is_packed(tensor)) {
        pack(tensor, data);
    } else {
        memcpy(tensor->data, data, size);
    }
}

// ggml's scheduler asks for this copy when a graph uses packed weights in some way that we decline.
void get_weights(ggml_backend_buffer_t, const ggml_tensor *tensor, void *data, size_t offset, size_t size) {
    if (!is_packed(tensor)) {
        memcpy(data, static_cast<const char *>(tensor->data) + offset, size);
        return;
    }
    const ggml_tensor *matrix = tensor->view_src ? tensor->view_src : tensor;
    std::vector<char> weights(matrix->nb[1]);
    for (size_t done = 0; done < size;) {
        const size_t at = tensor->view_offs + offset + done, within = at % weights.size();
        const size_t count = std::min(weights.size() - within, size - done);
        unpack(matrix, at / weights.size(), weights.data());
        memcpy(static_cast<char *>(data) + done, weights.data() + within, count);
        done += count;
    }
}

ggml_backend_buffer_t allocate_panels(ggml_backend_buffer_type_t type, size_t size) {
    ggml_backend_buffer_t buffer = allocate_plain(type, size);
    if (buffer) {
        buffer->iface.set_tensor = set_weights;
        buffer->iface.get_tensor = get_weights;
        buffer->iface.memset_tensor = nullptr;
        buffer->iface.cpy_tensor = nullptr;
    }
    return buffer;
}

} // namespace

ggml_backend_buffer_type plain_buffers(ggml_backend_dev_t device) {
    ggml_backend_buffer_type type{};
    type.device = device;
    type.iface.get_name = [](ggml_backend_buffer_type_t) { return "stepbeam"; };
    type.iface.alloc_buffer = allocate_plain;
    type.iface.get_alignment = [](ggml_backend_buffer_type_t) { return size_t(64); };
    type.iface.is_host = [](ggml_backend_buffer_type_t) { return true; };
    return type;
}

ggml_backend_buffer_type panel_buffers(ggml_backend_dev_t device) {
    ggml_backend_buffer_type type = plain_buffers(device);
    type.iface.get_name = [](ggml_backend_buffer_type_t) { return "stepbeam panels"; };
    type.iface.alloc_buffer = allocate_panels;
    type.iface.get_alloc_size = [](ggml_backend_buffer_type_t, const ggml_tensor *t) { return can_pack(t) ? packed_size(t) : ggml_nbytes(t); };
    type.iface.is_host = nullptr;
    return type;
}

bool is_packed(const ggml_tensor *tensor) {
    const ggml_tensor *whole = tensor->view_src ? tensor->view_src : tensor;
    return whole->buffer && whole->buffer->buft->iface.alloc_buffer == allocate_panels && can_pack(whole);
}

} // namespace kernels
#endif
