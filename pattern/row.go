package pattern

import "github.com/gameoflife/gameoflife/internal/quad"

const (
	rowWords = 256
	rowCells = rowWords * 64
)

// rowBuffer gathers the live cells of a stretch of one row, from left to right,
// so that they reach the canvas in whole words.
type rowBuffer struct {
	decoder *decoder
	left, y int64 // the cell that is bit 0 of words[0]
	used    int   // words from here on are zero
	words   [rowWords + 1]uint64
	plane   int          // the bit of the state that it gathers
	upper   []*rowBuffer // for the further bits, as they are needed
}

// reach makes sure that the stretch holds column x, and returns its place there.
func (r *rowBuffer) reach(x int64) (offset uint, err error) {
	if r.used == 0 || x-r.left >= rowCells {
		err = r.flush()
		r.left = x &^ 63
	}
	return uint(x - r.left), err
}

// addRun makes n cells live, from column x on.
func (r *rowBuffer) addRun(x, n int64) error {
	if n > rowCells {
		// A few digits can ask for any amount of memory; do not find out by taking it.
		if err := r.decoder.checkFits(min(n/quad.LeafSize, maxCoordinate/leafBytes) * leafBytes); err != nil {
			return err
		}
	}
	for n > 0 {
		offset, err := r.reach(x)
		if err != nil {
			return err
		}
		length := min(n, int64(64-offset%64))
		r.words[offset/64] |= ^uint64(0) >> (64 - length) << (offset % 64)
		r.used = int(offset/64) + 1
		x, n = x+length, n-length
	}
	return nil
}

// flush hands the stretch to the canvas.
func (r *rowBuffer) flush() error {
	if r.used == 0 {
		return nil
	}
	r.decoder.cells.orRow(r.left, r.y, r.plane, r.words[:r.used])
	clear(r.words[:r.used])
	r.used = 0
	return r.decoder.checkMemory()
}

// paint gives n cells a state, from column x on. The row must be ended with finish.
func (r *rowBuffer) paint(x, n int64, state uint8) error {
	if state&1 != 0 {
		if err := r.addRun(x, n); err != nil {
			return err
		}
	}
	for p := 0; state > 1; p++ {
		if p == len(r.upper) {
			r.upper = append(r.upper, &rowBuffer{decoder: r.decoder, plane: p + 1})
		}
		if state >>= 1; state&1 != 0 {
			r.upper[p].y = r.y
			if err := r.upper[p].addRun(x, n); err != nil {
				return err
			}
		}
	}
	return nil
}

// finish flushes every bit of the row.
func (r *rowBuffer) finish() error {
	for _, upper := range r.upper {
		if err := upper.flush(); err != nil {
			return err
		}
	}
	return r.flush()
}
