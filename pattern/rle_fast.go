package pattern

import "github.com/gameoflife/gameoflife/internal/format/runs"

// The fast path of the RLE reader: package runs decodes the commonest items
// eight bytes at a time, and leaves every other chunk to the plain reader.

// hurry reads usual chunks for as long as they come. No count may be pending, and none is left.
func (b *rleBody) hurry() error {
	if b.src.next == 0 || b.x > maxCoordinate-2*rowCells {
		return nil
	}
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
	var batch [32]uint64
	for {
		room := min(len(batch), (len(text)-read-1)/runs.ChunkSize, (rowCells-int(x))/runs.MostCells)
		n := runs.Decode(batch[:max(room, 0)], text[read:])
		word := row[x/64]
		for _, chunk := range batch[:n] {
			live, next := chunk>>8, x+uint(uint8(chunk))
			word |= live << (x % 64)
			row[x/64] = word
			if spill := live >> 1 >> (63 - x%64); (x^next)&64 != 0 {
				word = spill
			}
			x = next
		}
		row[x/64] = word
		if read += n * runs.ChunkSize; n < len(batch) {
			return read, x
		}
	}
}
