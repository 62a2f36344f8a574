package web

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/gameoflife/gameoflife/internal/play/editor"
	"github.com/gameoflife/gameoflife/internal/play/playback"
)

const mostGames = 4

var errTakenOver = errors.New("this game is now open in another tab")

// games holds a game for each tab. One whose tab has gone is paused, and stays in memory until its place is needed.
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

// join gives a tab its game, from memory, from the store, or else new. With autoplay, a game runs that is new or was running.
func (gs *games) join(id string, t *tab, autoplay bool) (*game, error) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	g := gs.byID[id]
	if g == nil {
		notice, err := gs.makeRoom()
		if err != nil {
			return nil, err
		}
		e, err := editor.New(gs.pool, gs.config.Seed, gs.config.UploadLimit)
		if err != nil {
			return nil, err
		}
		e.Remedies, e.Tables = remedies, gs.config.Tables
		restored := gs.config.Store != nil && e.KeepIn(gs.config.Store, id)
		e.Tell(notice)
		g = &game{editor: e, wasRunning: !restored}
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
	if g.tab == t {
		g.tab, g.left, g.wasRunning = nil, time.Now(), g.editor.Pause()
	}
	gs.mu.Unlock()
	_ = g.editor.Keep() // it is tried again, and reported, when the game ends
}

// makeRoom ends the game that was left longest ago, if there are too many.
// One that cannot be kept goes last, and then there is a notice.
func (gs *games) makeRoom() (notice string, err error) {
	if gs.closed {
		return "", errors.New("the server is stopping")
	}
	if len(gs.byID) < mostGames {
		return "", nil
	}
	left := slices.DeleteFunc(slices.Collect(maps.Keys(gs.byID)), func(id string) bool { return gs.byID[id].tab != nil })
	if len(left) == 0 {
		return "", fmt.Errorf("%d games are open, which is the limit; close one of their tabs", mostGames)
	}
	slices.SortFunc(left, func(a, b string) int { return gs.byID[a].left.Compare(gs.byID[b].left) })
	firstKept := slices.IndexFunc(left, func(id string) bool { return gs.byID[id].editor.Keep() == nil })
	return gs.end(left[max(firstKept, 0)]), nil
}

// end keeps a game and closes it. If it is lost instead, end warns, and returns the warning.
func (gs *games) end(id string) (warning string) {
	e := gs.byID[id].editor
	e.Pause()
	if err := e.Keep(); err != nil {
		warning = fmt.Sprintf("the game %.60q has ended, and its last changes could not be kept: %s", e.Name(), remedies.Explain(err))
		if gs.config.Warn != nil {
			gs.config.Warn(warning)
		}
	}
	e.Close()
	delete(gs.byID, id)
	return warning
}

func (gs *games) close() {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	gs.closed = true
	for id := range gs.byID {
		gs.end(id)
	}
}
