package web

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/gameoflife/gameoflife/internal/play/editor"
	"github.com/gameoflife/gameoflife/internal/play/playback"
)

const mostGames = 4

var errTakenOver = errors.New("this game is now open in another tab")

// games holds a game for each tab. One whose tab has gone is paused, and kept until its place is needed.
type games struct {
	config *Config
	pool   *playback.Pool

	mu     sync.Mutex
	byID   map[string]*game
	closed bool
}

// game is an editor, and the tab that shows it. The lock of games guards all but the editor.
type game struct {
	editor     *editor.Editor
	tab        *tab // nil if it has gone
	left       time.Time
	wasRunning bool
}

// tab is one connection of a page.
type tab struct{ disconnect context.CancelCauseFunc }

func (gs *games) find(id string) *game {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	return gs.byID[id]
}

// join gives a tab its game, which is new if the id is. With autoplay, a game runs that is new or was running.
func (gs *games) join(id string, t *tab, autoplay bool) (*game, error) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	g := gs.byID[id]
	if g == nil {
		if err := gs.makeRoom(); err != nil {
			return nil, err
		}
		e, err := editor.New(gs.pool, gs.config.Seed, gs.config.UploadLimit)
		if err != nil {
			return nil, err
		}
		g = &game{editor: e, wasRunning: true}
		gs.byID[id] = g
	}
	if g.tab != nil {
		g.tab.disconnect(errTakenOver)
	} else if autoplay && g.wasRunning {
		g.editor.Run()
	}
	g.tab = t
	return g, nil
}

func (gs *games) leave(g *game, t *tab) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	if g.tab == t {
		g.tab, g.left, g.wasRunning = nil, time.Now(), g.editor.Pause()
	}
}

// makeRoom ends the game that was left longest ago, if there are too many.
func (gs *games) makeRoom() error {
	if gs.closed {
		return errors.New("the server is stopping")
	}
	if len(gs.byID) < mostGames {
		return nil
	}
	oldest := ""
	for id, g := range gs.byID {
		if g.tab == nil && (oldest == "" || g.left.Before(gs.byID[oldest].left)) {
			oldest = id
		}
	}
	if oldest == "" {
		return fmt.Errorf("%d games are open, which is the limit; close one of their tabs", mostGames)
	}
	gs.byID[oldest].editor.Close()
	delete(gs.byID, oldest)
	return nil
}

func (gs *games) close() {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	gs.closed = true
	for _, g := range gs.byID {
		g.editor.Close()
	}
}
