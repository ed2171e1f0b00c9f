// Package graphtest builds small ggml graphs for the kernels' tests, which cannot use cgo
// themselves. It runs them as llama.cpp would: through the scheduler, with the CPU beside the device.
package graphtest

// #cgo LDFLAGS: -lggml -lggml-base
// #include <ggml-alloc.h>
// #include <ggml-backend.h>
// static void set_threads(ggml_backend_t backend, int threads) {
//     ggml_backend_reg_t registry = ggml_backend_dev_backend_reg(ggml_backend_get_device(backend));
//     ((ggml_backend_set_n_threads_t)ggml_backend_reg_get_proc_address(registry, "ggml_backend_set_n_threads"))(backend, threads);
// }
import "C"

import (
	"unsafe"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
)

// The types that only the kernels' tests name.
const (
	Q4K llamacpp.TensorType = C.GGML_TYPE_Q4_K
	I32 llamacpp.TensorType = C.GGML_TYPE_I32
)

const maxTensors = 32

// A Tensor is a graph's leaf or node.
type Tensor = *C.struct_ggml_tensor

// A Graph is built, and then computed once.
type Graph struct {
	set     string
	context *C.struct_ggml_context
	buffers []C.ggml_backend_buffer_t
}

// Compute returns the values of the tensor that build returns, under one of [kernels.Names] or [kernels.Off].
func Compute(set string, threads int, build func(*Graph) Tensor) []float32 {
	llamacpp.Devices() // loads the CPU's backend
	g := &Graph{set: set, context: C.ggml_init(C.struct_ggml_init_params{mem_size: 1 << 20, no_alloc: true})}
	defer C.ggml_free(g.context)
	result, graph := build(g), C.ggml_new_graph(g.context)
	C.ggml_build_forward_expand(graph, result)

	backends := []C.ggml_backend_t{C.ggml_backend_init_by_type(C.GGML_BACKEND_DEVICE_TYPE_CPU, nil)}
	if set != kernels.Off {
		backends = []C.ggml_backend_t{C.ggml_backend_dev_init(*(*C.ggml_backend_dev_t)(kernels.Devices(set)), nil), backends[0]}
	}
	for _, backend := range backends {
		defer C.ggml_backend_free(backend)
		C.set_threads(backend, C.int(threads))
	}
	for _, buffer := range g.buffers {
		defer C.ggml_backend_buffer_free(buffer)
	}
	scheduler := C.ggml_backend_sched_new(&backends[0], nil, C.int(len(backends)), maxTensors, false, false)
	defer C.ggml_backend_sched_free(scheduler)
	if C.ggml_backend_sched_graph_compute(scheduler, graph) != C.GGML_STATUS_SUCCESS {
		panic("graphtest: the graph failed")
	}
	values := make([]float32, C.ggml_nelements(result))
	C.ggml_backend_tensor_get(result, unsafe.Pointer(&values[0]), 0, C.ggml_nbytes(result))
	return values
}

func (g *Graph) leaf(home C.ggml_backend_buffer_type_t, kind llamacpp.TensorType, data unsafe.Pointer, sizes []int) Tensor {
	var ne []C.int64_t
	for _, size := range sizes {
		ne = append(ne, C.int64_t(size))
	}
	t := C.ggml_new_tensor(g.context, uint32(kind), C.int(len(ne)), &ne[0])
	buffer := C.ggml_backend_buft_alloc_buffer(home, C.ggml_backend_buft_get_alloc_size(home, t))
	g.buffers = append(g.buffers, buffer)
	C.ggml_backend_tensor_alloc(buffer, t, C.ggml_backend_buffer_get_base(buffer))
	C.ggml_backend_tensor_set(t, data, 0, C.ggml_nbytes(t))
	return t
}

// Input returns a tensor in ordinary memory. Its first size is the innermost.
func Input[T any](g *Graph, kind llamacpp.TensorType, data []T, sizes ...int) Tensor {
	return g.leaf(C.ggml_backend_cpu_buffer_type(), kind, unsafe.Pointer(&data[0]), sizes)
}

// Weights returns a matrix in the set's panels.
func (g *Graph) Weights(kind llamacpp.TensorType, data []byte, inputs, outputs int) Tensor {
	t := g.leaf(C.ggml_backend_buffer_type_t(kernels.Panels(g.set)), kind, unsafe.Pointer(&data[0]), []int{inputs, outputs})
	C.ggml_backend_buffer_set_usage(t.buffer, C.GGML_BACKEND_BUFFER_USAGE_WEIGHTS)
	return t
}

// Product multiplies each row of in by the weights.
func (g *Graph) Product(weights, in Tensor) Tensor { return C.ggml_mul_mat(g.context, weights, in) }

// Norm divides each row of in by its root mean square, and multiplies it by the weights.
func (g *Graph) Norm(in, weights Tensor, epsilon float32) Tensor {
	return C.ggml_mul(g.context, C.ggml_rms_norm(g.context, in, C.float(epsilon)), weights)
}

// Lookup returns some outputs' weights.
func (g *Graph) Lookup(weights, ids Tensor) Tensor { return C.ggml_get_rows(g.context, weights, ids) }

// Outputs is a view of a run of a matrix's outputs.
func (g *Graph) Outputs(weights Tensor, first, count int) Tensor {
	return C.ggml_view_2d(g.context, weights, weights.ne[0], C.int64_t(count), weights.nb[1], C.size_t(first)*weights.nb[1])
}

// Attention takes queries of [size, heads, rows], and keys and values of [size, KV heads, cells], as llama.cpp has them.
func (g *Graph) Attention(queries, keys, values, mask Tensor, scale, softCap float32) Tensor {
	byHead := func(t Tensor) Tensor { return C.ggml_permute(g.context, t, 0, 2, 1, 3) }
	return C.ggml_flash_attn_ext(g.context, byHead(queries), byHead(keys), byHead(values), mask, C.float(scale), 0, C.float(softCap))
}

// Decode returns the values that data holds, by ggml's own account.
func Decode(kind llamacpp.TensorType, data []byte) []float32 {
	ids, count := []int32{0}, len(data)/int(C.ggml_type_size(uint32(kind)))*int(C.ggml_blck_size(uint32(kind)))
	return Compute(kernels.Off, 1, func(g *Graph) Tensor { return g.Lookup(Input(g, kind, data, count), Input(g, I32, ids, 1)) })
}
