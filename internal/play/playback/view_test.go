package playback

import (
	"image"
	"math/big"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/play/raster"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/pattern"
)

// film gives any moment of a game.
type film struct {
	*testing.T
	seed  gameoflife.Board
	rules gameoflife.Rules
}

func newFilm(t *testing.T, rule string, seed gameoflife.Board) film {
	rules, err := gameoflife.ParseRules(rule)
	if err != nil {
		t.Fatal(err)
	}
	return film{t, seed, rules}
}

func (f film) at(generation int64) Moment {
	b, err := gameoflife.Evolve(f.Context(), f.seed, generation, &gameoflife.Options{Rules: f.rules})
	if err != nil {
		f.Fatal(err)
	}
	return Moment{Board: b, Generation: big.NewInt(generation), Rules: f.rules}
}

func drawn(t *testing.T, rle string, x, y int) gameoflife.Board {
	p, err := pattern.Read(strings.NewReader("x = 0, y = 0\n" + rle))
	if err != nil {
		t.Fatal(err)
	}
	return p.Board.Normalize().Translate(image.Pt(x, y))
}

const gliderRLE, blockRLE = "bo$2bo$3o!", "2o$2o!"

func newView() *View {
	return &View{Camera: raster.Camera{Width: 400, Height: 300, Zoom: 4}, Free: image.Rect(150, 40, 390, 260), FitLimit: 4}
}

// inSight counts the cells that lie wholly in the free area.
func inSight(v *View, b gameoflife.Board) (n int) {
	bounds, _ := b.Bounds()
	for p := range b.Cells(bounds) {
		x, y, w, h := v.Place(geometry.NewBox(int64(p.X), int64(p.Y), 1, 1))
		if v.Hexagonal {
			w, h = w/2, h/2 // a span is rounded up
		}
		if x-w/2 >= float64(v.Free.Min.X) && x+w/2 <= float64(v.Free.Max.X) && y-h/2 >= float64(v.Free.Min.Y) && y+h/2 <= float64(v.Free.Max.Y) {
			n++
		}
	}
	return n
}

func TestFitKeepsToTheFreeArea(t *testing.T) {
	for _, hexagonal := range []bool{false, true} {
		for _, size := range []image.Point{{1, 1}, {13, 2}, {2, 13}, {220, 200}, {1 << 20, 1 << 29}} {
			v, corners := newView(), gameoflife.NewBoard(image.Point{}, size, image.Pt(size.X, 0), image.Pt(0, size.Y))
			v.Hexagonal = hexagonal
			if v.Fit(raster.BoxOf(corners)); inSight(v, corners) != 4 {
				t.Errorf("hexagonal %v, size %v: %d of 4 corners are in sight", hexagonal, size, inSight(v, corners))
			}
		}
	}
}

func TestFollowKeepsAShipInSight(t *testing.T) {
	glider := drawn(t, gliderRLE, 0, 0)
	ash := drawn(t, blockRLE, 7, -3).Overlay(drawn(t, "3o!", -500, 300))
	for _, tt := range []struct {
		rule  string
		ash   gameoflife.Board
		far   int64
		least int // astride a seam, some cells are on the far side
	}{
		{"B3/S23", ash, 1 << 30, 5},
		{"B3/S23:T40,30", gameoflife.Board{}, 5003, 1},
		{"B3/S23:T40+3,30", gameoflife.Board{}, 5003, 1},
		{"B3/S23:T0,30", gameoflife.Board{}, 5003, 1},
		{"B3/S23:K40*,30", gameoflife.Board{}, 5003, 1},
	} {
		f, alone, v := newFilm(t, tt.rule, glider.Overlay(tt.ash)), newFilm(t, tt.rule, glider), newView()
		if !v.Follow(f.at(5), geometry.NewBox(-2, -4, 12, 12)) { // the block is in it too
			t.Fatal("nothing to follow")
		}
		generations := []int64{tt.far, tt.far - 1, 0}
		for g := range int64(130) {
			generations = append(generations, g)
		}
		for _, g := range generations {
			if v.Track(f.at(g)); v.Lost() || v.Zoom != 4 || inSight(v, alone.at(g).Board) < tt.least {
				t.Fatalf("%s at %d: lost %v, zoom %v, %d cells in sight", tt.rule, g, v.Lost(), v.Zoom, inSight(v, alone.at(g).Board))
			}
		}
	}
}

