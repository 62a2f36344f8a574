//go:build purego || !amd64

package kernel

// No level of this build sets avx2, so these are never called.

func gatherAVX2(*Window, *Core, *[9]uint32, int) { panic("kernel: no AVX2") }
func commitAVX2(*Core, *Window, *Change)         { panic("kernel: no AVX2") }
