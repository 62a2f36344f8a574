package render

import (
	"fmt"
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/play/raster"
)

// The limits of a picture.
const (
	MaxSide   = 16384
	MaxPixels = 64 << 20
)

const largestOwnCell = 24 // in pixels, where the user sets no size

// Padded returns a box with a margin that suits its size. An empty one stands for cell (0, 0).
func Padded(b geometry.Box) geometry.Box {
	if b.Empty() {
		b = geometry.NewBox(0, 0, 1, 1)
	}
	margin := new(big.Int).Add(b.W, b.H)
	return b.Grow(margin.Rsh(margin, 6).Add(margin, big.NewInt(2)))
}

// Size says how large a picture is. What is left 0 is chosen to suit the cells.
type Size struct {
	Width, Height int // exact, in pixels; both or neither
	Cell          int // the side of a cell, in pixels
	Longest       int // the longest side, if nothing above is set
	Hexagonal     bool
}

// Camera frames a box that is not empty. To be crisp, a cell is a whole number
// of pixels, or a pixel is a square of 2^k cells.
func (s Size) Camera(b geometry.Box) (raster.Camera, error) {
	c := raster.Camera{Width: s.Width, Height: s.Height, Hexagonal: s.Hexagonal}
	cell, shift := s.Cell, 0
	if cell == 0 {
		room, largest := c, MaxSide
		if s.Width == 0 {
			room.Width, room.Height, largest = s.Longest, s.Longest, largestOwnCell
		}
		const slack = 1e-9 // so that rounding does not spoil an exact fit
		zoom := room.ZoomToHold(b) + slack
		cell, shift = min(max(int(math.Exp2(zoom)), 1), largest), int(max(math.Ceil(-zoom), 0))
	}
	pixels := func(cells *big.Int) *big.Int {
		n := new(big.Int).Mul(cells, big.NewInt(int64(cell)))
		return n.Neg(n.Rsh(n.Neg(n), uint(shift))) // rounded up
	}
	width, height := c.Span(b)
	width, height = pixels(width), pixels(height)
	if s.Width > 0 {
		width, height = big.NewInt(int64(s.Width)), big.NewInt(int64(s.Height))
	}
	side := big.NewInt(MaxSide)
	if width.Cmp(side) > 0 || height.Cmp(side) > 0 || width.Int64()*height.Int64() > MaxPixels {
		return c, fmt.Errorf("the picture would be %.6g by %.6g pixels, and the limit is %d a side and %d in all",
			new(big.Float).SetInt(width), new(big.Float).SetInt(height), MaxSide, MaxPixels)
	}
	c.Width, c.Height, c.Zoom = int(width.Int64()), int(height.Int64()), math.Log2(float64(cell))-float64(shift)
	c = c.Centre(b)
	if shift == 0 && !s.Hexagonal {
		// Centring may have left the edges of cells halfway across pixels.
		half := func(room int, cells *big.Int) float64 { return float64(uint(room)&1^pixels(cells).Bit(0)) / 2 }
		c = c.Pan(half(c.Width, b.W), half(c.Height, b.H))
	}
	return c, nil
}

// Drift returns the camera moved by step/steps of a displacement in cells, to the
// nearest pixel. No error builds up: after all the steps it has moved by the whole.
func Drift(c raster.Camera, dx, dy int64, step, steps int) raster.Camera {
	pixels := func(cells int64) float64 { return float64(cells) * math.Exp2(c.Zoom) * float64(step) / float64(steps) }
	if c.Hexagonal { // its rows are no whole number of pixels apart, so rounding would not close the loop
		return c.Pan(c.Slant(pixels(dx), pixels(dy)))
	}
	return c.Pan(math.Round(pixels(dx)), math.Round(pixels(dy)))
}

// Followed returns the box in which a camera that has drifted by step/steps of a displacement sees b.
func Followed(b geometry.Box, dx, dy, step, steps int64) geometry.Box {
	if b.Empty() {
		return b
	}
	span := func(start, length *big.Int, by int64) (_, _ *big.Int) {
		whole, part := new(big.Int).DivMod(new(big.Int).Mul(big.NewInt(-by), big.NewInt(step)), big.NewInt(steps), new(big.Int))
		return whole.Add(whole, start), new(big.Int).Add(length, big.NewInt(int64(part.Sign())))
	}
	b.X, b.W = span(b.X, b.W, dx)
	b.Y, b.H = span(b.Y, b.H, dy)
	return b
}
