package fit

import (
	"testing"
	"testing/fstest"
)

func TestHostMemory(t *testing.T) {
	const meminfo = "MemTotal: 64 kB\nMemFree: 1 kB\nMemAvailable:      10 kB\nSwapFree: 2 kB\n"
	for name, c := range map[string]struct {
		files      map[string]string
		host, swap Bytes
	}{
		"not Linux":        {nil, unlimited, 0},
		"no control group": {map[string]string{"proc/meminfo": meminfo}, 10 * KiB, 2 * KiB},
		"no limit": {map[string]string{
			"proc/meminfo": meminfo, "proc/self/cgroup": "0::/a\n", "sys/fs/cgroup/a/memory.max": "max\n",
		}, 10 * KiB, 2 * KiB},
		"a parent's limit, with its page cache free": {map[string]string{
			"proc/meminfo": meminfo, "proc/self/cgroup": "0::/a/b\n", "sys/fs/cgroup/a/b/memory.max": "9000\n",
			"sys/fs/cgroup/a/memory.max": "5000\n", "sys/fs/cgroup/a/memory.current": "4000\n",
			"sys/fs/cgroup/a/memory.stat": "anon 1000\nactive_file 2000\ninactive_file 1000\n",
		}, 4000, 2 * KiB},
		"version 1 in a container": {map[string]string{
			"proc/self/cgroup":                           "5:cpu,cpuacct:/x\n4:memory:/docker/x\n0::/\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes": "5000\n", "sys/fs/cgroup/memory/memory.usage_in_bytes": "4000\n",
			"sys/fs/cgroup/memory/memory.stat": "inactive_file 1\ntotal_inactive_file 500\n",
		}, 1500, 0},
		"over the limit": {map[string]string{
			"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "10\n", "sys/fs/cgroup/memory.current": "20\n",
		}, 0, 0},
	} {
		root := fstest.MapFS{}
		for path, text := range c.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := hostMemory(root); got.Host != c.host || got.Swap != c.swap {
			t.Errorf("%s: got %.0f and %.0f of swap, want %.0f and %.0f", name, got.Host, got.Swap, c.host, c.swap)
		}
	}
}
