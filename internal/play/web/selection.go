package web

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/pattern"
)

var errNoSelection = errors.New("nothing is selected; drag with the select tool first")

// selection is a box, and the piece of the pattern in it. Once pasted or moved, the piece
// floats over the rest until the board next changes, so that it harms nothing that it passes.
type selection struct {
	box
	piece, rest quad.Tree
	board       *quad.Tree // the two together; nil until the piece floats
}

// on returns the selection with its piece of the given board.
func (s selection) on(board quad.Tree) selection {
	if s.board == nil || !identical(*s.board, board) {
		s.piece, s.rest = s.split(board)
	}
	return s
}

func identical(a, b quad.Tree) bool {
	ax, ay := a.Origin()
	bx, by := b.Origin()
	return a.Root() == b.Root() && ax.Cmp(bx) == 0 && ay.Cmp(by) == 0
}

func (s *selection) move(dx, dy *big.Int) {
	s.x, s.y, s.piece = add(s.x, dx), add(s.y, dy), s.piece.Translate(dx, dy)
}

// flip mirrors left and right.
func (s *selection) flip() {
	s.piece = s.piece.Oriented(geometry.FlipX).Translate(add(add(s.x, s.x), sub(s.w, big.NewInt(1))), new(big.Int))
}

// transpose swaps rows and columns, about the middle of the box.
func (s *selection) transpose() {
	shift := half(sub(s.w, s.h))
	turned := box{add(s.x, shift), sub(s.y, shift), s.h, s.w}
	s.piece = s.piece.Oriented(geometry.Transpose).Translate(sub(turned.x, s.y), sub(turned.y, s.x))
	s.box = turned
}

// alter changes the selection, or the whole pattern if there is none.
func (g *game) alter(merge bool, change func(*selection)) error {
	var s selection
	err := g.session.Edit(merge, func(m *playback.Moment) error {
		board := quad.Tree(m.Board)
		if s = (selection{box: boxOf(board), piece: board}); g.selection != nil {
			s = g.selection.on(board)
		}
		change(&s)
		s.board = new(s.rest.Overlay(s.piece))
		m.Board = gameoflife.Board(*s.board)
		return nil
	})
	if err == nil && g.selection != nil {
		g.selection = &s
	}
	return err
}

func (g *game) selectAll() {
	if g.selection = (&selection{box: boxOf(g.cells())}); g.selection.w.Sign() == 0 {
		g.selection = nil
	}
}

// paste pauses, and floats a piece with its middle at a pixel.
func (g *game) paste(piece quad.Tree, x, y float64) error {
	if piece.Root() == nil {
		return errors.New("it has no live cells")
	}
	cellX, cellY := g.view.CellAt(x, y)
	piece = centred(piece, cellX, cellY)
	g.session.Run(false)
	before := g.selection
	g.selection = &selection{box: boxOf(g.cells())}
	err := g.alter(false, func(s *selection) { *s = selection{box: boxOf(piece), piece: piece, rest: s.piece} })
	if err != nil {
		g.selection = before
	}
	return err
}

// randomise fills the selection with a soup, or else starts afresh from one of the given side.
func (g *game) randomise(side int64, density float64) error {
	const longest = 1<<31 - 1
	w, h := big.NewInt(side), big.NewInt(side)
	rules := g.session.State().Rules
	if g.selection != nil {
		w, h = g.selection.w, g.selection.h
	}
	if min(w.Sign(), h.Sign()) <= 0 || max(w.Cmp(big.NewInt(longest)), h.Cmp(big.NewInt(longest))) > 0 || density < 0 || density > 1 {
		return errors.New("a soup needs sides from 1 to 2^31-1, and a density from 0 to 100%")
	}
	const seeds = 1e6 // few enough to type again
	seed := rand.Uint64N(seeds)
	cells, err := random.Tree(w.Int64(), h.Int64(), density, seed, g.session.MemoryLimit())
	if err != nil {
		return err
	}
	if g.selection != nil {
		return g.alter(false, func(s *selection) { s.piece = onGrid(cells.Translate(s.x, s.y), rules) })
	}
	soup := pattern.Pattern{Name: fmt.Sprintf("random:%vx%v --density %v --seed %d", w, h, density, seed)}
	soup.Board, soup.Rule = gameoflife.Board(onGrid(cells.Translate(neg(half(w)), neg(half(h))), rules)), rules.String()
	return g.load(soup)
}
