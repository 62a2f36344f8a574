//go:build !(amd64 || arm64) || purego

package arena

import "unsafe"

// Prefetch does nothing here.
func Prefetch(unsafe.Pointer, int, []uint32) {}
