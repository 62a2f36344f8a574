//go:build purego || !amd64

package kernel

// No level of this build sets avx2, so these are never called.

func gatherAVX2(_ *uint64, _ *Core, _ *Piece, _ int)            { panic("kernel: no AVX2") }
func commitAVX2(_ *uint64, _ *Core, _ *Piece, _ int)            { panic("kernel: no AVX2") }
func gatherPairsAVX2(_ *uint64, _ *Core, _ *Piece, _, _, _ int) { panic("kernel: no AVX2") }
func commitPairsAVX2(_ *uint64, _ *Core, _ *Piece, _, _, _ int) { panic("kernel: no AVX2") }
func prefetchAVX2(_, _ *Core, _ *Piece, _ int)                  { panic("kernel: no AVX2") }
func joinAVX2(_ *Window, _, _, _, _ *uint32)                    { panic("kernel: no AVX2") }
func middleAVX2(*uint32, *uint64)                               { panic("kernel: no AVX2") }
