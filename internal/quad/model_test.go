package quad_test

import (
	"image"
	"math"
	"math/big"
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// model is what a tree stands for: the cells that are not dead, by position.
type model map[string]cell

type cell struct {
	x, y  *big.Int
	state uint8
}

func key(x, y *big.Int) string { return x.Text(16) + "," + y.Text(16) }

func (m model) set(c cell) {
	if c.state == 0 {
		delete(m, key(c.x, c.y))
	} else {
		m[key(c.x, c.y)] = c
	}
}

// moved returns the model with each cell taken to another place.
func (m model) moved(to func(x, y *big.Int) (*big.Int, *big.Int)) model {
	result := model{}
	for _, c := range m {
		x, y := to(c.x, c.y)
		result.set(cell{x, y, c.state})
	}
	return result
}

func (m model) translated(dx, dy *big.Int) model {
	return m.moved(func(x, y *big.Int) (*big.Int, *big.Int) { return add(x, dx), add(y, dy) })
}

func num(v int) *big.Int         { return big.NewInt(int64(v)) }
func add(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }
func sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
func neg(a *big.Int) *big.Int    { return new(big.Int).Neg(a) }
func power(level int) *big.Int   { return new(big.Int).Lsh(num(1), uint(level)) }

// clamp returns the int nearest to v, and whether that is v.
func clamp(v *big.Int) (int, bool) {
	switch {
	case v.Cmp(num(math.MinInt)) < 0:
		return math.MinInt, false
	case v.Cmp(num(math.MaxInt)) > 0:
		return math.MaxInt, false
	}
	return int(v.Int64()), true
}

func (c cell) point() (p image.Point, fits bool) {
	x, xFits := clamp(c.x)
	y, yFits := clamp(c.y)
	return image.Pt(x, y), xFits && yFits
}

// expect reads a tree by the plainest walk, checking each node's summary on
// the way, and fails unless it holds just the cells of want.
func expect(t rapid.TB, tree quad.Tree, want model) {
	t.Helper()
	var walk func(n *quad.Node, x, y *big.Int) (count uint64, highest uint8)
	walk = func(n *quad.Node, x, y *big.Int) (count uint64, highest uint8) {
		for q, kid := range n.Kids() {
			if kid == nil {
				continue
			}
			if kid.Level() != n.Level()-1 {
				t.Fatalf("a node of level %d has a kid of level %d", n.Level(), kid.Level())
			}
			shift := uint(kid.Level())
			c, h := walk(kid, add(x, new(big.Int).Lsh(num(q&1), shift)), add(y, new(big.Int).Lsh(num(q>>1), shift)))
			count, highest = count+c, max(highest, h)
		}
		for i := 0; n.Level() == quad.LeafLevel && i < quad.LeafSize*quad.LeafSize; i++ {
			if state := n.State(i%quad.LeafSize, i/quad.LeafSize); state != 0 {
				at := key(add(x, num(i%quad.LeafSize)), add(y, num(i/quad.LeafSize)))
				if want[at].state != state {
					t.Fatalf("cell %s (in hex) has state %d, want %d", at, state, want[at].state)
				}
				count, highest = count+1, max(highest, state)
			}
		}
		if count == 0 || n.Count() != count || n.MaxState() != highest {
			t.Fatalf("a node of %d cells up to state %d claims %d up to %d", count, highest, n.Count(), n.MaxState())
		}
		return count, highest
	}
	var count uint64
	if tree.Root() != nil {
		x, y := tree.Origin()
		count, _ = walk(tree.Root(), x, y)
	}
	if count != uint64(len(want)) {
		t.Fatalf("the tree has %d cells, want %d", count, len(want))
	}
}

// drawTree returns a tree and its model: a patch of cells, perhaps repeated
// by sharing at distances up to 2^90, at any offset.
func drawTree(t *rapid.T) (quad.Tree, model) {
	tree, m := drawPatch(t)
	for range rapid.IntRange(0, 2).Draw(t, "repeats") {
		if tree.Root() == nil {
			break
		}
		root := tree.Root()
		for range rapid.SampledFrom([]int{0, 1, 3, 56, 57, 58, 59, 85}).Draw(t, "gap") {
			root = quad.NewNode(root, nil, nil, nil)
		}
		q := rapid.IntRange(quad.NE, quad.SE).Draw(t, "quadrant")
		kids := [4]*quad.Node{root}
		kids[q] = root
		shift := uint(root.Level())
		for _, c := range m.translated(new(big.Int).Lsh(num(q&1), shift), new(big.Int).Lsh(num(q>>1), shift)) {
			m.set(c)
		}
		x, y := tree.Origin()
		tree = quad.NewTree(quad.NewNode(kids[0], kids[1], kids[2], kids[3]), x, y)
	}
	x, y := lifetest.Offset().Draw(t, "x"), lifetest.Offset().Draw(t, "y")
	return tree.Translate(x, y), m.translated(x, y)
}

// drawPatch builds some cells around (0, 0), overwriting and erasing a few.
func drawPatch(t *rapid.T) (quad.Tree, model) {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "patch"), 0))
	side := rapid.SampledFrom([]int{12, 70, 200, 1}).Draw(t, "side")
	states := rapid.SampledFrom([]int{2, 3, 7, 256}).Draw(t, "states")
	var cells quad.Builder
	m := model{}
	for range rapid.SampledFrom([]int{120, 30, 3, 0}).Draw(t, "cells") {
		x, y, state := random.IntN(side)-side/2, random.IntN(side)-side/2, uint8(random.IntN(states))
		cells.Set(int64(x), int64(y), state)
		m.set(cell{num(x), num(y), state})
	}
	return cells.Tree(), m
}

// drawPair returns two trees that often overlap.
func drawPair(t *rapid.T) (a, b quad.Tree, ma, mb model) {
	a, ma = drawTree(t)
	b, mb = drawTree(t)
	if rapid.IntRange(0, 3).Draw(t, "apart") == 3 {
		return a, b, ma, mb
	}
	ax, ay, _, _ := a.Extent()
	bx, by, _, _ := b.Extent()
	nudge := rapid.IntRange(-40, 40)
	dx, dy := add(sub(ax, bx), num(nudge.Draw(t, "dx"))), add(sub(ay, by), num(nudge.Draw(t, "dy")))
	return a, b.Translate(dx, dy), ma, mb.translated(dx, dy)
}
