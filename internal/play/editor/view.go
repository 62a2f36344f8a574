package editor

import (
	"errors"
	"image"
	"math"

	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/play/raster"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// The limits of a window.
const (
	mostPixels  = 1 << 23
	longestSide = 1 << 14
)

// sentCameras are the cameras of the latest frames. While it follows, the view
// is ahead of the screen, and a gesture must start from what the user saw.
type sentCameras struct {
	cameras [4 * framesInFlight]raster.Camera
	latest  int64 // the number of the last frame
	stale   int64 // the last frame before the user moved the camera
}

func (s *sentCameras) slot(frame int64) *raster.Camera {
	return &s.cameras[frame%int64(len(s.cameras))]
}

func (s *sentCameras) has(frame int64) bool {
	return frame > max(s.stale, s.latest-int64(len(s.cameras))) && frame <= s.latest
}

// steer obeys a command to the camera.
func (e *Editor) steer(c command) error {
	switch c.Op {
	case "hold":
		if e.view.Held = true; e.view.Following() && e.sent.has(c.Frame) {
			e.view.Camera = *e.sent.slot(c.Frame)
		}
		return nil
	case "release":
		e.view.Held = false
		return nil
	case "follow":
		return e.follow()
	case "fit":
		e.fit()
	case "pan":
		e.view.Move(c.X, c.Y)
	case "zoom":
		e.view.Magnify(c.By, c.X, c.Y)
	case "resize":
		if err := e.resize(c.X, c.Y, c.By, image.Rect(c.Free[0], c.Free[1], c.Free[2], c.Free[3])); err != nil {
			return err
		}
	}
	e.sent.stale = e.sent.latest
	return nil
}

// resize sets the view's size in pixels, of which density make one CSS pixel. The first size fits the pattern.
func (e *Editor) resize(width, height, density float64, free image.Rectangle) error {
	const fittedCell = 16 // in CSS pixels, at most
	if min(width, height) < 1 || max(width, height) > longestSide || width*height > mostPixels || density <= 0 {
		return errors.New("the window's size is out of range")
	}
	first := e.view.Width == 0
	e.view.Width, e.view.Height, e.view.Free, e.density = int(width), int(height), free, density
	e.view.FitLimit = min(max(math.Log2(fittedCell*density), 1), 5)
	if first {
		e.fit()
	}
	return nil
}

// fit shows the whole pattern, clear of the panels.
func (e *Editor) fit() {
	state := e.session.State()
	e.view.Hexagonal, e.sent.stale = rule.Rule(state.Rules).Hexagonal(), e.sent.latest
	e.view.Fit(raster.BoxOf(state.Board))
}

// follow follows the selected object, which then leaves its selection behind. With none, it starts or stops following.
func (e *Editor) follow() error {
	if e.selection == nil {
		e.view.ToggleFollow()
		return nil
	}
	if !e.view.Follow(e.session.State().Moment, e.selection.box) {
		return errors.New("the selection has no cells to follow; pause, and select the object")
	}
	e.selection = nil
	return nil
}

// track aims the camera for the next frame.
func (e *Editor) track(m playback.Moment) {
	e.view.Hexagonal = rule.Rule(m.Rules).Hexagonal()
	e.view.Track(m)
	e.sent.latest++
	*e.sent.slot(e.sent.latest) = e.view.Camera
}

// slantOf returns the matrix, in a canvas's order, that takes a frame's positions to the screen; nil for square cells.
func slantOf(c raster.Camera) *[6]float64 {
	if !c.Hexagonal {
		return nil
	}
	var m [6]float64
	m[0], m[1] = c.Slant(1, 0)
	m[2], m[3] = c.Slant(0, 1)
	m[4], m[5] = c.FromUpright(0, 0)
	return &m
}
