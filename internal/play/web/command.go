package web

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/amount"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/pattern"
)

// command is a message from the page. Each Op uses a few of the other fields.
type command struct {
	Op     string
	Serial int64   // frames name the last command that they reflect
	X, Y   float64 // pixels
	By     float64
	Text   string
	State  uint8
	First  bool // of a gesture
}

const mostPixels = 1 << 23

func (g *game) obey(c command) error {
	session := g.session
	switch c.Op {
	case "wait": // for the commands before it
	case "toggle":
		session.Toggle()
	case "step":
		session.Step()
	case "back":
		session.Back()
	case "reset":
		session.Reset()
	case "speed":
		session.SetSpeed(session.State().Speed + playback.Speed(c.By))
	case "goto":
		return g.goTo(c.Text)
	case "identify":
		g.identify()
	case "dismiss":
		session.Dismiss()

	case "resize":
		return g.resize(c.X, c.Y, c.By)
	case "pan":
		g.view.Move(c.X, c.Y)
	case "zoom":
		g.view.Camera = g.view.ZoomAt(c.By, c.X, c.Y)
	case "fit":
		g.fit()
	case "follow":
		g.view.Following = !g.view.Following

	case "undo":
		g.revisit(session.Undo)
	case "redo":
		g.revisit(session.Redo)
	case "stroke":
		return g.stroke(c)
	case "drag":
		return g.drag(c)
	case "selectAll":
		g.selectAll()
	case "deselect":
		g.selection = nil
	case "nudge":
		return g.alter(false, func(s *selection) { s.move(big.NewInt(int64(c.X)), big.NewInt(int64(c.Y))) })
	case "delete":
		if g.selection == nil {
			return errNoSelection
		}
		return g.alter(false, func(s *selection) { s.piece = quad.Tree{} })
	case "rotateRight":
		return g.alter(false, func(s *selection) { s.transpose(); s.flip() })
	case "rotateLeft":
		return g.alter(false, func(s *selection) { s.flip(); s.transpose() })
	case "flipAcross":
		return g.alter(false, (*selection).flip)
	case "flipDown":
		return g.alter(false, func(s *selection) { s.transpose(); s.flip(); s.transpose() })

	case "rule":
		return g.setRule(c.Text)
	case "random":
		return g.randomise(int64(c.X), c.By)
	case "clear":
		return g.load(pattern.Pattern{Rule: session.State().Rules.String()})
	case "builtin":
		p, err := pattern.Builtin(c.Text)
		if err != nil {
			return err
		}
		return g.load(p)
	default:
		return fmt.Errorf("unknown command %.40q", c.Op)
	}
	return nil
}

func (g *game) goTo(text string) error {
	generation, err := amount.ParseCount(text)
	if err != nil {
		return err
	}
	if start := g.session.State().Start; generation.Cmp(start) < 0 {
		return fmt.Errorf("this pattern starts at generation %v, and nothing is known before that", start)
	}
	g.session.GoTo(generation)
	return nil
}

// resize sets the view's size in pixels, of which density make one CSS pixel. The first size fits the pattern.
func (g *game) resize(width, height, density float64) error {
	const fittedCell = 16 // in CSS pixels, at most
	if min(width, height) < 1 || width*height > mostPixels || density <= 0 {
		return errors.New("the window's size is out of range")
	}
	first := g.view.Width == 0
	g.view.Width, g.view.Height = int(width), int(height)
	g.view.FitLimit = min(max(math.Log2(fittedCell*density), 1), 5)
	if first {
		g.fit()
	}
	return nil
}

// revisit undoes or redoes, and fits the view if that brings another pattern.
func (g *game) revisit(swap func()) {
	before := g.session.State().About
	swap()
	if g.selection = nil; g.session.State().About != before {
		g.fit()
	}
}
