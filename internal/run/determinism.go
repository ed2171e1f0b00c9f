package run

import (
	"fmt"
	"slices"
)

// arithmetic describes all of an environment that can change the last bits of a logit.
func (e Environment) arithmetic() string {
	return fmt.Sprint(e.Stepbeam, e.Llama, e.Devices, e.CPUFeatures, e.Kernels, e.Threads, e.GPULayers)
}

// determinismWarnings tells of a deterministic run whose starts need not agree with each other.
func (m manifest) determinismWarnings() []string {
	if !m.Deterministic || !slices.ContainsFunc(m.Environments, func(e Environment) bool { return e.arithmetic() != m.Environments[0].arithmetic() }) {
		return nil
	}
	return []string{"the run's starts differ in their build, devices, kernels, threads or GPU layers, so despite --deterministic one start would not give all the same chains"}
}
