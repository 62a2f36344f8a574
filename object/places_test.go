package object

import (
	"cmp"
	"image"
	"maps"
	"math/big"
	"slices"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// everyForm is plainForms, with the turns of hexagons too.
func everyForm(code string, rules gameoflife.Rules) (forms []Match) {
	turns := geometry.Hexagonal()[:6] // plainForms adds the half turns
	if !rule.Rule(rules).Hexagonal() {
		turns = turns[:1]
	}
	for _, m := range turns {
		var cells quad.Builder
		for p := range decoded(code).Cells(everywhere) {
			p = m.Apply(p)
			cells.Set(int64(p.X), int64(p.Y), 1)
		}
		forms = append(forms, plainForms(gameoflife.Board(cells.Tree()), rules)...)
	}
	return forms
}

func TestPlacesHoldTheObjectsOfTheCensus(t *testing.T) {
	type trial struct {
		seed gameoflife.Board
		opts *Options
	}
	trials := []trial{
		{seed("gosper-glider-gun"), &Options{}}, {seed("r-pentomino"), &Options{Limit: 500}}, {seed("diehard"), &Options{}},
		{seed("lwss"), &Options{}}, {seed("pulsar"), &Options{}}, {beside("block", "block", 3, 0), &Options{}},
		{beside("pentadecathlon", "blinker", 0, 30), &Options{}},
	}
	for i := range uint64(12) {
		opts := under([]string{"Life", "B38/S238", "B2/S34H"}[i%3])
		opts.Limit = 3000
		trials = append(trials, trial{gameoflife.Board(lifetest.Soup(16, 16, 0.5, i)), opts})
	}
	farX, farY := new(big.Int).Lsh(big.NewInt(1), 80), big.NewInt(-1234)
	for i, tt := range trials {
		a := must(Census(t.Context(), gameoflife.Board(quad.Tree(tt.seed).Translate(farX, farY)), tt.opts))
		board := later(tt.seed, tt.opts.Rules, a.Ticks)
		left, counts := maps.Collect(board.Cells(everywhere)), map[string]int64{}
		for _, p := range a.Places {
			counts[p.Apgcode]++
			box := image.Rect(0, 0, int(p.Width), int(p.Height)).Add(image.Pt(int(new(big.Int).Sub(p.X, farX).Int64()), int(new(big.Int).Sub(p.Y, farY).Int64())))
			// Some phase of the object fills the box, has its cells on the board, and moves as is said.
			if !slices.ContainsFunc(everyForm(p.Apgcode, tt.opts.Rules), func(m Match) bool {
				b := m.Board.Translate(box.Min)
				if boundsOf(b) != box || !board.Overlay(b).Equal(board) {
					return false
				}
				for c := range b.Cells(box) {
					delete(left, c)
				}
				motion := must(Identify(t.Context(), b, tt.opts)).Motion
				return motion.Period.Int64() == p.Period && motion.DX.Int64() == p.DX && motion.DY.Int64() == p.DY
			}) {
				t.Errorf("trial %d: %+v is not at %v", i, p, box)
			}
		}
		if int64(len(left)) != a.Unsettled {
			t.Errorf("trial %d: %d cells are in no place, but %d are unsettled", i, len(left), a.Unsettled)
		}
		if len(counts) != len(a.Objects) || slices.ContainsFunc(a.Objects, func(c Count) bool { return counts[c.Apgcode] != c.Count }) {
			t.Errorf("trial %d: the places are %v, and the objects %v", i, counts, a.Objects)
		}
		if !slices.IsSortedFunc(a.Places, func(a, b Place) int { return cmp.Or(a.Y.Cmp(b.Y), a.X.Cmp(b.X)) }) {
			t.Errorf("trial %d: the places are out of order", i)
		}
	}
}
