package limit

import (
	"testing"
	"testing/fstest"
)

func TestCgroupsLowerTheMachinesMemory(t *testing.T) {
	const machine = 8000
	for _, tt := range []struct {
		name, groups string
		files        map[string]string
		want         uint64
	}{
		{"no groups", "", nil, machine},
		{"v2, unlimited", "0::/\n", map[string]string{"memory.max": "max\n"}, machine},
		{"v2", "0::/a/b\n", map[string]string{"a/b/memory.max": "500\n"}, 500},
		{"v2, tighter parent", "0::/a/b\n", map[string]string{"a/b/memory.max": "500\n", "a/memory.max": "300\n"}, 300},
		{"v2, high", "0::/a\n", map[string]string{"a/memory.max": "500\n", "a/memory.high": "400\n"}, 400},
		{"v2, a parent's high", "0::/a/b\n", map[string]string{"a/b/memory.high": "max\n", "a/memory.high": "300\n"}, 300},
		{"v2, high above max", "0::/a\n", map[string]string{"a/memory.max": "500\n", "a/memory.high": "600\n"}, 500},
		{"v2, a sibling's limit", "0::/a\n", map[string]string{"b/memory.max": "500\n"}, machine},
		{"v1", "5:cpu:/b\n4:memory,pids:/a\n", map[string]string{"memory/a/memory.limit_in_bytes": "700\n", "b/memory.max": "1"}, 700},
		{"v1, unlimited", "4:memory:/\n", map[string]string{"memory/memory.limit_in_bytes": "9223372036854771712\n"}, machine},
		{"v1, in a container", "4:memory:/docker/1f\n", map[string]string{"memory/memory.limit_in_bytes": "600\n"}, 600},
	} {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(tt.groups)}}
		for name, text := range tt.files {
			root["sys/fs/cgroup/"+name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := withinCgroups(root, machine); got != tt.want {
			t.Errorf("%s: got %d, want %d", tt.name, got, tt.want)
		}
	}
}

func TestDefaultMemoryIsAtMostHalf(t *testing.T) {
	if got, all := DefaultMemory(), systemMemory(); got <= 0 || uint64(got) > all/2 {
		t.Errorf("got %d of %d bytes", got, all)
	}
}
