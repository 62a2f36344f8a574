package lifelike

import (
	"image"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/geometry"
)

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

// At returns the cell at an offset from the centre, of at most 1 each way.
func At(p image.Point) Neighbourhood { return NW >> (3*p.Y + p.X + 4) }

// Oriented returns the neighbourhood turned or reflected.
func (n Neighbourhood) Oriented(o geometry.Orientation) Neighbourhood { return n.mapped(o.Linear()) }

// mapped is Oriented for a map that keeps the live cells within the square.
func (n Neighbourhood) mapped(m geometry.Linear) (turned Neighbourhood) {
	for i := range 9 {
		if p := image.Pt(i%3-1, i/3-1); n&At(p) != 0 {
			turned |= At(m.Apply(p))
		}
	}
	return turned
}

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
