package editor

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/pattern"
)

// save writes the current generation or, if the request says "selection" and there is one, only that.
func (e *Editor) save(ctx context.Context, r Request) (Reply, error) {
	format, err := pattern.ParseFormat(r.Params["format"])
	if err != nil {
		return Reply{}, err
	}
	e.mu.Lock()
	state, selected := e.session.State(), e.selection
	e.mu.Unlock()
	p := pattern.Pattern{Board: state.Board}
	p.SetRules(state.Rules)
	_, copying := r.Params["selection"]
	if copying && selected != nil {
		p.Board = copyOf(*selected, state.Board, state.Rules)
	} else {
		p.Generation, p.Name, p.Author, p.Comments = state.Generation, state.About.Name, state.About.Author, state.About.Comments
	}
	if copying && quad.Tree(p.Board).Root() == nil {
		return Reply{}, errors.New("there are no live cells to copy, so the clipboard is as it was")
	}
	return Reply{MediaType: "text/plain; charset=utf-8", Notice: leftOut(p, state.Rules, format), Write: func(w io.Writer) error {
		return pattern.Writer{MemoryLimit: e.session.SavingLimit()}.Write(stoppable{ctx: ctx, w: w}, p, format)
	}}, nil
}

// copyOf returns a selection's cells in a place where the rules allow them.
func copyOf(s selection, board gameoflife.Board, rules gameoflife.Rules) gameoflife.Board {
	piece, grid := s.on(quad.Tree(board)).piece, gridOf(rules)
	if grid.Topology == rule.Unbounded {
		return gameoflife.Board(piece.Normalize())
	}
	if centred, err := wrap(piece.Centred(), grid); err == nil {
		return gameoflife.Board(centred)
	}
	piece, _ = wrap(piece, grid) // it is on the board, so it has a place
	return gameoflife.Board(piece)
}

// leftOut says what a format drops that opening the file would not make up for, or returns "".
func leftOut(p pattern.Pattern, rules gameoflife.Rules, format pattern.Format) string {
	var lost []string
	if !format.HoldsRule() && rules != (gameoflife.Rules{}) {
		lost = append(lost, "the rule")
	}
	if !format.HoldsGeneration() && p.Generation != nil && p.Generation.Sign() != 0 {
		lost = append(lost, "the generation")
	}
	if x, y, _, _ := p.Board.Extent(); !format.HoldsPosition() && (x.Sign() != 0 || y.Sign() != 0) {
		lost = append(lost, "the position")
	}
	switch last := len(lost) - 1; {
	case last < 0:
		return ""
	case last == 0:
		return "this format has no place for " + lost[0] + "; RLE and macrocell keep it"
	default:
		return "this format has no place for " + strings.Join(lost[:last], ", ") + " or " + lost[last] + "; RLE and macrocell keep them"
	}
}
