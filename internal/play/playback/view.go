package playback

import (
	"image"
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/play/raster"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// View is one spectator's camera. It belongs to one goroutine.
type View struct {
	raster.Camera
	// Free is the pixels that nothing covers; if it is empty, all of them.
	Free image.Rectangle
	// FitLimit is the closest zoom that Fit chooses, so that a small pattern has room to move.
	FitLimit float64
	// Held keeps Track from moving the camera.
	Held bool

	following bool
	subject   *subject // nil if it is the whole pattern that is followed
	lost      bool     // the subject is not on the board
	ownZoom   bool     // the user has zoomed since following began
	tracked   *big.Int // the generation that the camera was last aimed for
}

// Following reports whether Track moves the camera.
func (v *View) Following() bool { return v.following }

// Lost reports whether the object being followed has changed or gone. It may yet come back.
func (v *View) Lost() bool { return v.following && v.lost }

// ToggleFollow follows the whole pattern, or stops following.
func (v *View) ToggleFollow() { v.follow(!v.following, nil) }

// Follow follows the object in a box. It reports false if the box has no cells.
func (v *View) Follow(m Moment, box geometry.Box) bool {
	s := newSubject(m, box)
	if s != nil {
		v.follow(true, s)
	}
	return s != nil
}

func (v *View) follow(on bool, s *subject) {
	v.following, v.subject, v.lost, v.ownZoom, v.tracked = on, s, false, false, nil
}

// Move pans by some pixels, and stops following.
func (v *View) Move(dx, dy float64) {
	v.Camera = v.Pan(dx, dy)
	v.follow(false, nil)
}

// Magnify zooms by 2^by about a pixel. Following goes on, and keeps to that zoom.
func (v *View) Magnify(by, x, y float64) {
	v.Camera, v.ownZoom, v.tracked = v.ZoomAt(by, x, y), true, nil
}

// Fit shows the whole of a box, at a zoom that keeps the cells sharp. It ends the following of one object.
func (v *View) Fit(b geometry.Box) {
	v.follow(v.following && v.subject == nil, nil)
	v.fit(b)
}

// fit puts a box as near the middle of the view as the free area allows.
func (v *View) fit(b geometry.Box) {
	v.Camera = v.Centre(b)
	v.Zoom = v.sharp(v.zoomToHold(b))
	if !b.Empty() {
		const leeway = 0.45 // a half would let it touch the edge
		v.aim(b, leeway)
	}
}

func (v *View) free() image.Rectangle {
	all := image.Rect(0, 0, v.Width, v.Height)
	if free := v.Free.Intersect(all); !free.Empty() {
		return free
	}
	return all
}

func (v *View) zoomToHold(b geometry.Box) float64 {
	c := v.Camera
	c.Width, c.Height = v.free().Dx(), v.free().Dy()
	return c.ZoomToHold(b)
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

// Track is called with each moment shown. While following, it zooms out when what it follows
// outgrows the view, and pans only as far as keeps that away from the edges, so that an
// oscillator does not shake the picture. An edit alone never moves the camera.
func (v *View) Track(m Moment) {
	if !v.following || v.Held || v.tracked != nil && v.tracked.Cmp(m.Generation) == 0 {
		return
	}
	v.tracked = m.Generation
	var b geometry.Box
	if v.subject == nil {
		b = raster.BoxOf(m.Board)
	} else {
		before := v.subject.box
		b = v.subject.find(m)
		if v.lost = b.Empty(); !v.lost && v.subject.moves() && v.zoomToHold(b) < v.Zoom {
			x, y, _, _ := v.Place(before) // the same part of a ship stays in view
			v.put(b, x, y)
		}
	}
	switch {
	case b.Empty() || v.showsWhole(rule.Rule(m.Rules).Grid()):
	case !v.ownZoom && v.zoomToHold(b) < v.Zoom:
		v.fit(b)
	default:
		const leeway = 0.1
		v.aim(b, leeway)
	}
}

// showsWhole reports whether all of a bounded grid is in the free area.
func (v *View) showsWhole(grid rule.Grid) bool {
	if grid.Width == 0 || grid.Height == 0 {
		return false
	}
	x, y, width, height := v.Place(grid.Box(geometry.Box{}))
	free := v.free()
	return x-width/2 >= float64(free.Min.X) && x+width/2 <= float64(free.Max.X) &&
		y-height/2 >= float64(free.Min.Y) && y+height/2 <= float64(free.Max.Y)
}

// aim pans until a box is off the middle of the free area by at most leeway times
// the room to spare. If the box is the larger, it pans until the area lies within it.
func (v *View) aim(b geometry.Box, leeway float64) {
	x, y, width, height := v.Place(b)
	nearest := func(at, size float64, low, high int) float64 {
		middle, spare := float64(low+high)/2, float64(high-low)-size
		reach := max(spare*leeway, -spare/2)
		return min(max(at, middle-reach), middle+reach)
	}
	free := v.free()
	v.put(b, nearest(x, width, free.Min.X, free.Max.X), nearest(y, height, free.Min.Y, free.Max.Y))
}

// put pans so that the middle of a box is at a pixel position.
func (v *View) put(b geometry.Box, x, y float64) {
	nowX, nowY, _, _ := v.Place(b)
	switch {
	case nowX == x && nowY == y:
	case math.Abs(nowX-x)+math.Abs(nowY-y) < float64(v.Width+v.Height):
		v.Camera = v.Pan(nowX-x, nowY-y)
	default: // too far for floating point to be exact
		v.Camera = v.Centre(b).Pan(float64(v.Width)/2-x, float64(v.Height)/2-y)
	}
}
