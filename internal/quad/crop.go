package quad

import (
	"math/big"

	"github.com/gameoflife/gameoflife/internal/geometry"
)

// Crop returns the cells that lie in a box. It shares all that the box's edges do not cut.
func (t Tree) Crop(box geometry.Box) Tree {
	if t.root == nil {
		return t
	}
	size := side(t.root.Level())
	box = box.Intersect(geometry.Box{X: t.x, Y: t.y, W: size, H: size})
	if box.Empty() {
		return Tree{}
	}
	left, top := new(big.Int).Sub(box.X, t.x), new(big.Int).Sub(box.Y, t.y)
	last := func(first, length *big.Int) *big.Int {
		n := new(big.Int).Add(first, length)
		return n.Sub(n, big.NewInt(1))
	}
	c := cropper{[2]span{{left, last(left, box.W)}, {top, last(top, box.H)}}, map[cropped]*Node{}}
	return NewTree(c.crop(t.root, [2]ends{bothEnds, bothEnds}), t.x, t.y)
}

// span is the first and last line of a box on one axis, counted from the root's corner.
type span struct{ first, last *big.Int }

// ends says which lines of a span pass through a square. Where they do so
// follows from the square's level, so a square and its ends decide what is left of it.
type ends struct{ first, last bool }

var bothEnds = ends{true, true}

// half returns the ends of the lower (0) or upper (1) half of a square, and whether any of it lies in the span.
func (s span) half(e ends, level int, half uint) (_ ends, inside bool) {
	first, last := s.first.Bit(level-1), s.last.Bit(level-1)
	return ends{e.first && half == first, e.last && half == last}, (!e.first || half >= first) && (!e.last || half <= last)
}

// lines returns a bit for each line of a leaf that lies in the span.
func (s span) lines(e ends) uint32 {
	lines := ^uint32(0)
	if e.first {
		lines <<= lowBits(s.first) % LeafSize
	}
	if e.last {
		lines &= ^uint32(0) >> (LeafSize - 1 - lowBits(s.last)%LeafSize)
	}
	return lines
}

type cropped struct {
	*Node
	ends [2]ends
}

type cropper struct {
	spans [2]span // across, then down
	known map[cropped]*Node
}

func (c *cropper) crop(n *Node, e [2]ends) *Node {
	if n == nil || e == [2]ends{} {
		return n
	}
	result, ok := c.known[cropped{n, e}]
	if ok {
		return result
	}
	if n.level == LeafLevel {
		result = cropLeaf(n, c.spans[0].lines(e[0]), c.spans[1].lines(e[1]))
	} else {
		var kids [4]*Node
		for q, kid := range &n.kids {
			across, inColumns := c.spans[0].half(e[0], n.Level(), uint(q&1))
			down, inRows := c.spans[1].half(e[1], n.Level(), uint(q>>1))
			if inColumns && inRows {
				kids[q] = c.crop(kid, [2]ends{across, down})
			}
		}
		if result = n; kids != n.kids {
			result = NewNode(kids[NW], kids[NE], kids[SW], kids[SE])
		}
	}
	c.known[cropped{n, e}] = result
	return result
}

func cropLeaf(leaf *Node, columns, rows uint32) *Node {
	var planes [MaxPlanes]Plane
	for p := range leaf.planes {
		for y, row := range &leaf.planes[p] {
			planes[p][y] = row & columns & -(rows >> y & 1)
		}
	}
	return NewLeaf(planes[:len(leaf.planes)]...)
}

// Outside returns the cells that lie outside a box.
func (t Tree) Outside(box geometry.Box) Tree {
	return t.Erase(t.Crop(box))
}
