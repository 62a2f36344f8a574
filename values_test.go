package gameoflife

import (
	"image"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
)

// The algebra itself is compared with a map of cells in package quad.

// Nothing here could end if it went through the cells.
func TestAlgebraOfAGunAtGeneration2To100(t *testing.T) {
	var gun []image.Point
	for y, columns := range [][]int{
		{24}, {22, 24}, {12, 13, 20, 21, 34, 35}, {11, 15, 20, 21, 34, 35}, {0, 1, 10, 16, 20, 21},
		{0, 1, 10, 14, 16, 17, 22, 24}, {10, 16, 24}, {11, 15}, {12, 13},
	} {
		for _, x := range columns {
			gun = append(gun, image.Pt(x, y))
		}
	}
	game := newGame(t, NewBoard(gun...), Options{})
	must(t, game.AdvanceTo(t.Context(), new(big.Int).Lsh(big.NewInt(1), 100)))
	before := game.Board()
	if game.Population().Cmp(before.Population()) != 0 {
		t.Errorf("the game has %v cells, and its board %v", game.Population(), before.Population())
	}
	must(t, game.Advance(t.Context(), 30))
	after := game.Board()
	if gained := after.Diff(before); gained.Population().Int64() != 5 || !gained.Equal(after.Subtract(before)) || !after.Intersect(before).Equal(before) {
		t.Errorf("a period adds %v; want one glider", gained)
	}
	near := after.Crop(image.Rect(math.MinInt, math.MinInt, math.MaxInt, math.MaxInt))
	if _, _, w, _ := near.Extent(); w.BitLen() != 63 || after.Subtract(near).Overlay(near).Key() != after.Key() || near.Key() == after.Key() {
		t.Errorf("the part within int is %v", near)
	}
	if x, y, _, _ := after.Rotate(2).Normalize().Extent(); x.Sign() != 0 || y.Sign() != 0 {
		t.Errorf("it is normalised to (%v, %v)", x, y)
	}
	picture := after.Image(image.Rect(math.MinInt, math.MinInt, math.MaxInt, math.MaxInt))
	if picture.ColorIndexAt(0, 4) != 1 || picture.ColorIndexAt(0, 3) != 0 {
		t.Error("the picture lacks the gun's block")
	}
}

func TestImageShowsTheCells(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		board := Board(lifetest.Unbounded(50).Draw(t, "world").Seed).Normalize()
		edge := rapid.IntRange(-20, 60)
		window := image.Rect(edge.Draw(t, "left"), edge.Draw(t, "top"), edge.Draw(t, "right"), edge.Draw(t, "bottom"))
		picture, inside := board.Image(window), board.Crop(window)
		for y := window.Min.Y - 1; y <= window.Max.Y; y++ {
			for x := window.Min.X - 1; x <= window.Max.X; x++ {
				want := inside.At(image.Pt(x, y))
				if r, _, _, _ := picture.At(x, y).RGBA(); Cell(picture.ColorIndexAt(x, y)) != want || (r == 0xffff) != (want == Dead) {
					t.Fatalf("(%d, %d) is %d in %v; want state %d", x, y, picture.ColorIndexAt(x, y), picture.At(x, y), want)
				}
			}
		}
	})
}

func TestNewRulesSeesNeighboursClockwiseFromNorth(t *testing.T) {
	for i, from := range []image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}} {
		copying := NewRules(func(_ Cell, neighbours [8]Cell) Cell { return 7 * neighbours[i] })
		got, err := Evolve(t.Context(), NewBoard(from), 1, &Options{Rules: copying})
		if err != nil || !got.Equal(NewBoard(image.Point{})) {
			t.Errorf("neighbour %d is not at %v: %v", i, from, err)
		}
		if again, err := ParseRules(copying.String()); err != nil || again != copying {
			t.Errorf("%v reads back as %v, %v", copying, again, err)
		}
	}
}

func TestRulesBounds(t *testing.T) {
	for spelling, want := range map[string]image.Rectangle{
		"B3/S23":       image.Rect(math.MinInt, math.MinInt, math.MaxInt, math.MaxInt),
		"B3/S23:T10,5": image.Rect(-5, -2, 5, 3),
		"B3/S23:P0,4":  image.Rect(math.MinInt, -2, math.MaxInt, 2),
	} {
		rules, err := ParseRules(spelling)
		must(t, err)
		if got, bounded := rules.Bounds(); got != want || bounded != (rules != Rules{}) {
			t.Errorf("%s: got %v, %v; want %v", spelling, got, bounded, want)
		}
	}
}
