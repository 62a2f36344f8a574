package web

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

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

// seat is a game's tie to its tab. The lock of games guards it.
type seat struct {
	tab        *tab // nil if it has gone
	left       time.Time
	wasRunning bool
}

// tab is one connection of a page.
type tab struct{ dismiss context.CancelCauseFunc }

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
		err := gs.makeRoom()
		if err == nil {
			g, err = newGame(gs.config, gs.pool)
		}
		if err != nil {
			return nil, err
		}
		gs.byID[id], g.seat.wasRunning = g, true
	}
	if g.seat.tab != nil {
		g.seat.tab.dismiss(errTakenOver)
	} else if autoplay && g.seat.wasRunning {
		g.session.Run(true)
	}
	g.seat.tab = t
	return g, nil
}

func (gs *games) leave(g *game, t *tab) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	if g.seat.tab == t {
		g.seat = seat{left: time.Now(), wasRunning: g.session.State().Running}
		g.session.Run(false)
		g.session.Dismiss()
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
		if g.seat.tab == nil && (oldest == "" || g.seat.left.Before(gs.byID[oldest].seat.left)) {
			oldest = id
		}
	}
	if oldest == "" {
		return fmt.Errorf("%d games are open, which is the limit; close one of their tabs", mostGames)
	}
	gs.byID[oldest].session.Close()
	delete(gs.byID, oldest)
	return nil
}

func (gs *games) close() {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	gs.closed = true
	for _, g := range gs.byID {
		g.session.Close()
	}
}
