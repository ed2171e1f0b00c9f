package fit

import (
	"fmt"
	"math"
	"os"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
)

// Bytes is an amount of memory. It is a float so that no header's sizes can overflow it.
type Bytes float64

// Units of memory.
const (
	KiB Bytes = 1 << (10 * (iota + 1))
	MiB
	GiB
)

var unlimited = Bytes(math.Inf(1))

func (b Bytes) String() string {
	if b < GiB {
		return fmt.Sprintf("%.0f MiB", math.Ceil(float64(b/MiB)))
	}
	return fmt.Sprintf("%.1f GiB", b/GiB)
}

// Memory is what is free.
type Memory struct {
	GPUs []Bytes // in llama.cpp's order
	Host Bytes   // infinite where the system does not say
	Swap Bytes   // never planned on, but it keeps a model from being refused
}

// FreeMemory measures this machine.
func FreeMemory() Memory {
	// ggml's CPU device is no guide: it reports all the memory there is as free.
	free := hostMemory(os.DirFS("/"))
	for _, device := range llamacpp.Devices() {
		switch {
		case !device.GPU:
		case device.Total == 0: // it does not say, and llama.cpp too then takes the host's
			free.GPUs = append(free.GPUs, free.Host)
		default:
			free.GPUs = append(free.GPUs, Bytes(device.Free))
		}
	}
	return free
}

func (m Memory) String() string {
	switch {
	case len(m.GPUs) == 0:
		return fmt.Sprintf("%v of RAM", m.Host)
	case m.Host == unlimited:
		return fmt.Sprintf("%v of GPU memory", sum(m.GPUs))
	}
	return fmt.Sprintf("%v of GPU memory, %v of RAM", sum(m.GPUs), m.Host)
}

func sum(sizes []Bytes) (total Bytes) {
	for _, size := range sizes {
		total += size
	}
	return total
}
