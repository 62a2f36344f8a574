// Package lifelike is the family of Conway's rule: a cell lives or not by which
// cells of its 3x3 square are live. Any such table will do, so the family holds
// the hexagonal, non-totalistic and MAP rules too. With more than two states
// (Generations), a cell that stops living passes through the higher ones.
package lifelike

import "github.com/gameoflife/gameoflife/internal/geometry"

// Live is the one state that counts as a neighbour.
const Live = 1

// conway is B3/S23: birth on three live neighbours, survival on two or three.
var conway = TableOf(func(n Neighbourhood) bool {
	return n.Neighbours() == 3 || n.Neighbours() == 2 && n&Centre != 0
})

// Rule is a rule of this family. It is comparable, and the zero value is Conway's.
type Rule struct {
	changes Table // where it differs from Conway's
	dying   uint8 // the number of states between live and dead
}

// New returns the rule under which the centres of a table's neighbourhoods are
// live a tick later. With more than two states, the empty one must not be among them.
func New(t Table, states int) Rule { return Rule{t.xor(conway), uint8(states - 2)} }

// States returns the number of cell states.
func (r Rule) States() int { return 2 + int(r.dying) }

// HasB0 reports whether empty space comes to life.
func (r Rule) HasB0() bool { return r.changes.written(0) }

// Table returns the neighbourhoods whose centre is live after a tick from an
// even or an odd generation. The empty neighbourhood is never among them.
// It does not apply to a cell of state 2 or more, which only ages.
func (r Rule) Table(odd bool) Table {
	if !r.changes.written(0) {
		return r.changes.xor(conway)
	}
	return TableOf(func(n Neighbourhood) bool { return r.changes.shown(n, odd) })
}

// After returns a cell's state a tick later, given whether the table holds its
// neighbourhood. Every engine takes the ageing of cells from here.
func (r Rule) After(state uint8, inTable bool) uint8 {
	switch {
	case state <= Live && inTable:
		return Live
	case state == 0 || state > r.dying:
		return 0
	}
	return state + 1
}

// Next returns a cell's state a tick later. The Centre bit of around is
// ignored. The last argument says whether the generation being left is odd.
func (r Rule) Next(state uint8, around Neighbourhood, odd bool) uint8 {
	n := around &^ Centre
	if state == Live {
		n |= Centre
	}
	return r.After(state, r.changes.shown(n, odd))
}

// Keeps reports whether an orientation leaves the rule as it is.
func (r Rule) Keeps(o geometry.Orientation) bool {
	// Conway's rule has every symmetry, so the differences from it decide.
	return r.changes == Table{} || r.changes == TableOf(func(n Neighbourhood) bool { return r.changes.Has(n.Oriented(o)) })
}

// Hexagonal reports whether the rule ignores NE and SW, but neither of the other two corners.
func (r Rule) Hexagonal() bool {
	var heeded Neighbourhood
	for n := range Neighbourhood(Neighbourhoods) {
		for _, corner := range [...]Neighbourhood{NW, NE, SW, SE} {
			if r.changes.written(n) != r.changes.written(n^corner) {
				heeded |= corner
			}
		}
		if heeded&(NE|SW) != 0 {
			return false
		}
	}
	return heeded == NW|SE
}

// Symmetries returns the orientations that leave the rule as it is.
func (r Rule) Symmetries() (set geometry.OrientationSet) {
	for o := range geometry.Orientations {
		if r.Keeps(o) {
			set |= 1 << o
		}
	}
	return set
}

// Orientations is Symmetries as maps. For a hexagonal rule, they are those that it keeps of the twelve of its grid.
func (r Rule) Orientations() (kept []geometry.Linear) {
	if !r.Hexagonal() {
		return r.Symmetries().Linear()
	}
	for _, m := range geometry.Hexagonal() {
		turned := TableOf(func(n Neighbourhood) bool { return r.changes.written((n &^ (NE | SW)).mapped(m)) })
		if turned == r.changes.xor(conway) {
			kept = append(kept, m)
		}
	}
	return kept
}

// written reports whether the centre of n lives under the rule, as it is
// written, that differs from Conway's by t.
func (t *Table) written(n Neighbourhood) bool { return t.Has(n) != conway.Has(n) }

// shown is written, for a board that holds the cells that differ from the
// background. A rule with B0 fills empty space: for ever if full space stays
// full, and otherwise in every odd generation.
func (t *Table) shown(n Neighbourhood, odd bool) bool {
	switch {
	case !t.written(0):
		return t.written(n)
	case t.written(full):
		return !t.written(n ^ full)
	case odd:
		return t.written(n ^ full)
	}
	return !t.written(n)
}
