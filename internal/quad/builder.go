package quad

import (
	"math/big"
	"math/bits"
	"sync"

	"github.com/gameoflife/gameoflife/internal/crash"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// Builder gathers cells, in any order, into a Tree. It is fastest row by row.
// The zero value is ready to use.
type Builder struct {
	index  map[[2]int64]*draft
	drafts []*draft
	last   *draft
	bytes  int64
}

// draft is a leaf that can still change.
type draft struct {
	x, y int64 // in leaves
	leaf *Node
	next *draft // the draft wanted after this one last time; rows repeat that order, which spares the map
}

// draftBytes is the cost of a draft beside its planes: itself, its entries in
// the builder, its leaf, and that leaf's share of the inner nodes.
const draftBytes = 32 + 56 + 2*NodeBytes

// Bytes estimates the memory that the builder and its tree take, if the cells lie
// close together. CanAssemble knows what scattered cells add.
func (b *Builder) Bytes() int64 { return b.bytes }

// plane returns plane p of the leaf that holds cell (x, y).
func (b *Builder) plane(x, y int64, p int) *Plane {
	x, y = x>>LeafLevel, y>>LeafLevel
	d := b.last
	if d != nil && (d.x != x || d.y != y) {
		d = d.next
	}
	if d == nil || d.x != x || d.y != y {
		d = b.find(x, y)
	}
	b.last = d
	for len(d.leaf.planes) <= p {
		d.leaf.planes = append(d.leaf.planes, Plane{})
		b.bytes += 2 * PlaneBytes
	}
	return &d.leaf.planes[p]
}

func (b *Builder) find(x, y int64) *draft {
	yield.Count()
	d := b.index[[2]int64{x, y}]
	if d == nil {
		if b.index == nil {
			b.index = map[[2]int64]*draft{}
		}
		d = &draft{x: x, y: y, leaf: allocateLeaf(1)}
		b.index[[2]int64{x, y}] = d
		b.drafts = append(b.drafts, d)
		b.bytes += draftBytes + PlaneBytes
	}
	if b.last != nil {
		b.last.next = d
	}
	return d
}

// Set gives cell (x, y) a state, and returns the one that it had.
func (b *Builder) Set(x, y int64, state uint8) (before uint8) {
	b.plane(x, y, max(bits.Len8(state), 1)-1)
	planes := b.last.leaf.planes
	column := uint(x & (LeafSize - 1))
	for p := range planes {
		row := &planes[p][y&(LeafSize-1)]
		before |= uint8(*row>>column&1) << p
		*row = *row&^(1<<column) | uint32(state>>p&1)<<column
	}
	return before
}

// OrRow sets state bit p of the cells from (x, y) rightward: bit i of words[j]
// stands for cell x+64j+i. Cells whose bit is 0 stay as they are.
func (b *Builder) OrRow(x, y int64, p int, words ...uint64) {
	shift := uint(x & (LeafSize - 1))
	row := y & (LeafSize - 1)
	var carry uint64
	for _, word := range words {
		cells := word<<shift | carry
		carry = word >> 1 >> (63 - shift)
		if low := uint32(cells); low != 0 {
			b.plane(x, y, p)[row] |= low
		}
		if high := uint32(cells >> LeafSize); high != 0 {
			b.plane(x+LeafSize, y, p)[row] |= high
		}
		x += 2 * LeafSize
	}
	if carry != 0 {
		b.plane(x, y, p)[row] |= uint32(carry)
	}
}

// Tree returns the cells gathered so far, and leaves the builder empty.
func (b *Builder) Tree() Tree { return Assemble(b.Leaves()) }

// Leaves is Tree before the leaves are joined.
func (b *Builder) Leaves() []Placed {
	placed := make([]Placed, 0, len(b.drafts))
	for _, d := range b.drafts {
		if leaf := d.leaf.sealed(); leaf != nil {
			placed = append(placed, Placed{d.x, d.y, leaf})
		}
	}
	*b = Builder{}
	return placed
}

// Placed is a square and its position, counted in squares of its own size.
type Placed struct {
	X, Y int64
	Node *Node
}

// Assemble joins squares of one level, none nil and no two in one place, into
// a tree. It uses the slice as scratch.
func Assemble(squares []Placed) Tree {
	if len(squares) == 0 {
		return Tree{}
	}
	left, top, height := toCorner(squares)
	level := uint(squares[0].Node.Level())
	x, y := big.NewInt(left), big.NewInt(top)
	return Tree{root: assemble(squares, height), x: x.Lsh(x, level), y: y.Lsh(y, level)}
}

// CanAssemble reports whether the nodes that Assemble would add fit in the given bytes. It reorders the squares.
// Squares side by side add a third of a node each, but a lone one adds a node for every level up to its nearest neighbour.
func CanAssemble(squares []Placed, bytes int64) bool {
	const mostLevels = 64
	if len(squares) == 0 || int64(len(squares))*mostLevels*NodeBytes <= bytes {
		return true
	}
	left, top, height := toCorner(squares)
	joins := countJoins(squares, height)
	for i := range squares {
		squares[i].X += left
		squares[i].Y += top
	}
	return joins*NodeBytes <= bytes
}

func countJoins(squares []Placed, height int) int64 {
	if len(squares) <= 1 || height <= 1 {
		return int64(min(len(squares), 1) * height)
	}
	height--
	bit := int64(1) << height
	north, south := partition(squares, 0, bit)
	nw, ne := partition(north, bit, 0)
	sw, se := partition(south, bit, 0)
	return 1 + countJoins(nw, height) + countJoins(ne, height) + countJoins(sw, height) + countJoins(se, height)
}

// toCorner makes places count from the top left of them all, and returns that and the levels that they span.
func toCorner(squares []Placed) (left, top int64, height int) {
	left, top = squares[0].X, squares[0].Y
	for _, s := range squares {
		left, top = min(left, s.X), min(top, s.Y)
	}
	var used uint64
	for i := range squares {
		s := &squares[i]
		s.X, s.Y = s.X-left, s.Y-top
		used |= uint64(s.X | s.Y)
	}
	return left, top, bits.Len64(used)
}

func assemble(squares []Placed, height int) *Node {
	if len(squares) == 0 {
		return nil
	}
	if height == 0 {
		return squares[0].Node
	}
	height--
	bit := int64(1) << height
	north, south := partition(squares, 0, bit)
	nw, ne := partition(north, bit, 0)
	sw, se := partition(south, bit, 0)
	const worthAThread = 1 << 13
	if min(len(north), len(south)) < worthAThread {
		return NewNode(assemble(nw, height), assemble(ne, height), assemble(sw, height), assemble(se, height))
	}
	return assembleTogether([4][]Placed{nw, ne, sw, se}, height)
}

func assembleTogether(quadrants [4][]Placed, height int) *Node {
	var kids [4]*Node
	var all sync.WaitGroup
	for q, squares := range quadrants {
		all.Go(func() {
			defer crash.Watch()
			kids[q] = assemble(squares, height)
		})
	}
	all.Wait()
	return NewNode(kids[NW], kids[NE], kids[SW], kids[SE])
}

// partition moves the squares that have neither bit in front of the rest.
func partition(squares []Placed, xBit, yBit int64) (without, with []Placed) {
	front := 0
	for i, s := range squares {
		if s.X&xBit|s.Y&yBit == 0 {
			squares[front], squares[i] = s, squares[front]
			front++
		}
	}
	return squares[:front], squares[front:]
}
