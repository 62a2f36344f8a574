package raster

import (
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// The range of Camera.Zoom.
const (
	MaxZoom = 6
	MinZoom = -limit.MaxLevel - 2
)

// fractionBits is the precision of a position within a cell.
const fractionBits = 16

// Camera is a view of the plane, at any place and scale. It is a value: its
// methods return a new one. With only a size set, it looks at (0, 0), a pixel to a cell.
type Camera struct {
	Width, Height int     // in pixels
	Zoom          float64 // a cell is 2^Zoom pixels wide
	Hexagonal     bool    // the rows are slanted, so that cells are hexagons; see hexagon.go
	x, y          *big.Int
}

// centre returns the point in the middle of the view, in fixed point.
func (c Camera) centre() (x, y *big.Int) {
	if c.x == nil {
		return new(big.Int), new(big.Int)
	}
	return c.x, c.y
}

// cells turns a distance in pixels into fixed point.
func (c Camera) cells(pixels float64) *big.Int {
	if math.IsNaN(pixels) || math.IsInf(pixels, 0) {
		return new(big.Int)
	}
	whole := math.Floor(-c.Zoom)
	distance := big.NewFloat(pixels / 2 * math.Exp2(-c.Zoom-whole))
	n, _ := distance.SetMantExp(distance, int(whole)+fractionBits+1).Int(nil)
	return n
}

// pixels turns a distance in fixed point into pixels, which may be infinite.
func (c Camera) pixels(cells *big.Int) float64 {
	whole := math.Floor(c.Zoom)
	distance := new(big.Float).SetInt(cells)
	f, _ := distance.SetMantExp(distance, int(whole)-fractionBits).Float64()
	return f * math.Exp2(c.Zoom-whole)
}

func fixed(cells *big.Int) *big.Int { return new(big.Int).Lsh(cells, fractionBits) }

// Pan moves the camera right and down by some pixels.
func (c Camera) Pan(dx, dy float64) Camera {
	x, y := c.centre()
	dx, dy = c.unslant(dx, dy)
	c.x, c.y = new(big.Int).Add(x, c.cells(dx)), new(big.Int).Add(y, c.cells(dy))
	return c
}

// ZoomAt magnifies by 2^by, and keeps what is at the given pixel in its place.
func (c Camera) ZoomAt(by, x, y float64) Camera {
	if math.IsNaN(by) {
		return c
	}
	dx, dy := x-float64(c.Width)/2, y-float64(c.Height)/2
	c = c.Pan(dx, dy)
	c.Zoom = min(max(c.Zoom+by, MinZoom), MaxZoom)
	return c.Pan(-dx, -dy)
}

// CellAt returns the cell under a pixel position.
func (c Camera) CellAt(x, y float64) (cellX, cellY *big.Int) {
	c = c.Pan(x-float64(c.Width)/2, y-float64(c.Height)/2)
	if c.Hexagonal {
		const one = 1 << fractionBits
		fraction := func(n *big.Int) float64 { return float64(new(big.Int).And(n, big.NewInt(one-1)).Int64()) / one }
		right, down, _ := hexagonAt(fraction(c.x), fraction(c.y))
		c.x.Add(c.x, big.NewInt(int64(right)*one))
		c.y.Add(c.y, big.NewInt(int64(down)*one))
	}
	return c.x.Rsh(c.x, fractionBits), c.y.Rsh(c.y, fractionBits)
}

// PixelOf returns where a cell's top left corner appears.
func (c Camera) PixelOf(cellX, cellY *big.Int) (x, y float64) {
	return c.pixelOf(fixed(cellX), fixed(cellY))
}

// pixelOf takes a point in fixed point, and overwrites it.
func (c Camera) pixelOf(pointX, pointY *big.Int) (x, y float64) {
	centreX, centreY := c.centre()
	x, y = c.Slant(c.pixels(pointX.Sub(pointX, centreX)), c.pixels(pointY.Sub(pointY, centreY)))
	if math.IsNaN(x) { // one infinity less another
		x = y
	}
	return x + float64(c.Width)/2, y + float64(c.Height)/2
}

// Place returns where the middle of a box that is not empty appears, and its size in pixels.
func (c Camera) Place(b geometry.Box) (x, y, width, height float64) {
	x, y = c.pixelOf(c.Centre(b).centre())
	w, h := c.Span(b)
	return x, y, c.pixels(fixed(w)), c.pixels(fixed(h))
}

// BoxOf returns the smallest box that holds a board's cells.
func BoxOf(b gameoflife.Board) geometry.Box { return quad.Tree(b).Box() }

// Centre puts the middle of a box in the middle of the view; for an empty box, the point (0, 0).
func (c Camera) Centre(b geometry.Box) Camera {
	if b.Empty() {
		c.x, c.y = nil, nil
		return c
	}
	middle := func(start, length *big.Int) *big.Int {
		half := new(big.Int).Lsh(length, fractionBits-1)
		return half.Add(half, fixed(start))
	}
	c.x, c.y = middle(b.X, b.W), middle(b.Y, b.H)
	return c
}

// ZoomToHold returns the zoom at which a box just fills the view. An empty box counts as one cell.
func (c Camera) ZoomToHold(b geometry.Box) float64 {
	if b.Empty() {
		b = geometry.NewBox(0, 0, 1, 1)
	}
	log2 := func(n *big.Int) float64 {
		var mantissa big.Float
		exponent := new(big.Float).SetInt(n).MantExp(&mantissa)
		f, _ := mantissa.Float64()
		return max(float64(exponent)+math.Log2(f), 0)
	}
	width, height := c.Span(b)
	zoom := min(math.Log2(float64(c.Width))-log2(width), math.Log2(float64(c.Height))-log2(height))
	return max(zoom, MinZoom)
}
