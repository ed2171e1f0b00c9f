package llamacpp

import (
	"fmt"
	"testing"
	"testing/fstest"
)

// machine has a CPU for each letter of cores, and CPUs with one letter share a core. An empty list is left out.
func machine(cores, allowed, performance string) fstest.MapFS {
	root := fstest.MapFS{}
	for cpu, core := range cores {
		mask := 0
		for sibling, other := range cores {
			if other == core {
				mask |= 1 << sibling
			}
		}
		root[fmt.Sprintf("sys/devices/system/cpu/cpu%d/topology/thread_siblings", cpu)] = &fstest.MapFile{Data: fmt.Appendf(nil, "%x\n", mask)}
	}
	if allowed != "" {
		root["proc/self/status"] = &fstest.MapFile{Data: []byte("Cpus_allowed:\tff\nCpus_allowed_list:\t" + allowed + "\nMems_allowed_list:\t0\n")}
	}
	if performance != "" {
		root["sys/devices/cpu_core/cpus"] = &fstest.MapFile{Data: []byte(performance + "\n")}
	}
	return root
}

func TestDefaultThreadsAreThePhysicalCoresThatWeMayUse(t *testing.T) {
	for name, c := range map[string]struct {
		root       fstest.MapFS
		most, want int
	}{
		"one thread a core":           {machine("abcd", "0-3", ""), 4, 4},
		"two threads a core":          {machine("abcdabcd", "0-7", ""), 8, 4},
		"both threads of two cores":   {machine("abcdabcd", "0-1,4-5", ""), 4, 2},
		"one thread of three cores":   {machine("abcdabcd", "0,5-6", ""), 3, 3},
		"a quota":                     {machine("abcdabcd", "0-7", ""), 3, 3},
		"CPUs that are absent":        {machine("aabb", "0-127", ""), 4, 2},
		"efficiency cores":            {machine("aabbcdef", "0-7", "0-3"), 8, 2},
		"performance cores, no pairs": {machine("abcdefgh", "0-7", "0-1,6-7"), 8, 4},
		"only efficiency cores":       {machine("aabbcdef", "4-6", "0-3"), 3, 3},
		"no topology":                 {machine("", "0-7", ""), 8, 8},
		"no affinity":                 {machine("aabb", "", ""), 4, 4},
		"more than ggml allows":       {machine("", "", ""), 2 * MaxThreads, MaxThreads},
	} {
		if got := defaultThreads(c.root, c.most); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
