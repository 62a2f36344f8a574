// Package runs decodes the commonest items of RLE without a branch.
//
// In a soup nearly every item is b or o with one digit before it or none, in an
// order that no branch predictor can guess. What a byte adds to the row then
// depends on that byte and the one before it alone: a digit or a line break
// adds nothing, a letter adds its run. A chunk with any other pair is unusual.
package runs

import (
	"encoding/binary"
	"sync"
)

const (
	// ChunkSize is the number of bytes that are decoded together.
	ChunkSize = 8
	// MostCells is the most that one chunk can add to a row.
	MostCells = 37
)

// Decode fills batch with the live cells <<8 | the number of cells of each chunk
// of text[1:], up to the first that is unusual, and returns how many it decoded.
// No count may be under way at text[0], unless it is that one digit.
func Decode(batch []uint64, text []byte) int {
	pairsOnce.Do(fillPairs)
	done := decodeVectors(batch, text[:1+len(batch)*ChunkSize])
	return done + lookUp(batch[done:], text[done*ChunkSize:])
}

// The fields of an entry, laid out so that entries can be added up.
// An unusual pair has the entry 0.
const (
	lengthMask = 1<<8 - 1 // the cells that the byte adds
	usual      = 1 << 8
	usualMask  = 15 * usual
	liveShift  = 16 // above this, a bit for each that is live
)

// pairs is indexed by previous | current<<8. Few entries are ever set or read,
// so only a few pages of it are ever real memory.
var (
	pairs     [1 << 16]uint32
	pairsOnce sync.Once
)

func fillPairs() {
	setRun := func(previous byte, length uint32) {
		pairs[uint16(previous)|'b'<<8] = usual | length
		pairs[uint16(previous)|'o'<<8] = usual | length | (1<<length-1)<<liveShift
	}
	for _, previous := range []byte("bo$\n") {
		setRun(previous, 1)
		for _, current := range []byte("123456789\n") {
			pairs[uint16(previous)|uint16(current)<<8] = usual
		}
	}
	for length := range uint32(9) {
		setRun('1'+byte(length), 1+length)
	}
}

// lookUp is Decode by a table of pairs.
func lookUp(batch []uint64, text []byte) int {
	for i := range batch {
		chunk := (*[ChunkSize + 1]byte)(text[i*ChunkSize:])
		sum, live := prependPair(0, 0, chunk[7:])
		sum, live = prependPair(sum, live, chunk[6:])
		sum, live = prependPair(sum, live, chunk[5:])
		sum, live = prependPair(sum, live, chunk[4:])
		sum, live = prependPair(sum, live, chunk[3:])
		sum, live = prependPair(sum, live, chunk[2:])
		sum, live = prependPair(sum, live, chunk[1:])
		sum, live = prependPair(sum, live, chunk[0:])
		if sum&usualMask != ChunkSize*usual {
			return i
		}
		batch[i] = live<<8 | uint64(sum&lengthMask)
	}
	return len(batch)
}

// prependPair puts the cells of a pair to the left of the others.
func prependPair(sum uint32, live uint64, pair []byte) (uint32, uint64) {
	entry := pairs[binary.LittleEndian.Uint16(pair)]
	return sum + entry, live<<(entry%64) | uint64(entry>>liveShift)
}
