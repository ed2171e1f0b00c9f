// Package kernels computes a model on a CPU in the way that a search needs: for many rows at once,
// which share a prefix. It has a set of kernels for each instruction set, and offers each to
// llama.cpp as a device. Whatever a set does not cover is computed by ggml's own CPU backend.
//
// Read it from the outside in:
//
//	device.cpp, buffers.cpp  what llama.cpp sees
//	steps.cpp                which of a graph's nodes we take over
//	panels.h, product.h      the weights' layout, and the products over it
//	paths.h, attention.h     the tree that a mask describes, and attention along it
//	norm.h, logsum.h         the small operations that showed in a profile
//	all.h, *_amd64.cpp       the instructions, under the names that all those use
package kernels

/*
#cgo CXXFLAGS: -std=c++17 -O3
#cgo LDFLAGS: -lggml -lggml-base
#include "kernels.h"
*/
import "C"

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unsafe"
)

const (
	// Auto stands for the best set that this CPU runs.
	Auto = "auto"
	// Off names llama.cpp's own kernels.
	Off = "llama"
)

// Names lists the sets that this CPU and this installation of llama.cpp can run, the best first. [Off] is not among them.
func Names() (names []string) {
	for i := range C.sb_kernels_count() {
		names = append(names, C.GoString(C.sb_kernels_name(i)))
	}
	return names
}

func find(name string) C.int {
	index := slices.Index(Names(), name)
	if index < 0 {
		panic("kernels: no set " + name)
	}
	return C.int(index)
}

// Choose returns one of [Names] or [Off], given one of those, [Auto] or "".
func Choose(wanted string) (string, error) {
	choices := append(Names(), Off)
	if wanted == "" || wanted == Auto {
		return choices[0], nil
	}
	if !slices.Contains(choices, wanted) {
		return "", fmt.Errorf("with this CPU and this build of llama.cpp the choices are %s, %s, not %q", Auto, strings.Join(choices, ", "), wanted)
	}
	return wanted, nil
}

// Version changes whenever a set computes other bits than it did.
const Version = 1

// Devices returns a NULL-terminated list of ggml_backend_dev_t that holds one of [Names].
// ggml's CPU backend must be loaded before the device is used.
func Devices(name string) unsafe.Pointer { return unsafe.Pointer(C.sb_kernels_devices(find(name))) }

// Panels returns the ggml_backend_buffer_type_t in which one of [Names] keeps its weights.
func Panels(name string) unsafe.Pointer { return unsafe.Pointer(C.sb_kernels_panels(find(name))) }

// Packs reports whether the sets keep matrices of a ggml_type in a layout of their own.
func Packs(tensorType int) bool { return bool(C.sb_kernels_packs(C.int(tensorType))) }

// Attends reports whether the sets' attention takes heads of so many dimensions.
func Attends(headSize int) bool { return bool(C.sb_kernels_attends(C.int64_t(headSize))) }

// LogSum returns a function that gives the highest of some logits, and the log of the sum of their
// exponentials, under one of [Names]. That is not finite if a logit is NaN or +Inf, or if all are -Inf.
func LogSum(name string) func(logits []float32) (float32, float64) {
	set := find(name)
	return func(logits []float32) (float32, float64) {
		result := C.sb_kernels_log_sum(set, (*C.float)(unsafe.SliceData(logits)), C.int64_t(len(logits)))
		return float32(result.highest), float64(result.log_sum)
	}
}

// Peak returns the multiply-adds a second that one of [Names] reaches on so many threads,
// in a loop of its Q8_0 product's instructions that touches no memory. It takes a moment.
func Peak(name string, threads int) float64 {
	const rounds, trials = 4 << 20, 10
	var best float64
	for range trials { // interference only ever slows a trial
		var group sync.WaitGroup
		done, start := make([]float64, threads), time.Now()
		for i := range done {
			group.Go(func() { done[i] = float64(C.sb_kernels_spin(find(name), rounds)) })
		}
		group.Wait()
		best = max(best, float64(threads)*done[0]/time.Since(start).Seconds())
	}
	return best
}