func TestFollowRestsAfterACollision(t *testing.T) {
	f, v := newFilm(t, "B3/S23", drawn(t, gliderRLE, 0, 0).Overlay(drawn(t, blockRLE, 30, 30))), newView()
	v.Follow(f.at(0), geometry.NewBox(0, 0, 3, 3))
	v.Track(f.at(90))
	before := v.Camera
	if v.Track(f.at(1000)); !v.Lost() || v.Camera != before {
		t.Errorf("after the collision: lost %v, moved %v", v.Lost(), v.Camera != before)
	}
	if v.Track(f.at(8)); v.Lost() || inSight(v, f.at(8).Board) != 5 {
		t.Errorf("before it again: lost %v, with %d cells in sight", v.Lost(), inSight(v, f.at(8).Board))
	}
}

func TestFollowGrowsWithWhatDoesNotRecur(t *testing.T) {
	r := drawn(t, "b2o$2o$bo!", 0, 0)
	f, v := newFilm(t, "B3/S23", r.Overlay(drawn(t, blockRLE, 9000, 0))), newView()
	v.Follow(f.at(0), geometry.NewBox(0, 0, 3, 3))
	v.Track(f.at(300))
	if want := newFilm(t, "B3/S23", r).at(300).Board; int64(inSight(v, f.at(300).Board)) != want.Population().Int64() {
		t.Errorf("%d cells are in sight, want %v", inSight(v, f.at(300).Board), want.Population())
	}
}

func TestFollowKeepsTheUsersZoom(t *testing.T) {
	f, v := newFilm(t, "B3/S23", drawn(t, "2o98b2o$2o98b2o!", 0, 0)), newView()
	v.ToggleFollow()
	if v.Track(f.at(0)); v.Zoom >= 2 {
		t.Fatalf("following left the zoom at %v", v.Zoom)
	}
	x, y := v.PixelOf(big.NewInt(6), big.NewInt(1))
	v.Magnify(4-v.Zoom, x, y)
	v.Track(f.at(0))
	before := v.Camera
	if v.Track(f.at(1)); !v.Following() || v.Zoom != 4 || v.Camera != before {
		t.Errorf("following %v at zoom %v; moved %v", v.Following(), v.Zoom, v.Camera != before)
	}
}

func TestFollowUnderOtherFamilies(t *testing.T) {
	for _, tt := range []struct {
		rule string
		seed gameoflife.Board
		live int
	}{
		{"LifeHistory", drawn(t, gliderRLE, 0, 0), 5},
		// A cell is born from the one that is two to its left.
		{"R2,C0,S,B1,N@002000", drawn(t, "o!", 0, 0), 1},
	} {
		rules, err := gameoflife.RuleParser{Marks: true}.Parse(tt.rule)
		if err != nil {
			t.Fatal(err)
		}
		f := film{t, tt.seed, rules}
		for _, recurs := range []bool{true, false} {
			v := newView()
			if v.Follow(f.at(0), geometry.NewBox(0, 0, 3, 3)); !v.subject.moves() {
				t.Fatalf("%s: no ship was found", tt.rule)
			} else if !recurs {
				v.subject.phases = nil
			}
			v.Track(f.at(200))
			if got := inSight(v, gameoflife.Board(quad.Tree(f.at(200).Board).Odd())); v.Lost() || v.Zoom != 4 || got != tt.live {
				t.Errorf("%s: lost %v, zoom %v, %d cells in sight", tt.rule, v.Lost(), v.Zoom, got)
			}
		}
	}
}
