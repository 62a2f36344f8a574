package limit

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// systemMemory returns the bytes that the process may use, or 0 if that is unknown.
func systemMemory() uint64 {
	var info syscall.Sysinfo_t
	if syscall.Sysinfo(&info) != nil {
		return 0
	}
	return withinCgroups(os.DirFS("/"), uint64(info.Totalram)*uint64(info.Unit)) //nolint:unconvert // 32 bits wide on some systems
}

// withinCgroups lowers bytes to the tightest limit on the process's cgroup or any above it.
// Walking up also finds a container's own group, which is mounted at the top whatever its name.
func withinCgroups(root fs.FS, bytes uint64) uint64 {
	groups, err := fs.ReadFile(root, "proc/self/cgroup")
	if err != nil {
		return bytes
	}
	for line := range strings.Lines(string(groups)) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		// Version 2 names no controllers. Past memory.high a process is not killed, but all but stopped.
		mount, files := "sys/fs/cgroup", []string{"memory.max", "memory.high"}
		if slices.Contains(strings.Split(controllers, ","), "memory") {
			mount, files = "sys/fs/cgroup/memory", []string{"memory.limit_in_bytes"}
		} else if controllers != "" {
			continue
		}
		for group = path.Clean("/" + group); ; group = path.Dir(group) {
			for _, file := range files {
				text, _ := fs.ReadFile(root, path.Join(mount, group, file)) // a missing file, like "max", is no limit
				if allowed, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil && allowed > 0 {
					bytes = min(bytes, allowed)
				}
			}
			if group == "/" {
				break
			}
		}
	}
	return bytes
}
