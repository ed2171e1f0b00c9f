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

	Integrated bool // what the GPUs take is taken from the host
}

// FreeMemory measures this machine.
func FreeMemory() Memory {
	// ggml's CPU device is no guide: it reports all the memory there is as free.
	return hostMemory(os.DirFS("/")).with(llamacpp.GPUs())
}

func (m Memory) with(gpus []llamacpp.GPU) Memory {
	for _, gpu := range gpus {
		free := Bytes(gpu.Free)
		switch m.Integrated = gpu.Integrated; {
		case gpu.Total == 0: // it does not say, and llama.cpp too then takes the host's
			free = m.Host
		case gpu.Integrated:
			free = min(free, m.Host)
		}
		m.GPUs = append(m.GPUs, free)
	}
	return m
}

func (m Memory) String() string {
	switch {
	case len(m.GPUs) == 0:
		return fmt.Sprintf("%v of RAM", m.Host)
	case m.Host == unlimited:
		return fmt.Sprintf("%v of GPU memory", sum(m.GPUs))
	case m.Integrated:
		return fmt.Sprintf("%v of RAM, of which the GPU may take %v", m.Host, min(sum(m.GPUs), m.Host))
	}
	return fmt.Sprintf("%v of GPU memory, %v of RAM", sum(m.GPUs), m.Host)
}

func sum(sizes []Bytes) (total Bytes) {
	for _, size := range sizes {
		total += size
	}
	return total
}
