package hashlife

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// A square drifts in a diagonal direction if, driftTicks later, all that it
// decides has moved one cell that way. Then it does so for as long as it
// decides anything, and its result needs no stepping.

const driftTicks = 4

// drift is a set of directions, numbered like the quadrants that they point to.
type drift = uint32

const (
	northward drift = 1<<quad.NW | 1<<quad.NE
	southward drift = 1<<quad.SW | 1<<quad.SE
	anyDrift        = northward | southward
)

// While the board is layered, squares have no partial results. They use that
// word for their traits: a drift, whether it is known, and above those their lanes.
const (
	traits     = partial
	driftKnown = anyDrift + 1
)

func (s *store) traitsOf(n id) *uint32 { return &s.nodes.Items[n].results[traits] }

// driftOf returns no direction until the drift has been found.
func (s *store) driftOf(n id) drift {
	if n == 0 {
		return anyDrift
	}
	return atomic.LoadUint32(s.traitsOf(n)) & anyDrift
}

func (s *store) knowsDrift(n id) bool {
	return n == 0 || atomic.LoadUint32(s.traitsOf(n))&driftKnown != 0
}

// east moves the cells of a row; dx may be negative. Cells that leave one end come in at the other.
func east(row uint64, dx int) uint64 { return bits.RotateLeft64(row, dx) }

// steps returns the move of a direction along each axis.
func steps(direction int) (dx, dy int) { return direction%2*2 - 1, direction/2*2 - 1 }

// findDrifts makes sure that the drifts of some nodes are known, unless the attempt halts.
func (w *worker) findDrifts(ids []id, level int) {
	f := &w.frames[level]
	for len(ids) > 0 && !w.attempt.halted.Load() {
		var recent [256]id // weeds out most repeats, which would multiply from level to level
		f.doubtful = f.doubtful[:0]
		for ; len(ids) > 0 && len(f.doubtful) < w.batch; ids = ids[1:] {
			if n := ids[0]; !w.knowsDrift(n) && recent[uint8(n)] != n {
				recent[uint8(n)] = n
				f.doubtful = append(f.doubtful, n)
			}
		}
		w.done.Nodes += int64(len(f.doubtful))
		w.poll(len(f.doubtful))
		if level == w.base {
			w.stepForDrifts(f.doubtful)
		} else {
			w.inheritDrifts(f, level)
		}
	}
}

// inheritDrifts gives each doubtful node the drift that its nine overlapping squares share.
// Its quadrants come first, as they cost less, and most often share none.
func (w *worker) inheritDrifts(f *frame, level int) {
	nodes := w.nodes.Items
	listQuadrants := func() {
		f.parts = f.parts[:0]
		for _, n := range f.doubtful {
			f.parts = append(f.parts, nodes[n].kids[:]...)
		}
	}
	listQuadrants()
	w.fetchNodes(f.parts)
	w.ruleOutDrifts(f)

	listQuadrants()
	w.findDrifts(f.parts, level-1)
	w.ruleOutDrifts(f)

	f.parts = w.overlap(f.parts[:0], f.doubtful)
	if w.findDrifts(f.parts, level-1); w.attempt.halted.Load() {
		return
	}
	for i, n := range f.doubtful {
		shared := anyDrift
		for _, part := range f.parts[9*i:][:9] {
			shared &= w.driftOf(part)
		}
		atomic.StoreUint32(w.traitsOf(n), driftKnown|shared)
	}
}

// ruleOutDrifts settles the doubtful nodes whose quadrants, as far as is known, share no drift.
func (w *worker) ruleOutDrifts(f *frame) {
	f.doubtful = slices.DeleteFunc(f.doubtful, func(n id) bool {
		shared := anyDrift
		for _, kid := range &w.nodes.Items[n].kids {
			if w.knowsDrift(kid) {
				shared &= w.driftOf(kid)
			}
		}
		if shared == 0 {
			atomic.StoreUint32(w.traitsOf(n), driftKnown)
		}
		return shared == 0
	})
}

