package editor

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
	box         geometry.Box
	piece, rest quad.Tree
	board       *quad.Tree // the two together; nil until the piece floats
}

// on returns the selection with its piece of the given board.
func (s selection) on(board quad.Tree) selection {
	if s.board == nil || !identical(*s.board, board) {
		s.piece = board.Crop(s.box)
		s.rest = board.Erase(s.piece)
	}
	return s
}

// remembered returns what Undo is to bring back of the selection.
func (e *Editor) remembered() playback.Selection {
	switch s := e.selection; {
	case s == nil:
		return playback.Selection{}
	case s.board == nil || !identical(*s.board, e.cells()):
		return playback.Selection{Box: s.box}
	default:
		return playback.Selection{Box: s.box, Piece: s.piece, Rest: s.rest}
	}
}

// recalled returns the selection that Undo or Redo has brought back.
func (e *Editor) recalled(s playback.Selection) *selection {
	switch {
	case s.Box.Empty():
		return nil
	case s.Piece.Root() == nil && s.Rest.Root() == nil || e.session.State().Goal != nil:
		return &selection{box: s.Box}
	}
	return &selection{box: s.Box, piece: s.Piece, rest: s.Rest, board: new(e.cells())}
}

func identical(a, b quad.Tree) bool {
	ax, ay := a.Origin()
	bx, by := b.Origin()
	return a.Root() == b.Root() && ax.Cmp(bx) == 0 && ay.Cmp(by) == 0
}

func (s *selection) move(dx, dy *big.Int) {
	s.box, s.piece = s.box.Translate(dx, dy), s.piece.Translate(dx, dy)
}

// orient turns or flips the selection about the middle of its box.
func (s *selection) orient(o geometry.Orientation) {
	if s.box.Empty() {
		return
	}
	x, y := s.box.X, s.box.Y
	if o&geometry.Transpose != 0 {
		// Rounding towards zero lets the next turn move back as far as this one moves.
		shift := new(big.Int).Quo(sub(s.box.W, s.box.H), big.NewInt(2))
		x, y = new(big.Int).Add(x, shift), sub(y, shift)
	}
	s.box, s.piece = s.box.Oriented(o), s.piece.Oriented(o)
	s.move(sub(x, s.box.X), sub(y, s.box.Y))
}

// float makes a moment's board of the rest and the piece, wrapped across the grid's joined edges.
// With settle, a selection that has left the grid goes to where its cells are.
func (s *selection) float(m *playback.Moment, settle bool) error {
	grid := gridOf(m.Rules)
	wrapped, err := wrap(s.piece, grid)
	if err != nil {
		return err
	}
	if settle && wrapped.Root() != nil && misses(s.box, grid) {
		s.box, s.piece = wrapped.Box(), wrapped
	}
	s.board = new(s.rest.Overlay(wrapped))
	m.Board = gameoflife.Board(*s.board)
	return nil
}

func (e *Editor) orient(o geometry.Orientation) error {
	return e.alter(false, func(s *selection) { s.orient(o) })
}

// alter changes the selection, or the whole pattern if there is none.
func (e *Editor) alter(merge bool, change func(*selection)) error {
	var s selection
	err := e.edit(merge, func(m *playback.Moment) error {
		board := quad.Tree(m.Board)
		if s = (selection{box: board.Box(), piece: board}); e.selection != nil {
			s = e.selection.on(board)
		}
		change(&s)
		return s.float(m, !merge)
	})
	if err == nil && e.selection != nil {
		e.selection = &s
	}
	return err
}

func (e *Editor) selectAll() {
	if e.selection = (&selection{box: e.cells().Box()}); e.selection.box.Empty() {
		e.selection = nil
	}
}

// randomise fills the selection with a soup, or else starts afresh from one of the given side.
func (e *Editor) randomise(side int64, density float64) error {
	const longest = 1<<31 - 1
	w, h := big.NewInt(side), big.NewInt(side)
	rules := e.session.State().Rules
	if e.selection != nil {
		w, h = e.selection.box.W, e.selection.box.H
	}
	if min(w.Sign(), h.Sign()) <= 0 || max(w.Cmp(big.NewInt(longest)), h.Cmp(big.NewInt(longest))) > 0 || density < 0 || density > 1 {
		return errors.New("a soup needs sides from 1 to 2^31-1, and a density from 0 to 100%")
	}
	const seeds = 1e6 // few enough to type again
	seed := rand.Uint64N(seeds)
	cells, err := random.Tree(w.Int64(), h.Int64(), density, seed, e.session.MemoryLimit())
	if err != nil {
		return err
	}
	if e.selection != nil {
		return e.alter(false, func(s *selection) { s.piece = onGrid(cells.Translate(s.box.X, s.box.Y), rules) })
	}
	soup := pattern.Pattern{
		Name:     fmt.Sprintf("Random soup, %v × %v", w, h),
		Comments: []string{"The life program makes it again from " + random.Name(w.Int64(), h.Int64(), density, seed)},
	}
	soup.SetRules(rules)
	soup.Board = gameoflife.Board(onGrid(cells.Translate(geometry.NewBox(0, 0, w.Int64(), h.Int64()).ToCentre()), rules))
	return e.load(soup)
}
