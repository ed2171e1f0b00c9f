package fit

import (
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// cgroupFiles is where a version of Linux's control groups accounts for memory.
type cgroupFiles struct{ mount, limit, usage, statPrefix string }

// cgroupVersions is keyed by the controller that /proc/self/cgroup names. Version 2 names none.
var cgroupVersions = map[string]cgroupFiles{
	"":       {"sys/fs/cgroup", "memory.max", "memory.current", ""},
	"memory": {"sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"},
}

// hostMemory is the least of what the kernel has available and what each of the
// process's control groups allows it.
func hostMemory(root fs.FS) Memory {
	free := Memory{Host: unlimited}
	system := readFigures(root, "proc/meminfo")
	if available, ok := system["MemAvailable:"]; ok {
		free = Memory{Host: available * KiB, Swap: system["SwapFree:"] * KiB}
	}
	for line := range strings.Lines(readText(root, "proc/self/cgroup")) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		for controller, files := range cgroupVersions {
			if slices.Contains(strings.Split(controllers, ","), controller) {
				free.Host = min(free.Host, files.room(root, path.Join("/", group)))
			}
		}
	}
	return free
}

// room is the least that a group or any ancestor has left. In a container, often
// only the topmost folder exists, and it stands for the container's own group.
func (c cgroupFiles) room(root fs.FS, group string) Bytes {
	room, dir := unlimited, path.Join(c.mount, group)
	if limit, ok := parse(readText(root, path.Join(dir, c.limit))); ok { // version 2 writes "max" for none
		used, _ := parse(readText(root, path.Join(dir, c.usage)))
		stat := readFigures(root, path.Join(dir, "memory.stat"))
		pageCache := stat[c.statPrefix+"active_file"] + stat[c.statPrefix+"inactive_file"]
		room = max(0, limit-max(0, used-pageCache))
	}
	if group == "/" {
		return room
	}
	return min(room, c.room(root, path.Dir(group)))
}

// readFigures reads a file whose lines each start with a name and a number.
func readFigures(root fs.FS, name string) map[string]Bytes {
	figures := map[string]Bytes{}
	for line := range strings.Lines(readText(root, name)) {
		if fields := strings.Fields(line); len(fields) >= 2 {
			if figure, ok := parse(fields[1]); ok {
				figures[fields[0]] = figure
			}
		}
	}
	return figures
}

// readText gives "" for a file that cannot be read, which then sets no limit.
func readText(root fs.FS, name string) string {
	text, _ := fs.ReadFile(root, name)
	return string(text)
}

func parse(text string) (Bytes, bool) {
	number, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	return Bytes(number), err == nil
}
