// Package rule turns rule strings into transition tables.
package rule

import "math/bits"

// Neighbourhood says which cells of a 3x3 square are live, one bit each.
type Neighbourhood uint16

// The cells of a Neighbourhood. From the high bit down they are in reading order.
const (
	SE Neighbourhood = 1 << iota
	S
	SW
	E
	Centre
	W
	NE
	N
	NW

	// Neighbourhoods is the number of different neighbourhoods.
	Neighbourhoods = 512

	full Neighbourhood = Neighbourhoods - 1
)

// Neighbours returns the number of live cells around the centre.
func (n Neighbourhood) Neighbours() int { return bits.OnesCount16(uint16(n &^ Centre)) }

// Table is a set of neighbourhoods: as a rule, those whose centre is live a tick later.
type Table [Neighbourhoods / 64]uint64

// TableOf returns the neighbourhoods for which in is true.
func TableOf(in func(Neighbourhood) bool) (t Table) {
	for n := range Neighbourhood(Neighbourhoods) {
		if in(n) {
			t[n/64] |= 1 << (n % 64)
		}
	}
	return t
}

// Has reports whether n is in the table.
func (t *Table) Has(n Neighbourhood) bool { return t[n/64]>>(n%64)&1 != 0 }

func (t Table) xor(u Table) Table {
	for i := range t {
		t[i] ^= u[i]
	}
	return t
}

// conway is B3/S23: birth on three live neighbours, survival on two or three.
var conway = TableOf(func(n Neighbourhood) bool {
	return n.Neighbours() == 3 || n.Neighbours() == 2 && n&Centre != 0
})

// Rule decides each cell's next state. It is comparable, and the zero value is
// Conway's. It keeps nothing of its spelling, so all spellings of a rule are equal.
type Rule struct {
	changes Table // where it differs from Conway's
	dying   uint8 // the number of states between live and dead
	grid    Grid
}

// States returns the number of cell states.
func (r Rule) States() int { return 2 + int(r.dying) }

// Grid returns where the rule runs.
func (r Rule) Grid() Grid { return r.grid }

// HasB0 reports whether empty space comes to life.
func (r Rule) HasB0() bool { return r.changes.written(0) }

// Planes returns the number of bits that a state needs.
func (r Rule) Planes() int { return bits.Len(uint(r.States() - 1)) }

// Table returns the neighbourhoods whose centre is live after a tick from an
// even or an odd generation. The empty neighbourhood is never among them.
// It does not apply to a cell of state 2 or more, which only ages.
func (r Rule) Table(odd bool) Table {
	if !r.changes.written(0) {
		return r.changes.xor(conway)
	}
	return TableOf(func(n Neighbourhood) bool { return r.changes.shown(n, odd) })
}

// Next returns a cell's state a tick later. In around, only cells of state 1
// are live, and the Centre bit is ignored. The last argument says
// whether the generation being left is odd.
func (r Rule) Next(state uint8, around Neighbourhood, odd bool) uint8 {
	n := around &^ Centre
	if state == 1 {
		n |= Centre
	}
	switch {
	case state <= 1 && r.changes.shown(n, odd):
		return 1
	case state == 0 || state > r.dying:
		return 0
	}
	return state + 1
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
