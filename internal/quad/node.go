// Package quad is the immutable quadtree behind a Board: the one form in which
// files and engines exchange cells.
//
// A Node of level k is a square of side 2^k. Level 5 is a leaf: 32x32 cells,
// held as one bit plane per state bit. An empty square of any level is nil.
// Nodes may be shared within and between trees, so a tree can stand for far
// more cells than memory could hold, and whatever walks a whole tree must
// remember the nodes that it has seen.
//
// A Tree is a root and the position of its top left corner. That position is
// arbitrary, which makes translation free; two trees are brought onto one grid
// only when they have to be compared or combined.
package quad

import (
	"math"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/yield"
)

const (
	// LeafLevel is the level of a leaf, and LeafSize its side.
	LeafLevel = 5
	LeafSize  = 1 << LeafLevel

	// MaxPlanes is the number of bit planes that 256 states need.
	MaxPlanes = 8

	// NodeBytes and PlaneBytes are what a node, and each plane of a leaf, take on the heap.
	NodeBytes  = 80
	PlaneBytes = 128
)

// The quadrants of a node, in the order of Kids.
const (
	NW = iota
	NE
	SW
	SE
)

// Plane holds one state bit of each cell in a leaf: cell (x, y) is bit x of row y.
type Plane [LeafSize]uint32

// Node is a square that holds at least one cell that is not dead.
type Node struct {
	kids       [4]*Node
	planes     []Plane
	population uint64 // saturates at math.MaxUint64
	leaves     float32
	level      uint16
	maxState   uint8
}

// NewLeaf returns a leaf with a copy of planes, lowest state bit first, or nil if they are empty.
func NewLeaf(planes ...Plane) *Node {
	if planes = trimmed(planes); len(planes) == 0 {
		return nil
	}
	leaf := allocateLeaf(len(planes))
	copy(leaf.planes, planes)
	return leaf.sealed()
}

// trimmed returns planes up to the highest that is not empty.
func trimmed(planes []Plane) []Plane {
	for len(planes) > 0 && planes[len(planes)-1] == (Plane{}) {
		planes = planes[:len(planes)-1]
	}
	return planes
}

// allocateLeaf returns a blank leaf, in one allocation if it has two states.
func allocateLeaf(planes int) *Node {
	if planes > 1 {
		return &Node{planes: make([]Plane, planes)}
	}
	both := new(struct {
		node  Node
		plane [1]Plane
	})
	both.node.planes = both.plane[:]
	return &both.node
}

// sealed finishes a leaf whose planes are final. It returns nil if they are empty.
func (n *Node) sealed() *Node {
	yield.Count()
	if n.population = CountCells(n.planes); n.population == 0 {
		return nil
	}
	n.level, n.leaves, n.maxState = LeafLevel, 1, 1
	if len(n.planes) > 1 {
		n.maxState = highestState(n.planes, n.Occupied())
		n.planes = n.planes[:bits.Len8(n.maxState)]
	}
	return n
}

// highestState narrows the candidate cells plane by plane, from the top bit down.
func highestState(planes []Plane, candidates Plane) (state uint8) {
	for p := len(planes) - 1; p >= 0; p-- {
		narrowed := candidates
		for y := range narrowed {
			narrowed[y] &= planes[p][y]
		}
		if narrowed != (Plane{}) {
			candidates, state = narrowed, state|1<<p
		}
	}
	return state
}

// NewNode joins four squares of one level. It returns nil if all are empty.
func NewNode(nw, ne, sw, se *Node) *Node {
	if nw == nil && ne == nil && sw == nil && se == nil {
		return nil
	}
	return new(Node).join(nw, ne, sw, se)
}

// join fills in a blank node.
func (n *Node) join(nw, ne, sw, se *Node) *Node {
	yield.Count()
	n.kids[NW], n.kids[NE], n.kids[SW], n.kids[SE] = nw, ne, sw, se
	var leaves float32
	for _, kid := range &n.kids {
		if kid == nil {
			continue
		}
		sum, carry := bits.Add64(n.population, kid.population, 0)
		n.population = sum | -carry
		leaves += kid.leaves
		n.level = kid.level + 1
		n.maxState = max(n.maxState, kid.maxState)
	}
	n.leaves = min(leaves, math.MaxFloat32)
	return n
}

// Level returns the base-2 logarithm of the side of n, which must not be nil.
func (n *Node) Level() int { return int(n.level) }

// Kids returns the quadrants of n. Those of nil, and of a leaf, are nil.
func (n *Node) Kids() [4]*Node {
	yield.Count() // every walk of a tree comes this way
	if n == nil {
		return [4]*Node{}
	}
	return n.kids
}

// Planes returns the planes of a leaf, up to its highest that is not empty.
// The caller must not change them.
func (n *Node) Planes() []Plane {
	if n == nil {
		return nil
	}
	return n.planes
}

// Occupied returns the cells of a leaf that are not dead.
func (n *Node) Occupied() Plane { return occupied(n.Planes()) }

// CountCells returns the number of cells in a leaf's planes that are not dead.
func CountCells(planes []Plane) (count uint64) {
	cells := occupied(planes)
	for y := 0; y < LeafSize; y += 2 {
		count += uint64(bits.OnesCount64(uint64(cells[y]) | uint64(cells[y+1])<<32))
	}
	return count
}

func occupied(planes []Plane) Plane {
	if len(planes) == 1 {
		return planes[0]
	}
	var union Plane
	for p := range planes {
		for y := range union {
			union[y] |= planes[p][y]
		}
	}
	return union
}

// State returns the state of cell (x, y) of a leaf.
func (n *Node) State(x, y int) (state uint8) {
	for p := range n.Planes() {
		state |= uint8(n.planes[p][y]>>x&1) << p
	}
	return state
}

// At returns the state of the cell that lies (x, y) from the corner of a square of any level.
func (n *Node) At(x, y uint) uint8 {
	for n != nil && n.level > LeafLevel {
		n = n.kids[x>>(n.level-1)&1|y>>(n.level-1)&1<<1]
	}
	return n.State(int(x%LeafSize), int(y%LeafSize))
}

// Count returns the number of cells that are not dead, or math.MaxUint64 if it is at least that.
func (n *Node) Count() uint64 {
	if n == nil {
		return 0
	}
	return n.population
}

// Leaves estimates how many leaves n would have if none were shared.
func (n *Node) Leaves() float64 {
	if n == nil {
		return 0
	}
	return float64(n.leaves)
}

// MaxState returns the highest state of any cell in n.
func (n *Node) MaxState() uint8 {
	if n == nil {
		return 0
	}
	return n.maxState
}
