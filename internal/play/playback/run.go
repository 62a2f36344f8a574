package playback

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/gameoflife/gameoflife"
)

// worker is the state of the goroutine that runs the game.
type worker struct {
	*Session
	game   *gameoflife.Game // nil until it is needed
	from   Moment           // where the game starts; it meets no edit, but stops at the next
	jumps  int              // the session's, when from was chosen
	memory int64            // the game's limit
	meter  memoryMeter

	lastFrame    time.Time
	nextKeyframe time.Time
	lastReport   time.Time
}

// task is the next thing for the worker to do.
type task struct {
	target *big.Int // nil: wait for a command
	edit   *edit    // to apply at the target; else nil
	due    time.Time
	hidden bool // the target is only a keyframe on the way back to the goal
}

func (s *Session) run() {
	w := worker{Session: s, meter: memoryMeter{pool: s.pool}}
	for s.closed.Err() == nil {
		if fault := catchPanic(w.turn); fault != nil {
			w.game = nil
			s.fail(fault)
		}
	}
	w.game = nil
	_ = catchPanic(w.meter.release) // nobody is left to tell
}

// catchPanic turns a panic into an error. On a goroutine of the session's it would
// end the process, with the terminal raw and every edit lost.
func catchPanic(work func()) (fault error) {
	defer func() {
		if cause := recover(); cause != nil {
			fault = fmt.Errorf("internal error: %v", cause)
		}
	}()
	work()
	return nil
}

// fail pauses at the last moment shown.
func (s *Session) fail(err error) {
	s.command(func(state *State) { state.Err, state.Running, state.Goal = err, false, nil })
}

// turn does the next task, or waits for a command.
func (w *worker) turn() {
	ctx, interrupt := context.WithCancel(w.closed)
	defer interrupt()
	t := w.plan(interrupt)
	if w.game == nil {
		w.meter.release()
	}
	var due <-chan time.Time
	if t.target != nil {
		due = time.After(time.Until(t.due))
	}
	select {
	case <-due:
		w.perform(ctx, t)
	case <-ctx.Done():
	}
}

func (w *worker) plan(interrupt context.CancelFunc) task {
	// Stopping this far short of a goal in the past makes the next steps back cheap.
	const runUp = 32
	w.mu.Lock()
	defer w.mu.Unlock()
	w.interrupt = interrupt
	state := &w.state
	t := task{target: state.Goal}
	if state.Running {
		t.target = new(big.Int).Add(state.Generation, state.Speed.stride())
		t.due = w.lastFrame.Add(state.Speed.interval())
		if e := w.timeline.next(state.Generation, t.target); e != nil {
			t.target = e.generation
		}
	}
	if memory := w.engineLimit(); memory != w.memory {
		w.game, w.memory = nil, memory
	}
	if w.jumps != w.Session.jumps {
		w.game, w.from, w.jumps = nil, state.Moment, w.Session.jumps
	}
	if t.target == nil {
		return t
	}
	if from := w.nearest(t.target); w.reached().Cmp(from.Generation) < 0 || w.reached().Cmp(t.target) > 0 {
		w.game, w.from = nil, from
	}
	backward := t.target.Cmp(state.Generation) < 0
	if short := new(big.Int).Sub(t.target, big.NewInt(runUp)); backward && short.Cmp(w.reached()) > 0 {
		t.target = short
	}
	if t.edit = w.timeline.next(w.from.Generation, t.target); t.edit != nil {
		t.target = t.edit.generation
	}
	t.hidden = backward && t.target.Cmp(state.Goal) < 0
	return t
}

// reached returns the generation from which the worker can go on.
func (w *worker) reached() *big.Int {
	if w.game == nil {
		return w.from.Generation
	}
	return w.game.Generation()
}

func (w *worker) perform(ctx context.Context, t task) {
	// Timers fire late; counting from when the frame was due keeps the rate.
	if w.lastFrame = time.Now(); w.lastFrame.Sub(t.due) < 5*time.Millisecond {
		w.lastFrame = t.due
	}
	var err error
	if w.game == nil {
		w.game, err = w.newGame(w.from, w.memory, w.report)
	}
	if err == nil {
		err = w.game.AdvanceTo(ctx, t.target)
	}
	if errors.Is(err, context.Canceled) {
		return // the game keeps its progress for the next task
	}
	k := keyframe{Moment: w.from, bytes: -1}
	if w.game != nil {
		k.Moment = Moment{w.game.Board(), w.game.Generation(), w.from.Rules}
	}
	if t.edit != nil && k.Generation.Cmp(t.target) == 0 {
		k.Moment = t.edit.apply(k.Board)
		w.game, w.from = nil, k.Moment
	}
	// Weighing a large board takes time, so those are kept less often.
	if began := time.Now(); t.due.IsZero() || began.After(w.nextKeyframe) {
		k.bytes = boardBytes(k.Board)
		w.nextKeyframe = began.Add(max(20*time.Since(began), time.Duration(k.bytes)*100*time.Nanosecond))
	}
	w.publish(t, k, err)
}

// report says how far a seek has come. Each report makes spectators draw a frame, so they are few.
func (w *worker) report(stats gameoflife.Stats) {
	const interval = 250 * time.Millisecond
	w.meter.report(stats)
	if time.Since(w.lastFrame) < interval || time.Since(w.lastReport) < interval {
		return
	}
	w.lastReport = time.Now()
	w.mu.Lock()
	defer w.mu.Unlock()
	if goal := w.state.Goal; goal != nil && stats.Generation.Cmp(goal) < 0 {
		w.state.Reached = stats.Generation
		w.announce()
	}
}

// publish shows what a task has reached, unless a command has made it stale.
func (w *worker) publish(t task, k keyframe, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	state := &w.state
	if w.Session.jumps != w.jumps {
		return
	}
	// A frame that was under way when the game was paused or sent back is not shown.
	if wanted := state.Running && k.Generation.Cmp(state.Generation) >= 0 ||
		state.Goal != nil && k.Generation.Cmp(state.Goal) <= 0; !wanted {
		return
	}
	if errors.Is(err, gameoflife.ErrMemoryLimit) && w.engineLimit() > w.memory {
		err, t.hidden = nil, false // there is more room now, for the next task
	}
	if t.hidden && err == nil {
		w.history.insert(k)
		return
	}
	w.show(k.Moment)
	if k.bytes >= 0 {
		w.history.insert(k)
	}
	if err != nil {
		state.Err, state.Running, state.Goal = err, false, nil
	} else if state.Goal != nil && state.Goal.Cmp(k.Generation) == 0 {
		state.Goal = nil
	}
	w.announce()
}
