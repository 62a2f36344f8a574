package ranged

import (
	"math/bits"
	"slices"
)

// makeTables makes some rows of every table. The rows run on one into another,
// which puts a sum at the edge of the window out, but by the same at both ends of any run.
func (w *worker) makeTables(first, end int) {
	l, length := &w.plan.lanes, (end-first)*w.stride
	rows := func(table, back int) []byte {
		return w.tables.Items[guard+table*w.tableBytes+first*w.stride-back:][:length]
	}
	rowWords := w.window.X / word
	if w.plan.worths == nil {
		l.spread(rows(0, 0), w.cells[first*rowWords:end*rowWords])
	} else {
		w.spreadWorths(rows(0, 0), first*rowWords, end*rowWords)
	}
	for _, s := range w.plan.steps {
		if s.direction == east {
			l.along(rows(s.to, 0), rows(s.from, 0))
		} else {
			l.add(rows(s.to, 0), rows(s.from, 0), rows(s.to, w.stride+s.direction.X*l.size))
		}
	}
}

// spreadWorths gives each cell of some words of the window a lane that holds the worth of its state.
func (w *worker) spreadWorths(to []byte, first, end int) {
	clear(to)
	planeWords := w.window.X * w.window.Y / word
	for i := first; i < end; i++ {
		var occupied uint64
		for plane := range w.planes {
			occupied |= w.cells[plane*planeWords+i]
		}
		for ; occupied != 0; occupied &= occupied - 1 {
			x, state := bits.TrailingZeros64(occupied), uint64(0)
			for plane := range w.planes {
				state |= w.cells[plane*planeWords+i] >> x & 1 << plane
			}
			w.plan.lanes.put(to, (i-first)*word+x, uint32(w.plan.worths[state]))
		}
	}
}

// noCells is a row of a window in which nothing lives.
var noCells [2*largestSide/word + 1]uint64

// startSliding leaves in the first row of table 0 the sums of the columns of the box around the row above the job.
func (w *worker) startSliding() {
	columns, rowWords := w.tables.Items[guard:][:w.stride], w.window.X/word
	clear(columns)
	for y := margin - 1; y < 2*w.plan.reach+margin; y++ {
		if row := w.cells[y*rowWords:][:rowWords]; !slices.Equal(row, noCells[:rowWords]) {
			w.plan.lanes.slide(columns, columns, row, noCells[:])
		}
	}
}

// slide makes table 1 for the next rows of the job.
func (w *worker) slide(first, end int) {
	l, length, rowWords := &w.plan.lanes, (end-first)*w.stride, w.window.X/word
	rows := func(lower int) []uint64 { return w.cells[(first+lower)*rowWords : (end+lower)*rowWords] }
	columns := w.tables.Items[guard:]
	l.slide(columns[w.stride:][:length], columns, rows(2*w.plan.reach+margin), rows(margin-1))
	l.along(columns[w.tableBytes:][:length], columns[w.stride:])
	copy(columns, columns[length:][:w.stride])
}
