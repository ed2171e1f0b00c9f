package llamacpp

// #include "guard.h"
import "C"

import (
	"slices"
	"unsafe"
)

// A Device is a processor that llama.cpp can compute on.
type Device struct {
	Name, Description string
	GPU               bool
	Free, Total       uint64 // bytes of memory
}

// Devices lists the devices of every loaded backend.
func Devices() []Device {
	initialize()
	devices := make([]Device, C.ggml_backend_dev_count())
	for i := range devices {
		device := C.ggml_backend_dev_get(C.size_t(i))
		var free, total C.size_t
		C.ggml_backend_dev_memory(device, &free, &total)
		kind := C.ggml_backend_dev_type(device)
		devices[i] = Device{
			Name:        C.GoString(C.ggml_backend_dev_name(device)),
			Description: C.GoString(C.ggml_backend_dev_description(device)),
			GPU:         kind == C.GGML_BACKEND_DEVICE_TYPE_GPU || kind == C.GGML_BACKEND_DEVICE_TYPE_IGPU,
			Free:        uint64(free),
			Total:       uint64(total),
		}
	}
	return devices
}

// CPUFeatures lists what the CPU backend was compiled to use, such as AVX2.
func CPUFeatures() []string {
	initialize()
	names := []string{}
	cpu := C.ggml_backend_dev_by_type(C.GGML_BACKEND_DEVICE_TYPE_CPU)
	if cpu == nil {
		return names
	}
	for f := C.sb_features(cpu); f != nil && f.name != nil; f = &unsafe.Slice(f, 2)[1] {
		names = append(names, C.GoString(f.name))
	}
	return names
}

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
