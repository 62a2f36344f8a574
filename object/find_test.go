package object

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

func boundsOf(b gameoflife.Board) image.Rectangle {
	box, _ := b.Bounds()
	return box
}

func atOrigin(b gameoflife.Board) gameoflife.Board { return gameoflife.Board(quad.Tree(b).Normalize()) }

// plainForms follows the words of Match, for a target that has a period of at most 16 or none.
func plainForms(target gameoflife.Board, rules gameoflife.Rules) (forms []Match) {
	life, period := lifetest.LifeLike(rule.Rule(rules)), 1
	for ticks := 16; ticks > 0 && !life.HasB0(); ticks-- {
		if atOrigin(later(target, rules, int64(ticks))).Equal(atOrigin(target)) {
			period = ticks
		}
	}
	for phase := range period {
		for _, flipped := range []bool{false, true} {
			for turns := range 4 {
				b := later(target, rules, int64(phase))
				if flipped {
					b = b.Flip()
				}
				b = atOrigin(b.Rotate(turns))
				if life.Keeps(geometry.Turned(flipped, turns)) && !slices.ContainsFunc(forms, func(m Match) bool { return m.Board.Equal(b) }) {
					forms = append(forms, Match{b, flipped, turns, phase})
				}
			}
		}
	}
	return forms
}

// plainFind tries each form's first cell on each cell of a map.
func plainFind(b gameoflife.Board, forms []Match) (matches []Match) {
	board := maps.Collect(b.Cells(everywhere))
	for _, m := range forms {
		cells := maps.Collect(m.Board.Cells(everywhere))
		points := slices.Collect(maps.Keys(cells))
		for p := range board {
			by := p.Sub(points[0])
			if !slices.ContainsFunc(points, func(c image.Point) bool {
				for i := range 9 {
					if near := c.Add(image.Pt(i%3-1, i/3-1)); board[near.Add(by)] != cells[near] {
						return true
					}
				}
				return false
			}) {
				matches = append(matches, Match{m.Board.Translate(by), m.Flipped, m.QuarterTurns, m.Phase})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int {
		p, q := boundsOf(a.Board).Min, boundsOf(b.Board).Min
		return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
	})
	return matches
}

func TestFindAgreesWithAMapOfCells(t *testing.T) {
	found := 0
	lifetest.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		opts := &Options{Limit: 16}
		var target gameoflife.Board
		switch pick := func(names ...string) string { return names[random.IntN(len(names))] }; random.IntN(3) {
		case 0:
			target = seed(pick("block", "blinker", "glider", "lwss", "pulsar", "pentadecathlon", "r-pentomino", "gosper-glider-gun"))
		case 1:
			target = beside(pick("block", "glider", "blinker"), pick("block", "glider"), 27+random.IntN(8)<<random.IntN(9), random.IntN(140)-70)
		default:
			world := lifetest.Unbounded([]int{3, 6, 40}[random.IntN(3)]).Draw(t, "world")
			opts.Rules, target = gameoflife.Rules(world.Rule), gameoflife.Board(world.Seed)
		}
		if target.Population().Sign() == 0 {
			return
		}
		// Copies in any orientation, some with a cell changed in or beside them.
		forms, b := plainForms(target, opts.Rules), gameoflife.Board{}
		for range 8 {
			next := forms[random.IntN(len(forms))].Board.Rotate(random.IntN(8) / 7).Translate(image.Pt(random.IntN(200)-100, random.IntN(200)-100))
			if b = b.Overlay(next); random.IntN(2) == 0 {
				cells := slices.Collect(func(yield func(image.Point) bool) {
					for p := range next.Cells(everywhere) {
						yield(p)
					}
				})
				p := cells[random.IntN(len(cells))].Add(image.Pt(random.IntN(5)-2, random.IntN(5)-2).Div(1 + random.IntN(3)))
				b = b.With(maps.All(map[image.Point]gameoflife.Cell{p: gameoflife.Cell(random.IntN(4))}))
			}
		}
		x, y := lifetest.Offset().Draw(t, "x"), lifetest.Offset().Draw(t, "y")
		far := func(b gameoflife.Board) gameoflife.Board { return gameoflife.Board(quad.Tree(b).Translate(x, y)) }
		got, want := must(Find(t.Context(), far(b), far(target), opts)), plainFind(b, forms)
		if !slices.EqualFunc(got, want, func(g, w Match) bool {
			return g.Board.Equal(far(w.Board)) && g.Flipped == w.Flipped && g.QuarterTurns == w.QuarterTurns && g.Phase == w.Phase
		}) {
			t.Fatalf("in %v, for\n%vgot %v, want %v", opts.Rules, target, got, want)
		}
		found += len(got)
	})
	if found < 100 {
		t.Errorf("only %d matches were compared", found)
	}
}

