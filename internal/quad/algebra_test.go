package quad_test

import (
	"maps"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
)

func TestIntersectAndDiff(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		a, b, ma, mb := drawPair(t)
		if rapid.Bool().Draw(t, "alike") { // so that squares are shared, and cells agree
			b = a.Overlay(b)
			over := maps.Clone(ma)
			maps.Copy(over, mb)
			mb = over
		}
		common, different := model{}, model{}
		for _, m := range []model{ma, mb} {
			for at, c := range m {
				if ma[at].state != 0 && mb[at].state != 0 {
					common.set(ma[at])
				}
				if ma[at].state != mb[at].state {
					different.set(cell{c.x, c.y, 1})
				}
			}
		}
		expect(t, a.Intersect(b), common)
		expect(t, a.Diff(b), different)
		expect(t, a.Diff(a), model{})
		expect(t, a.Intersect(a), ma)
		expect(t, b, mb)
	})
}

// nearACell draws a place close to one of a model's cells.
func nearACell(t *rapid.T, m model) (x, y *big.Int) {
	c := cell{x: num(0), y: num(0)}
	if len(m) > 0 {
		c = m[rapid.SampledFrom(slices.Sorted(maps.Keys(m))).Draw(t, "cell")]
	}
	nudge := rapid.IntRange(-40, 40)
	return add(c.x, num(nudge.Draw(t, "dx"))), add(c.y, num(nudge.Draw(t, "dy")))
}

func TestCrop(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		tree, m := drawTree(t)
		x0, y0 := nearACell(t, m)
		x1, y1 := nearACell(t, m)
		inside, outside := model{}, model{}
		for _, c := range m {
			if c.x.Cmp(x0)*c.x.Cmp(x1) <= 0 && c.y.Cmp(y0)*c.y.Cmp(y1) <= 0 {
				inside.set(c)
			} else {
				outside.set(c)
			}
		}
		box := geometry.Between(x0, y0, x1, y1)
		expect(t, tree.Crop(box), inside)
		expect(t, tree.Outside(box), outside)
		expect(t, tree.Crop(geometry.Box{}), model{})
	})
}

func TestNormalize(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		tree, m := drawTree(t)
		var left, top *big.Int
		for _, c := range m {
			if left == nil || c.x.Cmp(left) < 0 {
				left = c.x
			}
			if top == nil || c.y.Cmp(top) < 0 {
				top = c.y
			}
		}
		expect(t, tree.Normalize(), m.moved(func(x, y *big.Int) (*big.Int, *big.Int) { return sub(x, left), sub(y, top) }))
	})
}

func TestHashFollowsTheCellsAlone(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		tree, m := drawTree(t)
		dot := func(c cell) quad.Tree {
			var cells quad.Builder
			cells.Set(0, 0, c.state)
			return cells.Tree().Translate(c.x, c.y)
		}
		var rebuilt quad.Tree // on another grid, with nothing shared
		for _, at := range slices.Sorted(maps.Keys(m)) {
			rebuilt = rebuilt.Overlay(dot(m[at]))
		}
		if rebuilt.Hash() != tree.Hash() {
			t.Fatal("equal trees have different hashes")
		}
		x, y := nearACell(t, m)
		others := []quad.Tree{tree.Overlay(dot(cell{x, y, m[key(x, y)].state%255 + 1}))}
		for _, by := range []*big.Int{num(1), power(32), power(64), sub(power(61), num(2)), power(200)} {
			others = append(others, tree.Translate(by, num(0)), tree.Translate(num(0), neg(by)))
		}
		for o := range geometry.Orientations {
			others = append(others, tree.Oriented(o))
		}
		for i, other := range others {
			if (other.Hash() == tree.Hash()) != other.Equal(tree) {
				t.Fatalf("change %d: the hashes and the cells disagree on whether the trees are equal", i)
			}
		}
	})
}
