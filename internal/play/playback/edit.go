package playback

import (
	"cmp"
	"fmt"
	"math/big"
	"reflect"

	"github.com/gameoflife/gameoflife/internal/format/macrocell"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Edit replaces the current moment's board or rules by what change makes of them, and
// drops any later edits; a running game runs on from there. If change fails, changes
// nothing, or makes what cannot be played or held, nothing happens. With merge, as for
// the rest of a pen stroke, one Undo takes back this edit and those since the last
// without it, and if together they change nothing, they are no edit. Change must not use the session.
func (s *Session) Edit(merge bool, change func(*Moment) error) (err error) {
	s.command(func(state *State) {
		s.merging = s.merging && merge
		m := state.Moment
		if err = change(&m); err != nil || m.Rules == state.Rules && m.Board.Equal(state.Board) {
			return
		}
		m.Generation = state.Generation
		if s.merging && s.retract(m) {
			return
		}
		last := s.timeline.edited(state.Board, m)
		if err = s.checkRoom(last, m); err != nil {
			return
		}
		if err = s.check(m); err != nil {
			return
		}
		state.Goal = nil
		if !s.merging {
			s.remember()
		}
		s.merging = true
		s.adopt(last)
		s.arrive(m)
		s.trimUndo()
	})
	return err
}

// checkRoom refuses an edit if its timeline would outgrow the room for edits, or its board could not be saved.
func (s *Session) checkRoom(last *edit, m Moment) error {
	before := s.held.bytes
	s.held.countTimeline(last, hold)
	defer s.held.countTimeline(last, release)
	// Undo steps can give way, so they do not count against an edit.
	if s.held.bytes > s.editRoom() && timelineBytes(last) > s.editRoom() {
		return fmt.Errorf("%w: this edit was not made, as edits may add only a quarter of the game's memory (%s)",
			limit.ErrMemory, limit.Size(s.share/editShare))
	}
	const small = 64 << 10 // the trial's margin is for such additions
	if s.held.bytes-before > small {
		if err := trySaving(m, s.share); err != nil {
			return fmt.Errorf("this edit was not made, as the game could not then be saved: %w", err)
		}
	}
	return nil
}

// trySaving fails if a board cannot be saved in so much memory with an eighth to spare.
// A trial is as slow as saving, so a small board has none.
func trySaving(m Moment, memory int64) (err error) {
	const mostCostPerByte = 32
	if boardBytes(m.Board)*mostCostPerByte > memory {
		_, err = macrocell.Encode(quad.Tree(m.Board), false, memory-memory/8)
	}
	return err
}

// Load pauses, and starts afresh from another pattern, unless that could not be saved. It can be undone.
func (s *Session) Load(start Moment, about About) error {
	if err := trySaving(start, s.SavingLimit()); err != nil {
		return fmt.Errorf("the game could not then be saved: %w", err)
	}
	start.Generation = new(big.Int).Set(cmp.Or(start.Generation, new(big.Int)))
	return s.load(wholeEdit(nil, start), start, about)
}

// load pauses, and takes up a timeline at one of its moments.
func (s *Session) load(last *edit, now Moment, about About) error {
	if err := s.check(now); err != nil {
		return err
	}
	// An import's edits get room of their own, though not afresh each time that a game is reopened.
	given := timelineBytes(timelineOf(last)[0])
	if last.previous != nil {
		given = min(timelineBytes(last), given+s.MemoryLimit()/editShare)
	}
	s.command(func(state *State) {
		if last.previous == nil && len(s.timeline) == 1 && sameMoment(last.apply(now.Board), s.timeline[0].apply(now.Board)) &&
			sameMoment(now, state.Moment) && reflect.DeepEqual(about, *state.About) {
			state.Running, state.Goal = false, nil
			return
		}
		s.remember()
		s.restore(undoPoint{last: last, about: &about, given: given, generation: now.Generation, now: &now})
		s.trimUndo()
	})
	return nil
}

func sameMoment(a, b Moment) bool {
	return a.Generation.Cmp(b.Generation) == 0 && a.Rules == b.Rules && a.Board.Equal(b.Board)
}

// adopt changes to the timeline that ends with an edit, and forgets what was known only of the old one.
func (s *Session) adopt(last *edit) {
	next := timelineOf(last)
	s.held.countTimeline(last, hold)
	if len(s.timeline) > 0 {
		s.held.countTimeline(s.timeline.last(), release)
		s.revision.edits++
	}
	if parting := next.partsFrom(s.timeline); parting != nil {
		s.history.forgetAfter(new(big.Int).Sub(parting, big.NewInt(1)))
		s.forgetSamplesFrom(parting)
	}
	s.timeline = next
	s.dismiss()
}

// arrive jumps to a moment of the timeline.
func (s *Session) arrive(m Moment) {
	s.jumps++
	s.show(m)
	if s.timeline.wholeAt(m.Generation) == nil {
		s.history.insert(keyframe{m, boardBytes(m.Board)})
	}
}

// Revision counts the changes of timeline (by an edit, a load, Undo or Redo), and those of the moment shown.
func (s *Session) Revision() (edits, moves uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.revision.edits, s.revision.moves
}
