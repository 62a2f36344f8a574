package editor

import (
	"fmt"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/amount"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/library"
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
	First  bool   // of a gesture
	Free   [4]int // the left, top, right and bottom of the pixels that no panel covers
	Frame  int64  // the number of the frame on screen
}

func (e *Editor) obey(c command) error {
	session := e.session
	switch c.Op {
	case "wait": // for the commands before it
	case "keep":
		if e.keeper != nil {
			signal(e.keeper.hurry)
		}
	case "toggle":
		session.Toggle()
	case "stop":
		session.Run(false)
	case "step":
		session.Step()
	case "back":
		session.Back()
	case "reset":
		session.Reset()
	case "speed":
		session.SetSpeed(session.State().Speed + playback.Speed(c.By))
	case "goto":
		return e.goTo(c.Text)
	case "identify":
		e.identify()
	case "dismiss":
		session.Dismiss()

	case "resize", "pan", "zoom", "fit", "follow", "hold", "release":
		return e.steer(c)

	case "undo":
		e.undoOrRedo(session.Undo)
	case "redo":
		e.undoOrRedo(session.Redo)
	case "stroke":
		return e.stroke(c)
	case "drag":
		return e.drag(c)
	case "selectAll":
		e.selectAll()
	case "deselect":
		e.selection = nil
	case "nudge":
		return e.alter(false, func(s *selection) { s.move(big.NewInt(int64(c.X)), big.NewInt(int64(c.Y))) })
	case "delete":
		if e.selection == nil {
			return errNoSelection
		}
		return e.alter(false, func(s *selection) { s.piece = quad.Tree{} })
	case "rotateRight":
		return e.orient(geometry.Turned(false, 1))
	case "rotateLeft":
		return e.orient(geometry.Turned(false, -1))
	case "flipAcross":
		return e.orient(geometry.FlipX)
	case "flipDown":
		return e.orient(geometry.FlipY)

	case "rule":
		return e.setRule(c.Text)
	case "random":
		return e.randomise(int64(c.X), c.By)
	case "clear":
		var empty pattern.Pattern
		empty.SetRules(session.State().Rules)
		return e.load(empty)
	case "builtin":
		p, err := library.ByName(c.Text)
		if err != nil {
			return err
		}
		return e.load(p)
	default:
		return fmt.Errorf("unknown command %.40q", c.Op)
	}
	return nil
}

func (e *Editor) goTo(text string) error {
	generation, err := amount.ParseCount(text)
	if err != nil {
		return err
	}
	if start := e.session.State().Start; generation.Cmp(start) < 0 {
		return fmt.Errorf("this pattern starts at generation %v, and nothing is known before that", start)
	}
	e.session.GoTo(generation)
	return nil
}

// undoOrRedo does one of the two, and fits the view if that brings another pattern.
func (e *Editor) undoOrRedo(swap func() (playback.Selection, bool)) {
	before := e.session.State().About
	e.session.Select(e.remembered())
	selected, ok := swap()
	if !ok {
		return
	}
	if e.selection, e.gesture = e.recalled(selected), (gesture{}); e.session.State().About != before {
		e.fit()
	}
}
