package object

import (
	"fmt"
	"image"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// onGrid lays cells, counted from the corner of a grid, where its edges see them.
func onGrid(b gameoflife.Board, by image.Point, opts *Options) gameoflife.Board {
	g := rule.Rule(opts.Rules).Grid()
	left, top := g.Corner()
	var cells []image.Point
	for p := range b.Cells(everywhere) {
		x, y, _ := g.Seen(int64(p.X+by.X), int64(p.Y+by.Y))
		cells = append(cells, image.Pt(int(x+left), int(y+top)))
	}
	return gameoflife.NewBoard(cells...)
}

func TestMotionAndSizeOnBoundedGrids(t *testing.T) {
	const blinker, upright, westward = "3o!", "bo$bo$bo!", "bo$o$3o!"
	const lone = "oscillator p2 (0,0) 3x3 mod 1 D4+"
	for _, tt := range []struct {
		name, grid string
		seed       gameoflife.Board
		x, y       int
		want       string
	}{
		{"two gliders half the grid apart", "T20,20", beside(glider, glider, 10, 0), 0, 0, "spaceship p4 (1,1) 13x3 mod 4 C1"},
		{"four gliders", "T20,20", beside(glider, glider, 10, 0).Overlay(beside(glider, glider, 10, 0).Translate(image.Pt(0, 10))), 8, 8, "spaceship p4 (1,1) 13x13 mod 2 C1"},
		{"gliders on two courses", "T20,30", beside(glider, westward, 0, 15), 0, 0, "oscillator p240 (0,0) 20x30"},
		{"a glider on a shifted torus", "T20+5,12", seed(glider), 18, 10, "spaceship p4 (1,1) 3x3 mod 2 C1"},
		{"and shifted the other way", "T20,12+5", seed(glider), 18, 10, "spaceship p4 (1,1) 3x3 mod 2 C1"},
		{"two gliders in a tube", "T0,20", beside(glider, glider, 0, 10), 0, 8, "spaceship p4 (1,1) 3x13 mod 4 C1"},
		{"and in an upright tube", "T20,0", beside(glider, glider, 10, 0), 8, 0, "spaceship p4 (1,1) 13x3 mod 4 C1"},
		{"blinkers that seem to change places", "T20,20", seed("$3o!").Overlay(seed(upright).Translate(image.Pt(10, 0))), 0, 0, "oscillator p2 (0,0) 13x3"},
		{"a blinker across the seam", "T10,10", seed(blinker), -1, 0, lone},
		{"of a shifted torus", "T10+3,10", seed(upright), 1, -1, lone},
		{"of a Klein bottle", "K10*,10", seed(upright), 1, -1, lone},
		{"at its corner", "K10,10*", seed(blinker), -1, 0, lone},
		{"of a cross-surface", "C10,10", seed(blinker), -1, 2, lone},
		{"of a sphere", "S10", seed(upright), 4, -1, lone},
		{"and its other seam", "S10", seed(blinker), 8, 4, lone},
	} {
		opts := under("B3/S23:" + tt.grid)
		id := must(Identify(t.Context(), onGrid(tt.seed, image.Pt(tt.x, tt.y), opts), opts))
		if id.Cycle == nil {
			t.Errorf("%s: got %+v", tt.name, id)
			continue
		}
		got := fmt.Sprintf("%s p%v (%v,%v) %dx%d mod %d %s", id.Kind, id.Period, id.DX, id.DY, id.Cycle.Width, id.Cycle.Height, id.Cycle.Mod, id.Cycle.Symmetry)
		if !strings.HasPrefix(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestClaimsOnATorus(t *testing.T) {
	opts := under("B3/S23:T20,20")
	gliders, blinkers := onGrid(beside(glider, glider, 10, 0), image.Point{}, opts), onGrid(seed("11bo$3o8bo$11bo!"), image.Point{}, opts)
	if m, ok, err := Recurs(t.Context(), gliders, big.NewInt(4), opts); !ok || m.Speed() != "c/4 diagonal" {
		t.Errorf("two gliders give %v, %v, %v", m, ok, err)
	}
	if m, ok, err := Recurs(t.Context(), blinkers, big.NewInt(1), opts); ok || err != nil {
		t.Errorf("two blinkers give %v, %v, %v", m, ok, err)
	}
}

func TestAFullTorusMoves(t *testing.T) {
	opts := twoStateTable()
	opts.Rules = gameoflife.Rules(rule.Rule(opts.Rules).On(rule.Grid{Topology: rule.Torus, Width: 40, Height: 30}))
	id := must(Identify(t.Context(), onGrid(gameoflife.Board(lifetest.Soup(40, 30, 0.5, 1)), image.Point{}, opts), opts))
	if id.Speed() != "c orthogonal" || id.Period.Int64() != 1 {
		t.Errorf("got %+v", id)
	}
}

func TestMovesOnATorusMatchATrialOfAll(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		width, height := 2+random.IntN(7), 2+random.IntN(7)
		opts := under(fmt.Sprintf([]string{"B3/S23:T%d,%d", "B3/S23:T%d+1,%d", "B3/S23:T%d,%d+1"}[random.IntN(3)], width, height))
		anywhere := func() image.Point { return image.Pt(random.IntN(width), random.IntN(height)) }
		// Copies at equal steps make a pattern that repeats itself.
		copies := func(step image.Point) (b gameoflife.Board) {
			part := gameoflife.NewBoard(anywhere(), anywhere())
			for i := range width * height {
				b = b.Overlay(part.Translate(step.Mul(i)))
			}
			return b
		}
		step := anywhere()
		cells := copies(step)
		other := onGrid(cells, anywhere(), opts)
		if random.IntN(3) == 0 {
			other = onGrid(copies(step), image.Point{}, opts)
		}
		left, top := rule.Rule(opts.Rules).Grid().Corner()
		first := onGrid(cells, image.Point{}, opts)
		cells = first.Translate(image.Pt(int(-left), int(-top)))
		want := math.Inf(1)
		for i := range 4 * width * height {
			if move := image.Pt(i%(2*width)-width, i/(2*width)-height); length(move) < want && onGrid(cells, move, opts).Equal(other) {
				want = length(move)
			}
		}
		dx, dy, ok := newPose(first, *opts).offsetTo(newPose(other, *opts))
		got := image.Pt(int(dx.Int64()), int(dy.Int64()))
		if ok == math.IsInf(want, 1) || ok && (length(got) != want || !onGrid(cells, got, opts).Equal(other)) {
			t.Fatalf("on %v, got %v, %v, but the shortest move is %v long from\n%v\nto\n%v", opts.Rules, got, ok, want, first, other)
		}
	}
}
