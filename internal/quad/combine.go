package quad

import (
	"cmp"
	"math/bits"
	"slices"
)

// Equal reports whether t and u hold the same cells in the same places.
func (t Tree) Equal(u Tree) bool {
	if t.root == nil || u.root == nil || t.root.population != u.root.population {
		return t.root == u.root
	}
	a, b, _, _ := align(t, u, nil)
	proved := map[[2]*Node]bool{}
	var equal func(a, b *Node) bool
	equal = func(a, b *Node) bool {
		switch {
		case a == b:
			return true
		case a.Count() != b.Count():
			return false
		case a.level == LeafLevel:
			return slices.Equal(a.planes, b.planes)
		case proved[[2]*Node{a, b}]:
			return true
		}
		for q := range a.kids {
			if !equal(a.kids[q], b.kids[q]) {
				return false
			}
		}
		proved[[2]*Node{a, b}] = true
		return true
	}
	return equal(a, b)
}

// Overlay returns t with every cell of top that is not dead put over it.
func (t Tree) Overlay(top Tree) Tree { return overlay.of(t, top, nil) }

// OverlayWithin is Overlay, unless that takes more than the given bytes beside the two trees.
func (t Tree) OverlayWithin(top Tree, bytes int64) (_ Tree, ok bool) {
	room := allowance(bytes)
	if both := overlay.of(t, top, &room); !room.spent() {
		return both, true
	}
	return Tree{}, false
}

// Erase returns t without the cells at which mask is not dead.
func (t Tree) Erase(mask Tree) Tree { return erase.of(t, mask, nil) }

// Intersect returns the cells of t at which mask is not dead.
func (t Tree) Intersect(mask Tree) Tree { return intersect.of(t, mask, nil) }

// Diff returns a cell of state 1 wherever t and u differ.
func (t Tree) Diff(u Tree) Tree { return differ.of(t, u, nil) }

// operation is a way to make one cell of two.
type operation uint8

const (
	overlay operation = iota
	erase
	intersect
	differ
)

func (op operation) of(t, u Tree, room *allowance) Tree {
	a, b, x, y := t.root, u.root, t.x, t.y
	if a == nil {
		x, y = u.x, u.y
	} else if b != nil {
		a, b, x, y = align(t, u, room)
	}
	known := map[[2]*Node]*Node{}
	var combine func(a, b *Node) *Node
	combine = func(a, b *Node) *Node {
		n, ok := op.shortcut(a, b)
		if ok || room.spent() {
			return n
		}
		if n, ok = known[[2]*Node{a, b}]; ok {
			return n
		}
		if cmp.Or(a, b).level == LeafLevel {
			n = op.leaf(a, b)
		} else {
			p, q := a.Kids(), b.Kids()
			n = NewNode(combine(p[NW], q[NW]), combine(p[NE], q[NE]), combine(p[SW], q[SW]), combine(p[SE], q[SE]))
		}
		n, _ = room.spend(n) // the caller asks whether it is spent
		known[[2]*Node{a, b}] = n
		return n
	}
	return NewTree(combine(a, b), x, y)
}

// shortcut answers without a look at the cells, where the squares are the same or one is empty.
func (op operation) shortcut(a, b *Node) (n *Node, ok bool) {
	switch {
	case a == b && (op == erase || op == differ):
		return nil, true
	case a == b:
		return a, true
	case a != nil && b != nil:
		return nil, false
	case op == intersect:
		return nil, true
	case op == erase:
		return a, true
	}
	n = cmp.Or(a, b)
	return n, op == overlay || n.maxState == 1
}

func (op operation) leaf(a, b *Node) *Node {
	var planes [MaxPlanes]Plane
	copy(planes[:], a.Planes())
	depth, mask := max(len(a.Planes()), len(b.Planes())), b.Occupied()
	for p := range depth {
		var other Plane
		if p < len(b.Planes()) {
			other = b.planes[p]
		}
		for y, row := range &planes[p] {
			switch op {
			case overlay:
				planes[p][y] = row&^mask[y] | other[y]
			case erase:
				planes[p][y] = row &^ mask[y]
			case intersect:
				planes[p][y] = row & mask[y]
			case differ: // gathers every plane's differences in the first
				planes[p][y] = 0
				planes[0][y] |= row ^ other[y]
			}
		}
	}
	return NewLeaf(planes[:depth]...)
}

// Odd returns the cells of t whose state is odd, in state 1.
func (t Tree) Odd() Tree {
	return t.mapLeaves(1, func(leaf *Node) *Node { return NewLeaf(leaf.planes[0]) })
}

// Below returns the cells of t whose state is less than states.
func (t Tree) Below(states int) Tree {
	return t.mapLeaves(states-1, func(leaf *Node) *Node {
		var planes [MaxPlanes]Plane
		copy(planes[:], leaf.planes)
		for y, row := range leaf.Occupied() {
			for ; row != 0; row &= row - 1 {
				if x := bits.TrailingZeros32(row); int(leaf.State(x, y)) >= states {
					for p := range leaf.planes {
						planes[p][y] &^= 1 << x
					}
				}
			}
		}
		return NewLeaf(planes[:]...)
	})
}

// mapLeaves replaces each leaf that has a state above the highest given.
func (t Tree) mapLeaves(highest int, replace func(leaf *Node) *Node) Tree {
	known := map[*Node]*Node{}
	var walk func(n *Node) *Node
	walk = func(n *Node) *Node {
		if int(n.MaxState()) <= highest {
			return n
		}
		result, ok := known[n]
		if ok {
			return result
		}
		if k := &n.kids; n.level == LeafLevel {
			result = replace(n)
		} else {
			result = NewNode(walk(k[NW]), walk(k[NE]), walk(k[SW]), walk(k[SE]))
		}
		known[n] = result
		return result
	}
	return NewTree(walk(t.root), t.x, t.y)
}
