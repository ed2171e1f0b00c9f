package llamacpp

// #include "guard.h"
import "C"

import "slices"

// A GPU is a device that can hold a model's layers.
type GPU struct {
	Free, Total uint64 // bytes of memory
	Integrated  bool   // its memory is the host's

	backend string
	id      string // such as a PCI address, or "" if the backend does not say
}

// GPUs lists those among which llama.cpp shares a model's layers, in its order.
func GPUs() []GPU {
	initialize()
	var all []GPU
	for i := range C.ggml_backend_dev_count() {
		device := C.ggml_backend_dev_get(i)
		kind := C.ggml_backend_dev_type(device)
		if kind != C.GGML_BACKEND_DEVICE_TYPE_GPU && kind != C.GGML_BACKEND_DEVICE_TYPE_IGPU {
			continue
		}
		var props C.struct_ggml_backend_dev_props
		C.ggml_backend_dev_get_props(device, &props) //nolint:gocritic // it faults the comparison that cgo writes here
		all = append(all, GPU{
			Free: uint64(props.memory_free), Total: uint64(props.memory_total), Integrated: kind == C.GGML_BACKEND_DEVICE_TYPE_IGPU,
			backend: C.GoString(C.ggml_backend_reg_name(C.ggml_backend_dev_backend_reg(device))), id: C.GoString(props.device_id),
		})
	}
	return usedGPUs(all)
}

// usedGPUs follows llama.cpp's default choice: the discrete GPUs, each once though two backends
// offer it, and only where there is none, the integrated ones of the first backend that has any.
func usedGPUs(all []GPU) []GPU {
	var discrete, integrated []GPU
	for _, gpu := range all {
		switch {
		case gpu.Integrated:
			if integrated == nil || gpu.backend == integrated[0].backend {
				integrated = append(integrated, gpu)
			}
		case gpu.id == "" || !slices.ContainsFunc(discrete, func(other GPU) bool { return other.id == gpu.id }):
			discrete = append(discrete, gpu)
		}
	}
	if discrete == nil {
		return integrated
	}
	return discrete
}
