package quad

import "math/big"

// Square returns the cells of the square of the given level whose top left
// cell is (x, y). It is free where that square lies on the root's own grid;
// elsewhere its cost follows the number of distinct nodes.
func (t Tree) Square(x, y *big.Int, level int) *Node {
	if t.root == nil {
		return nil
	}
	left, top := new(big.Int).Sub(x, t.x), new(big.Int).Sub(y, t.y)
	right, bottom := new(big.Int).Add(left, side(level)), new(big.Int).Add(top, side(level))
	s := shifter{dx: new(big.Int).Mod(left, side(level)), dy: new(big.Int).Mod(top, side(level))}
	s.aligned = level
	for _, d := range []*big.Int{s.dx, s.dy} {
		if d.Sign() != 0 {
			s.aligned = min(s.aligned, int(d.TrailingZeroBits()))
		}
	}
	return s.cut(level, [4]*Node{
		t.descend(left, top, level), t.descend(right, top, level),
		t.descend(left, bottom, level), t.descend(right, bottom, level),
	})
}

// shifter cuts squares out of 2x2 blocks of squares, at one fixed offset.
type shifter struct {
	dx, dy  *big.Int
	aligned int // up to this level, the offset is a multiple of the side
	known   map[[4]*Node]*Node
}

// cut returns the square that starts at the offset, modulo its side, within block[NW].
func (s *shifter) cut(level int, block [4]*Node) *Node {
	if level <= s.aligned {
		return block[NW]
	}
	// Squares that the cut does not touch would only spoil sharing.
	if s.dx.Sign() == 0 {
		block[NE], block[SE] = nil, nil
	}
	if s.dy.Sign() == 0 {
		block[SW], block[SE] = nil, nil
	}
	if block == [4]*Node{} {
		return nil
	}
	n, ok := s.known[block]
	if ok {
		return n
	}
	if level == LeafLevel {
		n = cutLeaf(block, int(lowBits(s.dx)%LeafSize), int(lowBits(s.dy)%LeafSize))
	} else {
		n = s.cutQuadrants(level, block)
	}
	if s.known == nil {
		s.known = map[[4]*Node]*Node{}
	}
	s.known[block] = n
	return n
}

func (s *shifter) cutQuadrants(level int, block [4]*Node) *Node {
	var grid [4][4]*Node
	for q, n := range block {
		for k, kid := range n.Kids() {
			grid[q&2|k>>1][q&1<<1|k&1] = kid
		}
	}
	var kids [4]*Node
	for q := range kids {
		x, y := int(s.dx.Bit(level-1))+q&1, int(s.dy.Bit(level-1))+q>>1
		kids[q] = s.cut(level-1, [4]*Node{grid[y][x], grid[y][x+1], grid[y+1][x], grid[y+1][x+1]})
	}
	return NewNode(kids[NW], kids[NE], kids[SW], kids[SE])
}

func cutLeaf(block [4]*Node, dx, dy int) *Node {
	var planes [MaxPlanes]Plane
	depth := 0
	for q, leaf := range block {
		depth = max(depth, len(leaf.Planes()))
		top := q >> 1 * LeafSize
		for p := range leaf.Planes() {
			for y := max(dy, top); y < min(dy, top)+LeafSize; y++ {
				planes[p][y-dy] |= uint32(uint64(leaf.planes[p][y-top]) << (q & 1 * LeafSize) >> dx)
			}
		}
	}
	return NewLeaf(planes[:depth]...)
}

// align returns a and b, neither of them empty, as two squares of one level
// that share the top left cell (x, y). The smaller tree moves to the other's grid.
func align(a, b Tree) (squareA, squareB *Node, x, y *big.Int) {
	if a.root.Leaves() < b.root.Leaves() {
		squareB, squareA, x, y = align(b, a)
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
			return squareA, b.Square(x, y, squareA.Level()), x, y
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
