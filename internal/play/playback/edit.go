package playback

import (
	"math/big"
	"slices"
)

// undoPoint is what Undo returns to.
type undoPoint struct {
	start, now keyframe
	about      *About
}

// Edit replaces the current moment's board or rules by what change makes of
// them; a running game runs on from there. If change fails, or the result is
// not a game, nothing happens. With merge, as for the rest of a pen stroke,
// one Undo takes back this edit and the one before. Change must not use the session.
func (s *Session) Edit(merge bool, change func(*Moment) error) (err error) {
	s.command(func(state *State) {
		m := state.Moment
		if err = change(&m); err != nil {
			return
		}
		m.Generation = state.Generation
		if err = s.check(m); err != nil {
			return
		}
		if !merge || len(s.undo) == 0 {
			s.remember()
		}
		state.Goal, s.redo = nil, nil
		s.timeline++
		s.dismiss()
		s.history.add(keyframe{m, boardBytes(m.Board), true})
		s.show(m)
	})
	return err
}

// Load pauses, and starts afresh from another pattern. It can be undone.
func (s *Session) Load(start Moment, about About) error {
	generation := new(big.Int)
	if start.Generation != nil {
		generation.Set(start.Generation)
	}
	start.Generation = generation
	if err := s.check(start); err != nil {
		return err
	}
	k := keyframe{start, boardBytes(start.Board), true}
	s.command(func(*State) {
		s.remember()
		s.redo = nil
		s.restore(undoPoint{k, k, &about})
	})
	return nil
}

// Undo pauses, and returns to the moment before the last edit or load.
func (s *Session) Undo() { s.command(func(*State) { s.swap(&s.undo, &s.redo) }) }

// Redo takes back an Undo.
func (s *Session) Redo() { s.command(func(*State) { s.swap(&s.redo, &s.undo) }) }

func (s *Session) swap(from, to *[]undoPoint) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, s.undoPoint())
		s.restore((*from)[last])
		*from = slices.Delete(*from, last, last+1)
	}
}

func (s *Session) undoPoint() undoPoint {
	return undoPoint{s.history.frames[0], keyframe{s.state.Moment, boardBytes(s.state.Board), true}, s.state.About}
}

func (s *Session) remember() {
	s.undo = append(s.undo, s.undoPoint())
	s.trimUndo()
}

// trimUndo drops the oldest undo points that no longer fit.
func (s *Session) trimUndo() {
	const mostUndos = 500
	var total int64
	for i, b := range slices.Backward(s.undo) {
		total += b.now.bytes
		if i == len(s.undo)-1 || b.about != s.undo[i+1].about {
			total += b.start.bytes
		}
		if kept := len(s.undo) - i; kept > mostUndos || kept > 1 && total > s.history.budget {
			s.undo = slices.Delete(s.undo, 0, i+1)
			return
		}
	}
}

func (s *Session) restore(b undoPoint) {
	if s.state.About != b.about {
		s.history.frames, s.state.Samples = []keyframe{b.start}, nil
	}
	s.history.frames[0] = b.start
	s.history.add(b.now)
	s.state.About, s.state.Running, s.state.Goal = b.about, false, nil
	s.timeline++
	s.dismiss()
	s.show(b.now.Moment)
}
