package tiles

import (
	"errors"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/engine/classic"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

const plenty = 1 << 30

type failer interface{ Fatal(args ...any) }

func start(t failer, seed quad.Tree, r rule.Rule, threads int, memory int64) *Engine {
	k, err := kernel.New(r)
	if err != nil {
		t.Fatal(err)
	}
	e, err := New(seed, k, false, threads, memory)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func advance(t failer, e interface {
	Advance(*big.Int, func() bool) error
}, ticks int64) {
	left := big.NewInt(ticks)
	if err := e.Advance(left, nil); err != nil || left.Sign() != 0 {
		t.Fatal("ticks left: ", left, ", error: ", err)
	}
}

func TestEveryCPULevelMatchesSweep(t *testing.T) {
	for _, level := range kernel.Levels() {
		t.Run(level, func(t *testing.T) {
			t.Setenv("LIFE_CPU", level)
			lifetest.Check(t, func(t *rapid.T) {
				seed, r := lifetest.Board(80).Draw(t, "seed"), lifetest.Rule().Draw(t, "rule")
				sweep, err := classic.NewSweep(seed, r, false, plenty)
				if err != nil {
					t.Fatal(err)
				}
				e := start(t, seed, r, 1, plenty)
				for _, ticks := range rapid.SliceOfN(rapid.Int64Range(0, 26), 1, 3).Draw(t, "ticks") {
					advance(t, sweep, ticks)
					if advance(t, e, ticks); !e.Tree().Equal(sweep.Tree()) {
						t.Fatal("tiles and sweep differ")
					}
				}
			})
		})
	}
}

// A soup that settles exercises sleeping, waking, freeing and reuse, at every step.
func TestSettlingSoupMatchesSweepAtEveryStep(t *testing.T) {
	const ticks = 840 // a multiple of each step
	seed := lifetest.Soup(100, 100, 0.12, 3)
	sweep, err := classic.NewSweep(seed, rule.Rule{}, false, plenty)
	if err != nil {
		t.Fatal(err)
	}
	advance(t, sweep, ticks)
	for step := int64(1); step <= kernel.Halo; step++ {
		e := start(t, seed, rule.Rule{}, 1, plenty)
		for range ticks / step {
			advance(t, e, step)
		}
		if !e.Tree().Equal(sweep.Tree()) {
			t.Errorf("step %d: tiles and sweep differ", step)
		}
	}
}

func TestThreadsAndAbandonedPassesChangeNothing(t *testing.T) {
	seed := lifetest.Soup(3400, 3400, 0.3, 1)
	alone := start(t, seed, rule.Rule{}, 1, plenty)
	advance(t, alone, 27)
	for _, threads := range []int{1, 2, 7} {
		e, calls := start(t, seed, rule.Rule{}, threads, plenty), 0
		for left := big.NewInt(27); left.Sign() > 0; {
			if err := e.Advance(left, func() bool { calls++; return calls%4 != 0 }); err != nil {
				t.Fatal(err)
			}
		}
		if !e.Tree().Equal(alone.Tree()) {
			t.Errorf("%d threads give other cells", threads)
		}
	}
}

func picture(rows ...string) quad.Tree {
	var b quad.Builder
	for y, row := range rows {
		for x, mark := range row {
			if mark == 'X' {
				b.Set(int64(x), int64(y), 1)
			}
		}
	}
	return b.Tree()
}

var glider = picture("-X-", "--X", "XXX")

func TestCostFollowsActivity(t *testing.T) {
	far := big.NewInt(1e12)
	seed := glider.Overlay(glider.Translate(far, far))
	e := start(t, seed, rule.Rule{}, 1, plenty)
	advance(t, e, 40_000)
	if moved := big.NewInt(10_000); !e.Tree().Equal(seed.Translate(moved, moved)) {
		t.Error("the gliders are not where they should be")
	}
	if e.Count() > 18 || e.Memory() > 64<<10 {
		t.Errorf("two gliders take %d tiles and %d bytes", e.Count(), e.Memory())
	}
}

func TestAshSleepsForEver(t *testing.T) {
	blinker := picture("XXX")
	e := start(t, blinker, rule.Rule{}, 1, plenty)
	left, _ := new(big.Int).SetString("1000000000000000000000000000001", 10)
	if err := e.Advance(left, nil); err != nil {
		t.Fatal(err)
	}
	if want := picture("X", "X", "X").Translate(big.NewInt(1), big.NewInt(-1)); !e.Tree().Equal(want) {
		t.Error("the blinker is in the wrong phase")
	}
}

func TestMemoryLimitLeavesACompleteGeneration(t *testing.T) {
	seed, seeds := lifetest.Soup(20, 20, 0.5, 1), lifetest.MustRule("B2/S")
	e, left := start(t, seed, seeds, 1, 100<<10), big.NewInt(10_000)
	for range 2 {
		if err := e.Advance(left, nil); !errors.Is(err, limit.ErrMemory) {
			t.Fatalf("got %v, want the memory limit", err)
		}
	}
	want := start(t, seed, seeds, 1, plenty)
	if advance(t, want, 10_000-left.Int64()); !e.Tree().Equal(want.Tree()) {
		t.Error("the cells are not those of the generation reached")
	}
}

func BenchmarkSoup(b *testing.B) {
	seed := lifetest.Soup(4096, 4096, 0.5, 1)
	for threads, name := range map[int]string{1: "one thread", 2: "two threads"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				e := start(b, seed, rule.Rule{}, threads, plenty)
				b.StartTimer()
				advance(b, e, 1024)
			}
		})
	}
}

func BenchmarkHandOver(b *testing.B) {
	seed := lifetest.Soup(8192, 8192, 0.5, 1)
	e := start(b, seed, rule.Rule{}, 2, plenty)
	b.Run("in", func(b *testing.B) {
		for b.Loop() {
			start(b, seed, rule.Rule{}, 2, plenty).Free()
		}
	})
	b.Run("out", func(b *testing.B) {
		for b.Loop() {
			e.Tree()
		}
	})
}
