package playback

import (
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Selection is what Undo and Redo bring back of an editor's selection.
type Selection struct {
	Box geometry.Box
	// Piece floats over Rest. Both are empty if it does not, or if their memory was needed.
	Piece, Rest quad.Tree
}

// undoPoint is a timeline and a place on it.
type undoPoint struct {
	last       *edit
	about      *About
	given      int64 // the timeline's bytes when it was loaded
	generation *big.Int
	selection  Selection
	now        *Moment // at that generation; nil if it must be computed again
}

// Select tells the session what is selected, ahead of an edit, a load, an Undo or a Redo.
func (s *Session) Select(selection Selection) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.selection = selection
}

// Undo pauses, and returns to the timeline, generation and selection before
// the last edit or load. It reports false if there is none.
func (s *Session) Undo() (Selection, bool) { return s.swap(&s.undo, &s.redo) }

// Redo takes back an Undo.
func (s *Session) Redo() (Selection, bool) { return s.swap(&s.redo, &s.undo) }

func (s *Session) swap(from, to *[]undoPoint) (selection Selection, ok bool) {
	s.command(func(*State) {
		last := len(*from) - 1
		if ok = last >= 0; ok {
			s.push(to)
			s.restore((*from)[last])
			s.drop(from, last, last+1)
			s.trimBoards()
			selection = s.selection
		}
	})
	return selection, ok
}

// remember makes the present what Undo returns to. What was undone is work too,
// so it is not dropped: it goes beneath, where further Undos find it.
func (s *Session) remember() {
	if s.buried = len(s.redo); s.buried > 0 {
		s.push(&s.undo)
		slices.Reverse(s.redo)
		s.undo, s.redo = append(s.undo, s.redo...), nil
	}
	s.push(&s.undo)
}

// retract takes back the edit under way, with all that remember did, if m is where it began.
func (s *Session) retract(m Moment) bool {
	top := len(s.undo) - 1
	began := s.undo[top]
	if began.now == nil || !sameMoment(*began.now, m) {
		return false
	}
	s.adopt(began.last)
	s.drop(&s.undo, top, top+1)
	if s.buried > 0 {
		first := max(top-s.buried, 0) // the oldest may have been trimmed
		s.redo, s.undo = slices.Clone(s.undo[first:]), slices.Delete(s.undo, first, top)
		slices.Reverse(s.redo)
		s.drop(&s.undo, max(first-1, 0), first)
	}
	s.merging, s.state.Goal = false, nil
	s.arrive(m)
	return true
}

func (s *Session) push(points *[]undoPoint) {
	p := undoPoint{s.timeline.last(), s.state.About, s.given, s.state.Generation, s.selection, new(s.state.Moment)}
	if goal := s.state.Goal; goal != nil && goal == s.returning {
		p.generation, p.now = goal, nil
	}
	s.held.countTimeline(p.last, hold)
	s.countBoards(p, hold)
	*points = append(*points, p)
}

func (s *Session) drop(points *[]undoPoint, from, to int) {
	for _, p := range (*points)[from:to] {
		s.held.countTimeline(p.last, release)
		s.countBoards(p, release)
	}
	*points = slices.Delete(*points, from, to)
}

// countBoards holds or releases what only saves a point some work.
func (s *Session) countBoards(p undoPoint, step int32) {
	if p.now != nil {
		s.cached.countNode(quad.Tree(p.now.Board).Root(), step)
	}
	s.cached.countNode(p.selection.Piece.Root(), step)
	s.cached.countNode(p.selection.Rest.Root(), step)
}

func (s *Session) restore(p undoPoint) {
	s.adopt(p.last)
	s.state.About, s.given, s.selection, s.merging = p.about, p.given, p.selection, false
	s.state.Running, s.state.Goal = false, nil
	if p.now != nil {
		s.arrive(*p.now)
		return
	}
	if s.arrive(s.known(p.generation)); s.state.Generation.Cmp(p.generation) != 0 {
		s.state.Goal, s.returning = p.generation, p.generation
	}
}

// trimUndo drops the oldest steps that no longer fit, though never the latest, and says so.
func (s *Session) trimUndo() {
	const pointBytes = 300
	for len(s.undo) > 1 && s.held.bytes+int64(len(s.undo))*pointBytes > s.editRoom() {
		s.drop(&s.undo, 0, 1)
		s.notice = "the oldest steps can no longer be undone, as their memory was needed"
	}
	s.trimBoards()
}

// trimBoards drops the boards of the farthest steps, which can be computed again. The nearest keep theirs.
func (s *Session) trimBoards() {
	for _, points := range [][]undoPoint{s.redo, s.undo} {
		for i := 0; i < len(points)-1 && s.cached.bytes > s.history.budget; i++ {
			s.countBoards(points[i], release)
			points[i].now, points[i].selection = nil, Selection{Box: points[i].selection.Box}
		}
	}
}

// TakeNotice returns what the user has yet to be told, if anything.
func (s *Session) TakeNotice() (notice string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	notice, s.notice = s.notice, ""
	return notice
}
