package pattern

import (
	"encoding/binary"
	"sync"
)

// The fast path of the RLE reader.
//
// In a soup nearly every item is b or o with one digit before it or none, in an
// order that no branch predictor can guess. What a byte adds to the row then
// depends on that byte and the one before it alone, so a table indexed by the
// pair gives it: a digit or a line break adds nothing, a letter adds its run.
// Eight lookups read eight bytes without a branch. If one of them finds an
// unusual pair, the chunk is left, untouched, to the plain reader.

const chunkSize = 8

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

// hurry reads usual chunks for as long as they come. No count may be pending, and none is left.
func (b *rleBody) hurry() error {
	if b.src.next == 0 || b.x > maxCoordinate-2*rowCells {
		return nil
	}
	pairsOnce.Do(fillPairs)
	start, err := b.row.reach(b.x)
	if err != nil {
		return err
	}
	text := b.src.buffer[b.src.next-1:]
	read, end := readChunks(text, &b.row.words, start)
	if read == 0 {
		return nil
	}
	if '1' <= text[read] && text[read] <= '9' {
		read--
	}
	b.src.skip(read)
	b.last = text[read]
	b.x += int64(end - start)
	b.row.used = int(end/64) + 1
	return nil
}

// readChunks reads text[1:] into the row, from the given cell on. It returns the
// number of bytes read, and the cell that comes next.
//
// It looks up a batch of chunks, and only then packs their cells, so that each
// loop is short enough to live in registers.
func readChunks(text []byte, row *[rowWords + 1]uint64, x uint) (read int, end uint) {
	const mostCells = 37 // that one chunk can add
	var batch [32]uint64
	for {
		room := min(len(batch), (len(text)-read-1)/chunkSize, (rowCells-int(x))/mostCells)
		n := lookUp(batch[:max(room, 0)], text[read:])
		word := row[x/64]
		for _, chunk := range batch[:n] {
			live, next := chunk>>8, x+uint(chunk&lengthMask)
			word |= live << (x % 64)
			row[x/64] = word
			if spill := live >> 1 >> (63 - x%64); (x^next)&64 != 0 {
				word = spill
			}
			x = next
		}
		row[x/64] = word
		if read += n * chunkSize; n < len(batch) {
			return read, x
		}
	}
}

// lookUp fills the batch with the live cells <<8 | the length of each chunk of
// text[1:], and returns how many were usual.
func lookUp(batch []uint64, text []byte) int {
	for i := range batch {
		chunk := (*[chunkSize + 1]byte)(text[i*chunkSize:])
		sum, live := prependPair(0, 0, chunk[7:])
		sum, live = prependPair(sum, live, chunk[6:])
		sum, live = prependPair(sum, live, chunk[5:])
		sum, live = prependPair(sum, live, chunk[4:])
		sum, live = prependPair(sum, live, chunk[3:])
		sum, live = prependPair(sum, live, chunk[2:])
		sum, live = prependPair(sum, live, chunk[1:])
		sum, live = prependPair(sum, live, chunk[0:])
		if sum&usualMask != chunkSize*usual {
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
