package ranged

import (
	"errors"
	"fmt"
	"image"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/engine/classic"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/ranged"
)

const (
	plenty = 1 << 30
	bosco  = "R5,C0,M1,S34..58,B34..45,NM"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func familyOf(r rule.Rule) ranged.Rule { return r.Family().(ranged.Rule) }

func open(seed quad.Tree, spelling string, threads int) *Engine {
	r := lifetest.MustRule(spelling)
	return must(New(seed, familyOf(r), r.Grid(), false, threads, plenty))
}

type engine interface {
	Advance(left *big.Int, proceed func() bool) error
	Tree() quad.Tree
	Population() *big.Int
}

func run(e engine, ticks int64) quad.Tree {
	if err := e.Advance(big.NewInt(ticks), nil); err != nil {
		panic(err)
	}
	return e.Tree()
}

func agree(t rapid.TB, got, want engine, when string) {
	t.Helper()
	if !got.Tree().Equal(want.Tree()) || got.Population().Cmp(want.Population()) != 0 {
		t.Fatalf("%s: %v cells in %v; want %v in %v", when, got.Population(), got.Tree().Box(), want.Population(), want.Tree().Box())
	}
}

func atEveryLevel(t *testing.T, test func(*testing.T)) {
	for _, level := range kernel.Levels() {
		t.Run(level, func(t *testing.T) {
			t.Setenv("LIFE_CPU", level)
			test(t)
		})
	}
}

// follow runs a world in stints, which are stopped at random or by the memory limit, and compares each with sweep.
func follow(t *rapid.T, w lifetest.World, stints int) {
	odd := rapid.Bool().Draw(t, "odd")
	oracle := must(classic.NewSweep(w.Seed, w.Rule, odd, plenty))
	e := must(New(w.Seed, familyOf(w.Rule), w.Rule.Grid(), odd, rapid.IntRange(1, 4).Draw(t, "threads"), plenty))
	defer e.Free()
	agree(t, e, oracle, "at first")
	for stint := range stints {
		if e.memory = plenty; rapid.IntRange(0, 4).Draw(t, "tight") == 4 {
			e.memory = e.used + rapid.Int64Range(0, 200_000).Draw(t, "spare")
		}
		for _, w := range e.workers {
			w.unlooked = workPerLook - rapid.IntRange(0, 200_000).Draw(t, "look") // so that small ticks are stopped too
		}
		ticks, looks := rapid.Int64Range(1, 3).Draw(t, "ticks"), rapid.SampledFrom([]int{1 << 30, 1, 2, 3}).Draw(t, "looks")
		left := big.NewInt(ticks)
		err := e.Advance(left, func() bool { looks--; return looks >= 0 })
		if err != nil && !errors.Is(err, limit.ErrMemory) || err == nil && looks >= 0 && left.Sign() != 0 || e.Memory() > e.memory {
			t.Fatalf("%v ticks are left, with %d bytes of %d: %v", left, e.Memory(), e.memory, err)
		}
		run(oracle, ticks-left.Int64())
		agree(t, e, oracle, fmt.Sprint("after stint ", stint))
	}
}

func TestSmallWorldsAgreeWithSweep(t *testing.T) {
	atEveryLevel(t, func(t *testing.T) {
		maxRange := 7
		if testing.Short() {
			maxRange = 2
		}
		lifetest.Check(t, func(t *rapid.T) { follow(t, lifetest.Ranged(lifetest.RangedShapes, maxRange, 30).Draw(t, "world"), 4) })
	})
}

func TestWorldsOfManyTilesAgreeWithSweep(t *testing.T) {
	if testing.Short() {
		t.Skip("sweep takes seconds")
	}
	atEveryLevel(t, func(t *testing.T) {
		lifetest.Check(t, func(t *rapid.T) { follow(t, lifetest.Ranged(lifetest.RangedShapes, 2, 330).Draw(t, "world"), 2) })
	})
}

// Sweep would take hours at these ranges, so some cells are counted by the definition.
func TestLongRangesFollowTheDefinition(t *testing.T) {
	atEveryLevel(t, func(t *testing.T) {
		for _, shape := range strings.TrimRight(lifetest.RangedShapes, "@W") {
			for _, r := range []int{12, 140} {
				if shape == 'G' {
					r = min(r, 50)
				}
				if r == 12 || !testing.Short() {
					checkByDefinition(t, shape, r)
				}
			}
		}
	})
	if !testing.Short() {
		checkByDefinition(t, 'M', 500)
		checkByDefinition(t, 'N', 500)
	}
}

func checkByDefinition(t *testing.T, shape rune, r int) {
	all, _ := familyOf(lifetest.MustRule(fmt.Sprintf("R%d,C0,S,B,N%c", r, shape))).Definition().Totals()
	spelling := fmt.Sprintf("R%d,C0,M1,S%d..%d,B%d..%d,N%c", r, all/2, all, all/8, all/2, shape)
	family, side := familyOf(lifetest.MustRule(spelling)), 3*r
	d, reach := family.Definition(), family.Range()
	seed := lifetest.Soup(side, side, 0.5, 1)
	cells := make([]uint8, side*side)
	for p, state := range seed.Cells(image.Rect(0, 0, side, side)) {
		cells[p.Y*side+p.X] = state
	}
	got, random := run(open(seed, spelling, 3), 1), rand.New(rand.NewPCG(1, 2))
	for range 60 {
		p := image.Pt(random.IntN(side+r)-r/2, random.IntN(side+r)-r/2)
		count, down := 0, 1
		if family.Triangular() && (p.X+p.Y)&1 == 1 {
			down = -1
		}
		for y := max(p.Y-reach, 0); y < min(p.Y+reach+1, side); y++ {
			for x := max(p.X-reach, 0); x < min(p.X+reach+1, side); x++ {
				count += int(cells[y*side+x]) * d.Weight(x-p.X, down*(y-p.Y))
			}
		}
		if want := d.Next(seed.At(p), count); got.At(p) != want {
			t.Fatalf("%s: cell %v, with a count of %d, is %d; want %d", spelling, p, count, got.At(p), want)
		}
	}
}

func TestTermsGrowNoFasterThanTheRange(t *testing.T) {
	const r = 50
	for shapes, most := range map[string]int{"M": 2, "N": 10, "G": 9, "+X*#A3H": 20, "L": 40, "C2BD": 5 * r} {
		for _, shape := range shapes {
			if p := must(newPlan(familyOf(lifetest.MustRule(fmt.Sprintf("R%d,C0,S,B,N%c", r, shape))))); p.terms > most {
				t.Errorf("N%c takes %d terms; want at most %d", shape, p.terms, most)
			}
		}
	}
}

// bug returns a ring with its hole off centre, which becomes a spaceship under Bosco's rule.
func bug() quad.Tree {
	var cells quad.Builder
	for y := int64(-5); y <= 5; y++ {
		for x := int64(-5); x <= 5; x++ {
			if x*x+y*y <= 30 && x*x+(y-1)*(y-1) > 6 {
				cells.Set(x, y, 1)
			}
		}
	}
	return cells.Tree()
}

func TestEmptySpaceCostsNothing(t *testing.T) {
	far, beyond := big.NewInt(1e12), new(big.Int).Lsh(big.NewInt(1), 100)
	pair := func(one quad.Tree) quad.Tree { return one.Overlay(one.Translate(far, far)).Translate(beyond, beyond) }
	one, two := open(bug(), bosco, 1), open(pair(bug()), bosco, 2)
	alone := run(one, 3000)
	if x, y, _, _ := alone.Extent(); x.BitLen() < 10 && y.BitLen() < 10 {
		t.Fatalf("the bug is at %v", alone.Box())
	}
	if !run(two, 3000).Equal(pair(alone)) || len(two.tiles) > 8 {
		t.Errorf("two bugs are %v cells in %d tiles", two.Population(), len(two.tiles))
	}
	r := lifetest.MustRule(bosco)
	if _, err := New(bug().Overlay(bug().Translate(beyond, far)), familyOf(r), r.Grid(), false, 1, plenty); !errors.Is(err, ErrTooWide) {
		t.Errorf("got %v; want a refusal", err)
	}
}

func TestABugCrossesTilesAndTheSeamOfATorus(t *testing.T) {
	if testing.Short() {
		t.Skip("sweep takes a second")
	}
	r := lifetest.MustRule(bosco + ":T270,262")
	for _, o := range []geometry.Orientation{0, geometry.Turned(false, 1), geometry.Turned(false, 2), geometry.Turned(false, 3)} {
		seed := bug().Oriented(o).Centred().Translate(big.NewInt(126), big.NewInt(122))
		e, oracle := open(seed, r.String(), 2), must(classic.NewSweep(seed, r, false, plenty))
		run(e, 16)
		run(oracle, 16)
		agree(t, e, oracle, fmt.Sprint("orientation ", o))
	}
}

func TestWhatSettlesSleepsAndWhatDiesIsFreed(t *testing.T) {
	const majority = "R4,C0,M1,S41..81,B41..81,NM"
	soup := lifetest.Soup(300, 300, 0.5, 3)
	e, want := open(soup, majority, 2), run(open(soup, majority, 1), 1001)
	if !run(e, 1e18+1).Equal(want) || want.Root() == nil {
		t.Errorf("the settled board has %v cells; want %v", e.Population(), want.Population())
	}
	e = open(soup, "R4,C3,S,B", 2)
	if run(e, 6); len(e.tiles) != 0 {
		t.Errorf("a dead board has %d tiles", len(e.tiles))
	}
}

func TestWatchSeesEveryPopulation(t *testing.T) {
	soup := lifetest.Soup(60, 60, 0.5, 4)
	e, other, ticks := open(soup, bosco, 2), open(soup, bosco, 1), 0
	err := e.Watch(func(population int64, work int) bool {
		if want := run(other, 1); population != want.Population().Int64() || !e.Tree().Equal(want) || work < 1 {
			t.Fatalf("tick %d has population %d and work %d", ticks, population, work)
		}
		ticks++
		return ticks < 10
	})
	if err != nil || ticks != 10 {
		t.Errorf("%d ticks: %v", ticks, err)
	}
}

func BenchmarkTick(b *testing.B) {
	const side = 2048
	soup := lifetest.Soup(side, side, 0.5, 1).Centred()
	for _, shape := range "MNCHB*LG" {
		for _, r := range []int{2, 7, 50, 250, 500} {
			empty, err := ranged.Parse(fmt.Sprintf("R%d,C0,S,B,N%c", r, shape))
			if err != nil {
				continue
			}
			all, _ := empty.Definition().Totals()
			b.Run(fmt.Sprintf("N%c/R%d", shape, r), func(b *testing.B) {
				e := open(soup, fmt.Sprintf("R%d,C0,S%d-%d,B1-%d,N%c:T%d", r, all/3, all/2, all/2, shape, side), 1)
				for b.Loop() {
					e.changed = e.changed[:0]
					for _, t := range e.tiles { // none may sleep
						t.changed, e.changed = image.Rect(0, 0, e.side, e.side), append(e.changed, t)
					}
					must(e.tick(nil))
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/side/side, "ns/cell")
			})
		}
	}
}
