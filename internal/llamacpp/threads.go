package llamacpp

import (
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// DefaultThreads is one for each physical core that the process may use, and at most GOMAXPROCS.
//
// ggml's threads work in lockstep, so two on one core, or one on an efficiency core, hold up the rest.
func DefaultThreads() int { return defaultThreads(os.DirFS("/"), runtime.GOMAXPROCS(0)) }

func defaultThreads(root fs.FS, most int) int {
	most = min(most, MaxThreads)
	cpus := allowedCPUs(root)
	// Linux has this list only on Intel's hybrid processors, where it names the performance cores' CPUs.
	list, _ := fs.ReadFile(root, "sys/devices/cpu_core/cpus")
	performance := parseCPUs(string(list))
	if fast := slices.DeleteFunc(slices.Clone(cpus), func(cpu int) bool { return !slices.Contains(performance, cpu) }); len(fast) > 0 {
		cpus = fast
	}
	cores := map[string]bool{}
	for _, cpu := range cpus {
		// An affinity may name CPUs that are absent or offline, and those have no topology.
		if siblings, err := fs.ReadFile(root, fmt.Sprintf("sys/devices/system/cpu/cpu%d/topology/thread_siblings", cpu)); err == nil {
			cores[string(siblings)] = true
		}
	}
	if len(cores) == 0 {
		return most
	}
	return min(len(cores), most)
}

// allowedCPUs is the process's affinity, or nil where the system does not say.
func allowedCPUs(root fs.FS) []int {
	status, _ := fs.ReadFile(root, "proc/self/status")
	_, rest, _ := strings.Cut(string(status), "Cpus_allowed_list:")
	list, _, _ := strings.Cut(rest, "\n")
	return parseCPUs(list)
}

// parseCPUs reads a list of the kernel's, such as "0-3,8".
func parseCPUs(list string) (cpus []int) {
	for span := range strings.SplitSeq(list, ",") {
		var first, last int
		switch read, _ := fmt.Sscanf(span, "%d-%d", &first, &last); read {
		case 0:
			continue
		case 1:
			last = first
		}
		for cpu := first; cpu <= last; cpu++ {
			cpus = append(cpus, cpu)
		}
	}
	return cpus
}

// MaxThreads is ggml's own limit.
const MaxThreads = 512

// OpenMP keeps a team of workers for each thread that ever called it. Once those
// outnumber the cores it stops spinning at barriers, and a batch then sleeps and
// wakes thousands of times. So every context decodes on this one thread.
var computeThread = sync.OnceValue(func() chan<- func() {
	work := make(chan func())
	go func() {
		runtime.LockOSThread()
		for do := range work {
			do()
		}
	}()
	return work
})

// compute runs do on the compute thread, and waits for it.
func compute(do func()) {
	done := make(chan struct{})
	computeThread() <- func() {
		do()
		close(done)
	}
	<-done
}
