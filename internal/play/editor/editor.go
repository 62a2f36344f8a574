// Package editor plays and edits a game on behalf of the page. It knows nothing
// of how the page is reached, and builds for WebAssembly.
//
// The page holds no cells. It sends commands in pixel coordinates (command.go),
// and is sent what its camera sees (frame.go), both over a Transport
// (connection.go). Whole patterns travel apart from these, as requests
// (files.go). So a host makes an Editor with New, runs Serve on its Transport,
// and passes each Request to Answer. With KeepIn, the game outlives them all (keep.go).
package editor

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/internal/rule/table"
	"github.com/gameoflife/gameoflife/pattern"
)

// Editor is one game, and all else that a page would lose in a reload. It is safe for concurrent use.
type Editor struct {
	// Remedies are what the host offers a user who meets a limit. Set them before KeepIn and Serve.
	Remedies report.Remedies
	// Tables is where the host keeps rule files, or nil. Set it likewise.
	Tables fs.FS

	session     *playback.Session
	inputLimit  int64
	redraw      chan struct{} // holds a value if what follows has changed since the last frame
	transferred atomic.Int64  // by the request whose progress is shown
	keeper      *keeper       // nil if the game is not kept

	mu        sync.Mutex
	pages     int // that are connected
	view      playback.View
	sent      sentCameras
	density   float64    // the view's pixels to one CSS pixel
	selection *selection // nil if there is none
	gesture   gesture
	notices   []string     // for the next frame
	held      []table.Rule // that the user has brought, the latest first
}

// New returns an editor that is paused at the seed, and must be closed. The pool gives its rules,
// generation and memory. A file or a paste may have inputLimit bytes, counted after decompression.
func New(pool *playback.Pool, seed pattern.Pattern, inputLimit int64) (*Editor, error) {
	session, err := pool.Open(seed.Board, aboutOf(seed))
	if err != nil {
		return nil, err
	}
	return &Editor{session: session, inputLimit: inputLimit, redraw: make(chan struct{}, 1)}, nil
}

// Run sets the game running.
func (e *Editor) Run() { e.session.Run(true) }

// Pause stops all work, for when no page is watching. It reports whether the game was running.
func (e *Editor) Pause() (wasRunning bool) {
	wasRunning = e.session.State().Running
	e.session.Run(false)
	e.session.Dismiss()
	return wasRunning
}

// Close ends the game, and returns once it has stopped.
func (e *Editor) Close() {
	if e.keeper != nil {
		e.keeper.stop()
	}
	e.session.Close()
}

func aboutOf(p pattern.Pattern) playback.About {
	return playback.About{Name: p.Name, Author: p.Author, Comments: p.Comments}
}

// change runs f under the editor's lock, and asks for a new frame.
func (e *Editor) change(f func() error) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	defer signal(e.redraw)
	defer e.keeper.notify()
	return f()
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (e *Editor) cells() quad.Tree { return quad.Tree(e.session.State().Board) }

// load starts afresh from a pattern.
func (e *Editor) load(p pattern.Pattern) error {
	rules, err := rulesOf(p)
	if err != nil {
		return err
	}
	e.holdIfNew(e.session.State().Rules)
	e.holdIfNew(rules)
	e.session.Select(e.remembered())
	if err := e.session.Load(playback.Moment{Board: p.Board, Generation: p.Generation, Rules: rules}, aboutOf(p)); err != nil {
		return err
	}
	e.selection = nil
	e.fit()
	return nil
}

// Export writes the game for Import: its seed, its edits and the moment shown, but no Undo steps.
func (e *Editor) Export(w io.Writer) error { return e.session.Export(w) }

// Import loads what Export wrote, and pauses. It can be undone. If it fails or ctx ends, nothing has changed.
func (e *Editor) Import(ctx context.Context, r io.Reader) error {
	record, err := e.session.ReadRecord(stoppable{ctx: ctx, r: r}) // without the lock, so that frames go on
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	return e.change(func() error {
		e.session.Select(e.remembered())
		err := e.session.Import(record)
		if err == nil {
			e.selection = nil
			e.fit()
		}
		return err
	})
}

// Revision changes whenever Export would write something new. Edits is 0 until the user
// edits or loads something, Import included; moves counts the moments shown.
func (e *Editor) Revision() (edits, moves uint64) { return e.session.Revision() }

// edit changes the board or the rules, as [playback.Session.Edit] does.
func (e *Editor) edit(merge bool, change func(*playback.Moment) error) error {
	e.session.Select(e.remembered())
	return e.session.Edit(merge, change)
}
