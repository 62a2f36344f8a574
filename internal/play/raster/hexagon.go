package raster

import (
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/geometry"
)

// A hexagonal rule runs on the square grid, and ignores NE and SW. Moving each row half a
// cell left of the one above, and closer to it, puts the other six neighbours equally far:
//
//	NW  N  ne        NW  N
//	 W  .  E   ->   W  .  E
//	sw  S  SE        S   SE
//
// So a box of cells appears as a parallelogram.
const rowPitch = 0.8660254037844386 // √3/2, in widths of a cell

// Slant returns where a step of (x, y) along the rows and columns leads in the picture.
func (c Camera) Slant(x, y float64) (right, down float64) {
	if !c.Hexagonal {
		return x, y
	}
	return x - y/2, y * rowPitch
}

// unslant is the inverse of Slant.
func (c Camera) unslant(right, down float64) (x, y float64) {
	if !c.Hexagonal {
		return right, down
	}
	return right + down/rowPitch/2, down / rowPitch
}

// Upright returns a camera of square cells, with the same middle and zoom, that sees all that c does.
func (c Camera) Upright() Camera {
	if !c.Hexagonal {
		return c
	}
	margin := 2 * max(math.Exp2(c.Zoom), 2) // a hexagon reaches beyond its square
	width, height := c.unslant(float64(c.Width), float64(c.Height))
	c.Width, c.Height, c.Hexagonal = int(width+margin), int(height+margin), false
	return c
}

// FromUpright returns where a pixel position of the Upright camera appears.
func (c Camera) FromUpright(x, y float64) (right, down float64) {
	upright := c.Upright()
	right, down = c.Slant(x-float64(upright.Width)/2, y-float64(upright.Height)/2)
	return right + float64(c.Width)/2, down + float64(c.Height)/2
}

// Span returns the width and height that a box takes up, in widths of a cell, rounded up.
func (c Camera) Span(b geometry.Box) (width, height *big.Int) {
	if !c.Hexagonal {
		return b.W, b.H
	}
	const tips = 1 / (4 * rowPitch) // of the top and bottom rows' hexagons
	width = new(big.Int).Add(b.H, big.NewInt(1))
	rows := new(big.Float).SetPrec(64).SetInt(b.H)
	height, _ = rows.Add(rows.Mul(rows, big.NewFloat(rowPitch)), big.NewFloat(tips+1)).Int(nil)
	return width.Add(width.Rsh(width, 1), b.W), height
}

// hexagonAt returns the hexagon that holds a point of the upright grid, and
// how far the point is from its edge, in widths of a cell.
func hexagonAt(x, y float64) (column, row int, depth float64) {
	left, top := math.Floor(x), math.Floor(y)
	x, y = x-left-0.5, y-top-0.5
	// A square's NE and SW corners belong to its neighbours. These are the distances towards E and S.
	switch east, south := x-y/2, y-x/2; {
	case math.Abs(east) > max(math.Abs(south), 0.5):
		step := math.Copysign(1, east)
		left, x = left+step, x-step
	case math.Abs(south) > 0.5:
		step := math.Copysign(1, south)
		top, y = top+step, y-step
	}
	return int(left), int(top), 0.5 - max(math.Abs(x-y/2), math.Abs(y-x/2), math.Abs(x+y)/2)
}

// Hexagons visits each pixel of the hexagonal camera that the frame was drawn for. It gives
// the index of the pixel and of its sample, and how many pixels it is from that sample's edge.
func (f *Frame) Hexagons(c Camera, visit func(pixel, sample int, depth float64)) {
	originX, originY := c.FromUpright(f.Left, f.Top)
	for y := range c.Height {
		across, down := c.unslant(0.5-originX, float64(y)+0.5-originY)
		for x := range c.Width {
			column, row, depth := hexagonAt((across+float64(x))/f.Scale, down/f.Scale)
			visit(y*c.Width+x, row*f.Columns+column, depth*f.Scale)
		}
	}
}

// Middle returns the pixel position of the middle of a sample.
func (f *Frame) Middle(c Camera, sample int) (x, y float64) {
	return c.FromUpright(f.Left+(float64(sample%f.Columns)+0.5)*f.Scale, f.Top+(float64(sample/f.Columns)+0.5)*f.Scale)
}
