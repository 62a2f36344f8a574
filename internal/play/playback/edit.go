package playback

import (
	"math/big"
	"slices"
)

// bookmark is what Undo returns to.
type bookmark struct {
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
		s.history.add(keyframe{m, weight(m.Board), true})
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
	k := keyframe{start, weight(start.Board), true}
	s.command(func(*State) {
		s.remember()
		s.redo = nil
		s.restore(bookmark{k, k, &about})
	})
	return nil
}

// Undo pauses, and returns to the moment before the last edit or load.
func (s *Session) Undo() { s.command(func(*State) { s.swap(&s.undo, &s.redo) }) }

// Redo takes back an Undo.
func (s *Session) Redo() { s.command(func(*State) { s.swap(&s.redo, &s.undo) }) }

func (s *Session) swap(from, to *[]bookmark) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, s.bookmark())
		s.restore((*from)[last])
		*from = slices.Delete(*from, last, last+1)
	}
}

func (s *Session) bookmark() bookmark {
	return bookmark{s.history.frames[0], keyframe{s.state.Moment, weight(s.state.Board), true}, s.state.About}
}

func (s *Session) remember() {
	s.undo = append(s.undo, s.bookmark())
	s.trimUndo()
}

// trimUndo drops the oldest bookmarks that no longer fit.
func (s *Session) trimUndo() {
	const mostUndos = 500
	var total int64
	for i, b := range slices.Backward(s.undo) {
		total += b.now.weight
		if i == len(s.undo)-1 || b.about != s.undo[i+1].about {
			total += b.start.weight
		}
		if kept := len(s.undo) - i; kept > mostUndos || kept > 1 && total > s.history.budget {
			s.undo = slices.Delete(s.undo, 0, i+1)
			return
		}
	}
}

func (s *Session) restore(b bookmark) {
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
