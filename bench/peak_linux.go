package main

import (
	"os"
	"syscall"
)

// peakMemory returns the most bytes that a finished process had resident.
func peakMemory(process *os.ProcessState) int64 {
	return 1024 * int64(process.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // Maxrss is int32 on 32-bit systems
}
