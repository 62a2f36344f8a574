package hashlife

import (
	"slices"

	"github.com/gameoflife/gameoflife/internal/engine/lookup"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// leavesTogether is the batch of nodes of leaves, small enough for its cells to stay in the first cache.
const leavesTogether = 32

// scratch returns room for the cells of one leaf of a batch.
func (w *worker) scratch(i int) []uint64 { return w.cells[i*w.words:][:w.words] }

func (s *store) planes(l id) []quad.Plane { return asPlanes(s.leaf(l)) }

// stepLeaves appends the results of at most leavesTogether nodes of leaves.
func (w *worker) stepLeaves(results, batch []id, kind int) []id {
	baseTicks := 1 << (w.base - 2)
	ticks, odd := baseTicks, false
	if kind == partial {
		ticks, odd = int(w.ticks.Bits()[0])&(baseTicks-1), w.ticksOdd
	}
	s, nodes := w.stepper, w.nodes.Items
	w.ids = w.ids[:0]
	for _, n := range batch {
		w.ids = append(w.ids, nodes[n].kids[:]...)
	}
	if w.touchLeaves(w.ids); w.hasSmallLeaves() {
		return w.stepSmall(results, w.ids, ticks)
	}
	for first := 0; first < len(batch); first += s.Lanes() {
		group := batch[first:min(first+s.Lanes(), len(batch))]
		for lane, n := range group {
			k := &nodes[n].kids
			nw, ne, sw, se := w.planes(k[0]), w.planes(k[1]), w.planes(k[2]), w.planes(k[3])
			for p := range nw {
				s.Join(s.Window(lane, p), &nw[p], &ne[p], &sw[p], &se[p])
			}
		}
		s.Run(len(group), ticks, baseTicks, odd)
		for lane := range group {
			cells := asPlanes(w.scratch(first + lane))
			for p := range cells {
				s.Middle(&cells[p], s.Window(lane, p))
			}
		}
	}
	return w.internLeaves(results, len(batch))
}

// middleLeaves appends the middle of each square of four leaves.
func (w *worker) middleLeaves(middles []id, squares []kids) []id {
	s := w.stepper
	window := s.Window(0, 0)
	for group := range slices.Chunk(squares, leavesTogether) {
		for i, k := range group {
			if w.hasSmallLeaves() {
				lookup.Middle(asSmall(w.scratch(i)), w.small(k[0]), w.small(k[1]), w.small(k[2]), w.small(k[3]))
				continue
			}
			cells := asPlanes(w.scratch(i))
			nw, ne, sw, se := w.planes(k[quad.NW]), w.planes(k[quad.NE]), w.planes(k[quad.SW]), w.planes(k[quad.SE])
			for p := range cells {
				s.Join(window, &nw[p], &ne[p], &sw[p], &se[p])
				s.Middle(&cells[p], window)
			}
		}
		middles = w.internLeaves(middles, len(group))
	}
	return middles
}
