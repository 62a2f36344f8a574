package geometry

import (
	"image"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestBoxesAgreeWithRectangles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rectangle := func() image.Rectangle {
		return image.Rect(random.IntN(12)-6, random.IntN(12)-6, random.IntN(12)-6, random.IntN(12)-6)
	}
	for range 2000 {
		r, s := rectangle(), rectangle()
		a, b := FromRectangle(r), FromRectangle(s)
		check := func(what string, got Box, want image.Rectangle) {
			if got, ok := got.Rectangle(); !ok || !got.Eq(want) {
				t.Fatalf("%s of %v and %v: got %v, want %v", what, r, s, got, want)
			}
		}
		check("union", a.Union(b), r.Union(s))
		check("intersection", a.Intersect(b), r.Intersect(s))
		if a.Holds(b) != s.In(r) {
			t.Fatalf("%v holds %v: got %v", r, s, a.Holds(b))
		}
		if r.Empty() {
			continue
		}
		check("margin", a.Grow(big.NewInt(2)), r.Inset(-2))
		corner := image.Pt(int(CentredStart(int64(r.Dx()))), int(CentredStart(int64(r.Dy()))))
		check("centring", a.Translate(a.ToCentre()), r.Sub(r.Min).Add(corner))
		for o := range Orientations {
			want := image.Rectangle{o.Apply(r.Min), o.Apply(r.Max.Sub(image.Pt(1, 1)))}.Canon()
			want.Max = want.Max.Add(image.Pt(1, 1))
			check("orientation", a.Oriented(o), want)
		}
	}
}

func TestABoxMayBeWiderThanInt(t *testing.T) {
	b := FromRectangle(image.Rect(math.MinInt, 0, math.MaxInt, 1))
	if _, ok := b.Rectangle(); ok || b.W.Uint64() != math.MaxUint {
		t.Errorf("got a width of %v, which fits: %v", b.W, ok)
	}
}

func TestTurnedFlipsAndThenTurnsClockwise(t *testing.T) {
	for _, flipped := range []bool{false, true} {
		want := image.Pt(2, 1)
		if flipped {
			want.X = -2
		}
		for turns := -4; turns < 5; turns++ {
			if got := Turned(flipped, turns).Apply(image.Pt(2, 1)); got != want {
				t.Errorf("flipped %v, %d turns: got %v, want %v", flipped, turns, got, want)
			}
			want = image.Pt(-want.Y, want.X)
		}
	}
}
