// Package playback is what the terminal viewer and the browser page share: a
// game that runs at a chosen speed, its timeline, and a camera.
//
// A game is a seed and a list of edits, each made at a generation (timeline.go).
// What is shown follows from that list and the current generation alone. Moving
// never changes the list, an edit makes a new one, and Undo swaps whole lists
// (undo.go). All other boards are a cache (history.go).
//
// A Session's methods only record what is wanted, and return at once. One
// goroutine (see run.go) works towards it, and publishes each board that it
// reaches. Boards are immutable, so a spectator draws one without holding
// anything up. Another goroutine identifies a board on request (identify.go).
package playback

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"sync"

	"github.com/gameoflife/gameoflife"
)

// About describes the pattern that a session was given.
type About struct {
	Name     string   `json:"name,omitempty"`
	Author   string   `json:"author,omitempty"`
	Comments []string `json:"comments,omitempty"`
}

// Sample is a point of the population graph.
type Sample struct{ Generation, Population *big.Int }

// State is a session at one instant. Its receiver must not change what it points to.
type State struct {
	Moment
	About   *About
	Start   *big.Int // the seed's generation
	Running bool
	Speed   Speed
	Goal    *big.Int // the generation being sought by Step, Back or GoTo; else nil
	Reached *big.Int // how far a long search for Goal has come, ahead of what is shown; else nil
	Err     error    // what stopped the game; the next command clears it
	Samples []Sample // the latest generations shown, oldest first
	Finding *Finding // what Identify has found; else nil

	CanUndo, CanRedo bool

	// Changed is closed once the session has a newer state.
	Changed <-chan struct{}
}

// Session is a game being played. It is safe for concurrent use.
type Session struct {
	pool        *Pool
	closed      context.Context
	close       context.CancelFunc
	working     sync.WaitGroup
	identifying sync.Mutex

	mu             sync.Mutex
	state          State
	changed        chan struct{}
	share          int64           // of the pool's memory
	identification *identification // nil unless one is under way
	timeline       timeline
	history        history
	jumps          int                // after each, the worker's game no longer leads on from the state
	interrupt      context.CancelFunc // ends the worker's current advance or wait
	revision       struct{ edits, moves uint64 }

	undo, redo []undoPoint
	held       ledger // this timeline, and those of undo and redo
	cached     ledger // the boards of undo and redo
	given      int64  // the timeline's bytes when it was loaded
	selection  Selection
	merging    bool     // the next edit may share the last one's Undo
	buried     int      // how many Redo steps the last edit put beneath its Undo
	returning  *big.Int // the goal of the last Undo or Redo that had to seek
	notice     string
}

// New returns a paused session with a pool of its own.
func New(seed gameoflife.Board, about About, options gameoflife.Options) (*Session, error) {
	return NewPool(options).Open(seed, about)
}

// Open returns a paused session, which must be closed.
func (p *Pool) Open(seed gameoflife.Board, about About) (*Session, error) {
	s := &Session{pool: p, changed: make(chan struct{})}
	s.state.Speed, s.interrupt = Normal, func() {}
	start := Moment{seed, new(big.Int), p.options.Rules}
	if p.options.Generation != nil {
		start.Generation.Set(p.options.Generation)
	}
	if err := s.check(start); err != nil {
		return nil, err
	}
	first := wholeEdit(nil, start)
	s.restore(undoPoint{last: first, about: &about, given: timelineBytes(first), now: &start})
	s.closed, s.close = context.WithCancel(context.Background())
	p.setOpen(s, true)
	s.working.Go(s.run)
	return s, nil
}

// Close stops the game, and returns once it has stopped.
func (s *Session) Close() {
	s.command(func(*State) { s.close() }) // under the lock, so that no identification starts after it
	s.working.Wait()
	s.pool.setOpen(s, false)
}

func (s *Session) newGame(m Moment, memory int64, progress func(gameoflife.Stats)) (*gameoflife.Game, error) {
	options := s.pool.options
	options.Rules, options.Generation, options.MemoryLimit, options.Progress = m.Rules, m.Generation, memory, progress
	return gameoflife.NewGame(m.Board, &options)
}

// check says why a moment cannot be played, if it cannot.
func (s *Session) check(m Moment) error {
	_, err := s.newGame(m, s.pool.options.MemoryLimit, nil)
	return err
}

// State returns the current state.
func (s *Session) State() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := s.state
	if state.Goal == nil {
		state.Reached = nil
	}
	state.Start, state.Samples = s.timeline[0].generation, slices.Clone(state.Samples)
	state.CanUndo, state.CanRedo, state.Changed = len(s.undo) > 0, len(s.redo) > 0, s.changed
	return state
}

// command changes the state, and makes the worker look again at what is wanted.
func (s *Session) command(change func(*State)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.state.Err = nil
	change(&s.state)
	s.interrupt()
	s.announce()
}

func (s *Session) announce() {
	close(s.changed)
	s.changed = make(chan struct{})
}

// Run starts or pauses the game. Either ends a search for a goal.
func (s *Session) Run(running bool) {
	s.command(func(state *State) { state.Running, state.Goal = running, nil })
}

// Toggle pauses the game if it is running or seeking, and else runs it.
func (s *Session) Toggle() {
	s.command(func(state *State) { state.Running, state.Goal = !state.Running && state.Goal == nil, nil })
}

// SetSpeed sets the speed, or the nearest in range.
func (s *Session) SetSpeed(speed Speed) {
	s.command(func(state *State) { state.Speed = min(max(speed, Slowest), Fastest) })
}

// Step pauses, and moves on by one generation. Steps add up, however fast they come.
func (s *Session) Step() { s.move(1) }

// Back pauses, and moves back by one generation, though not past the start.
func (s *Session) Back() { s.move(-1) }

func (s *Session) move(by int64) {
	s.command(func(state *State) {
		s.seek(new(big.Int).Add(cmp.Or(state.Goal, state.Generation), big.NewInt(by)))
	})
}

// GoTo pauses, and seeks a generation; one before the start means the start.
func (s *Session) GoTo(generation *big.Int) {
	s.command(func(*State) { s.seek(new(big.Int).Set(generation)) })
}

// Reset pauses, and seeks the latest edit before now, or else the seed.
func (s *Session) Reset() {
	s.command(func(state *State) {
		s.dismiss()
		before := new(big.Int).Sub(cmp.Or(state.Goal, state.Generation), big.NewInt(1))
		s.seek(s.timeline.until(before).last().generation)
	})
}

func (s *Session) seek(generation *big.Int) {
	s.state.Running, s.state.Goal, s.state.Reached = false, generation, nil
	if m := s.nearest(generation); generation.Cmp(m.Generation) <= 0 {
		s.state.Goal = nil
		s.jumps++
		s.show(m)
	}
}

// show makes m the current moment.
func (s *Session) show(m Moment) {
	const mostSamples = 512
	s.history.forgetAfter(m.Generation)
	s.forgetSamplesFrom(m.Generation)
	samples := s.state.Samples
	samples = append(samples[max(len(samples)+1-mostSamples, 0):], Sample{m.Generation, m.Board.Population()})
	s.state.Moment, s.state.Samples = m, samples
	s.revision.moves++
}

func (s *Session) forgetSamplesFrom(generation *big.Int) {
	samples := s.state.Samples
	for len(samples) > 0 && samples[len(samples)-1].Generation.Cmp(generation) >= 0 {
		samples = samples[:len(samples)-1]
	}
	s.state.Samples = samples
}
