package classic

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

var kinds = []struct {
	name string
	new  func(quad.Tree, rule.Rule, bool, int64) (*Engine, error)
}{{"sweep", NewSweep}, {"rows", NewRows}, {"radial", NewRadial}}

var glider = []image.Point{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}

func treeOf(points []image.Point) quad.Tree {
	var cells quad.Builder
	for _, p := range points {
		cells.Set(int64(p.X), int64(p.Y), live)
	}
	return cells.Tree()
}

// tickPoints is Life on a set of points. It reads the rule's spelling, so it
// shares no code with the engines.
func tickPoints(points []image.Point, spelling string) (next []image.Point) {
	birth, survival, _ := strings.Cut(spelling, "/")
	alive, neighbours := map[image.Point]bool{}, map[image.Point]rune{}
	for _, p := range points {
		alive[p] = true
		neighbours[p] += 0 // a lone cell may survive
		for _, d := range []image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			neighbours[p.Add(d)]++
		}
	}
	for p, count := range neighbours {
		if alive[p] && strings.ContainsRune(survival, '0'+count) || !alive[p] && strings.ContainsRune(birth, '0'+count) {
			next = append(next, p)
		}
	}
	return next
}

func TestEnginesEqualLifeOnASetOfPoints(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		spelling := rapid.StringMatching(`B3/S23|B[1-8]{1,4}/S[0-8]{0,5}`).Draw(t, "rule")
		r := lifetest.MustRule(spelling)
		w, h := rapid.IntRange(1, 20).Draw(t, "width"), rapid.IntRange(1, 20).Draw(t, "height")
		soup := lifetest.Soup(w, h, 0.4, rapid.Uint64().Draw(t, "soup"))
		x, y := lifetest.Offset().Draw(t, "x"), lifetest.Offset().Draw(t, "y")
		ticks := 24 - rapid.Int64Range(0, 24).Draw(t, "fewer ticks")

		var points []image.Point
		for p := range soup.Cells(image.Rect(0, 0, w, h)) {
			points = append(points, p)
		}
		for range ticks {
			points = tickPoints(points, spelling)
		}
		for _, k := range kinds {
			e, err := k.new(soup.Translate(x, y), r, false, 1<<20)
			if err != nil {
				t.Fatal(err)
			}
			if err := e.Advance(big.NewInt(ticks), nil); err != nil {
				t.Fatal(err)
			}
			if !e.Tree().Equal(treeOf(points).Translate(x, y)) {
				t.Fatalf("%s differs after %d ticks", e.Name(), ticks)
			}
		}
	})
}

func TestArrayFollowsAGlider(t *testing.T) {
	for _, k := range kinds {
		e, err := k.new(treeOf(glider), rule.Rule{}, false, 2000)
		if err != nil {
			t.Fatal(err)
		}
		if err := e.Advance(big.NewInt(1000), nil); err != nil {
			t.Fatal(err)
		}
		if !e.Tree().Equal(treeOf(glider).Translate(big.NewInt(250), big.NewInt(250))) {
			t.Errorf("%s lost the glider", k.name)
		}
	}
}

func TestGliderCirclesBoundedGrids(t *testing.T) {
	// In 32 ticks a glider moves 8 cells right and 8 down.
	for suffix, to := range map[string]image.Point{"T8,8": {}, "T0,8": {8, 0}, "T8,0": {0, 8}, "T40+3,8": {11, 0}, "T8,40-3": {0, 5}} {
		for _, k := range kinds {
			e, err := k.new(treeOf(glider), lifetest.MustRule("B3/S23:"+suffix), false, 1<<20)
			if err != nil {
				t.Fatal(err)
			}
			if err := e.Advance(big.NewInt(32), nil); err != nil {
				t.Fatal(err)
			}
			if !e.Tree().Equal(treeOf(glider).Translate(big.NewInt(int64(to.X)), big.NewInt(int64(to.Y)))) {
				t.Errorf("on :%s, %s does not move the glider by %v", suffix, k.name, to)
			}
		}
	}
}

