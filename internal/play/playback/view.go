package playback

import (
	"math"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/play/raster"
)

// View is one spectator's camera. It belongs to one goroutine.
type View struct {
	raster.Camera
	Following bool
	// FitLimit is the closest zoom that Fit chooses, so that a small pattern has room to move.
	FitLimit float64
}

// Fit shows the whole of a box, at a zoom that keeps the cells sharp.
func (v *View) Fit(b geometry.Box) {
	v.Camera = v.Centre(b)
	v.Zoom = v.sharp(v.ZoomToHold(b))
}

// sharp returns the nearest zoom below one that leaves a margin, and gives
// each cell a whole number of pixels, or each pixel a whole square of the tree.
func (v *View) sharp(zoom float64) float64 {
	const margin = 0.1
	if zoom = min(zoom-margin, v.FitLimit); zoom < 0 {
		return math.Floor(zoom)
	}
	return math.Log2(math.Floor(math.Exp2(zoom) + 1e-9))
}

// Move pans by some pixels, and stops following.
func (v *View) Move(dx, dy float64) { v.Camera, v.Following = v.Pan(dx, dy), false }

// Track is called with the box of each new board. While following, it zooms out when the
// pattern outgrows the view, and pans only as far as keeps it away from the
// edges, so that an oscillator does not shake the picture.
func (v *View) Track(b geometry.Box) {
	if !v.Following || b.Empty() {
		return
	}
	if v.ZoomToHold(b) < v.Zoom {
		v.Fit(b)
		return
	}
	left, top := v.PixelOf(b.X, b.Y)
	right, bottom := v.PixelOf(b.End())
	nudge := func(low, high float64, side int) float64 {
		clear := (float64(side) - (high - low)) * 0.4
		return min(low-clear, 0) + max(high-(float64(side)-clear), 0)
	}
	dx, dy := nudge(left, right, v.Width), nudge(top, bottom, v.Height)
	if math.Abs(dx)+math.Abs(dy) < float64(v.Width+v.Height) {
		v.Camera = v.Pan(dx, dy)
	} else { // too far for floating point to be exact
		v.Camera = v.Centre(b)
	}
}
