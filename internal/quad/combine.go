package quad

import "slices"

// Equal reports whether t and u hold the same cells in the same places.
func (t Tree) Equal(u Tree) bool {
	if t.root == nil || u.root == nil || t.root.population != u.root.population {
		return t.root == u.root
	}
	a, b, _, _ := align(t, u)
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
func (t Tree) Overlay(top Tree) Tree {
	if t.root == nil {
		return top
	}
	return t.cover(top, true)
}

// Erase returns t without the cells at which mask is not dead.
func (t Tree) Erase(mask Tree) Tree { return t.cover(mask, false) }

// cover clears the cells under top, and if paint is set puts top's in their place.
func (t Tree) cover(top Tree, paint bool) Tree {
	if t.root == nil || top.root == nil {
		return t
	}
	known := map[[2]*Node]*Node{}
	var cover func(under, over *Node) *Node
	cover = func(under, over *Node) *Node {
		if under == nil && paint {
			return over
		}
		if under == nil || over == nil {
			return under
		}
		n, ok := known[[2]*Node{under, over}]
		if ok {
			return n
		}
		if under.level == LeafLevel {
			n = coverLeaf(under, over, paint)
		} else {
			u, o := &under.kids, &over.kids
			n = NewNode(cover(u[NW], o[NW]), cover(u[NE], o[NE]), cover(u[SW], o[SW]), cover(u[SE], o[SE]))
		}
		known[[2]*Node{under, over}] = n
		return n
	}
	under, over, x, y := align(t, top)
	return NewTree(cover(under, over), x, y)
}

func coverLeaf(under, over *Node, paint bool) *Node {
	var planes [MaxPlanes]Plane
	copy(planes[:], under.planes)
	depth := max(len(under.planes), len(over.planes))
	for y, covered := range over.Occupied() {
		for p := range depth {
			planes[p][y] &^= covered
			if paint && p < len(over.planes) {
				planes[p][y] |= over.planes[p][y]
			}
		}
	}
	return NewLeaf(planes[:depth]...)
}

// Odd returns the cells of t whose state is odd, in state 1.
func (t Tree) Odd() Tree {
	known := map[*Node]*Node{}
	var odd func(n *Node) *Node
	odd = func(n *Node) *Node {
		if n.MaxState() <= 1 {
			return n
		}
		result, ok := known[n]
		if ok {
			return result
		}
		if k := &n.kids; n.level == LeafLevel {
			result = NewLeaf(n.planes[0])
		} else {
			result = NewNode(odd(k[NW]), odd(k[NE]), odd(k[SW]), odd(k[SE]))
		}
		known[n] = result
		return result
	}
	return NewTree(odd(t.root), t.x, t.y)
}
