package limit

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// systemMemory returns the machine's memory in bytes, or 0 if that is unknown.
func systemMemory() uint64 {
	var status struct { // MEMORYSTATUSEX
		length, _     uint32
		totalPhysical uint64
		_             [6]uint64
	}
	status.length = uint32(unsafe.Sizeof(status))
	query := windows.NewLazySystemDLL("kernel32.dll").NewProc("GlobalMemoryStatusEx")
	if query.Find() != nil {
		return 0
	}
	if ok, _, _ := query.Call(uintptr(unsafe.Pointer(&status))); ok == 0 {
		return 0
	}
	return status.totalPhysical
}
