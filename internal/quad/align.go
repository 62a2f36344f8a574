package quad

import (
	"math/big"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// Square returns the cells of the square of the given level whose top left
// cell is (x, y). It is free where that square lies on the root's own grid;
// elsewhere its cost follows the number of distinct nodes.
func (t Tree) Square(x, y *big.Int, level int) *Node { return t.squareWithin(x, y, level, nil) }

func (t Tree) squareWithin(x, y *big.Int, level int, a *allowance) *Node {
	s := shifter[*Node]{folder: nodeFolder{a}, keep: func(n *Node) *Node { return n }}
	return s.square(t, x, y, level)
}

// A Folder reduces squares to values. The zero value stands for an empty square.
type Folder[T any] interface {
	// Leaf reduces at least one plane. They may be blank, and are valid only during the call.
	Leaf(planes []Plane) (T, error)
	Join(level int, quadrants [4]T) (T, error)
}

// FoldBytes is about what Fold remembers for each call of its folder.
const FoldBytes = 80

// Fold reduces the square that Square would return, without building it.
// It stops at the folder's first error.
func Fold[T any](t Tree, x, y *big.Int, level int, folder Folder[T]) (T, error) {
	s := shifter[T]{folder: folder}
	value := s.square(t, x, y, level)
	return value, s.err
}

// FoldAfresh is like Fold, but remembers nothing, so it visits a shared square wherever it occurs.
func FoldAfresh[T any](t Tree, x, y *big.Int, level int, folder Folder[T]) (T, error) {
	s := shifter[T]{folder: folder, afresh: true}
	value := s.square(t, x, y, level)
	return value, s.err
}

// allowance is the bytes left for new nodes. Nil has no limit.
type allowance int64

// spend counts a new node, and its entry among those remembered.
func (a *allowance) spend(n *Node) (*Node, error) {
	if a != nil {
		*a -= allowance(n.Bytes() + FoldBytes)
	}
	if a.spent() {
		return nil, limit.ErrMemory
	}
	return n, nil
}

func (a *allowance) spent() bool { return a != nil && *a < 0 }

type nodeFolder struct{ *allowance }

func (f nodeFolder) Leaf(planes []Plane) (*Node, error) { return f.spend(NewLeaf(planes...)) }

func (f nodeFolder) Join(_ int, kids [4]*Node) (*Node, error) {
	return f.spend(NewNode(kids[NW], kids[NE], kids[SW], kids[SE]))
}

// shifter cuts squares out of 2x2 blocks of squares, at one fixed offset, and folds them.
type shifter[T any] struct {
	folder  Folder[T]
	keep    func(*Node) T // if set, stands in for folding a node that needs no cut
	dx, dy  *big.Int
	aligned [2]int // up to these levels, dx and dy are multiples of the side
	afresh  bool   // known stays empty
	known   map[[4]*Node]T
	planes  [MaxPlanes]Plane
	err     error
}

func (s *shifter[T]) square(t Tree, x, y *big.Int, level int) (value T) {
	if t.root == nil {
		return value
	}
	left, top := new(big.Int).Sub(x, t.x), new(big.Int).Sub(y, t.y)
	right, bottom := new(big.Int).Add(left, side(level)), new(big.Int).Add(top, side(level))
	s.dx, s.dy = new(big.Int).Mod(left, side(level)), new(big.Int).Mod(top, side(level))
	for axis, d := range [...]*big.Int{s.dx, s.dy} {
		if s.aligned[axis] = level; d.Sign() != 0 {
			s.aligned[axis] = int(d.TrailingZeroBits())
		}
	}
	s.known = map[[4]*Node]T{}
	return s.cut(level, [4]*Node{
		t.descend(left, top, level), t.descend(right, top, level),
		t.descend(left, bottom, level), t.descend(right, bottom, level),
	})
}

// cut folds the square that starts at the offset, modulo its side, within block[NW].
func (s *shifter[T]) cut(level int, block [4]*Node) (value T) {
	yield.Count()
	if s.keep != nil && level <= min(s.aligned[0], s.aligned[1]) {
		return s.keep(block[NW])
	}
	// Squares that the cut does not touch would only spoil sharing.
	if level <= s.aligned[0] {
		block[NE], block[SE] = nil, nil
	}
	if level <= s.aligned[1] {
		block[SW], block[SE] = nil, nil
	}
	if block == [4]*Node{} || s.err != nil {
		return value
	}
	value, ok := s.known[block]
	if ok {
		return value
	}
	if level == LeafLevel {
		value, s.err = s.folder.Leaf(cutLeaf(&s.planes, block, int(lowBits(s.dx)%LeafSize), int(lowBits(s.dy)%LeafSize)))
	} else if quadrants := s.cutQuadrants(level, block); s.err == nil {
		value, s.err = s.folder.Join(level, quadrants)
	}
	if !s.afresh {
		s.known[block] = value
	}
	return value
}

func (s *shifter[T]) cutQuadrants(level int, block [4]*Node) (quadrants [4]T) {
	var grid [4][4]*Node
	for q, n := range block {
		for k, kid := range n.Kids() {
			grid[q&2|k>>1][q&1<<1|k&1] = kid
		}
	}
	for q := range quadrants {
		x, y := int(s.dx.Bit(level-1))+q&1, int(s.dy.Bit(level-1))+q>>1
		quadrants[q] = s.cut(level-1, [4]*Node{grid[y][x], grid[y][x+1], grid[y+1][x], grid[y+1][x+1]})
	}
	return quadrants
}

func cutLeaf(planes *[MaxPlanes]Plane, block [4]*Node, dx, dy int) []Plane {
	depth := 0
	for q, leaf := range block {
		for ; depth < len(leaf.Planes()); depth++ {
			planes[depth] = Plane{}
		}
		top := q >> 1 * LeafSize
		for p := range leaf.Planes() {
			for y := max(dy, top); y < min(dy, top)+LeafSize; y++ {
				planes[p][y-dy] |= uint32(uint64(leaf.planes[p][y-top]) << (q & 1 * LeafSize) >> dx)
			}
		}
	}
	return planes[:depth]
}

// align returns a and b, neither of them empty, as two squares of one level
// that share the top left cell (x, y). The smaller tree moves to the other's grid.
func align(a, b Tree, room *allowance) (squareA, squareB *Node, x, y *big.Int) {
	if a.root.Leaves() < b.root.Leaves() {
		squareB, squareA, x, y = align(b, a, room)
		return squareA, squareB, x, y
	}
	squareA = a.root
	x, y = a.Origin()
	reach := side(b.root.Level())
	right, bottom := new(big.Int).Add(b.x, reach), new(big.Int).Add(b.y, reach)
	for {
		size := side(squareA.Level())
		west, north := b.x.Cmp(x) < 0, b.y.Cmp(y) < 0
		if !west && !north && new(big.Int).Add(x, size).Cmp(right) >= 0 && new(big.Int).Add(y, size).Cmp(bottom) >= 0 {
			return squareA, b.squareWithin(x, y, squareA.Level(), room), x, y
		}
		quadrant := NW
		if west {
			quadrant |= NE
			x.Sub(x, size)
		}
		if north {
			quadrant |= SW
			y.Sub(y, size)
		}
		var kids [4]*Node
		kids[quadrant] = squareA
		squareA = NewNode(kids[NW], kids[NE], kids[SW], kids[SE])
	}
}
