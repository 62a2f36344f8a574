package editor

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/pattern"
)

// paste adds a pattern to the game, and answers with notices. A text that names no rule is read by the game's.
func (e *Editor) paste(ctx context.Context, r Request) (Reply, error) {
	x, errX := strconv.Atoi(r.Params["x"])
	y, errY := strconv.Atoi(r.Params["y"])
	if errX != nil || errY != nil {
		return Reply{}, errors.New("a paste needs a place")
	}
	p, err := e.read(ctx, r, new(e.session.State().Rules))
	if err != nil {
		return Reply{}, err
	}
	return e.answerWithNotices(p.Notices, func() error { return e.place(p, float64(x), float64(y)) })
}

// place pauses, and floats a pattern with its middle at a pixel. An empty board adopts its rule.
func (e *Editor) place(p pattern.Pattern, x, y float64) error {
	e.session.Run(false)
	state := e.session.State()
	meant, rules, aboutRule := rulesForPaste(state.Moment, p)
	piece, converted := convert(quad.Tree(p.Board), rule.Rule(meant), rule.Rule(rules))
	if piece.Root() == nil {
		return errors.New("it has no live cells")
	}
	grid := gridOf(rules)
	newGrid := grid != gridOf(state.Rules)
	if !newGrid { // else the pointer means nothing, and the text has its own place
		piece = piece.Centred().Translate(e.view.CellAt(x, y))
	}
	if grid.Topology == rule.Plane {
		piece = pushedIn(piece, grid)
	}
	s := selection{box: piece.Box(), piece: piece}
	err := e.edit(false, func(m *playback.Moment) error {
		s.rest, m.Rules = quad.Tree(m.Board), rules
		return s.float(m, true)
	})
	if err != nil {
		return err
	}
	e.tell(aboutRule)
	e.tell(converted)
	if e.selection = &s; newGrid {
		e.fit()
	}
	return nil
}

// rulesForPaste returns the rules that a pasted pattern's states are of, and those to play by from then on.
func rulesForPaste(now playback.Moment, p pattern.Pattern) (meant, played gameoflife.Rules, notice string) {
	if p.Rule == "" {
		return now.Rules, now.Rules, ""
	}
	meant, err := rulesOf(p)
	if errors.As(err, new(missingTableError)) {
		return now.Rules, now.Rules, fmt.Sprintf("the pasted pattern is meant for another rule than %v: %v", now.Rules, err)
	}
	if err == nil {
		played, err = keepGrid(now.Rules, meant, p.Rule)
	}
	switch {
	case err != nil:
	case played == now.Rules || played == playback.Unmarked(now.Rules):
		return meant, now.Rules, ""
	case quad.Tree(now.Board).Root() == nil:
		return meant, played, fmt.Sprintf("the game now plays %v, the pasted pattern's rule", played)
	case played.String() == now.Rules.String():
		return meant, now.Rules, fmt.Sprintf("the pasted pattern is meant for another version of %v than this game plays", played)
	}
	return meant, now.Rules, fmt.Sprintf("the pasted pattern is meant for %s, but this game plays %s", p.Rule, now.Rules)
}
