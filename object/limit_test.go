package object

import (
	"image"
	"math/big"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/engine"
	"github.com/gameoflife/gameoflife/internal/lifetest"
)

func TestASteadyPopulationCostsLittleWork(t *testing.T) {
	const ticks = 20_000
	far := beside(glider, "block", 1e6, 1e6)
	for name, b := range map[string]gameoflife.Board{
		"a glider far from a block": far,
		"a glider between blocks":   far.Overlay(seed("block").Translate(image.Pt(-9, -9))),
	} {
		w := must(watch(t.Context(), b, &Options{Limit: ticks}))
		if w.found.Kind != Unknown || w.spent() > 30*ticks {
			t.Errorf("%s is %s after %v work", name, w.found.Kind, w.spent())
		}
	}
}

func TestTrianglesOfOneDimensionalRulesGrow(t *testing.T) {
	for _, rules := range []string{"W90", "W22", "W30"} {
		if id := must(Identify(t.Context(), seed("o!"), under(rules))); id.Kind != Grows || id.Ticks > 5000 {
			t.Errorf("a cell under %s is %s after %d ticks", rules, id.Kind, id.Ticks)
		}
	}
}

// doubled lays copies of a board side by side, so many times on each axis.
func doubled(b gameoflife.Board, step, times int) gameoflife.Board {
	for i := range times {
		b = b.Overlay(b.Translate(image.Pt(step<<i, 0)))
		b = b.Overlay(b.Translate(image.Pt(0, step<<i)))
	}
	return b
}

func TestTheDefaultLimitBoundsAllWork(t *testing.T) {
	soup, bound := gameoflife.Board(lifetest.Soup(30, 30, 0.4, 1)), beside(glider, "block", 1e6, 1e6)
	for _, tt := range []struct {
		name, rules string
		seed        gameoflife.Board
		want        Kind
	}{
		{"ash that sleeps", "Life", bound.Overlay(doubled(seed("block"), 8, 6).Translate(image.Pt(100, -600))), Unknown},
		{"too much ash to prove", "Life", bound.Overlay(doubled(seed("block"), 8, 9).Translate(image.Pt(100, -6000))), Unknown},
		{"a fleet", "Life", doubled(seed(glider), 16, 6).Overlay(seed("block").Translate(image.Pt(-99, 0))), Unknown},
		{"a wide torus", "B3/S23:T4000000,4000000", bound, Unknown},
		{"chaos on a torus", "B2/S:T64,64", soup, Unknown},
		{"a ranged rule", rangedLife, bound, Unknown},
		{"a ranged square that grows", "R1,C0,M1,S1..9,B1..9,NM", seed("o!"), Grows},
	} {
		opts := marked(tt.rules)
		opts.Effort = 0.01
		w := must(watch(t.Context(), tt.seed, opts))
		if w.found.Kind != tt.want || w.spent() > 1.6*w.mostWork() {
			t.Errorf("%s is %s after %d ticks and %v work", tt.name, w.found.Kind, w.now(), w.spent())
		}
	}
}

func TestALongCycleIsNotDescribed(t *testing.T) {
	opts := under("B3/S23:K300*,300")
	opts.Effort = 0.005
	if id := must(Identify(t.Context(), seed(glider), opts)); id.Kind != Oscillator || id.Period.Cmp(big.NewInt(2400)) != 0 || id.Cycle != nil {
		t.Errorf("got %+v", id)
	}
}

func TestALeapStopsWithinItsWork(t *testing.T) {
	opts := under("B2/S")
	opts.Effort, opts.Limit = 0.001, 1
	w := must(watch(t.Context(), gameoflife.Board(lifetest.Soup(30, 30, 0.4, 1)), opts))
	w.leaping(func(leap func(ticks int64) (engine.Engine, bool)) {
		if _, ok := leap(1 << 24); ok || w.err != nil {
			t.Errorf("chaos was leapt over: %v, %v", ok, w.err)
		}
	})
}

func BenchmarkAGliderFarFromABlock(b *testing.B) {
	for b.Loop() {
		must(Identify(b.Context(), beside(glider, "block", 1e6, 1e6), &Options{Limit: 1e5}))
	}
}
