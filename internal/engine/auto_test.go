package engine

import (
	"errors"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

const plenty = 1 << 30

func start(t rapid.TB, name string, seed quad.Tree, c Config) Engine {
	t.Helper()
	e, err := New(name, seed, c)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func advance(t rapid.TB, e Engine, ticks int64) {
	t.Helper()
	if err := e.Advance(big.NewInt(ticks), nil); err != nil {
		t.Fatal(err)
	}
}

// Auto would not switch on such small boards, so this makes the switches itself.
func TestSwitchingInAnyMemoryMatchesSweep(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		seed := lifetest.Board(60).Draw(t, "seed")
		c := Config{Rule: lifetest.Rule().Draw(t, "rule"), Odd: rapid.Bool().Draw(t, "odd"), Threads: 2, Memory: plenty}
		sweep := start(t, "sweep", seed, c)
		c.Memory = rapid.SampledFrom([]int64{1, 8 << 10, 30 << 10, plenty}).Draw(t, "memory")
		a := start(t, "", seed, c).(*auto)
		for _, ticks := range rapid.SliceOfN(rapid.Int64Range(0, 45), 1, 3).Draw(t, "ticks") {
			if a.current() != nil {
				a.drop(a.Tree())
			}
			left, fuse := big.NewInt(ticks), rapid.IntRange(0, 20).Draw(t, "fuse")
			err := a.start(rapid.Bool().Draw(t, "hashlife"))
			if err == nil {
				err = a.Advance(left, func() bool { fuse--; return fuse >= 0 })
			}
			if err != nil && (c.Memory == plenty || !errors.Is(err, limit.ErrMemory)) {
				t.Fatal(err)
			}
			if advance(t, sweep, ticks-left.Int64()); !a.Tree().Equal(sweep.Tree()) {
				t.Fatal("auto and sweep differ")
			}
		}
	})
}

func TestASoupStartsOnTilesAndEndsOnHashLife(t *testing.T) {
	seed, c := lifetest.Soup(128, 128, 0.5, 1), Config{Threads: 2, Memory: plenty}
	a, fixed := start(t, "", seed, c), start(t, "hashlife", seed, c)
	var names []string
	left := big.NewInt(1 << 50)
	err := a.Advance(left, func() bool { names = append(names, a.Name()); return true })
	if err != nil || names[0] != "tiles" || a.Name() != "hashlife" {
		t.Fatalf("it went from %s to %s, with the error %v", names[0], a.Name(), err)
	}
	if advance(t, fixed, 1<<50); !a.Tree().Equal(fixed.Tree()) {
		t.Error("auto and hashlife differ")
	}
}

func TestSingleTicksKeepTheirEngine(t *testing.T) {
	a := start(t, "", lifetest.Soup(20, 20, 0.5, 1), Config{Threads: 2, Memory: plenty}).(*auto)
	advance(t, a, 1)
	first := a.tiles
	for range 20_000 {
		advance(t, a, 1)
	}
	if first == nil || a.tiles != first {
		t.Error("the engine was rebuilt")
	}
}

func TestABoardTooWideForTilesGoesToHashLife(t *testing.T) {
	soup, far := lifetest.Soup(20, 20, 0.5, 1), new(big.Int).Lsh(big.NewInt(1), 200)
	c := Config{Threads: 1, Memory: plenty}
	a, sweep := start(t, "", soup.Overlay(soup.Translate(far, far)), c), start(t, "sweep", soup, c)
	advance(t, a, 5)
	advance(t, sweep, 5)
	if want := sweep.Tree(); !a.Tree().Equal(want.Overlay(want.Translate(far, far))) {
		t.Error("auto and sweep differ")
	}
}

func TestACancelDoesNotWaitForTheBoardToMove(t *testing.T) {
	seed, config := lifetest.Soup(40, 40, 0.4, 1), Config{Threads: 1, Memory: 1 << 30}
	var trees []quad.Tree
	for _, name := range []string{"sweep", ""} {
		e, err := New(name, seed, config)
		if err != nil {
			t.Fatal(err)
		}
		left := big.NewInt(40)
		if a, ok := e.(*auto); ok {
			release := make(chan struct{})
			a.move(func() error { <-release; return a.start(true) })
			if err := a.Advance(left, func() bool { return false }); err != nil || left.Int64() != 40 {
				t.Fatalf("%v ticks are left, with the error %v", left, err)
			}
			close(release)
			if a.Name() != "tiles" || !a.Tree().Equal(seed) || a.Name() != "hashlife" {
				t.Error("the move lost the board, or was reported before it was awaited")
			}
		}
		if err := e.Advance(left, nil); err != nil {
			t.Fatal(err)
		}
		trees = append(trees, e.Tree())
	}
	if !trees[0].Equal(trees[1]) {
		t.Error("auto and sweep differ")
	}
}
