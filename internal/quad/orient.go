package quad

import (
	"math/big"
	"math/bits"
)

// Flip returns the tree with each cell (x, y) moved to (-x, y).
func (t Tree) Flip() Tree {
	if t.root == nil {
		return t
	}
	x := big.NewInt(1)
	x.Sub(x, t.x).Sub(x, side(t.root.Level()))
	return Tree{root: rearrange(t.root, [4]int{NE, NW, SE, SW}, flipPlane), x: x, y: t.y}
}

// Transpose returns the tree with each cell (x, y) moved to (y, x).
func (t Tree) Transpose() Tree {
	return Tree{root: rearrange(t.root, [4]int{NW, SW, NE, SE}, transposePlane), x: t.y, y: t.x}
}

// Rotate returns the tree turned clockwise about cell (0, 0), with y growing downward.
func (t Tree) Rotate(quarterTurns int) Tree {
	switch quarterTurns & 3 {
	case 1:
		return t.Transpose().Flip()
	case 2:
		return t.Rotate(1).Rotate(1)
	case 3:
		return t.Flip().Transpose()
	}
	return t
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

func flipPlane(p *Plane) {
	for y, row := range p {
		p[y] = bits.Reverse32(row)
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
