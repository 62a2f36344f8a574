//go:build !purego

package ranged

import "slices"

// These check the bounds for the assembly. See lanes for what each does.

func spreadVectors(size int, to []byte, cells []uint64) {
	spreadAVX2(size, &to[0], &cells[:len(to)/size/word][0], len(to))
}

func slideVectors(size int, to, sums []byte, in, out []uint64) {
	words := len(to) / size / word
	slideAVX2(size, &to[0], &sums[:len(to)][0], &in[:words][0], &out[:words][0], len(to))
}

func alongVectors(size int, to, from []byte) { alongAVX2(size, &to[0], &from[:len(to)][0], len(to)) }

func addVectors(size int, to, a, b []byte) {
	addAVX2(size, &to[0], &a[:len(to)][0], &b[:len(to)][0], len(to))
}

func sumVectors(size int, sums []byte, rows int, table []byte, stride int, offsets []int, added int) {
	length := len(sums) / rows
	_ = table[slices.Min(offsets) : slices.Max(offsets)+(rows-1)*stride+length]
	sumAVX2(size, &sums[0], length, rows, &table[0], stride, &offsets[0], added, len(offsets))
}

func withinVectors(size int, out []uint64, sums []byte, low, span uint32) {
	withinAVX2(size, &out[:len(sums)/size/word][0], &sums[0], len(sums), low, span)
}

//go:noescape
func spreadAVX2(size int, to *byte, cells *uint64, length int)

//go:noescape
func slideAVX2(size int, to, sums *byte, in, out *uint64, length int)

//go:noescape
func alongAVX2(size int, to, from *byte, length int)

//go:noescape
func addAVX2(size int, to, a, b *byte, length int)

//go:noescape
func sumAVX2(size int, sums *byte, length, rows int, table *byte, stride int, offsets *int, added, terms int)

//go:noescape
func withinAVX2(size int, out *uint64, sums *byte, length int, low, span uint32)
