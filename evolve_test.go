package gameoflife

import (
	"context"
	"errors"
	"image"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
)

func TestEvolveEqualsSweep(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		world := rapid.OneOf(lifetest.Unbounded(40), lifetest.Bounded(40)).Draw(t, "world")
		ticks := rapid.Int64Range(0, 40).Draw(t, "ticks")
		opts := Options{Rules: Rules(world.Rule), Generation: big.NewInt(rapid.Int64Range(0, 3).Draw(t, "generation"))}
		got, err := Evolve(t.Context(), Board(world.Seed), ticks, &opts)
		must(t, err)
		opts.Engine = Sweep
		expectSweep(t, newGame(t, Board(world.Seed), opts), new(big.Int).Add(opts.Generation, big.NewInt(ticks)), got)
	})
}

func TestEvolveFails(t *testing.T) {
	if _, err := Evolve(t.Context(), Board{}, -1, nil); err == nil {
		t.Error("it ran backward")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Evolve(ctx, Board{}, 1, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v; want the context's error", err)
	}
}

// A game whose board is replaced goes on as a new game from that generation would, and always knows its population.
func TestSetBoardAndPopulation(t *testing.T) {
	eachEngine(t, func(t *testing.T, engine Engine) {
		lifetest.Check(t, func(t *rapid.T) {
			world := lifetest.Unbounded(24).Draw(t, "world")
			opts := Options{Rules: Rules(world.Rule), Engine: engine}
			game, want := newGame(t, Board(world.Seed), opts), Board(world.Seed)
			for range 3 {
				ticks := rapid.Int64Range(0, 5).Draw(t, "ticks")
				var err error
				want, err = Evolve(t.Context(), want, ticks, &Options{Rules: opts.Rules, Generation: game.Generation(), Engine: Sweep})
				must(t, err)
				must(t, game.Advance(t.Context(), ticks))
				if got := game.Population(); got.Cmp(want.Population()) != 0 || !game.Board().Equal(want) {
					t.Fatalf("got %v cells\n%vwant\n%v", got, game.Board(), want)
				}
				want = want.Diff(Board(world.Seed))
				must(t, game.SetBoard(want))
			}
		})
	})
}

func TestAFailedSetBoardChangesNothing(t *testing.T) {
	glider, _ := twoGliders()
	game := newGame(t, glider, Options{})
	must(t, game.Advance(t.Context(), 4))
	dying, err := FromGrid([][]Cell{{2}})
	must(t, err)
	if game.SetBoard(dying) == nil || game.Generation().Int64() != 4 || !game.Board().Equal(glider.Translate(image.Pt(1, 1))) {
		t.Errorf("generation %v is\n%v", game.Generation(), game.Board())
	}
}

// twoGliders returns gliders that fly towards each other.
func twoGliders() (a, b Board) {
	a = NewBoard(image.Pt(1, 0), image.Pt(2, 1), image.Pt(0, 2), image.Pt(1, 2), image.Pt(2, 2))
	return a, a.Rotate(1).Translate(image.Pt(12, 0))
}

// BenchmarkEvolve takes the mean over a dozen collisions, some of which make a mess.
func BenchmarkEvolve(b *testing.B) {
	first, second := twoGliders()
	var seeds []Board
	for lane := range 12 {
		seeds = append(seeds, first.Overlay(second.Translate(image.Pt(0, lane-6))))
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := Evolve(b.Context(), seeds[i%len(seeds)], 128, nil); err != nil {
			b.Fatal(err)
		}
	}
}
