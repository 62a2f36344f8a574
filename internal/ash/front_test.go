package ash

import (
	"image"
	"slices"
	"testing"
)

func shifted(s Shape, by image.Point) (moved Shape) {
	for _, c := range s {
		moved = append(moved, Cell{Point: c.Add(by), State: c.State})
	}
	return moved
}

func TestCopies(t *testing.T) {
	hook := drawn("XX", "X-")
	for _, c := range []struct {
		in   Shape
		want []image.Point
	}{
		{hook, []image.Point{{0, 0}}},
		{drawn("---XX", "XX-X-", "X----"), []image.Point{{3, 0}, {0, 1}}},
		{drawn("XXXX", "X-X-"), []image.Point{{0, 0}, {2, 0}}},
		{drawn("XX-XX", "X---X"), nil},
		{drawn("XXX", "XX-"), nil}, // they overlap
		{nil, nil},
	} {
		if got := Copies(hook, c.in); !slices.Equal(got, c.want) {
			t.Errorf("%v: got %v, want %v", c.in, got, c.want)
		}
	}
}

func TestAFrontMustBeLeftAlone(t *testing.T) {
	// HighLife's replicator moves 2 cells diagonally in 12 ticks, so its ends are then near (±162, ±162).
	const ticks = 81 * 12
	r := NewResolver(lifeLike(t, "B36/S23"))
	after := func(s Shape, ticks int) Shape {
		for range ticks {
			s = r.Step(nil, s)
		}
		return s
	}
	line := after(drawn("--XXX", "-X--X", "X---X", "X--X-", "XXX--"), ticks)
	block, southEast, southWest := drawn("XX", "XX"), drawn("-X-", "--X", "XXX"), drawn("-X-", "X--", "XXX")
	at := func(s Shape, x, y int) Shape { return shifted(s, image.Pt(x, y)) }
	for name, c := range map[string]struct {
		others  Shape
		escapes bool
	}{
		"nothing":                  {nil, true},
		"a block far ahead":        {at(block, 9000, 9000), false},
		"a block beside the way":   {at(block, 9000, 9060), true},
		"a faster glider ahead":    {at(southEast, 300, 300), true},
		"a glider that catches up": {at(southEast, -400, -400), false},
		"a glider that overtakes":  {at(southEast, -400, -340), true},
		"a glider that crosses":    {at(southWest, 662, 62), false},
		"a glider that is late":    {at(southWest, 2000, -1400), true},
		"a crash ahead":            {slices.Concat(at(southEast, 400, 300), at(block, 900, 800)), false},
		"chaos ahead":              {at(drawn("-XX", "XX-", "-X-"), 400, 300), false},
	} {
		board := slices.Concat(line, c.others, at(block, -9000, -9000)) // only the south-east end is in question
		board.Sort()
		escapes := false
		for f := range r.Fronts(board, 0, 2*ticks) {
			warm := after(f.Cells, f.Warmup)
			escapes = escapes || slices.Equal(Copies(warm, after(warm, f.Ticks)), f.Offsets)
		}
		if escapes != c.escapes {
			t.Errorf("with %s, the front escapes: %v", name, escapes)
		}
	}
}
