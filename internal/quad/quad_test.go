package quad_test

import (
	"cmp"
	"image"
	"maps"
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
)

func TestMeasures(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		tree, m := drawTree(t)
		expect(t, tree, m)
		if got := tree.Population(); got.Cmp(num(len(m))) != 0 {
			t.Fatalf("population %v, want %d", got, len(m))
		}
		var xs, ys []*big.Int
		for _, c := range m {
			xs, ys = append(xs, c.x), append(ys, c.y)
		}
		span := func(vs []*big.Int) (start, length *big.Int) {
			if vs == nil {
				return num(0), num(0)
			}
			start = slices.MinFunc(vs, (*big.Int).Cmp)
			return start, add(sub(slices.MaxFunc(vs, (*big.Int).Cmp), start), num(1))
		}
		wantX, wantW := span(xs)
		wantY, wantH := span(ys)
		x, y, w, h := tree.Extent()
		if key(x, y) != key(wantX, wantY) || key(w, h) != key(wantW, wantH) {
			t.Fatalf("extent %v %v %v %v, want %v %v %v %v", x, y, w, h, wantX, wantY, wantW, wantH)
		}
		low, lowFits := cell{x: x, y: y}.point()
		high, highFits := cell{x: add(x, w), y: add(y, h)}.point()
		_, sizeFits := cell{x: w, y: h}.point()
		if r, ok := tree.Bounds(); ok != (lowFits && highFits && sizeFits) || ok && r != (image.Rectangle{low, high}) {
			t.Fatalf("bounds %v, %v for extent %v %v %v %v", r, ok, x, y, w, h)
		}
	})
}

func TestWindows(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		tree, m := drawTree(t)
		x, y := tree.Origin()
		edges := func(origin *big.Int) (from, to int) {
			near := func() int {
				v, _ := clamp(add(origin, num(rapid.IntRange(-5, 250).Draw(t, "edge"))))
				return v
			}
			return rapid.SampledFrom([]int{math.MinInt, near()}).Draw(t, "from"),
				rapid.SampledFrom([]int{math.MaxInt, near()}).Draw(t, "to")
		}
		var window image.Rectangle
		window.Min.X, window.Max.X = edges(x)
		window.Min.Y, window.Max.Y = edges(y)

		var want, got []image.Point
		for _, c := range m {
			p, fits := c.point()
			if fits && p.In(window) {
				want = append(want, p)
			}
			for _, p := range []image.Point{p, p.Add(image.Pt(1, 0)), p.Sub(image.Pt(0, 32))} {
				if got, want := tree.At(p), m[key(num(p.X), num(p.Y))].state; got != want {
					t.Fatalf("At(%v) = %d, want %d", p, got, want)
				}
			}
		}
		slices.SortFunc(want, func(a, b image.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
		for p, state := range tree.Cells(window) {
			if got = append(got, p); state != tree.At(p) {
				t.Fatalf("cell %v is yielded with state %d, want %d", p, state, tree.At(p))
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("the window %v yields %v, want %v", window, got, want)
		}
		for p := range tree.Cells(window) {
			if p != want[0] {
				t.Fatalf("a second scan starts at %v, want %v", p, want[0])
			}
			break
		}
	})
}

func TestCellsAtTheEndsOfInt(t *testing.T) {
	want := []image.Point{
		{math.MinInt, math.MinInt}, {math.MaxInt - 1, math.MinInt}, {-1, 0},
		{math.MinInt, math.MaxInt - 1}, {math.MaxInt - 1, math.MaxInt - 1},
	}
	for _, shift := range []int{0, 1, 31, 1 << 20} {
		// Each shift puts the same cells on another grid.
		tree := quad.Tree{}
		for _, p := range want {
			var cells quad.Builder
			cells.Set(int64(shift), int64(shift), 1)
			tree = tree.Overlay(cells.Tree().Translate(sub(num(p.X), num(shift)), sub(num(p.Y), num(shift))))
		}
		var got []image.Point
		for p := range tree.Cells(image.Rect(math.MinInt, math.MinInt, math.MaxInt, math.MaxInt)) {
			got = append(got, p)
		}
		var cells quad.Builder
		for _, p := range want {
			cells.Set(int64(p.X), int64(p.Y), 1)
		}
		if _, ok := tree.Bounds(); ok || !slices.Equal(got, want) || !cells.Tree().Equal(tree) {
			t.Errorf("shift %d: got %v, and bounds that fit: %v", shift, got, ok)
		}
	}
}

func TestOrientations(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		tree, m := drawTree(t)
		expect(t, tree.Oriented(geometry.FlipX), m.moved(func(x, y *big.Int) (*big.Int, *big.Int) { return neg(x), y }))
		expect(t, tree.Oriented(geometry.Transpose), m.moved(func(x, y *big.Int) (*big.Int, *big.Int) { return y, x }))
		turns, turned := rapid.IntRange(-8, 8).Draw(t, "turns"), m
		for range (turns + 8) % 4 {
			turned = turned.moved(func(x, y *big.Int) (*big.Int, *big.Int) { return neg(y), x })
		}
		expect(t, tree.Oriented(geometry.Turned(false, turns)), turned)
		expect(t, tree, m)
	})
}

func TestOverlayAndErase(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		a, b, ma, mb := drawPair(t)
		overlaid, erased := maps.Clone(ma), maps.Clone(ma)
		for at, c := range mb {
			overlaid[at] = c
			delete(erased, at)
		}
		expect(t, a.Overlay(b), overlaid)
		expect(t, a.Erase(b), erased)
		expect(t, a, ma)
		expect(t, b, mb)
	})
}

