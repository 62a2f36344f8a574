package editor

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"sync"
	"time"

	"github.com/gameoflife/gameoflife/internal/play/kept"
	"github.com/gameoflife/gameoflife/internal/play/playback"
)

const (
	// keepDelay gathers the points of a stroke into one write, yet is over before a hand can close the tab.
	keepDelay = 200 * time.Millisecond
	// keepInterval is how often a game is kept that only runs, and a failure is tried again.
	keepInterval = 10 * time.Second
)

// keeper writes an editor's game to a store, once the user has changed it.
//
// A file replaces the game's last. But a pattern that the user has edited keeps
// its file when another is opened over it, since Undo ends with the editor.
type keeper struct {
	editor  *Editor
	store   kept.Store
	game    string
	changed chan struct{}
	hurry   chan struct{} // the page is hidden, and may end at any moment
	stop    func()

	writing sync.Mutex // held while the store is used; taken before the editor's lock, which guards what follows
	stopped bool

	latest   mark // the game as last seen
	written  mark // the game as last kept or, until then, as it began
	works    map[*playback.About]*work
	failure  error  // of the last attempt
	failedAt uint64 // its revision
}

// never is a revision that no game reaches. As the one last written, it forces a write.
const never = math.MaxUint64

// mark tells one state of a game from another.
type mark struct {
	revision   uint64
	generation *big.Int
	work       *work
}

// work is a pattern that was opened, and all that has been done to it since.
type work struct {
	file   string // "" if it has none
	edited bool
}

// keeping is the part of a status that tells how safe the game is. The page's keeping.js describes its fields.
type keeping struct {
	State   string `json:"state"`
	Problem string `json:"problem,omitempty"`
}

// KeepIn has the game kept in a store from now on, under an id. If the store holds
// a game of that id, it takes the seed's place, and KeepIn reports so. Call it before Serve.
func (e *Editor) KeepIn(store kept.Store, game string) (restored bool) {
	k := &keeper{
		editor: e, store: store, game: game, changed: make(chan struct{}, 1), hurry: make(chan struct{}, 1),
		works: map[*playback.About]*work{},
	}
	e.mu.Lock()
	k.observe()
	e.keeper, k.written = k, k.latest
	e.mu.Unlock()
	restored = k.restore()

	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { k.run(ctx) })
	k.stop = func() {
		cancel()
		running.Wait()
		k.writing.Lock()
		defer k.writing.Unlock()
		k.stopped = true
	}
	return restored
}

// Keep returns once the game is kept as it now stands, or says why it cannot be.
func (e *Editor) Keep() error {
	if e.keeper == nil {
		return nil
	}
	return e.keeper.keep(true)
}

// notify tells of a change. It needs the editor's lock.
func (k *keeper) notify() {
	if k != nil {
		k.observe()
		signal(k.changed)
	}
}

// observe follows the game. It needs the editor's lock.
func (k *keeper) observe() playback.State {
	state := k.editor.session.State()
	revision, _ := k.editor.Revision()
	w := k.works[state.About]
	if w == nil {
		w = &work{}
		k.works[state.About] = w
	}
	if revision != k.latest.revision && w == k.latest.work {
		w.edited = true
	}
	k.latest = mark{revision, state.Generation, w}
	return state
}

func (k *keeper) run(ctx context.Context) {
	var took time.Duration
	periodic := time.NewTimer(keepInterval)
	for {
		due := false
		select {
		case <-k.changed:
		case <-k.hurry:
			signal(k.hurry)
		case <-periodic.C:
			due = true
		case <-ctx.Done():
			return
		}
		select {
		case <-time.After(max(keepDelay, took)):
		case <-k.hurry:
			due = true
		case <-ctx.Done():
			return
		}
		began := time.Now()
		_ = k.keep(due) // the status tells of a failure
		if took = time.Since(began); due {
			k.checkFile()
			periodic.Reset(max(keepInterval, 20*took)) // so a large game loses a twentieth of its speed at most
		}
	}
}

// checkFile has a game that is on screen kept again, if another tab has taken its file or deleted it.
func (k *keeper) checkFile() {
	k.writing.Lock()
	defer k.writing.Unlock()
	k.editor.mu.Lock()
	w, watched := k.written.work, k.editor.pages > 0
	k.editor.mu.Unlock()
	if !watched || w.file == "" {
		return
	}
	heads, err := k.store.Heads()
	if _, there := heads[w.file]; err == nil && !there {
		k.editor.mu.Lock()
		w.file, k.written.revision = "", never
		k.editor.mu.Unlock()
		signal(k.changed)
	}
}

func (k *keeper) keep(due bool) error {
	k.writing.Lock()
	defer k.writing.Unlock()
	if k.stopped {
		return k.failure
	}
	return k.write(due)
}

// write keeps the game if it has changed. Running on, like a failure, counts only when a write is due.
func (k *keeper) write(due bool) error {
	e := k.editor
	e.mu.Lock()
	state := k.observe()
	now, last, failure := k.latest, k.written, k.failure
	summary := kept.Summary{Name: state.About.Name, Generation: count(state.Generation), Edited: now.work.edited}
	older := now.work.file
	if older == "" && !last.work.edited {
		older = last.work.file
	}
	e.mu.Unlock()
	edited := now.revision != last.revision
	moved := now.work.file != "" && now.generation.Cmp(last.generation) != 0
	resting := !state.Running && state.Goal == nil
	if failure != nil && !due && now.revision == k.failedAt || failure == nil && !edited && (!moved || !due && !resting) {
		return failure
	}

	summary.Population = count(state.Board.Population())
	var name string
	file, err := kept.Encode(summary, e.Export)
	if e.session.State().About != state.About { // the file may hold another pattern, and must not replace this one's
		return k.write(due)
	}
	if err == nil {
		name, err = kept.Put(k.store, k.game, file, older)
	}

	e.mu.Lock()
	defer e.mu.Unlock()
	defer signal(e.redraw)
	if k.failure, k.failedAt = err, now.revision; err == nil {
		if last.work.file == older {
			last.work.file = ""
		}
		now.work.file, k.written = name, now
	}
	return err
}

func (k *keeper) describe() *keeping {
	if k == nil {
		return nil
	}
	k.editor.mu.Lock()
	defer k.editor.mu.Unlock()
	d := &keeping{State: "unchanged"}
	switch {
	case k.failure != nil:
		d.State, d.Problem = "failed", k.editor.Remedies.Explain(k.failure)
	case k.latest.revision != k.written.revision:
		d.State = "pending"
	case k.written.work.file != "":
		d.State = "kept"
	}
	return d
}

// Name returns what the user would call the game.
func (e *Editor) Name() string { return cmp.Or(e.session.State().About.Name, "Untitled") }
