package hashlife

import (
	"unsafe"

	"github.com/gameoflife/gameoflife/internal/engine/lookup"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// A rule that is looked up gains nothing from a large window, and much from
// meeting small squares again. So its leaves are 8x8 cells, a byte to a cell,
// and each leaf of package quad is two levels of nodes here.

const smallWords = int(unsafe.Sizeof(lookup.Leaf{}) / 8)

func (s *store) hasSmallLeaves() bool { return s.base == lookup.LeafLevel+1 }

func asSmall(words []uint64) *lookup.Leaf {
	return (*lookup.Leaf)(unsafe.Pointer((*[smallWords]uint64)(words)))
}

func (s *store) small(l id) *lookup.Leaf { return asSmall(s.leaf(l)) }

func asPlanes(words []uint64) []quad.Plane {
	return unsafe.Slice((*quad.Plane)(unsafe.Pointer(&words[0])), len(words)/planeWords)
}

// stepSmall appends the middles of at most leavesTogether squares of small leaves, some ticks later.
func (w *worker) stepSmall(results []id, quadrants []id, ticks int) []id {
	count := len(quadrants) / 4
	for i := range count {
		k := quadrants[4*i:][:4]
		w.stepper.Lookup().Step(asSmall(w.scratch(i)), w.small(k[0]), w.small(k[1]), w.small(k[2]), w.small(k[3]), ticks)
	}
	if !w.stepper.Lookup().HasDiagram() {
		w.poll(nodesPerPoll)
	}
	return w.internLeaves(results, count)
}

// importLeaf returns the square of some planes that has a level and its top left cell at (x, y).
// If there is no room, it halts the attempt.
func (w *worker) importLeaf(planes []quad.Plane, level, x, y int) id {
	if level >= w.base {
		var key kids
		for i, half := 0, 1<<(level-1); i < len(key); i++ {
			key[i] = w.importLeaf(planes, level-1, x+i%2*half, y+i/2*half)
		}
		return w.join(key)
	}
	cells := w.scratch(0)
	if w.hasSmallLeaves() {
		asSmall(cells).Unpack(planes, x, y)
	} else {
		clear(cells[copy(asPlanes(cells), planes)*planeWords:])
	}
	return w.addLeaf(cells)
}

// planesOf returns the cells of a square of quad.LeafLevel. They are valid until the next call.
func (e *Engine) planesOf(n id) []quad.Plane {
	if !e.hasSmallLeaves() {
		return e.planes(n)
	}
	planes := e.packed[:e.kernel.Planes()]
	clear(planes)
	for i, quadrant := range e.nodes.Items[n].kids {
		for j, leaf := range e.nodes.Items[quadrant].kids {
			if leaf != 0 {
				e.small(leaf).Pack(planes, (i%2*2+j%2)*lookup.LeafSize, (i/2*2+j/2)*lookup.LeafSize)
			}
		}
	}
	return planes
}
