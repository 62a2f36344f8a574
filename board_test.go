package gameoflife

import (
	"image"
	"maps"
	"math"
	"reflect"
	"testing"
)

var glider = NewBoard(image.Pt(1, 0), image.Pt(2, 1), image.Pt(0, 2), image.Pt(1, 2), image.Pt(2, 2))

func TestZeroBoardIsEmpty(t *testing.T) {
	var b Board
	if r, ok := b.Bounds(); !ok || !r.Empty() || b.Population().Sign() != 0 || b.At(image.Pt(0, 0)) != Dead {
		t.Errorf("bounds %v, %v; population %v", r, ok, b.Population())
	}
	if !b.Rotate(1).Flip().Translate(image.Pt(3, 4)).Overlay(b).Equal(NewBoard()) {
		t.Error("cells came from nothing")
	}
	if reflect.TypeFor[Board]().Comparable() {
		t.Error("== compiles on boards")
	}
}

func TestGridRoundTrip(t *testing.T) {
	rows := [][]Cell{{0, 0, 0}, {0, 1, 255}, {0, 2, 0}}
	b, err := FromGrid(rows)
	if err != nil {
		t.Fatal(err)
	}
	if got := b.Grid(image.Rect(0, 0, 3, 3)); !reflect.DeepEqual(got, rows) {
		t.Errorf("got %v, want %v", got, rows)
	}
	if got := b.Grid(image.Rect(2, 1, 4, 2)); !reflect.DeepEqual(got, [][]Cell{{255, 0}}) {
		t.Errorf("a window over the edge holds %v", got)
	}
	rows[1][1] = Dead
	if b.At(image.Pt(1, 1)) != Live {
		t.Error("the board shares memory with its grid")
	}
}

func TestRaggedGridsAreRefused(t *testing.T) {
	for _, rows := range [][][]Cell{{{1}, {1, 1}}, {{1, 1}, {1}}, {nil, {0}}, {{1}, {1}, nil}} {
		if _, err := FromGrid(rows); err == nil {
			t.Errorf("%v was accepted", rows)
		}
	}
}

func TestWith(t *testing.T) {
	edited := glider.With(func(yield func(image.Point, Cell) bool) {
		_ = yield(image.Pt(1, 0), Dead) &&
			yield(image.Pt(-50, 9), 3) && yield(image.Pt(-50, 9), 4) &&
			yield(image.Pt(7, 7), Live) && yield(image.Pt(7, 7), Dead)
	})
	got := maps.Collect(edited.Cells(image.Rect(-99, -99, 99, 99)))
	if want := (map[image.Point]Cell{{2, 1}: 1, {0, 2}: 1, {1, 2}: 1, {2, 2}: 1, {-50, 9}: 4}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if glider.At(image.Pt(1, 0)) != Live {
		t.Error("With changed its receiver")
	}
}

func TestOrientation(t *testing.T) {
	dot := NewBoard(image.Pt(3, 1))
	for want, got := range map[image.Point]Board{
		{-1, 3}: dot.Rotate(1), {-3, -1}: dot.Rotate(2), {1, -3}: dot.Rotate(-1), {-3, 1}: dot.Flip(),
	} {
		if !got.Equal(NewBoard(want)) {
			t.Errorf("the cell did not go to %v", want)
		}
	}
}

func TestCellsBeyondInt(t *testing.T) {
	far := image.Pt(math.MaxInt, 0)
	b := glider.Translate(far).Translate(far)
	if _, ok := b.Bounds(); ok {
		t.Error("the bounds claim to fit")
	}
	if !b.Translate(far.Mul(-1)).Translate(far.Mul(-1)).Equal(glider) {
		t.Error("the glider did not come back")
	}
}

func TestString(t *testing.T) {
	for want, b := range map[string]Board{
		"empty board\n":                    {},
		"- X -\n- - X\nX X X\n":            glider.Translate(image.Pt(-40, 7)),
		"X - 12\n":                         NewBoard().With(maps.All(map[image.Point]Cell{{0, 0}: Live, {2, 0}: 12})),
		"2 cells in 1001x3 at (-1000,0)\n": NewBoard(image.Pt(-1000, 0), image.Pt(0, 2)),
	} {
		if got := b.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
