package hashlife

import (
	"slices"
	"sync/atomic"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Where two streams of gliders pass each other, plain HashLife meets every
// pairing of their pieces. So the board can be kept in two layers: north, meant
// for gliders that fly north, and south, for all else. The idea is from Adam P.
// Goucher's StreamLife. Any division is right; a good one is fast.
//
// A pair is the same square of both layers, and its result is a pair. It is
// stored as a node, so it is claimed, shared and collected like any other.
// Its two half-steps cut and join each layer by itself, and a window is stepped
// whole and split again. The gain is that layers which are apart (lanes.go)
// need no pair at all: each just slides (drift.go).
//
// A list of layers holds the south squares of some pairs, then their north squares.

// The quadrants of a pair are its south square, its north square, pairMark and,
// if it is for a partial result, pairMark again. That kind of result is the
// south square of its result, and the other kind is the north one.
//
// The mark would be the empty leaf, which in a square is 0.
const pairMark = leafBit

func (n *node) isPair() bool { return n.kids[2] == pairMark }

// hasPartial reports whether a node has a result that holds for one length of leap only.
func (n *node) hasPartial() bool {
	return n.results[partial] != unsolved && (!n.isPair() || n.kids[3] == pairMark)
}

// stepPairs leaves the south results of a batch of pairs in f.results, and
// gives them their north ones, unless the attempt halts.
func (w *worker) stepPairs(f *frame, batch []id, level, kind int) {
	nodes := w.nodes.Items
	f.layers = slices.Grow(f.layers[:0], 2*len(batch))[:2*len(batch)]
	for i, p := range batch {
		f.layers[i], f.layers[len(batch)+i] = nodes[p].kids[0], nodes[p].kids[1]
	}
	if level == w.base {
		f.results = w.stepLayeredLeaves(f.results[:0], f.layers, kind)
	} else {
		w.stepNodes(f, f.layers, level, kind)
	}
	if w.attempt.halted.Load() {
		return
	}
	for i, p := range batch {
		atomic.StoreUint32(&nodes[p].results[1-kind], f.results[len(batch)+i]+solved)
	}
}

// solveSquares is solve for plain squares or, while the board is layered, for a list of layers.
func (w *worker) solveSquares(results, squares []id, level, kind int) ([]id, bool) {
	if !w.layered {
		return w.solve(results, squares, level, kind)
	}
	f, count := &w.frames[level], len(squares)/2
	results = append(results[:0], make([]id, len(squares))...)
	f.places = f.places[:0]
	for i := range count {
		if squares[i]|squares[count+i] != 0 {
			f.places = append(f.places, i)
		}
	}
	if kind == full && level >= leastSlide && level <= highestLanes {
		f.places = w.slideApart(results, squares, f.places, level)
	}
	if w.attempt.halted.Load() {
		return results, false
	}
	w.keys = slices.Grow(w.keys[:0], len(f.places))[:len(f.places)]
	for j, i := range f.places {
		w.keys[j].set(squares[i], squares[count+i], pairMark, id(kind)*pairMark)
	}
	var ok bool
	f.pairs = w.internNodes(f.pairs[:0], w.keys)
	if f.souths, ok = w.solve(f.souths, f.pairs, level, kind); !ok {
		return results, false
	}
	nodes := w.nodes.Items
	for j, i := range f.places {
		results[i], results[count+i] = f.souths[j], atomic.LoadUint32(&nodes[f.pairs[j]].results[1-kind])-solved
	}
	return results, true
}

// slideApart gives their results to those places in a list of layers that are apart, and returns the others.
func (w *worker) slideApart(results, layers []id, places []int, level int) (others []int) {
	count, asked := len(layers)/2, w.asked[:0]
	w.findDrifts(layers[:count], level)
	for _, i := range places {
		if north := layers[count+i]; north != 0 && w.driftOf(layers[i]) != 0 {
			asked = append(asked, north)
		}
	}
	w.asked = asked
	w.findDrifts(asked, level)

	others, w.slides = places[:0], w.slides[:0]
	for _, i := range places {
		south, north := layers[i], layers[count+i]
		switch s, n := w.driftOf(south), w.driftOf(north); {
		case s == 0 || n == 0:
			others = append(others, i)
		case north == 0 && s&southward == 0:
			w.slides = append(w.slides, slide{south, count + i})
		case north == 0:
			w.slides = append(w.slides, slide{south, i})
		case south == 0 && n&northward == 0:
			w.slides = append(w.slides, slide{north, i})
		case south == 0:
			w.slides = append(w.slides, slide{north, count + i})
		case w.passEachOther(south, north, level):
			w.passes++
			w.slides = append(w.slides, slide{south, i}, slide{north, count + i})
		default:
			others = append(others, i)
		}
	}
	w.slideAll(results, level)
	return others
}

// stepLayeredLeaves appends the results of a list of layers that holds at most leavesTogether nodes of leaves.
func (w *worker) stepLayeredLeaves(results, layers []id, kind int) []id {
	s, count, ticks := w.stepper, len(layers)/2, w.baseTicks(kind)
	w.fetchLeavesOf(layers)
	seen := w.snapshots
	for first := 0; first < count; first += s.Lanes() {
		used := min(s.Lanes(), count-first)
		for lane := range used {
			window, start := s.Window(lane, 0), &seen.start[lane]
			w.fill(window, layers[first+lane], 0)
			w.fill(start, layers[count+first+lane], 0)
			for y := range start {
				start[y] |= window[y]
			}
			*window = *start
		}
		if kind == full {
			s.Run(used, driftTicks, driftTicks, false)
			for lane := range used {
				seen.soon[lane] = *s.Window(lane, 0)
			}
			s.Run(used, ticks-driftTicks, ticks, false)
		} else {
			s.Run(used, ticks, w.baseTicks(full), false)
		}
		for lane := range used {
			south, north := &asPlanes(w.scratch(first + lane))[0], &asPlanes(w.scratch(count + first + lane))[0]
			s.Middle(south, s.Window(lane, 0))
			if *north = (quad.Plane{}); kind == full {
				moveNorthbound(south, north, &seen.start[lane], &seen.soon[lane])
			}
		}
	}
	return w.internLeaves(results, len(layers))
}

// snapshots are the windows of a run at its start, and after driftTicks.
type snapshots struct {
	start, soon [kernel.MaxLanes]kernel.Window
}

// moveNorthbound moves the gliders that fly north from the middle of a window, after 16 ticks, to
// another leaf. A cell is taken for part of one if, followed back to soon, it is live, and all
// within 3 cells of it have moved that way since start. So a glider that straddles leaves stays whole.
func moveNorthbound(middle, north *quad.Plane, start, soon *kernel.Window) {
	const margin, back, reach = quad.LeafSize / 2, 3, 3
	for _, dx := range [...]int{-1, 1} {
		for y, row := range middle {
			then := margin + y + back
			candidates := row & uint32(east(soon[then], back*dx)>>margin)
			if candidates == 0 {
				continue
			}
			var odd uint64
			for near := then - reach; near <= then+reach; near++ {
				odd |= soon[near] ^ east(start[near+1], dx)
			}
			odd |= odd<<1 | odd>>1
			odd |= odd<<2 | odd>>2
			candidates &^= uint32(east(odd, back*dx) >> margin)
			middle[y], north[y] = row&^candidates, north[y]|candidates
		}
	}
}

// merge returns the union of two squares of a level, unless the attempt halts.
// It notes its progress in w.merged, so the next attempt goes on from there.
func (w *worker) merge(a, b id, level int) id {
	if a == 0 || b == 0 {
		return a | b
	}
	n, ok := w.merged[[2]id{a, b}]
	if ok || w.attempt.halted.Load() {
		return n
	}
	w.poll(1)
	if level < w.base {
		cells, other := w.scratch(0), w.leaf(b)
		for i, word := range w.leaf(a) {
			cells[i] = word | other[i]
		}
		return w.addLeaf(cells)
	}
	key := w.nodes.Items[a].kids
	for i, kid := range w.nodes.Items[b].kids {
		key[i] = w.merge(key[i], kid, level-1)
	}
	if n = w.join(key); !w.attempt.halted.Load() {
		w.merged[[2]id{a, b}] = n
	}
	return n
}
