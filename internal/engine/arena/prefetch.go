//go:build (amd64 || arm64) && !purego

package arena

import "unsafe"

// Prefetch asks for the first and the last byte of some items of an array, and
// does not wait for them. The top bit of a number is ignored.
//
//go:noescape
func Prefetch(first unsafe.Pointer, size int, numbers []uint32)
