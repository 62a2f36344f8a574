package object

import (
	"cmp"
	"image"
	"slices"

	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// opened lays the cells of a grid on the plane, so that what lies across a seam is in one piece.
// Of the ways to carry cells over the seams it takes the one with the smallest box, and none if that is as good.
// The cells are counted from the grid's middle, as on a board.
func opened(cells ash.Shape, g rule.Grid) ash.Shape {
	if g.Topology == rule.Unbounded || g.Topology == rule.Plane || len(cells) == 0 {
		return cells
	}
	left, top := g.Corner()
	corner := image.Pt(int(left), int(top))
	cells = remapped(cells, func(p image.Point) image.Point { return p.Sub(corner) })
	ways := []ash.Shape{cells}
	if g.Topology == rule.Sphere {
		// The half below the diagonal goes above the top, or beyond the right.
		for _, beyond := range []image.Point{{0, -1}, {2*int(g.Width) - 1, 0}} {
			ways = append(ways, remapped(cells, func(p image.Point) image.Point {
				if p.Y <= p.X {
					return p
				} else if beyond.X == 0 {
					return image.Pt(p.Y, beyond.Y-p.X)
				}
				return image.Pt(beyond.X-p.Y, p.X)
			}))
		}
	} else {
		down, across := carryRows(cells, g), carryColumns(cells, g)
		ways = append(ways, down, across)
		// A plain seam is crossed last, as it is the same at any distance along it.
		if g.ShiftY == 0 && !g.TwistY {
			ways = append(ways, carryColumns(down, rule.Grid{Topology: rule.Torus, Width: g.Width}))
		} else if !g.TwistX {
			ways = append(ways, carryRows(across, rule.Grid{Topology: rule.Torus, Height: g.Height}))
		}
	}
	area := func(s ash.Shape) float64 { return float64(s.Bounds().Dx()) * float64(s.Bounds().Dy()) }
	best := slices.MinFunc(ways, func(a, b ash.Shape) int { return cmp.Compare(area(a), area(b)) })
	return remapped(best, corner.Add)
}

// carryRows takes the rows above the widest gap to where the bottom edge sees them.
func carryRows(cells ash.Shape, g rule.Grid) ash.Shape {
	if g.Height == 0 {
		return cells
	}
	height := int(g.Height)
	start, widest := cells[0].Y, cells[0].Y+height-cells[len(cells)-1].Y
	for i, c := range cells[1:] {
		if gap := c.Y - cells[i].Y; gap > widest {
			start, widest = c.Y, gap
		}
	}
	return remapped(cells, func(p image.Point) image.Point {
		if p.Y >= start {
			return p
		}
		x, _, _ := g.Seen(int64(p.X), int64(p.Y-height))
		return image.Pt(int(x), p.Y+height)
	})
}

func carryColumns(cells ash.Shape, g rule.Grid) ash.Shape {
	return carryRows(cells.Oriented(geometry.Transpose), transposed(g)).Oriented(geometry.Transpose)
}

func remapped(cells ash.Shape, to func(image.Point) image.Point) ash.Shape {
	cells = slices.Clone(cells)
	for i, c := range cells {
		cells[i].Point = to(c.Point)
	}
	cells.Sort()
	return cells
}
