package llama

import (
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
)

// A Device is a processor that llama.cpp can compute on.
type Device struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	GPU         bool   `json:"gpu"`
	Free        uint64 `json:"free_bytes"`
	Total       uint64 `json:"total_bytes"`
}

// Devices lists the CPU, and the GPUs that this build of llama.cpp can use.
func Devices() []Device {
	devices := []Device{}
	for _, device := range llamacpp.Devices() {
		devices = append(devices, Device(device))
	}
	return devices
}

func hasGPU() bool { return slices.ContainsFunc(Devices(), func(d Device) bool { return d.GPU }) }

// ChooseKernels returns what a value of [Options].Kernels comes to on this machine.
func ChooseKernels(wanted string) (string, error) {
	switch chosen, err := kernels.Choose(wanted); {
	case err != nil:
		return "", badinput.Errorf("--kernels: %w", err)
	case chosen == kernels.Off || !hasGPU():
		return chosen, nil
	case chosen == wanted:
		return "", badinput.Errorf("--kernels %s does not run beside a GPU; leave it out, or use a build without GPU=", wanted)
	}
	return kernels.Off, nil
}

// CPUFeatures lists what this build of llama.cpp uses of the CPU, such as AVX2.
func CPUFeatures() []string { return llamacpp.CPUFeatures() }

// Version names the build of llama.cpp.
func Version() string { return llamacpp.Version() }
