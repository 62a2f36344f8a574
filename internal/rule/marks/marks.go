// Package marks holds the History, Super and Investigator rules. Each adds
// states to a base rule of two: to mark cells, to wall them in, or to stand in
// for the surroundings of a pattern.
package marks

import (
	"errors"
	"strings"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// Kind is one of the three ways to add states.
type Kind uint8

// The kinds.
const (
	History Kind = iota
	Super
	Investigator
)

// String returns the word that follows the base rule.
func (k Kind) String() string { return [...]string{"History", "Super", "Investigator"}[k] }

// Cut removes the kind from the end of a rule's spelling, in any case.
func Cut(text string) (base string, k Kind, found bool) {
	for k := range Investigator + 1 {
		if at := len(text) - len(k.String()); at > 0 && strings.EqualFold(text[at:], k.String()) {
			return text[:at], k, true
		}
	}
	return text, 0, false
}

// Rule is a base rule with more states. It is comparable, and the zero value is LifeHistory.
type Rule struct {
	base lifelike.Base
	kind Kind
}

// New adds the states of a kind to a base rule.
func New(base lifelike.Base, k Kind) (Rule, error) {
	if base.Table(true) != base.Table(false) {
		return Rule{}, errors.New("a rule with B0 has a " + k.String() + " form only if cells survive when all their neighbours live")
	}
	return Rule{base, k}, nil
}

// Base returns the rule that the live cells follow.
func (r Rule) Base() lifelike.Rule { return r.base.Rule }

// Kind returns the way in which the rule adds states.
func (r Rule) Kind() Kind { return r.kind }

// Neighbours returns the cells that are beside the centre, for walls and labels too.
func (r Rule) Neighbours() lifelike.Neighbourhood { return r.base.Neighbours() }

// States returns the number of cell states.
func (r Rule) States() int { return len(r.looks()) }

// Hexagonal reports whether the cells are hexagons.
func (r Rule) Hexagonal() bool { return r.base.Hexagonal() }

// Keeps reports whether an orientation leaves the rule as it is.
func (r Rule) Keeps(o geometry.Orientation) bool {
	return r.base.Keeps(o) && r.Neighbours().Oriented(o) == r.Neighbours()
}

// String returns the canonical spelling.
func (r Rule) String() string {
	if r.base == (lifelike.Base{}) {
		return "Life" + r.kind.String()
	}
	return r.base.String() + r.kind.String()
}

// Next returns the next state of the centre of a square, which is in reading order.
func (r Rule) Next(square *[9]uint8) uint8 {
	state := square[4]
	var beside Set
	var live lifelike.Neighbourhood
	counted := r.Counted(state)
	for i, s := range square {
		if cell := lifelike.NW >> i; r.Neighbours()&cell != 0 {
			beside |= 1 << s
			if counted.Has(s) {
				live |= cell
			}
		}
	}
	lives := r.base.Next(state&1, live, false) == lifelike.Live
	return r.After(state, lives, beside)
}

// Counted returns the states that the base rule takes for live around a cell in the given state.
func (r Rule) Counted(state uint8) Set {
	switch {
	case r.kind != Investigator:
		return Odd
	case state == 0:
		return AlwaysCounted | CountedByDead
	}
	return AlwaysCounted | CountedByLive
}

// After returns a cell's next state, given whether the base rule lets it live and the states beside it.
func (r Rule) After(state uint8, lives bool, beside Set) uint8 {
	if r.kind == Investigator {
		return investigatorAfter(state, lives, beside)
	}
	return superAfter(state, lives, beside)
}
