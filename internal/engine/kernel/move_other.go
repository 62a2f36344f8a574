//go:build purego || !amd64

package kernel

import "unsafe"

func prefetch(unsafe.Pointer, int) {}

// No level of this build sets avx2, so these are never called.

func gatherAVX2(*uint64, *Core, *[9]uint32, int, int, int) { panic("kernel: no AVX2") }
func commitAVX2(*uint64, *uint64, int) uint64              { panic("kernel: no AVX2") }
func joinAVX2(_ *Window, _, _, _, _ *uint32)               { panic("kernel: no AVX2") }
func middleAVX2(*uint32, *uint64)                          { panic("kernel: no AVX2") }
