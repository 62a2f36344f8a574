// Package lookup steps a rule a cell at a time, for rules too large for a circuit.
package lookup

import "github.com/gameoflife/gameoflife/internal/rule"

// Rule is a rule made ready for lookups. It is safe to share.
type Rule struct {
	local rule.Local
	inert int // a square of none but states below this leaves its centre as it is
}

// New prepares a rule under which empty space stays empty.
func New(local rule.Local) *Rule { return &Rule{local: local, inert: 1} }

// Stepper advances one square at a time. Each thread needs its own.
type Stepper struct {
	*Rule
	cells   [size * size]uint8
	places  [size * size]uint16 // in cells: those to look at
	changes [size * size]change
	cache   *cache
	square  [9]uint8
}

// change is a place in the cells, above a byte that holds its next state.
type change uint32

// NewStepper returns a stepper with its scratch space.
func (r *Rule) NewStepper() *Stepper { return &Stepper{Rule: r, cache: new(cache)} }

// decide lists those of the places whose cells are about to change.
func (s *Stepper) decide(places []uint16) []change { return s.decideByCache(places) }
