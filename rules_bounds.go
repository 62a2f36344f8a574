package gameoflife

import (
	"image"
	"math"

	"github.com/gameoflife/gameoflife/internal/rule"
)

// Bounds returns the grid that the rules run on, and whether it has any edge.
// An axis without edges spans all of int.
func (r Rules) Bounds() (_ image.Rectangle, bounded bool) {
	grid := rule.Rule(r).Grid()
	span := func(start, side int64) (from, to int) {
		if side == 0 {
			return math.MinInt, math.MaxInt
		}
		return int(start), int(start + side)
	}
	x, y := grid.Corner()
	left, right := span(x, grid.Width)
	top, bottom := span(y, grid.Height)
	return image.Rect(left, top, right, bottom), grid.Topology != rule.Unbounded
}
