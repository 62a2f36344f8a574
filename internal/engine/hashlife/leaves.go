package hashlife

import (
	"slices"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/engine/lookup"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// leavesTogether is the batch of nodes of leaves, small enough for its cells to stay in the first cache.
const leavesTogether = 32

// scratch returns room for the cells of one leaf of a batch.
func (w *worker) scratch(i int) []uint64 { return w.cells[i*w.words:][:w.words] }

func (s *store) planes(l id) []quad.Plane { return asPlanes(s.leaf(l)) }

// baseTicks is how far ahead a kind of result is, for a node of leaves.
func (e *Engine) baseTicks(kind int) int {
	ticks := 1 << (e.base - 2)
	if kind == partial {
		return int(e.ticks.Bits()[0]) & (ticks - 1)
	}
	return ticks
}

// fetchLeavesOf lists the quadrants of some nodes of leaves in w.ids, and fetches their cells.
func (w *worker) fetchLeavesOf(batch []id) {
	w.ids = w.ids[:0]
	for _, n := range batch {
		w.ids = append(w.ids, w.nodes.Items[n].kids[:]...)
	}
	w.fetchLeaves(w.ids)
}

// fill puts one plane of a node of leaves in a window.
func (w *worker) fill(window *kernel.Window, n id, plane int) {
	k := &w.nodes.Items[n].kids
	w.stepper.Join(window, &w.planes(k[0])[plane], &w.planes(k[1])[plane], &w.planes(k[2])[plane], &w.planes(k[3])[plane])
}

// stepLeaves appends the results of at most leavesTogether nodes of leaves.
func (w *worker) stepLeaves(results, batch []id, kind int) []id {
	s, ticks := w.stepper, w.baseTicks(kind)
	if w.fetchLeavesOf(batch); w.hasSmallLeaves() {
		return w.stepSmall(results, w.ids, ticks)
	}
	for first := 0; first < len(batch); first += s.Lanes() {
		group := batch[first:min(first+s.Lanes(), len(batch))]
		for lane, n := range group {
			for p := range w.kernel.Planes() {
				w.fill(s.Window(lane, p), n, p)
			}
		}
		s.Run(len(group), ticks, w.baseTicks(full), kind == partial && w.ticksOdd)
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
