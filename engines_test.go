package gameoflife

import (
	"context"
	"errors"
	"image"
	"math/big"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
)

var engines = []Engine{Sweep, Rows, Radial, Tiles, HashLife, Auto}

func eachEngine(t *testing.T, test func(*testing.T, Engine)) {
	for _, engine := range engines {
		name := string(engine)
		if engine == Auto {
			name = "auto"
		}
		t.Run(name, func(t *testing.T) { test(t, engine) })
	}
}

func must(tb rapid.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func newGame(tb rapid.TB, seed Board, opts Options) *Game {
	tb.Helper()
	game, err := NewGame(seed, &opts)
	must(tb, err)
	return game
}

// fuse is a context that ends once it has been asked some number of times, so
// that a cancel falls in the midst of a run whatever the machine's speed.
type fuse struct {
	context.Context
	cancel context.CancelFunc
	left   int
}

func newFuse(asks int) *fuse {
	ctx, cancel := context.WithCancel(context.Background())
	return &fuse{ctx, cancel, asks}
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		f.cancel()
	}
	return f.Context.Err()
}

// expectSweep fails unless board is what the oracle holds at that generation.
func expectSweep(tb rapid.TB, oracle *Game, generation *big.Int, board Board) {
	tb.Helper()
	must(tb, oracle.AdvanceTo(context.Background(), generation))
	if want := oracle.Board(); !board.Equal(want) {
		tb.Fatalf("at generation %v the board is\n%vbut sweep has\n%v", generation, board, want)
	}
}

func TestEveryEngineEqualsSweep(t *testing.T) {
	// A Game uses no more threads than this, and the machine may have few cores.
	cores := runtime.GOMAXPROCS(4)
	t.Cleanup(func() { runtime.GOMAXPROCS(cores) })
	eachEngine(t, func(t *testing.T, engine Engine) {
		t.Parallel()
		side, ticks := 130, int64(50)
		if testing.Short() {
			side, ticks = 70, 20
		}
		if engine == Sweep || engine == Rows || engine == Radial {
			side, ticks = 20, 10 // enough to outgrow an array
		}
		lifetest.Check(t, func(t *rapid.T) {
			seed := Board(lifetest.Board(side).Draw(t, "seed"))
			opts := Options{
				Rules:      Rules(lifetest.Rule().Draw(t, "rules")),
				Generation: new(big.Int).Abs(lifetest.Offset().Draw(t, "generation")),
				Engine:     Sweep,
			}
			oracle := newGame(t, seed, opts)
			opts.Engine, opts.Threads = engine, rapid.IntRange(0, 4).Draw(t, "threads")
			game := newGame(t, seed, opts)

			// Snapshots are compared at the end, to show that later ticks leave them alone.
			var generations []*big.Int
			var boards []Board
			for range rapid.IntRange(2, 6).Draw(t, "moves") {
				move(t, game, rapid.Int64Range(0, ticks).Draw(t, "ticks"))
				if rapid.Bool().Draw(t, "snapshot") {
					generations, boards = append(generations, game.Generation()), append(boards, game.Board())
				}
			}
			for i, board := range boards {
				expectSweep(t, oracle, generations[i], board)
			}
			expectSweep(t, oracle, game.Generation(), game.Board())
		})
	})
}

// move runs a game for the given ticks in one of the ways there are, or fewer if it cancels.
func move(t *rapid.T, game *Game, ticks int64) {
	start := game.Generation()
	target := new(big.Int).Add(start, big.NewInt(ticks))
	switch way := rapid.SampledFrom([]string{"advance", "tick", "cancel", "resume"}).Draw(t, "way"); way {
	case "advance":
		must(t, game.Advance(context.Background(), ticks))
	case "tick":
		for range ticks {
			must(t, game.Tick())
		}
	default:
		err := game.AdvanceTo(newFuse(rapid.IntRange(0, 5).Draw(t, "fuse")), target)
		if !errors.Is(err, context.Canceled) {
			must(t, err)
			break
		}
		if at := game.Generation(); at.Cmp(start) < 0 || at.Cmp(target) > 0 {
			t.Fatalf("a run from %v to %v was cancelled at %v", start, target, at)
		}
		if way == "cancel" {
			return
		}
		must(t, game.AdvanceTo(context.Background(), target))
	}
	if game.Generation().Cmp(target) != 0 {
		t.Fatalf("the game is at generation %v, want %v", game.Generation(), target)
	}
}

// A long run lets parts of the board settle, empty out, and be woken by gliders.
func TestSettlingSoupEqualsSweep(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	strides := 10
	if testing.Short() {
		strides = 1
	}
	seed := Board(lifetest.Soup(200, 150, 0.2, 1)).Translate(image.Pt(-77, -31))
	oracle := newGame(t, seed, Options{Engine: Sweep})
	games := []*Game{newGame(t, seed, Options{Engine: Tiles, Threads: 1}), newGame(t, seed, Options{})}
	for range strides {
		for _, game := range games {
			must(t, game.Advance(t.Context(), 67))
			expectSweep(t, oracle, game.Generation(), game.Board())
		}
	}
}

func TestMemoryLimitLeavesACompleteGeneration(t *testing.T) {
	t.Parallel()
	type stop struct {
		engine     Engine
		generation *big.Int
		board      Board
	}
	var stops []stop
	rules, err := ParseRules("B2/S") // it explodes, and never repeats itself
	must(t, err)
	seed := Board(lifetest.Soup(12, 12, 0.3, 1))
	eachEngine(t, func(t *testing.T, engine Engine) {
		limit := int64(140 << 10)
		if engine == Sweep || engine == Rows || engine == Radial {
			limit = 10_000
		}
		game := newGame(t, seed, Options{Rules: rules, Engine: engine, MemoryLimit: limit})
		for range 2 {
			if err := game.Advance(t.Context(), 10_000); !errors.Is(err, ErrMemoryLimit) {
				t.Fatalf("got %v, want the memory limit", err)
			}
			if game.Generation().Sign() == 0 {
				t.Fatal("it did not get started")
			}
			stops = append(stops, stop{engine, game.Generation(), game.Board()})
		}
	})
	// Sweep is slow, so one run of it serves all the engines.
	slices.SortFunc(stops, func(a, b stop) int { return a.generation.Cmp(b.generation) })
	oracle := newGame(t, seed, Options{Rules: rules, Engine: Sweep})
	for _, s := range stops {
		t.Logf("engine %q stopped at generation %v", s.engine, s.generation)
		expectSweep(t, oracle, s.generation, s.board)
	}
}

func TestCostFollowsActivity(t *testing.T) {
	const apart, ticks = 1_000_000_000_000, 40_000
	pair := glider.Overlay(glider.Translate(image.Pt(apart, -apart)))
	game := newGame(t, pair, Options{MemoryLimit: 4 << 20})
	must(t, game.Advance(t.Context(), ticks))
	if !game.Board().Equal(pair.Translate(image.Pt(ticks/4, ticks/4))) {
		t.Errorf("got %v", game.Board())
	}
}

func BenchmarkGliderTick(b *testing.B) {
	for _, engine := range engines {
		b.Run("engine="+string(engine), func(b *testing.B) {
			game := newGame(b, glider, Options{Engine: engine})
			b.ReportAllocs()
			for b.Loop() {
				if err := game.Tick(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
