// Package runs decodes the commonest items of RLE without a branch.
//
// In a soup nearly every item is b or o with one digit before it or none, in an
// order that no branch predictor can guess. What a byte adds to the row then
// depends on that byte and the one before it alone: a digit or a line break
// adds nothing, a letter adds its run. Any other pair is unusual.
package runs

import (
	"encoding/binary"
	"sync"
)

const (
	// ChunkSize is the number of bytes that are decoded together.
	ChunkSize = 8
	// mostCells is the most that one chunk can add to a row.
	mostCells = 37
)

// Append decodes text[1:] into a row, which must be dead from cell x on, and whose last
// word is spare. It stops before an item that does not fit, or is no line break, b or o
// with up to three digits. It returns the number of bytes read, and the cell that comes
// next. No count may be under way at text[0].
func Append(row []uint64, x uint, text []byte) (read int, end uint) {
	pairsOnce.Do(fillPairs)
	return appendWith(appendVectors, row, x, text)
}

// usualReader reads usual pairs for at most so many chunks, and may stop early.
type usualReader func(row []uint64, x uint, text []byte, chunks int) (read int, end uint)

func appendWith(usual usualReader, row []uint64, x uint, text []byte) (read int, end uint) {
	cells := uint(len(row)-1) * 64
	for {
		n, next := usual(row, x, text[read:], min((len(text)-read-1)/ChunkSize, int(cells-x)/mostCells))
		if read, x = read+n, next; n > 0 && isDigit(text[read]) {
			read--
		}
		// The items up to the first unusual one, or for about a chunk, go one at a time.
		for stop := read + ChunkSize; read <= stop; {
			size, length, live := item(text[read+1:])
			if size == 0 || length > cells-x {
				return read, x
			}
			if live {
				fill(row, x, length)
			}
			if read, x = read+size, x+length; size > 2 {
				break
			}
		}
	}
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// item decodes the start of text. The size, in bytes, is 0 if that is not for Append.
func item(text []byte) (size int, length uint, live bool) {
	const mostDigits = 3
	for i, c := range text[:min(len(text), mostDigits+1)] {
		switch {
		case isDigit(c):
			length = length*10 + uint(c-'0')
		case c == '\n' && i == 0:
			return 1, 0, false
		case (c == 'b' || c == 'o') && text[0] != '0':
			return i + 1, max(length, 1), c == 'o'
		default:
			return 0, 0, false
		}
	}
	return 0, 0, false
}

// fill makes some cells live, from x on.
func fill(row []uint64, x, cells uint) {
	for cells > 0 {
		length := min(cells, 64-x%64)
		row[x/64] |= ^uint64(0) >> (64 - length) << (x % 64)
		x, cells = x+length, cells-length
	}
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

// lookUp is a usualReader by a table of pairs.
func lookUp(row []uint64, x uint, text []byte, chunks int) (read int, end uint) {
	for i := range chunks {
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
			return i * ChunkSize, x
		}
		row[x/64] |= live << (x % 64)
		row[x/64+1] = live >> 1 >> (63 - x%64)
		x += uint(sum & lengthMask)
	}
	return chunks * ChunkSize, x
}

// prependPair puts the cells of a pair to the left of the others.
func prependPair(sum uint32, live uint64, pair []byte) (uint32, uint64) {
	entry := pairs[binary.LittleEndian.Uint16(pair)]
	return sum + entry, live<<(entry%64) | uint64(entry>>liveShift)
}
