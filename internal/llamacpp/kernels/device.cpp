// Each set as a ggml device, which a model is given in the way that it would be given a GPU.
//
// The devices are not registered with ggml, so a model that is not given one runs on stock llama.cpp.
// A registered accelerator would be offered every model, and llama.cpp would pin each layer's norms
// to the CPU's backend in batches under 32 rows, which cuts the graph four times a layer.
#include "backend.h"
#include "kernels.h"
#include "set.h"

#if HAS_BACKEND

#include "buffers.h"
#include "steps.h"

#include <cpuid.h>

#include <cstring>
#include <utility>

namespace kernels {
namespace {

ggml_backend_dev_t cpu() { return ggml_backend_dev_by_type(GGML_BACKEND_DEVICE_TYPE_CPU); }

// A portable build's CPU backend is a module, so its functions are found by name.
template <class Result, class... Arguments> Result call_cpu(const char *name, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(ggml_backend_reg_get_proc_address(ggml_backend_dev_backend_reg(cpu()), name))(arguments...);
}

// A Backend computes one context's graphs, on a CPU backend of its own.
struct Backend : ggml_backend {
    Steps steps;
    ggml_backend_ptr inner{ggml_backend_dev_init(cpu(), nullptr)};
    ggml_threadpool_t pool = nullptr; // or a build without OpenMP would start threads for every graph
    int threads = 0;

    Backend(ggml_backend_dev_t owner, const Set &set) : ggml_backend{}, steps(set) {
        static ggml_guid id = {'s', 't', 'e', 'p', 'b', 'e', 'a', 'm'};
        guid = &id;
        device = owner;
        iface.get_name = [](ggml_backend_t b) { return ggml_backend_dev_name(b->device); };
        iface.free = [](ggml_backend_t b) { delete static_cast<Backend *>(b); };
        iface.graph_compute = [](ggml_backend_t b, ggml_cgraph *graph) {
            Backend &self = *static_cast<Backend *>(b);
            return ggml_backend_graph_compute(self.inner.get(), self.steps.rewrite(graph, self.threads));
        };
        set_threads(1);
    }

    ~Backend() { call_cpu<void>("ggml_threadpool_free", pool); }

    void set_threads(int count) {
        if (count == threads) {
            return;
        }
        ggml_threadpool_params params = ggml_threadpool_params_default(threads = count);
        params.poll = 0; // between two graphs the cores are wanted for sampling, or by another context
        ggml_threadpool_t old = std::exchange(pool, call_cpu<ggml_threadpool_t>("ggml_threadpool_new", &params));
        call_cpu<void>("ggml_backend_cpu_set_threadpool", inner.get(), pool);
        call_cpu<void>("ggml_backend_set_n_threads", inner.get(), threads);
        call_cpu<void>("ggml_threadpool_free", old);
    }
};

struct Device : ggml_backend_device {
    const Set &set;
    ggml_backend_buffer_type plain = plain_buffers(this), panels = panel_buffers(this);
    ggml_backend_buffer_type_t extra_buffers[2] = {&panels, nullptr};
    ggml_backend_dev_t alone[2] = {this, nullptr};

    static Device &of(ggml_backend_dev_t device) { return *static_cast<Device *>(device); }

    explicit Device(const Set &set) : ggml_backend_device{}, set(set) {
        reg = registry();
        iface.get_name = iface.get_description = [](ggml_backend_dev_t d) { return of(d).set.name; };
        iface.get_type = [](ggml_backend_dev_t) { return GGML_BACKEND_DEVICE_TYPE_ACCEL; };
        iface.get_memory = [](ggml_backend_dev_t, size_t *free, size_t *total) { ggml_backend_dev_memory(cpu(), free, total); };
        iface.get_props = [](ggml_backend_dev_t d, ggml_backend_dev_props *props) {
            ggml_backend_dev_get_props(cpu(), props);
            props->name = props->description = of(d).set.name;
            props->type = ggml_backend_dev_type(d);
            props->caps.buffer_from_host_ptr = false;
        };
        iface.init_backend = [](ggml_backend_dev_t d, const char *) -> ggml_backend_t { return new Backend(d, of(d).set); };
        iface.get_buffer_type = [](ggml_backend_dev_t d) { return &of(d).plain; };
        iface.supports_buft = [](ggml_backend_dev_t d, ggml_backend_buffer_type_t t) { return t == &of(d).panels || ggml_backend_dev_supports_buft(cpu(), t); };
        iface.supports_op = [](ggml_backend_dev_t d, const ggml_tensor *node) { return of(d).supports(node); };
    }

