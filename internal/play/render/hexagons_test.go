package render

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
)

func TestHexagonsKeepTheirSymmetry(t *testing.T) {
	ring := gameoflife.NewBoard(image.Pt(0, 0), image.Pt(1, 0), image.Pt(0, 1), image.Pt(2, 1), image.Pt(1, 2), image.Pt(2, 2))
	c, err := Size{Cell: 20, Hexagonal: true}.Camera(geometry.NewBox(-1, -1, 5, 5))
	if err != nil {
		t.Fatal(err)
	}
	p := Painter{Theme: Themes()[0]}
	picture, inked := p.paint(ring, c), 0
	for y := range c.Height {
		for x := range c.Width {
			here := picture.ColorIndexAt(x, y)
			if here == firstInk {
				inked++
				if picture.ColorIndexAt(c.Width-1-x, y) == paper || picture.ColorIndexAt(x, c.Height-1-y) == paper {
					t.Fatalf("pixel (%d, %d) has no mirror image", x, y)
				}
			}
		}
	}
	if area := 6 * 20 * 20 * 0.866; float64(inked) < 0.8*area || float64(inked) > area {
		t.Errorf("%d pixels are inked, of hexagons whose area is %v", inked, area)
	}
	var svg bytes.Buffer
	if err := p.SVG(&svg, ring, c, "", ""); err != nil || strings.Count(svg.String(), "L") != 6*5 {
		t.Errorf("the SVG is not six hexagons: %v\n%s", err, &svg)
	}
}

func TestALoneHexagonShowsAtAnyScale(t *testing.T) {
	p := Painter{Theme: Themes()[0]}
	for _, side := range []int64{60, 120, 1 << 20} {
		c, err := Size{Longest: 100, Hexagonal: true}.Camera(geometry.NewBox(0, 0, side, side))
		if err != nil {
			t.Fatal(err)
		}
		for row := range 60 {
			lone := gameoflife.NewBoard(image.Pt(int(side/2), int(side)*row/60))
			if slices.Max(p.paint(lone, c).Pix) < firstInk {
				t.Errorf("in a box of %d, the cell %d sixtieths down does not show", side, row)
			}
		}
	}
}

func TestADriftOverHexagonsClosesItsLoop(t *testing.T) {
	c, err := Size{Cell: 11, Hexagonal: true}.Camera(geometry.NewBox(-3, -3, 8, 8))
	if err != nil {
		t.Fatal(err)
	}
	p, ship := Painter{Theme: Themes()[0], GridLines: true}, gameoflife.NewBoard(image.Pt(0, 0), image.Pt(1, 1), image.Pt(1, 0))
	first := slices.Clone(p.paint(ship, c).Pix)
	if !bytes.Equal(p.paint(ship.Translate(image.Pt(2, -3)), Drift(c, 2, -3, 7, 7)).Pix, first) {
		t.Error("the frame after the last is not the first")
	}
}
