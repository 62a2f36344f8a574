//go:build !linux && !darwin && !windows

package limit

// systemMemory returns 0, for unknown.
func systemMemory() uint64 { return 0 }
