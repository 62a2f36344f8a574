// Package rule reads rule strings, and says which family a rule belongs to.
//
// Each family has a folder here, and an accessor on Rule. A Rule says only what
// holds for all families. To run one, code asks for the family that it knows,
// and gets an error for any other, so no family can be taken for Conway's.
package rule

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// family is a way to define rules.
type family uint8

const lifeLikeFamily family = iota

func (f family) unknown() string { return fmt.Sprint("rule: family ", f, " is not provided for here") }

// Rule decides each cell's next state. It is comparable, and the zero value is
// Conway's. It keeps nothing of its spelling, so all spellings of a rule are equal.
type Rule struct {
	family   family
	lifeLike lifelike.Rule
	grid     Grid
}

// FromLifeLike returns a rule of Conway's family, on the unbounded plane.
func FromLifeLike(r lifelike.Rule) Rule { return Rule{family: lifeLikeFamily, lifeLike: r} }

// LifeLike returns the rule as one of Conway's family. For any other, its error wraps [errors.ErrUnsupported].
func (r Rule) LifeLike() (lifelike.Rule, error) {
	if r.family != lifeLikeFamily {
		return lifelike.Rule{}, fmt.Errorf("%w: this needs a Life-like or Generations rule", errors.ErrUnsupported)
	}
	return r.lifeLike, nil
}

// States returns the number of cell states.
func (r Rule) States() int {
	if r.family == lifeLikeFamily {
		return r.lifeLike.States()
	}
	panic(r.family.unknown())
}

// Planes returns the number of bits that a state needs.
func (r Rule) Planes() int { return bits.Len(uint(r.States() - 1)) }

// Hexagonal reports whether the cells are hexagons, whose neighbours are all but NE and SW.
func (r Rule) Hexagonal() bool {
	if r.family == lifeLikeFamily {
		return r.lifeLike.Hexagonal()
	}
	panic(r.family.unknown())
}

// WithoutGrid returns the same rule on the unbounded plane.
func (r Rule) WithoutGrid() Rule {
	r.grid = Grid{}
	return r
}

// Grid returns where the rule runs.
func (r Rule) Grid() Grid { return r.grid }

// String returns the canonical spelling.
func (r Rule) String() string {
	if r.family == lifeLikeFamily {
		return r.lifeLike.String() + r.grid.suffix()
	}
	panic(r.family.unknown())
}
