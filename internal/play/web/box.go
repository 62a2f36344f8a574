package web

import (
	"math/big"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// box is a rectangle of cells, of any size. Its numbers never change.
type box struct{ x, y, w, h *big.Int }

func add(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }
func sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
func neg(a *big.Int) *big.Int    { return new(big.Int).Neg(a) }

// half rounds towards zero, so that what it moves one way it moves back.
func half(a *big.Int) *big.Int { return new(big.Int).Quo(a, big.NewInt(2)) }

func boxOf(t quad.Tree) (b box) {
	b.x, b.y, b.w, b.h = t.Extent()
	return b
}

// boxBetween returns the box that has two given cells at opposite corners.
func boxBetween(x0, y0, x1, y1 *big.Int) (b box) {
	span := func(from, to *big.Int) (start, length *big.Int) {
		if from.Cmp(to) > 0 {
			from, to = to, from
		}
		return from, add(sub(to, from), big.NewInt(1))
	}
	b.x, b.w = span(x0, x1)
	b.y, b.h = span(y0, y1)
	return b
}

// gridOf returns the grid that rules run on. Along an axis without bounds, it spans what the given box does.
func gridOf(rules gameoflife.Rules, b box) box {
	grid := rule.Rule(rules).Grid()
	x, y := grid.Corner()
	if grid.Width > 0 {
		b.x, b.w = big.NewInt(x), big.NewInt(grid.Width)
	}
	if grid.Height > 0 {
		b.y, b.h = big.NewInt(y), big.NewInt(grid.Height)
	}
	return b
}

// onGrid drops the cells that lie off a bounded grid.
func onGrid(t quad.Tree, rules gameoflife.Rules) quad.Tree {
	inside, _ := gridOf(rules, boxOf(t)).split(t)
	return inside
}

// centred moves a tree so that its middle is at (x, y).
func centred(t quad.Tree, x, y *big.Int) quad.Tree {
	b := boxOf(t)
	return t.Translate(sub(x, add(b.x, half(b.w))), sub(y, add(b.y, half(b.h))))
}

func (b box) holds(inner box) bool {
	return inner.w.Sign() == 0 || b.x.Cmp(inner.x) <= 0 && b.y.Cmp(inner.y) <= 0 &&
		add(b.x, b.w).Cmp(add(inner.x, inner.w)) >= 0 && add(b.y, b.h).Cmp(add(inner.y, inner.h)) >= 0
}

// split parts the cells in the box from the rest.
func (b box) split(t quad.Tree) (inside, outside quad.Tree) {
	if b.holds(boxOf(t)) {
		return t, quad.Tree{}
	}
	outside = t.Erase(b.filled())
	return t.Erase(outside), outside
}

// filled returns the box with every cell live. Each level of it has at most four
// distinct squares: whole, or cut by the right edge, the bottom edge or both.
func (b box) filled() quad.Tree {
	type shape struct {
		level      int
		wide, tall bool
	}
	made := map[shape]*quad.Node{}
	var square func(level int, w, h *big.Int) *quad.Node
	square = func(level int, w, h *big.Int) *quad.Node {
		if w.Sign() <= 0 || h.Sign() <= 0 {
			return nil
		}
		key := shape{level, w.BitLen() > level, h.BitLen() > level}
		if made[key] != nil {
			return made[key]
		}
		if level == quad.LeafLevel {
			made[key] = filledLeaf(w, h)
			return made[key]
		}
		side := new(big.Int).Lsh(big.NewInt(1), uint(level-1))
		right, below := sub(w, side), sub(h, side)
		made[key] = quad.NewNode(square(level-1, w, h), square(level-1, right, h), square(level-1, w, below), square(level-1, right, below))
		return made[key]
	}
	return quad.NewTree(square(max(b.w.BitLen(), b.h.BitLen(), quad.LeafLevel), b.w, b.h), b.x, b.y)
}

func filledLeaf(w, h *big.Int) *quad.Node {
	within := func(n *big.Int) int64 {
		if n.BitLen() > quad.LeafLevel {
			return quad.LeafSize
		}
		return n.Int64()
	}
	var plane quad.Plane
	for y := range within(h) {
		plane[y] = ^uint32(0) >> (quad.LeafSize - within(w))
	}
	return quad.NewLeaf(plane)
}