// stepForDrifts finds the drifts of nodes of leaves.
func (w *worker) stepForDrifts(ids []id) {
	s := w.stepper
	w.fetchLeavesOf(ids)
	for group := range slices.Chunk(ids, s.Lanes()) {
		for lane, n := range group {
			w.fill(s.Window(lane, 0), n, 0)
			w.snapshots.start[lane] = *s.Window(lane, 0)
		}
		s.Run(len(group), driftTicks, driftTicks, false)
		for lane, n := range group {
			atomic.StoreUint32(w.traitsOf(n), driftKnown|driftBetween(&w.snapshots.start[lane], s.Window(lane, 0)))
		}
	}
}

func driftBetween(start, later *kernel.Window) (found drift) {
	const decided = 1<<(kernel.Size-driftTicks) - 1<<driftTicks
	for direction := range 4 {
		dx, dy := steps(direction)
		y := driftTicks
		for y < kernel.Size-driftTicks && (later[y]^east(start[y-dy], dx))&decided == 0 {
			y++
		}
		if y == kernel.Size-driftTicks {
			found |= 1 << direction
		}
	}
	return found
}

// leastSlide is the lowest level at which a result has drifted by whole leaves.
const leastSlide = quad.LeafLevel + 4

// slide is a drifting node, and the place in a list for its full result.
type slide struct {
	node  id
	place int
}

// slideAll fills in the results of w.slides, unless the attempt halts.
func (w *worker) slideAll(results []id, level int) {
	nodes := w.nodes.Items
	for rest := w.slides; len(rest) > 0 && !w.attempt.halted.Load(); {
		some, unsolvedNodes := rest[:min(len(rest), w.batch)], w.asked[:0]
		rest = rest[len(some):]
		for _, s := range some {
			if atomic.LoadUint32(&nodes[s.node].results[full]) < solved {
				unsolvedNodes = append(unsolvedNodes, s.node)
			}
		}
		w.asked = unsolvedNodes
		if w.slideNodes(unsolvedNodes); w.attempt.halted.Load() {
			return
		}
		for _, s := range some {
			results[s.place] = atomic.LoadUint32(&nodes[s.node].results[full]) - solved
		}
	}
}

// slideNodes gives drifting nodes their full results. Those have moved by a sixteenth of the side:
// of a node's 16x16 parts, they are the 8x8 that start one part upwind of the middle ones.
func (w *worker) slideNodes(ids []id) {
	const depth = 4
	w.done.Nodes += slideCost * int64(len(ids))
	w.poll(len(ids))
	nodes := w.nodes.Items
	grids, finer, side := append(w.grids[0][:0], ids...), w.grids[1], 1
	// At each depth, so many parts a side cover what is wanted.
	for d, finerSide := range [depth]int{2, 3, 5, 8} {
		w.fetchNodes(grids)
		finer = append(finer[:0], make([]id, len(ids)*finerSide*finerSide)...)
		for i, n := range ids {
			dx, dy := steps(bits.TrailingZeros32(w.driftOf(n)))
			left, top := (4-dx)>>(depth-1-d)&1, (4-dy)>>(depth-1-d)&1
			from, to := grids[i*side*side:], finer[i*finerSide*finerSide:]
			for row := range side {
				for column, part := range from[row*side:][:side] {
					if part == 0 {
						continue
					}
					for quadrant, kid := range &nodes[part].kids {
						x, y := 2*column+quadrant&1-left, 2*row+quadrant>>1-top
						if uint(x) < uint(finerSide) && uint(y) < uint(finerSide) {
							to[y*finerSide+x] = kid
						}
					}
				}
			}
		}
		grids, finer, side = finer, grids, finerSide
	}
	for ; side > 1; side /= 2 {
		w.keys = w.keys[:0]
		for rows := range slices.Chunk(grids, 2*side) {
			for x := 0; x < side; x += 2 {
				w.keys = append(w.keys, kids{rows[x], rows[x+1], rows[side+x], rows[side+x+1]})
			}
		}
		grids = w.internNodes(grids[:0], w.keys)
	}
	if w.grids = [2][]id{grids, finer}; w.attempt.halted.Load() {
		return
	}
	for i, n := range ids {
		atomic.StoreUint32(&nodes[n].results[full], grids[i]+solved)
	}
}
