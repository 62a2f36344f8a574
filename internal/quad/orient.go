package quad

import (
	"image"
	"math/bits"
	"slices"

	"github.com/gameoflife/gameoflife/internal/geometry"
)

// Oriented returns the tree turned or reflected about cell (0, 0).
func (t Tree) Oriented(o geometry.Orientation) Tree {
	if t.root == nil || o == 0 {
		return t
	}
	var order [4]int
	for q := range order {
		// The quadrants lie at (±1, ±1).
		to := o.Apply(image.Pt(q&1*2-1, q&2-1))
		order[(to.X+1)/2+to.Y+1] = q
	}
	size := side(t.root.Level())
	square := geometry.Box{X: t.x, Y: t.y, W: size, H: size}.Oriented(o)
	return Tree{root: rearrange(t.root, order, func(p *Plane) { p.orient(o) }), x: square.X, y: square.Y}
}

// rearrange rebuilds root with its quadrants, at every level, taken in the given order.
func rearrange(root *Node, order [4]int, change func(*Plane)) *Node {
	known := map[*Node]*Node{nil: nil}
	var visit func(n *Node) *Node
	visit = func(n *Node) *Node {
		result, ok := known[n]
		if ok {
			return result
		}
		if n.level == LeafLevel {
			result = NewLeaf(n.planes...)
			for p := range result.planes {
				change(&result.planes[p])
			}
		} else {
			k := &n.kids
			result = NewNode(visit(k[order[0]]), visit(k[order[1]]), visit(k[order[2]]), visit(k[order[3]]))
		}
		known[n] = result
		return result
	}
	return visit(root)
}

func (p *Plane) orient(o geometry.Orientation) {
	if o&geometry.FlipX != 0 {
		for y, row := range p {
			p[y] = bits.Reverse32(row)
		}
	}
	if o&geometry.FlipY != 0 {
		slices.Reverse(p[:])
	}
	if o&geometry.Transpose != 0 {
		transposePlane(p)
	}
}

// transposePlane swaps the off-diagonal blocks, of side 16, then 8, and so on down to 1.
func transposePlane(p *Plane) {
	mask := uint32(0xFFFF)
	for size := LeafSize / 2; size > 0; size /= 2 {
		for y := range p {
			if y&size == 0 {
				swap := (p[y]>>size ^ p[y+size]) & mask
				p[y] ^= swap << size
				p[y+size] ^= swap
			}
		}
		mask ^= mask << (size / 2)
	}
}
