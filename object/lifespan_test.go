package object

import (
	"image"
	"slices"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
)

func TestLifespanCountsCells(t *testing.T) {
	for _, tt := range []struct {
		name, seed, rules string
		want              int64
	}{
		{"Blom", "o10bo$b4o6bo$2b2o7bo$10bo$8bobo!", "Life", 23314},
	} {
		if id := must(Identify(t.Context(), seed(tt.seed), under(tt.rules))); id.Kind != Settles || id.Lifespan != tt.want {
			t.Errorf("%s %s after %d, want %d", tt.name, id.Kind, id.Lifespan, tt.want)
		}
	}
}

func TestLifespanIsAfterTheLastGenerationThatDiffers(t *testing.T) {
	soups, outlasting := uint64(300), 0
	if testing.Short() {
		soups = 60
	}
	for i := range soups {
		opts := under([]string{"Life", "B36/S125", "B2/S34H", "B3/S23/3", "B3/S2-i34q"}[i%5])
		opts.Limit = 600
		soup := gameoflife.Board(lifetest.Soup(7, 7, 0.5, i))
		w := must(watch(t.Context(), soup, opts))
		if w.found.Kind != Settles {
			continue
		}
		var want, byPopulation int64
		for tick, cells := range w.resolver.Phases(w.cells(quad.Tree(soup)), w.now()+1) {
			traced := w.resolver.Traced(w.ash.Clusters, tick-w.now())
			if !slices.Equal(cells, traced) {
				want = int64(tick) + 1
			}
			if len(cells) != len(traced) {
				byPopulation = int64(tick) + 1
			}
		}
		if w.found.Lifespan != want {
			t.Errorf("soup %d under %v settles after %d, want %d", i, opts.Rules, w.found.Lifespan, want)
		}
		if byPopulation < want {
			outlasting++
		}
	}
	if outlasting == 0 {
		t.Error("no soup's cells outlasted its population")
	}
}

func TestLifespanOnABoundedGrid(t *testing.T) {
	opts := under("B3/S23:P6,6")
	for i := range uint64(100) {
		boards := []gameoflife.Board{onGrid(gameoflife.Board(lifetest.Soup(6, 6, 0.5, i)), image.Point{}, opts)}
		first := -1
		for first < 0 {
			next := later(boards[len(boards)-1], opts.Rules, 1)
			first, boards = slices.IndexFunc(boards, next.Equal), append(boards, next)
		}
		if id := must(Identify(t.Context(), boards[0], opts)); id.Lifespan != int64(first) {
			t.Errorf("soup %d settles after %d, want %d", i, id.Lifespan, first)
		}
	}
}