    // llama.cpp finds each weight a home by asking about its operation, with the weight in an empty
    // buffer of each type in turn. We take those that we pack. The rest go where they would without us.
    bool supports(const ggml_tensor *node) const {
        if (node->op == GGML_OP_NONE || node->op == GGML_OP_VIEW || node->op == GGML_OP_RESHAPE || node->op == GGML_OP_PERMUTE ||
            node->op == GGML_OP_TRANSPOSE) {
            return true;
        }
        for (const ggml_tensor *const &source : node->src) {
            if (source && is_packed(source) && (&source != node->src || !reads_panels(node))) {
                return false;
            }
            if (source && !is_packed(source) && source->buffer && source->buffer->size == 0 && source->buffer->buft->device == this) {
                return false;
            }
        }
        return ggml_backend_dev_supports_op(cpu(), node);
    }

    static void *find_function(ggml_backend_reg_t, const char *name) {
        const ggml_backend_set_n_threads_t set_threads = [](ggml_backend_t b, int count) { static_cast<Backend *>(b)->set_threads(count); };
        const ggml_backend_set_abort_callback_t set_abort = [](ggml_backend_t b, ggml_abort_callback callback, void *data) {
            call_cpu<void>("ggml_backend_set_abort_callback", static_cast<Backend *>(b)->inner.get(), callback, data);
        };
        const ggml_backend_dev_get_extra_bufts_t get_extra = [](ggml_backend_dev_t d) { return &of(d).extra_buffers[0]; };
        return strcmp(name, "ggml_backend_set_n_threads") == 0         ? reinterpret_cast<void *>(set_threads)
               : strcmp(name, "ggml_backend_set_abort_callback") == 0  ? reinterpret_cast<void *>(set_abort)
               : strcmp(name, "ggml_backend_dev_get_extra_bufts") == 0 ? reinterpret_cast<void *>(get_extra)
                                                                       : nullptr;
    }

    static ggml_backend_reg_t registry() {
        static ggml_backend_reg registry = [] {
            ggml_backend_reg r{};
            r.api_version = GGML_BACKEND_API_VERSION;
            r.iface.get_name = [](ggml_backend_reg_t) { return "stepbeam"; };
            r.iface.get_device_count = [](ggml_backend_reg_t) { return size_t(sb_kernels_count()); };
            r.iface.get_device = [](ggml_backend_reg_t, size_t i) { return *sb_kernels_devices(i); };
            r.iface.get_proc_address = find_function;
            return r;
        }();
        return &registry;
    }
};

bool has_avx_vnni() {
    unsigned a, b, c, d;
    return __get_cpuid_count(7, 1, &a, &b, &c, &d) && (a & bit_AVXVNNI);
}

// devices are those that this CPU can run, the best first. Every CPU with AVX2 has F16C.
const std::vector<Device *> &devices() {
    static const std::vector<Device *> all = [] {
        const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
        const bool has_avx512 = __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw") &&
                                __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
        std::vector<Device *> found;
        for (const auto &[set, runs] : {std::pair{&avx512_vnni, has_avx512}, {&avx_vnni, has_avx_vnni()}, {&avx2, true}}) {
            if (has_avx2 && runs) {
                found.push_back(new Device(*set));
            }
        }
        return found;
    }();
    return all;
}

} // namespace
} // namespace kernels

using kernels::devices;

int sb_kernels_count(void) { return devices().size(); }
const char *sb_kernels_name(int set) { return devices()[set]->set.name; }
ggml_backend_dev_t *sb_kernels_devices(int set) { return devices()[set]->alone; }
ggml_backend_buffer_type_t sb_kernels_panels(int set) { return &devices()[set]->panels; }
sb_log_sum sb_kernels_log_sum(int set, const float *logits, int64_t count) { return devices()[set]->set.log_sum(logits, count); }
int64_t sb_kernels_spin(int set, int64_t rounds) { return devices()[set]->set.spin(rounds); }

#else

int sb_kernels_count(void) { return 0; }
const char *sb_kernels_name(int) { return nullptr; }
ggml_backend_dev_t *sb_kernels_devices(int) { return nullptr; }
ggml_backend_buffer_type_t sb_kernels_panels(int) { return nullptr; }
sb_log_sum sb_kernels_log_sum(int, const float *, int64_t) { return {}; }
int64_t sb_kernels_spin(int, int64_t) { return 0; }

#endif

bool sb_kernels_attends(int64_t head_size) { return head_size % kernels::granule == 0 && head_size <= kernels::max_head_size; }

bool sb_kernels_packs(int type) {
    return kernels::with_format(ggml_type(type), [](auto) {});
}
