package pattern

import "github.com/gameoflife/gameoflife/internal/format/runs"

// The fast path of the RLE reader: package runs decodes the commonest items
// many at a time, and leaves the others to the plain reader.

// hurry reads such items for as long as they come. No count may be pending, and none is left.
func (b *rleBody) hurry() error {
	if b.src.next == 0 || b.x > maxCoordinate-2*rowCells {
		return nil
	}
	start, err := b.row.reach(b.x)
	if err != nil {
		return err
	}
	text := b.src.buffer[b.src.next-1:]
	read, end := runs.Append(b.row.words[:], start, text)
	if read == 0 {
		return nil
	}
	b.src.skip(read)
	b.last = text[read]
	b.x += int64(end - start)
	b.row.used = int(end/64) + 1
	return nil
}
