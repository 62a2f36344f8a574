package quad

import (
	"math"
	"math/big"
	"math/bits"
)

// Bytes returns what n takes on the heap, without its quadrants.
func (n *Node) Bytes() int64 {
	if n == nil {
		return 0
	}
	return NodeBytes + int64(cap(n.planes))*PlaneBytes
}

// Bytes returns what the distinct nodes of the tree take on the heap.
func (t Tree) Bytes() (bytes int64) {
	level := map[*Node]struct{}{t.root: {}}
	for len(level) > 0 {
		below := map[*Node]struct{}{}
		for n := range level {
			bytes += n.Bytes()
			for _, kid := range n.Kids() {
				if kid != nil {
					below[kid] = struct{}{}
				}
			}
		}
		level = below
	}
	return bytes
}

// RoughBytes is a quick upper bound on Bytes if that comes to less than small, and otherwise Bytes.
func (t Tree) RoughBytes(small int64) int64 {
	leaves := t.root.Leaves() * float64(3*NodeBytes+PlaneBytes*bits.Len8(t.root.MaxState()))
	const mostSteps = 1 << 24 // a few shared nodes can stand for more than could be walked
	if leaves < float64(small) && (t.root == nil || t.root.Leaves()*float64(t.root.level) < mostSteps) {
		if bound := int64(leaves) + t.root.ChainBytes(); bound < small {
			return bound
		}
	}
	return t.Bytes()
}

// ChainBytes returns what the nodes with only one quadrant would take if none were shared.
// The other inner nodes are fewer than the leaves, so this is what scattered cells add. Its cost follows Leaves.
func (n *Node) ChainBytes() (bytes int64) {
	if n == nil || n.level <= LeafLevel+1 {
		return 0
	}
	if n.leaves == 1 {
		return int64(n.level-LeafLevel-1) * NodeBytes
	}
	if _, alone := n.onlyKid(); alone {
		bytes = NodeBytes
	}
	for _, kid := range n.Kids() {
		bytes += kid.ChainBytes()
	}
	return bytes
}

// BandsFit reports whether Bands surely needs no more than the given bytes,
// in any window. A small shared tree can have billions of leaves in one row.
func (t Tree) BandsFit(bytes int64) bool {
	const perNode = 2 * (32 + 24) // a column and a placed leaf, in slices that grow by copying
	most := float64(bytes / perNode)
	if t.root == nil || t.root.Leaves()*float64(t.root.level) <= most {
		return true
	}
	// The scanner keeps the widest row of each level, so bound those one level at a time:
	// rows only get wider towards the leaves.
	known := map[*Node]float32{}
	var widest func(n *Node) float32
	widest = func(n *Node) float32 {
		if n.Leaves() <= 1 {
			return float32(n.Leaves())
		}
		width, ok := known[n]
		if !ok {
			width = max(widest(n.kids[NW])+widest(n.kids[NE]), widest(n.kids[SW])+widest(n.kids[SE]))
			known[n] = width
		}
		return width
	}
	leaves, nodes := float64(widest(t.root)), 0.0
	for depth := range min(t.root.Level(), 64) - LeafLevel + 1 {
		nodes += min(leaves, math.Ldexp(2, depth))
	}
	return nodes <= most
}

// Population returns the number of cells that are not dead.
//
// A big number for each node of a deep tree would take ten times the tree's
// memory. So the sums are done as on paper: one digit for all nodes, then the next.
func (t Tree) Population() *big.Int {
	if t.root.Count() < math.MaxUint64 {
		return new(big.Int).SetUint64(t.root.Count())
	}
	const digitBits = 60
	type sum struct {
		kids         [4]uint32 // those that are sums too; 0 is none
		digit, carry uint64
	}
	sums := make([]sum, 1) // quadrants first
	known := map[*Node]uint32{}
	var list func(n *Node) uint32
	list = func(n *Node) uint32 {
		if i := known[n]; i != 0 {
			return i
		}
		var s sum
		for q, kid := range &n.kids {
			if count := kid.Count(); count < math.MaxUint64 {
				s.digit += count % (1 << digitBits)
				s.carry += count >> digitBits
			} else {
				s.kids[q] = list(kid)
			}
		}
		known[n], sums = uint32(len(sums)), append(sums, s)
		return uint32(len(sums) - 1)
	}
	root := list(t.root)
	total, digit := new(big.Int), new(big.Int)
	for shift := 0; shift <= 2*t.root.Level(); shift += digitBits {
		for i := range sums {
			s := &sums[i]
			if shift > 0 {
				s.digit, s.carry = s.carry, 0
			}
			for _, kid := range &s.kids {
				s.digit += sums[kid].digit
			}
			s.digit, s.carry = s.digit%(1<<digitBits), s.carry+s.digit>>digitBits
		}
		total.Add(total, digit.Lsh(digit.SetUint64(sums[root].digit), uint(shift)))
	}
	return total
}
