// Package rule reads rule strings, and says which family a rule belongs to.
//
// Each family has a folder here, with a type that is a [Family]. A Rule says only
// what holds for all of them. To run one, code asks for the family that it knows
// with [As], and refuses the rest, so no family can be taken for Conway's.
package rule

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// Family is a rule, as its own family defines it, without a grid. Its type must
// be comparable, with anything large behind a unique.Handle.
type Family interface {
	// States returns the number of cell states.
	States() int
	// String returns the canonical spelling.
	String() string
	// Hexagonal reports whether the cells are hexagons, whose neighbours are all but NE and SW.
	Hexagonal() bool
}

// Local is a family in which the states of a cell's 3x3 square decide its next.
type Local interface {
	Family
	// Next takes the square in reading order. It is the plain definition, and need not be quick.
	Next(square *[9]uint8) uint8
}

// Rule decides each cell's next state. It is comparable, and the zero value is
// Conway's. It keeps nothing of its spelling, so all spellings of a rule are equal.
type Rule struct {
	family Family // nil is Conway's
	grid   Grid
}

// conway is made an interface once, which spares every use an allocation.
var conway Family = lifelike.Rule{}

// Of returns a family's rule on the unbounded plane.
func Of(f Family) Rule {
	if f == conway {
		return Rule{}
	}
	return Rule{family: f}
}

// Family returns the rule as its family defines it.
func (r Rule) Family() Family {
	if r.family == nil {
		return conway
	}
	return r.family
}

// As returns the rule as an F, if it is one.
func As[F any](r Rule) (F, bool) {
	f, ok := r.Family().(F)
	return f, ok
}

// LifeLike returns the rule as one of Conway's family. For any other, its error wraps [errors.ErrUnsupported].
func (r Rule) LifeLike() (lifelike.Rule, error) {
	life, ok := As[lifelike.Rule](r)
	if !ok {
		return life, fmt.Errorf("%w: this needs a Life-like or Generations rule, not %.80v", errors.ErrUnsupported, r)
	}
	return life, nil
}

// States returns the number of cell states.
func (r Rule) States() int { return r.Family().States() }

// Planes returns the number of bits that a state needs.
func (r Rule) Planes() int { return bits.Len(uint(r.States() - 1)) }

// Hexagonal is as in [Family].
func (r Rule) Hexagonal() bool { return r.Family().Hexagonal() }

// Grid returns where the rule runs.
func (r Rule) Grid() Grid { return r.grid }

// On returns the same rule on a grid, whose sides a rule of a long range may raise.
func (r Rule) On(g Grid) Rule { return Rule{r.family, g.raised(r.family)} }

// WithoutGrid returns the same rule on the unbounded plane.
func (r Rule) WithoutGrid() Rule { return r.On(Grid{}) }

// String returns the canonical spelling.
func (r Rule) String() string { return r.Family().String() + r.grid.suffix() }

// Keeps reports whether an orientation is known to leave the rule as it is, whatever it does to the grid.
// A family says so by a method of this name.
func (r Rule) Keeps(o geometry.Orientation) bool {
	f, ok := As[interface {
		Keeps(geometry.Orientation) bool
	}](r)
	return o == 0 || ok && f.Keeps(o)
}

// Symmetries returns the orientations that the rule keeps.
func (r Rule) Symmetries() (set geometry.OrientationSet) {
	for o := range geometry.Orientations {
		if r.Keeps(o) {
			set |= 1 << o
		}
	}
	return set
}
