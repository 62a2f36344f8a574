//go:build !purego

package runs

import (
	"encoding/binary"
	"sync"

	"golang.org/x/sys/cpu"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
)

var usesAVX2 = sync.OnceValue(func() bool { return kernel.UsesAVX2() && cpu.X86.HasBMI2 })

// appendVectors is a usualReader that takes four chunks at a time.
func appendVectors(row []uint64, x uint, text []byte, chunks int) (read int, end uint) {
	// The assembly vouches for every byte but the first.
	if chunks < 4 || !usesAVX2() || pairs[binary.LittleEndian.Uint16(text)] == 0 {
		return lookUp(row, x, text, chunks)
	}
	return appendAVX2(&row[0], x, &text[0], chunks&^3*ChunkSize)
}

//go:noescape
func appendAVX2(row *uint64, x uint, text *byte, length int) (read int, end uint)

// skipVectors returns the length of the blocks of 64 bytes at the start of text that hold no sign.
func skipVectors(text []byte) int {
	if len(text) < 64 || !usesAVX2() {
		return 0
	}
	return skipAVX2(&text[0], len(text)&^63)
}

//go:noescape
func skipAVX2(text *byte, length int) int
