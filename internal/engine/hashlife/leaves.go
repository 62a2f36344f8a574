package hashlife

import (
	"slices"

	"github.com/gameoflife/gameoflife/internal/quad"
)

// leavesTogether is the batch at baseLevel, small enough for its cells to stay in the first cache.
const leavesTogether = 32

// stepLeaves appends the results of at most leavesTogether nodes of baseLevel.
func (w *worker) stepLeaves(results, batch []id, kind int) []id {
	ticks, odd := baseTicks, false
	if kind == partial {
		ticks, odd = int(w.ticks.Bits()[0]%baseTicks), w.ticksOdd
	}
	s, nodes := w.stepper, w.nodes.Items
	w.ids = w.ids[:0]
	for _, n := range batch {
		w.ids = append(w.ids, nodes[n].kids[:]...)
	}
	w.touchLeaves(w.ids)
	for first := 0; first < len(batch); first += s.Lanes() {
		group := batch[first:min(first+s.Lanes(), len(batch))]
		for lane, n := range group {
			k := &nodes[n].kids
			nw, ne, sw, se := w.leaf(k[0]), w.leaf(k[1]), w.leaf(k[2]), w.leaf(k[3])
			for p := range nw {
				s.Join(s.Window(lane, p), &nw[p], &ne[p], &sw[p], &se[p])
			}
		}
		s.Run(len(group), ticks, baseTicks, odd)
		for lane := range group {
			for p := range w.planes {
				s.Middle(&w.cells[(first+lane)*w.planes+p], s.Window(lane, p))
			}
		}
	}
	return w.internLeaves(results, w.cells[:len(batch)*w.planes])
}

// middleLeaves appends the middle of each square of four leaves.
func (w *worker) middleLeaves(middles []id, squares []kids) []id {
	s := w.stepper
	window := s.Window(0, 0)
	for group := range slices.Chunk(squares, leavesTogether) {
		for i, k := range group {
			cells := w.cells[i*w.planes:][:w.planes]
			nw, ne, sw, se := w.leaf(k[quad.NW]), w.leaf(k[quad.NE]), w.leaf(k[quad.SW]), w.leaf(k[quad.SE])
			for p := range cells {
				s.Join(window, &nw[p], &ne[p], &sw[p], &se[p])
				s.Middle(&cells[p], window)
			}
		}
		middles = w.internLeaves(middles, w.cells[:len(group)*w.planes])
	}
	return middles
}
