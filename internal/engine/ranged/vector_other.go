//go:build purego || !amd64

package ranged

// No CPU of this build has AVX2, so these are never called.

func spreadVectors(int, []byte, []uint64)                  {}
func slideVectors(int, []byte, []byte, []uint64, []uint64) {}
func alongVectors(int, []byte, []byte)                     {}
func addVectors(int, []byte, []byte, []byte)               {}
func sumVectors(int, []byte, int, []byte, int, []int, int) {}
func withinVectors(int, []uint64, []byte, uint32, uint32)  {}
