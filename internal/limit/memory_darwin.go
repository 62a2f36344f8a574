package limit

import "golang.org/x/sys/unix"

// systemMemory returns the machine's memory in bytes, or 0 if that is unknown.
func systemMemory() uint64 {
	bytes, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return 0
	}
	return bytes
}
