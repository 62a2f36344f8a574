package playback

import (
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// edit is all that the user changed at one generation. It is either the whole
// board, or a patch for the board that arrives there. It never changes, so
// timelines share the edits with which they begin.
type edit struct {
	previous   *edit // nil for the seed, which is whole
	generation *big.Int
	rules      gameoflife.Rules
	whole      bool
	changed    quad.Tree // where a patch applies
	cells      quad.Tree // what lives there
}

func wholeEdit(previous *edit, m Moment) *edit {
	return &edit{previous: previous, generation: m.Generation, rules: m.Rules, whole: true, cells: quad.Tree(m.Board)}
}

// apply returns the moment that an edit makes of the board that arrives.
func (e *edit) apply(arrived gameoflife.Board) Moment {
	cells := e.cells
	if !e.whole {
		cells = quad.Tree(arrived).Erase(e.changed).Overlay(cells)
	}
	return Moment{gameoflife.Board(cells), e.generation, e.rules}
}

// timeline is a seed and the edits after it, one at most for each generation, in order.
type timeline []*edit

// timelineOf returns the timeline that ends with an edit.
func timelineOf(last *edit) (t timeline) {
	for e := last; e != nil; e = e.previous {
		t = append(t, e)
	}
	slices.Reverse(t)
	return t
}

func (t timeline) last() *edit { return t[len(t)-1] }

// until returns the edits at or before a generation, and at least the seed.
func (t timeline) until(generation *big.Int) timeline {
	i, found := slices.BinarySearchFunc(t, generation, func(e *edit, g *big.Int) int { return e.generation.Cmp(g) })
	if found {
		i++
	}
	return t[:max(i, 1)]
}

// wholeAt returns the edit at a generation if it is a whole board, or nil.
func (t timeline) wholeAt(generation *big.Int) *edit {
	if e := t.until(generation).last(); e.whole && e.generation.Cmp(generation) == 0 {
		return e
	}
	return nil
}

// next returns the first edit later than one generation but not than another, or nil.
func (t timeline) next(after, until *big.Int) *edit {
	if i := len(t.until(after)); i < len(t) && t[i].generation.Cmp(until) <= 0 {
		return t[i]
	}
	return nil
}

// partsFrom returns the first generation at which two timelines may differ, or nil if they are one.
func (t timeline) partsFrom(other timeline) (generation *big.Int) {
	shared := 0
	for shared < min(len(t), len(other)) && t[shared] == other[shared] {
		shared++
	}
	for _, rest := range []timeline{t[shared:], other[shared:]} {
		if len(rest) > 0 && (generation == nil || rest[0].generation.Cmp(generation) < 0) {
			generation = rest[0].generation
		}
	}
	return generation
}

// edited returns the last edit of the timeline on which a board gives way to a
// moment of the same generation. It drops the later edits, and takes in one already there.
func (t timeline) edited(board gameoflife.Board, m Moment) *edit {
	// Only sharing lets a tree stand for so many leaves, and a difference may share nothing.
	const mostLeavesCompared = 1 << 22
	before, after := quad.Tree(board), quad.Tree(m.Board)
	previous, earlier := t.until(m.Generation).last(), new(edit)
	if previous.generation.Cmp(m.Generation) == 0 {
		previous, earlier = previous.previous, previous
	}
	if earlier.whole || max(before.Root().Leaves(), after.Root().Leaves()) > mostLeavesCompared {
		return wholeEdit(previous, m)
	}
	changed := earlier.changed.Overlay(before.Diff(after))
	if 2*changed.Root().Leaves() >= after.Root().Leaves() { // a patch is two trees
		return wholeEdit(previous, m)
	}
	return &edit{previous: previous, generation: m.Generation, rules: m.Rules, changed: changed, cells: after.Intersect(changed)}
}
