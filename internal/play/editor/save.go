package editor

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/format"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/pattern"
)

// save writes the current generation or, if the request says "selection" and there is one, only that.
func (e *Editor) save(ctx context.Context, r Request) (Reply, error) {
	f, err := pattern.ParseFormat(r.Params["format"])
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
	return Reply{MediaType: "text/plain; charset=utf-8", Notice: leftOut(p, f), Write: func(w io.Writer) error {
		return pattern.Writer{MemoryLimit: e.session.SavingLimit()}.Write(stoppable{ctx: ctx, w: w}, p, f)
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
func leftOut(p pattern.Pattern, f pattern.Format) string {
	vital, other := f.Omits(p)
	if lost := slices.Concat(vital, other); len(lost) > 0 {
		return format.Omission(string(f), lost)
	}
	return ""
}
