package hashlife

import (
	"errors"
	"math/big"
	"testing"
	"unsafe"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/engine/classic"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/engine/tiles"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

const plenty = 1 << 30

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(seed quad.Tree, r rule.Rule, threads int, memory int64) *Engine {
	return must(New(seed, must(kernel.New(r)), false, threads, memory))
}

type advancer interface {
	Advance(*big.Int, func() bool) error
}

func advance(t rapid.TB, e advancer, ticks *big.Int) {
	t.Helper()
	left := new(big.Int).Set(ticks)
	if err := e.Advance(left, nil); err != nil || left.Sign() != 0 {
		t.Fatalf("%v ticks are left, with the error %v", left, err)
	}
}

func TestNodeSize(t *testing.T) {
	if size := unsafe.Sizeof(node{}); size != 24 {
		t.Errorf("a node takes %d bytes, and the docs say 24", size)
	}
}

// However it is stopped or starved, the engine holds what sweep has at the generation reached.
func TestEveryCPULevelMatchesSweepInAnyMemory(t *testing.T) {
	for _, level := range kernel.Levels() {
		t.Run(level, func(t *testing.T) {
			t.Setenv("LIFE_CPU", level)
			lifetest.Check(t, func(t *rapid.T) {
				seed, r := lifetest.Board(70).Draw(t, "seed"), lifetest.Rule().Draw(t, "rule")
				memory := rapid.SampledFrom([]int64{1, 4 << 10, 12 << 10, 40 << 10, plenty}).Draw(t, "memory")
				e, err := New(seed, must(kernel.New(r)), false, 1, memory)
				if errors.Is(err, limit.ErrMemory) && memory < plenty {
					return
				}
				sweep := must(classic.NewSweep(seed, r, false, plenty))
				for _, ticks := range rapid.SliceOfN(rapid.Int64Range(0, 40), 1, 3).Draw(t, "ticks") {
					left, fuse := big.NewInt(ticks), rapid.IntRange(0, 20).Draw(t, "fuse")
					err := e.Advance(left, func() bool { fuse--; return fuse >= 0 })
					if err != nil && (memory == plenty || !errors.Is(err, limit.ErrMemory)) {
						t.Fatal(err)
					}
					if advance(t, sweep, left.Sub(big.NewInt(ticks), left)); !e.Tree().Equal(sweep.Tree()) {
						t.Fatal("hashlife and sweep differ")
					}
				}
			})
		})
	}
}

func TestATinyMemoryLimitEndsInAResultOrARefusal(t *testing.T) {
	const ticks, mostPolls = 25, 20_000 // a run that gets on needs far fewer
	seed, k := lifetest.Soup(8, 8, 0.5, 1), must(kernel.New(rule.Rule{}))
	sweep := must(classic.NewSweep(seed, rule.Rule{}, false, plenty))
	advance(t, sweep, big.NewInt(ticks))
	for memory := int64(100); memory < 12<<10; memory += 100 {
		left, polls := big.NewInt(ticks), 0
		e, err := New(seed, k, false, 1, memory)
		if err == nil {
			err = e.Advance(left, func() bool { polls++; return polls < mostPolls })
		}
		if !errors.Is(err, limit.ErrMemory) && (err != nil || left.Sign() != 0 || !e.Tree().Equal(sweep.Tree())) {
			t.Fatalf("in %d bytes, %v ticks are left or the cells are wrong, with the error %v", memory, left, err)
		}
	}
}

// Runs long enough for threads, cancels and collections within a leap are too
// long for sweep, so here the oracle is tiles, which is itself tested against sweep.
func TestLongLeapsMatchTiles(t *testing.T) {
	side, ticks := 400, int64(3001)
	if testing.Short() {
		side, ticks = 250, 701
	}
	seed := lifetest.Soup(side, side, 0.4, 5)
	oracle := must(tiles.New(seed, must(kernel.New(rule.Rule{})), false, 1, plenty))
	advance(t, oracle, big.NewInt(ticks))
	for _, threads := range []int{1, 2, 5} {
		for _, memory := range []int64{300 << 10, 1 << 20, plenty} {
			e, polls := start(seed, rule.Rule{}, threads, memory), 0
			for left := big.NewInt(ticks); left.Sign() > 0; e.Tree() {
				if err := e.Advance(left, func() bool { polls++; return polls%7 != 0 }); err != nil {
					t.Fatalf("%d threads in %d bytes: %v", threads, memory, err)
				}
				if e.Memory() > memory {
					t.Fatalf("it uses %d bytes of %d", e.Memory(), memory)
				}
			}
			if !e.Tree().Equal(oracle.Tree()) {
				t.Errorf("%d threads in %d bytes: hashlife and tiles differ", threads, memory)
			}
		}
	}
}

func glider() quad.Tree {
	var b quad.Builder
	for _, p := range [][2]int64{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
		b.Set(p[0], p[1], 1)
	}
	return b.Tree()
}

func TestAGliderIsExactAtAnyDistance(t *testing.T) {
	for _, exponent := range []int64{3, 19, 100, 1200} {
		distance := new(big.Int).Exp(big.NewInt(10), big.NewInt(exponent), nil)
		e := start(glider(), rule.Rule{}, 2, plenty)
		if advance(t, e, new(big.Int).Lsh(distance, 2)); !e.Tree().Equal(glider().Translate(distance, distance)) {
			t.Errorf("the glider is not 10^%d cells away", exponent)
		}
	}
}

func TestOutgrowingTheDepthIsRefused(t *testing.T) {
	far := new(big.Int).Lsh(big.NewInt(1), limit.MaxLevel+3)
	e := start(glider(), rule.Rule{}, 1, plenty)
	if err := e.Advance(far, nil); !errors.Is(err, limit.ErrDepth) || e.Tree().Root().Count() != 5 {
		t.Errorf("got %v, want the depth limit and the glider", err)
	}
}

func TestRepeatedStridesReuseResultsAndSnapshots(t *testing.T) {
	var b quad.Builder
	for x := range int64(3000) {
		b.OrRow(7*x, x, 0, 0b111)
	}
	e := start(b.Tree(), rule.Rule{}, 1, plenty)
	for range 12 {
		advance(t, e, big.NewInt(1000))
	}
	used, before := e.used(), e.Tree().Root()
	if advance(t, e, big.NewInt(1000)); e.used() != used || e.Tree().Root() != before {
		t.Errorf("a stride of blinkers took the store from %v to %v, or made a new tree", used, e.used())
	}
}

// A viewer stops every leap early. If that hid a leap's lack of room, it would be tried for ever.
func TestAStoppedLeapThatDidNotFitIsShortened(t *testing.T) {
	for name, next := range map[string]func(*Engine){"snapshot": func(e *Engine) { e.Tree() }, "resume": func(*Engine) {}} {
		e := start(glider(), rule.Rule{}, 1, plenty)
		advance(t, e, big.NewInt(64))
		e.upkeep = make(chan error, 1)
		e.upkeep <- errCrowded
		next(e)
		asked := 0
		if err := e.Advance(big.NewInt(1000), func() bool { asked++; return asked == 1 }); err != nil || e.Leaping().Int64() >= 64 {
			t.Errorf("%s: a leap of 64 did not fit, and the next is of %v, with the error %v", name, e.Leaping(), err)
		}
	}
}
