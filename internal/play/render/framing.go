package render

import (
	"fmt"
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/play/raster"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// The limits of a picture.
const (
	MaxSide   = 16384
	MaxPixels = 64 << 20
)

const largestOwnCell = 24 // in pixels, where the user sets no size

// Box is a rectangle of cells. The zero value is empty.
type Box struct{ X, Y, W, H *big.Int }

// BoxOf returns the box of a board's cells.
func BoxOf(b gameoflife.Board) Box {
	x, y, w, h := b.Extent()
	return Box{x, y, w, h}
}

// GridBox returns the box of a bounded grid. Along an axis without bounds, it follows cells.
func GridBox(rules gameoflife.Rules, cells Box) Box {
	grid, box := rule.Rule(rules).Grid(), cells.orOrigin()
	x, y := grid.Corner()
	if grid.Width > 0 {
		box.X, box.W = big.NewInt(x), big.NewInt(grid.Width)
	}
	if grid.Height > 0 {
		box.Y, box.H = big.NewInt(y), big.NewInt(grid.Height)
	}
	return box
}

func (b Box) empty() bool { return b.W == nil || b.W.Sign() == 0 }

func (b Box) orOrigin() Box {
	if b.empty() {
		return Box{new(big.Int), new(big.Int), big.NewInt(1), big.NewInt(1)}
	}
	return b
}

// Union returns the smallest box that holds both.
func (b Box) Union(other Box) Box {
	if b.empty() {
		return other
	}
	if other.empty() {
		return b
	}
	span := func(a, aLength, b, bLength *big.Int) (start, length *big.Int) {
		end, bEnd := new(big.Int).Add(a, aLength), new(big.Int).Add(b, bLength)
		if b.Cmp(a) < 0 {
			a = b
		}
		if bEnd.Cmp(end) > 0 {
			end = bEnd
		}
		return a, end.Sub(end, a)
	}
	b.X, b.W = span(b.X, b.W, other.X, other.W)
	b.Y, b.H = span(b.Y, b.H, other.Y, other.H)
	return b
}

// Padded returns the box with a margin that suits its size.
func (b Box) Padded() Box {
	b = b.orOrigin()
	margin := new(big.Int).Add(b.W, b.H)
	margin.Rsh(margin, 6).Add(margin, big.NewInt(2))
	both := new(big.Int).Lsh(margin, 1)
	return Box{new(big.Int).Sub(b.X, margin), new(big.Int).Sub(b.Y, margin), new(big.Int).Add(b.W, both), new(big.Int).Add(b.H, both)}
}

// Size says how large a picture is. What is left 0 is chosen to suit the cells.
type Size struct {
	Width, Height int // exact, in pixels; both or neither
	Cell          int // the side of a cell, in pixels
	Longest       int // the longest side, if nothing above is set
}

// Camera frames a box that is not empty. To be crisp, a cell is a whole number
// of pixels, or a pixel is a square of 2^k cells.
func (s Size) Camera(b Box) (raster.Camera, error) {
	c := raster.Camera{Width: s.Width, Height: s.Height}
	cell, shift := s.Cell, 0
	if cell == 0 {
		room, largest := c, MaxSide
		if s.Width == 0 {
			room, largest = raster.Camera{Width: s.Longest, Height: s.Longest}, largestOwnCell
		}
		const slack = 1e-9 // so that rounding does not spoil an exact fit
		zoom := room.ZoomToHold(b.W, b.H) + slack
		cell, shift = min(max(int(math.Exp2(zoom)), 1), largest), int(max(math.Ceil(-zoom), 0))
	}
	pixels := func(cells *big.Int) *big.Int {
		n := new(big.Int).Mul(cells, big.NewInt(int64(cell)))
		return n.Neg(n.Rsh(n.Neg(n), uint(shift))) // rounded up
	}
	width, height := pixels(b.W), pixels(b.H)
	if s.Width > 0 {
		width, height = big.NewInt(int64(s.Width)), big.NewInt(int64(s.Height))
	}
	side := big.NewInt(MaxSide)
	if width.Cmp(side) > 0 || height.Cmp(side) > 0 || width.Int64()*height.Int64() > MaxPixels {
		return c, fmt.Errorf("the picture would be %.6g by %.6g pixels, and the limit is %d a side and %d in all",
			new(big.Float).SetInt(width), new(big.Float).SetInt(height), MaxSide, MaxPixels)
	}
	c.Width, c.Height, c.Zoom = int(width.Int64()), int(height.Int64()), math.Log2(float64(cell))-float64(shift)
	c = c.Centre(b.X, b.Y, b.W, b.H)
	if shift == 0 {
		// Centring may have left the edges of cells halfway across pixels.
		half := func(room int, cells *big.Int) float64 { return float64(uint(room)&1^pixels(cells).Bit(0)) / 2 }
		c = c.Pan(half(c.Width, b.W), half(c.Height, b.H))
	}
	return c, nil
}

// Drift returns the camera moved by step/steps of a displacement in cells, to the
// nearest pixel. No error builds up: after all the steps it has moved by the whole.
func Drift(c raster.Camera, dx, dy int64, step, steps int) raster.Camera {
	pixels := func(cells int64) float64 {
		return math.Round(float64(cells) * math.Exp2(c.Zoom) * float64(step) / float64(steps))
	}
	return c.Pan(pixels(dx), pixels(dy))
}

// Followed returns the box in which a camera that has drifted by step/steps of a displacement sees this one.
func (b Box) Followed(dx, dy, step, steps int64) Box {
	if b.empty() {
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
