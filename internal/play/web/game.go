package web

import (
	"math/big"
	"sync"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/pattern"
)

// game is all that a tab would lose in a reload.
type game struct {
	config  *Config
	session *playback.Session
	seat    seat
	redraw  chan struct{} // holds a value if what follows has changed since the last frame

	mu        sync.Mutex
	view      playback.View
	selection *selection // nil if there is none
	gesture   gesture
}

func newGame(config *Config, pool *playback.Pool) (*game, error) {
	session, err := pool.Open(config.Seed.Board, aboutOf(config.Seed))
	return &game{config: config, session: session, redraw: make(chan struct{}, 1)}, err
}

func aboutOf(p pattern.Pattern) playback.About {
	return playback.About{Name: p.Name, Author: p.Author, Comments: p.Comments}
}

// change runs f under the game's lock, and asks for a new frame.
func (g *game) change(f func() error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	defer signal(g.redraw)
	return f()
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (g *game) cells() quad.Tree { return quad.Tree(g.session.State().Board) }

// fit shows the whole pattern, clear of the toolbars.
func (g *game) fit() {
	const clear = 0.8
	width, height := g.view.Width, g.view.Height
	g.view.Width, g.view.Height = max(width*9/10, 1), max(int(float64(height)*clear), 1)
	g.view.Fit(g.cells().Box())
	g.view.Width, g.view.Height = width, height
}

// load starts afresh from a pattern.
func (g *game) load(p pattern.Pattern) (err error) {
	var rules gameoflife.Rules
	if p.Rule != "" {
		if rules, err = gameoflife.ParseRules(p.Rule); err != nil {
			return err
		}
	}
	if err := g.session.Load(playback.Moment{Board: p.Board, Generation: p.Generation, Rules: rules}, aboutOf(p)); err != nil {
		return err
	}
	g.selection = nil
	g.fit()
	return nil
}

// setRule plays on by other rules. A pattern that a bounded grid would cut is moved to its middle.
func (g *game) setRule(text string) error {
	rules, err := gameoflife.ParseRules(text)
	if err != nil {
		return err
	}
	moved := false
	err = g.session.Edit(false, func(m *playback.Moment) error {
		cells := quad.Tree(m.Board)
		if moved = !gridOf(rules, boxOf(cells)).holds(boxOf(cells)); moved {
			m.Board = gameoflife.Board(centred(cells, new(big.Int), new(big.Int)))
		}
		m.Rules = rules
		return nil
	})
	if err == nil && moved {
		g.selection = nil
		g.fit()
	}
	return err
}