func TestHugeGridIsRefused(t *testing.T) {
	_, err := NewSweep(treeOf(glider), lifetest.MustRule("B3/S23:T2000000000"), false, math.MaxInt64)
	if err == nil || !strings.Contains(err.Error(), "tiles") || !strings.Contains(err.Error(), ":T2000000000") {
		t.Errorf("got %v, want the grid and a way out", err)
	}
}

func TestLargeSeedIsRefused(t *testing.T) {
	for _, k := range kinds {
		for _, c := range []struct {
			apart       int
			memory      int64
			limitsFault bool
		}{{2000, 1 << 20, true}, {1e9, math.MaxInt64, false}} {
			_, err := k.new(treeOf([]image.Point{{}, {c.apart, c.apart}}), rule.Rule{}, false, c.memory)
			if err == nil || !strings.Contains(err.Error(), "tiles") || errors.Is(err, limit.ErrMemory) != c.limitsFault {
				t.Errorf("%s, cells %d apart: %v", k.name, c.apart, err)
			}
		}
	}
}

func TestRefusedGrowthRestsAtACompleteGeneration(t *testing.T) {
	const ticks, memory, spelling = 1000, 5000, "B1/S1"
	for _, k := range kinds {
		points := []image.Point{{}}
		e, err := k.new(treeOf(points), lifetest.MustRule(spelling), false, memory)
		if err != nil {
			t.Fatal(err)
		}
		left := big.NewInt(ticks)
		for range 2 {
			if err := e.Advance(left, nil); !errors.Is(err, limit.ErrMemory) || !strings.Contains(err.Error(), "tiles") {
				t.Fatalf("%s: %v", k.name, err)
			}
		}
		for range ticks - left.Int64() {
			points = tickPoints(points, spelling)
		}
		if len(points) == 1 || !e.Tree().Equal(treeOf(points)) || e.Memory() > memory {
			t.Errorf("%s is wrong with %v ticks left, in %d bytes", k.name, left, e.Memory())
		}
	}
}

// vandal is a method that damages the grid.
type vandal func(*grid)

func (v vandal) tick(g *grid, _ func() bool) bool {
	v(g)
	return true
}

func TestIntegrityIsCheckedAfterATick(t *testing.T) {
	for cause, damage := range map[string]vandal{
		"row 3 has width 4": func(g *grid) { g.cells[2] = g.cells[2][:4] },
		"it has 5 rows":     func(g *grid) { g.cells = g.cells[:5] },
		"state 7":           func(g *grid) { g.cells[3][3] = 7 },
	} {
		e, err := NewSweep(treeOf(glider), rule.Rule{}, false, 1<<20)
		if err != nil {
			t.Fatal(err)
		}
		e.method = damage
		if err := e.Advance(big.NewInt(1), nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

// BenchmarkTick times a tick of a soup with its check, and reports the method's space beside the array.
func BenchmarkTick(b *testing.B) {
	for _, side := range []int{64, 512, 4096} {
		soup := lifetest.Soup(side, side, 0.5, 1)
		for _, k := range kinds {
			b.Run(fmt.Sprintf("%d/%s", side, k.name), func(b *testing.B) {
				e, err := k.new(soup, rule.Rule{}, false, 1<<30)
				if err != nil {
					b.Fatal(err)
				}
				// The array keeps its size, so that every method ticks the same number of cells.
				for b.Loop() {
					e.method.tick(&e.grid, nil)
					if err := e.grid.check(); err != nil {
						b.Fatal(err)
					}
				}
				w, h := int64(e.grid.width), int64(e.grid.height)
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(int64(b.N)*w*h), "ns/cell")
				b.ReportMetric(float64(e.kind.scratch(w, h)), "extra-B")
			})
		}
	}
}
