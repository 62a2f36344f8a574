package terminal

import (
	"image"
	"math"
	"math/big"

	"github.com/gdamore/tcell/v3"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/play/raster"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// The pixels in a character. Both kinds are about square.
var (
	halfBlock = image.Pt(1, 2)
	braille   = image.Pt(2, 4)
)

// viewer is what the user sees of a session. It belongs to one goroutine.
type viewer struct {
	screen  tcell.Screen
	session *playback.Session
	theme   theme

	view   playback.View
	field  image.Point // the characters above the status line
	dots   image.Point // halfBlock or braille
	fitted bool        // the camera is as fit left it, so a resize fits again
	frame  raster.Frame
	pixels []uint8
	peak   int // the shade that brighten makes the brightest

	panel  *panel       // nil if none is open
	prompt *prompt      // likewise
	notice string       // stands in the status line until the next key
	held   *image.Point // where the mouse is, during a drag
	quit   bool
}

func newViewer(screen tcell.Screen, session *playback.Session) *viewer {
	v := &viewer{screen: screen, session: session, dots: halfBlock, fitted: true}
	v.theme = newTheme(screen.Colors(), screen.CharacterSet())
	v.layOut()
	return v
}

// layOut sizes the camera to the screen.
func (v *viewer) layOut() {
	width, height := v.screen.Size()
	v.field = image.Pt(max(width, 1), max(height-1, 1))
	v.view.Width, v.view.Height = v.field.X*v.dots.X, v.field.Y*v.dots.Y
	v.view.FitLimit = math.Log2(float64(v.dots.Y)) // a cell to a line
	if v.fitted {
		v.fit()
	}
}

// fit shows the pattern, and its bounded grid too unless that would make a speck of it.
func (v *viewer) fit() {
	const mostLost = 3 // halvings
	state := v.session.State()
	v.view.Fit(raster.BoxOf(state.Board))
	v.fitted = true
	if grid := rule.Rule(state.Rules).Grid(); grid.Width > 0 && grid.Height > 0 {
		whole := v.view
		whole.Fit(grid.Box(geometry.Box{}))
		if whole.Zoom >= v.view.Zoom-mostLost {
			v.view = whole
		}
	}
}

// zoom magnifies by 2^by about a character position.
func (v *viewer) zoom(by, x, y float64) {
	v.view.Magnify(by, x*float64(v.dots.X), y*float64(v.dots.Y))
	v.fitted = false
}

// pan moves the camera by some characters.
func (v *viewer) pan(dx, dy int) {
	v.view.Move(float64(dx*v.dots.X), float64(dy*v.dots.Y))
	v.fitted = false
}

// switchDots shows the same part of the board in the other kind of character.
func (v *viewer) switchDots() {
	switch {
	case v.theme.ascii:
		v.notice = "braille needs a UTF-8 locale"
	case v.dots == halfBlock:
		v.dots, v.view.Zoom = braille, min(v.view.Zoom+1, raster.MaxZoom)
	default:
		v.dots, v.view.Zoom = halfBlock, max(v.view.Zoom-1, raster.MinZoom)
	}
	v.fitted = false
	v.layOut()
}

// camera returns the view, nudged so that large cells begin where characters do.
func (v *viewer) camera() raster.Camera {
	c := v.view.Camera
	if c.Zoom < 0 {
		return c
	}
	excess := func(at float64, dots int) float64 {
		unit := min(float64(dots), math.Exp2(c.Zoom))
		return at - math.Floor(at/unit+1e-3)*unit
	}
	x, y := c.PixelOf(c.CellAt(0, 0))
	return c.Pan(excess(x, v.dots.X), excess(y, v.dots.Y))
}

// characterOf returns where a cell's top left corner appears, in characters.
func (v *viewer) characterOf(c raster.Camera, cellX, cellY *big.Int) (x, y float64) {
	x, y = c.PixelOf(cellX, cellY)
	return x / float64(v.dots.X), y / float64(v.dots.Y)
}

// draw draws the newest state, and returns the channel that closes when it is out of date.
func (v *viewer) draw() <-chan struct{} {
	if width, height := v.screen.Size(); v.field != image.Pt(width, height-1) {
		v.layOut()
	}
	state := v.session.State()
	v.view.Track(state.Moment)
	v.screen.HideCursor()
	if inSight := v.drawCells(state); !inSight {
		v.drawHint(state)
	}
	v.showFinding(state.Finding)
	if v.panel != nil {
		v.drawPanel(v.panel)
	}
	v.drawStatus(state)
	return state.Changed
}
