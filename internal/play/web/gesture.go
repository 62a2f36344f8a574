package web

import (
	"errors"
	"image"
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// gesture is a drag under way. One Undo takes back all of it.
type gesture struct {
	op     string   // the command that began it; "" once it has failed
	x, y   *big.Int // the cell where it last was, or the fixed corner of a new selection
	ink    uint8
	moving bool // it drags the selection
	edited bool
}

// follow returns the cell under a command, and whether the command belongs to a live gesture.
func (g *game) follow(c command) (x, y *big.Int, ok bool) {
	x, y = g.view.CellAt(c.X, c.Y)
	if c.First {
		g.gesture = gesture{op: c.Op, x: x, y: y}
	}
	return x, y, g.gesture.op == c.Op
}

// stroke draws a line from the pen's last cell. A stroke that starts on a cell of its own state erases.
func (g *game) stroke(c command) error {
	x, y, ok := g.follow(c)
	if !ok {
		return nil
	}
	pen := &g.gesture
	if g.view.Zoom < 0 {
		pen.op = ""
		return errors.New("the cells are too small to draw; zoom in first")
	}
	if c.First && g.cells().Translate(neg(x), neg(y)).At(image.Point{}) != c.State {
		pen.ink = c.State
	}
	cells := line(sub(pen.x, x), sub(pen.y, y), max(pen.ink, 1)).Translate(x, y)
	merge := pen.edited
	pen.x, pen.y, pen.edited = x, y, true
	return g.session.Edit(merge, func(m *playback.Moment) error {
		if pen.ink == 0 {
			m.Board = gameoflife.Board(quad.Tree(m.Board).Erase(cells))
		} else {
			m.Board = m.Board.Overlay(gameoflife.Board(onGrid(cells, m.Rules)))
		}
		return nil
	})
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
func (g *game) drag(c command) error {
	x, y, ok := g.follow(c)
	hand := &g.gesture
	switch {
	case !ok:
	case c.First:
		if hand.moving = g.selection != nil && g.selection.holds(boxBetween(x, y, x, y)); !hand.moving {
			g.selection = nil
		}
	case !hand.moving:
		g.selection = &selection{box: boxBetween(hand.x, hand.y, x, y)}
	case g.selection != nil && (x.Cmp(hand.x) != 0 || y.Cmp(hand.y) != 0):
		g.session.Run(false)
		if err := g.alter(hand.edited, func(s *selection) { s.move(sub(x, hand.x), sub(y, hand.y)) }); err != nil {
			return err
		}
		hand.x, hand.y, hand.edited = x, y, true
	}
	return nil
}
