package hashlife

import (
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/gameoflife/gameoflife/internal/quad"
)

// A lane is a diagonal line of cells. Two squares that drift in opposite
// directions pass each other if their lanes are laneGap apart.
//
// That is exact. At any tick, what a drifting square decides is a moved copy of
// one of its first four, by when life has spread 6 lanes at most. So the two
// stay 5 lanes apart, and a 3x3 neighbourhood, which spans 4, never sees both.
const laneGap = 17

// highestLanes is the highest level whose lanes can be numbered in a word.
const highestLanes = 60

// span is the lanes from start up to, but without, end.
type span struct{ start, end int64 }

// lanes covers the live cells of a square with spans, in order. The last may be empty.
// It is just the size of a leaf, and is stored as one. Fewer spans would not do: streams interleave.
type lanes [8]span

// An axis is the direction, SW or SE, in which its lanes run.
// They are numbered from the top left or the bottom left corner.
type axis = uint32

// In a node's traits, the number of the leaf that holds its lanes is above the last bit of their axis.
const (
	axisShift  = 5
	lanesShift = 6
)

// passEachOther reports whether two nodes, whose drifts are known, never meet.
func (w *worker) passEachOther(south, north id, level int) bool {
	for _, a := range [...]axis{quad.SW, quad.SE} {
		if w.driftOf(south)>>a&(w.driftOf(north)>>(3-a))&1 != 0 && w.lanesOf(south, level, a).clearOf(w.lanesOf(north, level, a)) {
			return true
		}
	}
	return false
}

func (l *lanes) clearOf(other *lanes) bool {
	for i, j := 0, 0; i < len(l) && j < len(other) && l[i].end != 0 && other[j].end != 0; {
		switch {
		case l[i].end-1+laneGap <= other[j].start:
			i++
		case other[j].end-1+laneGap <= l[i].start:
			j++
		default:
			return false
		}
	}
	return true
}

// lanesOf returns the lanes of a node that is not empty. They mean nothing if the attempt has halted.
func (w *worker) lanesOf(n id, level int, a axis) *lanes {
	word := atomic.LoadUint32(w.traitsOf(n))
	if number := word >> lanesShift; number != 0 && word>>axisShift&1 == a&1 || w.attempt.halted.Load() {
		return (*lanes)(unsafe.Pointer(&w.leaf(number)[0]))
	}
	w.poll(1)
	spans := make([]span, 0, 4*len(lanes{}))
	for quadrant, kid := range w.nodes.Items[n].kids {
		down := quadrant / 2
		if a == quad.SE {
			down = 1 - down
		}
		switch offset := int64(quadrant%2+down) << (level - 1); {
		case kid == 0:
		case level == w.base:
			for taken := lanesOfLeaf(&w.planes(kid)[0], a); taken != 0; {
				start := bits.TrailingZeros64(taken)
				end := start + bits.TrailingZeros64(^(taken >> start))
				spans, taken = append(spans, span{offset + int64(start), offset + int64(end)}), taken>>end<<end
			}
		default:
			for _, s := range w.lanesOf(kid, level-1, a) {
				if s.end != 0 {
					spans = append(spans, span{offset + s.start, offset + s.end})
				}
			}
		}
	}
	cells := w.scratch(0)
	*(*lanes)(unsafe.Pointer(&cells[0])) = cover(spans)
	number := w.addLeaf(cells) &^ leafBit
	if number < 1<<(32-lanesShift) && !w.attempt.halted.Load() {
		atomic.StoreUint32(w.traitsOf(n), word&(driftKnown|anyDrift)|a&1<<axisShift|number<<lanesShift)
	}
	return (*lanes)(unsafe.Pointer(&w.leaf(number)[0]))
}

// lanesOfLeaf returns a bit for each lane.
func lanesOfLeaf(leaf *quad.Plane, a axis) (taken uint64) {
	for y, row := range leaf {
		if a == quad.SE {
			y = quad.LeafSize - 1 - y
		}
		taken |= uint64(row) << y
	}
	return taken
}

// cover joins spans between which no stream could pass, and then the nearest, until they fit.
func cover(spans []span) (l lanes) {
	slices.SortFunc(spans, func(a, b span) int { return int(min(max(a.start-b.start, -1), 1)) })
	joined := spans[:0]
	for _, s := range spans {
		if last := len(joined) - 1; last >= 0 && s.start-joined[last].end+1 < 2*laneGap {
			joined[last].end = max(joined[last].end, s.end)
		} else {
			joined = append(joined, s)
		}
	}
	for len(joined) > len(l) {
		nearest := 1
		for i := 2; i < len(joined); i++ {
			if joined[i].start-joined[i-1].end < joined[nearest].start-joined[nearest-1].end {
				nearest = i
			}
		}
		joined[nearest-1].end = joined[nearest].end
		joined = slices.Delete(joined, nearest, nearest+1)
	}
	copy(l[:], joined)
	return l
}
