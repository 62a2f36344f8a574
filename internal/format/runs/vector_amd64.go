//go:build !purego

package runs

import (
	"encoding/binary"
	"sync"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
)

var usesAVX2 = sync.OnceValue(kernel.UsesAVX2)

// decodeVectors decodes what it can of the batch, four chunks at a time.
func decodeVectors(batch []uint64, text []byte) int {
	// The assembly vouches for every byte but the first.
	if len(batch) < 4 || !usesAVX2() || pairs[binary.LittleEndian.Uint16(text)] == 0 {
		return 0
	}
	return decodeAVX2(&batch[0], &text[0], len(batch)&^3)
}

//go:noescape
func decodeAVX2(batch *uint64, text *byte, chunks int) int

// skipVectors returns the length of the blocks of 64 bytes at the start of text that hold no sign.
func skipVectors(text []byte) int {
	if len(text) < 64 || !usesAVX2() {
		return 0
	}
	return skipAVX2(&text[0], len(text)&^63)
}

//go:noescape
func skipAVX2(text *byte, length int) int