func TestFindInAGunAtGeneration2To100(t *testing.T) {
	game := must(gameoflife.NewGame(seed("gosper-glider-gun"), nil))
	if err := game.AdvanceTo(t.Context(), new(big.Int).Lsh(big.NewInt(30), 100)); err != nil {
		t.Fatal(err)
	}
	x, y := new(big.Int).Lsh(big.NewInt(1), 90), big.NewInt(-7)
	loaf := gameoflife.Board(quad.Tree(seed("loaf")).Translate(x, y))
	b := game.Board().Overlay(loaf)
	if got := must(Find(t.Context(), b, seed("loaf"), nil)); len(got) != 1 || !got[0].Board.Equal(loaf) {
		t.Errorf("the loaf: got %v", got)
	}
	for _, absent := range []gameoflife.Board{seed("pulsar"), beside(glider, glider, 1<<20, 0)} {
		if got := must(Find(t.Context(), b, absent, nil)); got != nil {
			t.Errorf("got %v", got)
		}
	}
	// It makes a glider in each period.
	_, err := Find(t.Context(), b, seed(glider), nil)
	if want := fmt.Sprint(" ", new(big.Int).Lsh(big.NewInt(1), 100), " matches"); !errors.Is(err, gameoflife.ErrMemoryLimit) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want%s", err, want)
	}
}

func TestFindDoesNotJoinTheEdgesOfAGrid(t *testing.T) {
	b := beside("block", "block", 8, 0).Translate(image.Pt(-5, 0))
	if got := must(Find(t.Context(), b, seed("block").Translate(image.Pt(99, 99)), under("B3/S23:T10,10"))); len(got) != 2 {
		t.Errorf("got %v", got)
	}
}

func TestFindRefuses(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	soup, block := gameoflife.Board(lifetest.Soup(512, 512, 0.3, 1)), seed("block")
	wide := block.Overlay(gameoflife.Board(quad.Tree(block).Translate(new(big.Int).Lsh(big.NewInt(1), 70), new(big.Int))))
	for want, tt := range map[string]struct {
		ctx    context.Context
		target gameoflife.Board
		opts   *Options
	}{
		"empty":        {t.Context(), gameoflife.Board{}, nil},
		"canceled":     {stopped, block, nil},
		"state 2":      {t.Context(), seed("AB!"), nil},
		"cells across": {t.Context(), wide, nil},
		"negative":     {t.Context(), block, &Options{Limit: -1}},
		"memory limit": {t.Context(), block, &Options{MemoryLimit: 20_000}},
	} {
		if got, err := Find(tt.ctx, soup, tt.target, tt.opts); got != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %d matches and %v, want %q", len(got), err, want)
		}
	}
}

func BenchmarkFind(b *testing.B) {
	board := later(gameoflife.Board(lifetest.Soup(2048, 2048, 0.5, 1)), gameoflife.Rules{}, 10_000)
	for _, name := range []string{"block", "glider", "pulsar", "gosper-glider-gun", "acorn"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(Find(b.Context(), board, seed(name), nil))
			}
		})
	}
}
