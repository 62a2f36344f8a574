package editor

import (
	"errors"
	"image"
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// gesture is a drag under way. One Undo takes back all of it.
type gesture struct {
	op     string   // the command that began it; "" once it has failed
	x, y   *big.Int // the cell where it last was, or the fixed corner of a new selection
	state  uint8    // that a stroke draws
	moving bool     // it drags the selection
	edited bool
}

// trackGesture returns the cell under a command, and whether the command belongs to a live gesture.
func (e *Editor) trackGesture(c command) (x, y *big.Int, ok bool) {
	x, y = e.view.CellAt(c.X, c.Y)
	if c.First {
		e.gesture = gesture{op: c.Op, x: x, y: y}
	}
	return x, y, e.gesture.op == c.Op
}

// stroke draws a line from the pen's last cell. A stroke that starts on a cell of its own state erases.
func (e *Editor) stroke(c command) error {
	x, y, ok := e.trackGesture(c)
	if !ok {
		return nil
	}
	pen := &e.gesture
	if e.view.Zoom < 0 {
		pen.op = ""
		return errors.New("the cells are too small to draw; zoom in first")
	}
	state := e.session.State()
	grid := gridOf(state.Rules)
	if c.First {
		dot, _ := wrap(line(new(big.Int), new(big.Int), 1).Translate(x, y), grid)
		if under := dot.Box(); under.Empty() || stateAt(state.Board, under.X, under.Y) != c.State {
			pen.state = c.State
		}
	}
	cells, err := wrap(line(sub(pen.x, x), sub(pen.y, y), max(pen.state, 1)).Translate(x, y), grid)
	if err != nil && !errors.Is(err, errOverlaps) && pen.state != 0 {
		e.tell("nothing can be drawn beyond the grid's edge")
	}
	merge := pen.edited
	pen.x, pen.y, pen.edited = x, y, true
	return e.edit(merge, func(m *playback.Moment) error {
		if pen.state == 0 {
			m.Board = gameoflife.Board(quad.Tree(m.Board).Erase(cells))
		} else {
			m.Board = m.Board.Overlay(gameoflife.Board(cells))
		}
		return nil
	})
}

func stateAt(b gameoflife.Board, x, y *big.Int) uint8 {
	return quad.Tree(b).Translate(new(big.Int).Neg(x), new(big.Int).Neg(y)).At(image.Point{})
}

// line joins (0, 0) to (dx, dy). An end farther than any screen is wide means
// that the camera has leapt, and is left out.
func line(dx, dy *big.Int, state uint8) quad.Tree {
	var b quad.Builder
	b.Set(0, 0, state)
	if max(dx.BitLen(), dy.BitLen()) <= 14 {
		x, y := float64(dx.Int64()), float64(dy.Int64())
		for i, steps := 1.0, max(math.Abs(x), math.Abs(y)); i <= steps; i++ {
			b.Set(int64(math.Round(x*i/steps)), int64(math.Round(y*i/steps)), state)
		}
	}
	return b.Tree()
}

// drag moves the selection if it starts inside it, and else marks out a new one.
func (e *Editor) drag(c command) error {
	x, y, ok := e.trackGesture(c)
	drag := &e.gesture
	switch {
	case !ok:
	case c.First:
		if drag.moving = e.selection != nil && e.selection.box.Holds(geometry.Between(x, y, x, y)); !drag.moving {
			e.selection = nil
		}
	case !drag.moving:
		e.selection = &selection{box: geometry.Between(drag.x, drag.y, x, y)}
	case e.selection != nil && (x.Cmp(drag.x) != 0 || y.Cmp(drag.y) != 0):
		e.session.Run(false)
		if err := e.alter(drag.edited, func(s *selection) { s.move(sub(x, drag.x), sub(y, drag.y)) }); err != nil {
			return err
		}
		drag.x, drag.y, drag.edited = x, y, true
	}
	return nil
}

func sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
