package editor

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
)

func TestASelectionTurnsOnlyItsOwnCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
		x, y, w, h := n(-70, 0), n(-70, 0), n(1, 140), n(1, 140)
		var all, turned, rest []image.Point
		for range 60 {
			p := image.Pt(n(-80, 80), n(-80, 80))
			if all = append(all, p); p.In(image.Rect(x, y, x+w, y+h)) {
				turned = append(turned, image.Pt(x+(w-h)/2+h-1-(p.Y-y), y-(w-h)/2+p.X-x))
			} else {
				rest = append(rest, p)
			}
		}
		s := selection{box: geometry.FromRectangle(image.Rect(x, y, x+w, y+h))}.on(quad.Tree(gameoflife.NewBoard(all...)))
		s.orient(geometry.Turned(false, 1))
		if !gameoflife.Board(s.piece).Equal(gameoflife.NewBoard(turned...)) || !gameoflife.Board(s.rest).Equal(gameoflife.NewBoard(rest...)) {
			t.Fatal("the cells differ")
		}
	})
}