func TestEqual(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		tree, m := drawTree(t)
		x, y := tree.Origin()
		if tree.Root() == nil {
			if !tree.Equal(quad.Tree{}) {
				t.Fatal("two empty trees differ")
			}
			return
		}
		x, y = sub(x, num(rapid.IntRange(0, 32).Draw(t, "dx"))), sub(y, num(rapid.IntRange(0, 32).Draw(t, "dy")))
		same := quad.NewTree(tree.Square(x, y, tree.Root().Level()+1), x, y)
		if !tree.Equal(same) || !same.Equal(tree) {
			t.Fatal("the same cells on another grid differ")
		}
		c := m[rapid.SampledFrom(slices.Sorted(maps.Keys(m))).Draw(t, "cell")]
		var cells quad.Builder
		cells.Set(0, 0, c.state%255+1)
		dot := cells.Tree().Translate(c.x, c.y)
		for change, other := range map[string]quad.Tree{
			"state": same.Overlay(dot), "lack": same.Erase(dot), "position": same.Translate(num(0), num(1)), "all": {},
		} {
			if tree.Equal(other) || other.Equal(tree) {
				t.Fatalf("a difference (%s) goes unseen", change)
			}
		}
	})
}

func TestSquare(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		tree, m := drawTree(t)
		x, y := tree.Origin()
		nudge := rapid.OneOf(rapid.IntRange(-100, 100), rapid.SampledFrom([]int{-64, -32, 0, 32, 128}))
		x, y = add(x, num(nudge.Draw(t, "dx"))), add(y, num(nudge.Draw(t, "dy")))
		level := rapid.SampledFrom([]int{5, 6, 7, 9, 64, 100}).Draw(t, "level")
		outside := func(v *big.Int) bool { return v.Sign() < 0 || v.BitLen() > level }
		maps.DeleteFunc(m, func(_ string, c cell) bool { return outside(sub(c.x, x)) || outside(sub(c.y, y)) })
		square := tree.Square(x, y, level)
		if square != nil && square.Level() != level {
			t.Fatalf("level %d, want %d", square.Level(), level)
		}
		expect(t, quad.NewTree(square, x, y), m)
	})
}

func TestOrRow(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		var cells quad.Builder
		m := model{}
		for range rapid.IntRange(0, 8).Draw(t, "rows") {
			x, y := rapid.IntRange(-100, 100).Draw(t, "x"), rapid.IntRange(-2, 33).Draw(t, "y")
			plane := rapid.IntRange(0, quad.MaxPlanes-1).Draw(t, "plane")
			words := rapid.SliceOfN(rapid.Uint64(), 0, 3).Draw(t, "words")
			cells.OrRow(int64(x), int64(y), plane, words...)
			for i := range 64 * len(words) {
				state := m[key(num(x+i), num(y))].state | uint8(words[i/64]>>(i%64)&1)<<plane
				m.set(cell{num(x + i), num(y), state})
			}
		}
		expect(t, cells.Tree(), m)
		expect(t, cells.Tree(), nil)
	})
}

// A tree of 4000 levels has more cells than any walk could visit, so this
// test ends only if every operation respects sharing.
func TestDeepSharedTree(t *testing.T) {
	const level = 4000
	root := quad.NewLeaf(quad.Plane{0: 0b011, 31: 1 << 31})
	for root.Level() < level {
		root = quad.NewNode(root, root, root, root)
	}
	corner := neg(power(level - 1))
	tree := quad.NewTree(root, corner, corner)
	leaves := power(2 * (level - quad.LeafLevel))
	holds := func(what string, tree quad.Tree, perLeaf int) {
		if tree.Population().Cmp(new(big.Int).Mul(leaves, num(perLeaf))) != 0 {
			t.Errorf("%s does not hold %d cells for each leaf", what, perLeaf)
		}
	}
	holds("the tree", tree, 3)
	if x, y, w, h := tree.Extent(); key(x, y) != key(corner, corner) || key(w, h) != key(power(level), power(level)) {
		t.Error("the extent is wrong")
	}
	got := maps.Collect(tree.Cells(image.Rect(-1, -1, 5, 5)))
	if want := (map[image.Point]uint8{{-1, -1}: 1, {0, 0}: 1, {1, 0}: 1}); !maps.Equal(got, want) || tree.At(image.Pt(33, 64)) != 1 {
		t.Errorf("the centre holds %v, want %v", got, want)
	}
	if !tree.Oriented(geometry.Turned(false, 1)).Oriented(geometry.Turned(false, 3)).Equal(tree) || tree.Oriented(geometry.FlipX).Equal(tree) {
		t.Error("turning or flipping is wrong")
	}
	moved := tree.Translate(num(7), num(-3))
	both := tree.Overlay(moved)
	holds("the overlay", both, 6)
	if !both.Erase(tree).Equal(moved) {
		t.Error("erasing does not undo an overlay")
	}
}

func TestHugePopulations(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		nodes := []*quad.Node{nil, quad.NewLeaf(quad.Plane{7}), quad.NewLeaf(quad.Plane{math.MaxUint32, 5})}
		counts := []*big.Int{num(0), num(3), num(34)}
		for range rapid.IntRange(20, 150).Draw(t, "levels") {
			above, sums := []*quad.Node{nil}, []*big.Int{num(0)}
			for range 2 {
				a, b := rapid.IntRange(0, 2).Draw(t, "a"), rapid.IntRange(0, 2).Draw(t, "b")
				above = append(above, quad.NewNode(nodes[1], nodes[a], nodes[b], nodes[2]))
				sums = append(sums, add(add(counts[1], counts[a]), add(counts[b], counts[2])))
			}
			nodes, counts = above, sums
		}
		if got := quad.NewTree(nodes[1], num(0), num(0)).Population(); got.Cmp(counts[1]) != 0 {
			t.Fatalf("got %v, want %v", got, counts[1])
		}
	})
}
