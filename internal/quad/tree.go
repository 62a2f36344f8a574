package quad

import (
	"image"
	"math"
	"math/big"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/geometry"
)

// Tree is a set of cells on the infinite plane. The zero value is empty.
type Tree struct {
	_    [0]func() // equal trees can differ in shape, so == must not compile
	root *Node
	x, y *big.Int // the root's top left cell; never changed, so trees may share them
}

// NewTree places the top left cell of root at (x, y).
func NewTree(root *Node, x, y *big.Int) Tree {
	if root == nil {
		return Tree{}
	}
	x, y = new(big.Int).Set(x), new(big.Int).Set(y)
	for root.level > LeafLevel {
		quadrant, alone := root.onlyKid()
		if !alone {
			break
		}
		root = root.kids[quadrant]
		if quadrant&1 != 0 {
			x.Add(x, side(root.Level()))
		}
		if quadrant&2 != 0 {
			y.Add(y, side(root.Level()))
		}
	}
	return Tree{root: root, x: x, y: y}
}

func (n *Node) onlyKid() (quadrant int, alone bool) {
	count := 0
	for q, kid := range &n.kids {
		if kid != nil {
			quadrant, count = q, count+1
		}
	}
	return quadrant, count == 1
}

func side(level int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(level)) }

// Root returns the root, which is nil if the tree is empty.
func (t Tree) Root() *Node { return t.root }

// Origin returns the position of the root's top left cell.
func (t Tree) Origin() (x, y *big.Int) {
	if t.root == nil {
		return new(big.Int), new(big.Int)
	}
	return new(big.Int).Set(t.x), new(big.Int).Set(t.y)
}

// Translate returns the tree moved by (dx, dy).
func (t Tree) Translate(dx, dy *big.Int) Tree {
	if t.root == nil {
		return t
	}
	return Tree{root: t.root, x: new(big.Int).Add(t.x, dx), y: new(big.Int).Add(t.y, dy)}
}

// At returns the state of one cell.
func (t Tree) At(p image.Point) uint8 {
	if t.root == nil {
		return 0
	}
	x, y := big.NewInt(int64(p.X)), big.NewInt(int64(p.Y))
	leaf := t.descend(x.Sub(x, t.x), y.Sub(y, t.y), LeafLevel)
	if leaf == nil {
		return 0
	}
	return leaf.State(int(lowBits(x)%LeafSize), int(lowBits(y)%LeafSize))
}

// descend returns the square of the given level, on the root's own grid, that
// holds the cell (x, y) counted from the root's top left.
func (t Tree) descend(x, y *big.Int, level int) *Node {
	n := t.root
	if n == nil || x.Sign() < 0 || y.Sign() < 0 || max(x.BitLen(), y.BitLen()) > max(level, n.Level()) {
		return nil
	}
	for n.Level() < level {
		n = NewNode(n, nil, nil, nil)
	}
	for n != nil && n.Level() > level {
		n = n.kids[x.Bit(n.Level()-1)|y.Bit(n.Level()-1)<<1]
	}
	return n
}

// lowBits returns v modulo 2^64.
func lowBits(v *big.Int) uint64 {
	if v.IsInt64() {
		return uint64(v.Int64())
	}
	return new(big.Int).And(v, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
}

// Extent returns the smallest box around the cells that are not dead; all zero if there are none.
func (t Tree) Extent() (x, y, w, h *big.Int) {
	if t.root == nil {
		return new(big.Int), new(big.Int), new(big.Int), new(big.Int)
	}
	x, w = t.span(1)
	y, h = t.span(2)
	return x.Add(x, t.x), y.Add(y, t.y), w, h
}

// span measures the root along the axis that is the given bit of a quadrant number.
func (t Tree) span(axis int) (start, length *big.Int) {
	start, length = t.margin(axis, 0), side(t.root.Level())
	return start, length.Sub(length, start).Sub(length, t.margin(axis, axis))
}

// margin returns the number of empty lines on one side of the root: the side
// of the quadrants q with q&axis == near. It follows the distinct nodes that
// touch that edge of the pattern, level by level.
func (t Tree) margin(axis, near int) *big.Int {
	margin := new(big.Int)
	edge := []*Node{t.root}
	halves := func(half int) (kids []*Node) {
		seen := map[*Node]bool{} // afresh: to clear one that was once large would cost that much at every level
		for _, n := range edge {
			for q, kid := range &n.kids {
				if q&axis == half && kid != nil && !seen[kid] {
					seen[kid], kids = true, append(kids, kid)
				}
			}
		}
		return kids
	}
	for level := t.root.Level(); level > LeafLevel; level-- {
		kids := halves(near)
		if kids == nil {
			kids = halves(near ^ axis)
			margin.SetBit(margin, level-1, 1)
		}
		edge = kids
	}
	var lines uint32
	for _, leaf := range edge {
		for y, row := range leaf.Occupied() {
			if axis == 1 {
				lines |= row
			} else if row != 0 {
				lines |= 1 << y
			}
		}
	}
	if near != 0 {
		lines = bits.Reverse32(lines)
	}
	return margin.Add(margin, big.NewInt(int64(bits.TrailingZeros32(lines))))
}

// Box is Extent as a box.
func (t Tree) Box() (b geometry.Box) {
	b.X, b.Y, b.W, b.H = t.Extent()
	return b
}

// Bounds is Extent as a rectangle. It reports false if a corner or a side overflows int.
func (t Tree) Bounds() (image.Rectangle, bool) { return t.Box().Rectangle() }

// Normalize returns the tree with the top left of its box at (0, 0).
func (t Tree) Normalize() Tree {
	x, y, _, _ := t.Extent()
	return t.Translate(x.Neg(x), y.Neg(y))
}

// Centred returns the tree with the middle of its box at (0, 0).
func (t Tree) Centred() Tree { return t.Translate(t.Box().ToCentre()) }
