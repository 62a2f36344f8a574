package circuit

import (
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// Shape is the cells that a Tally counts, the centre among them.
type Shape int

// The shapes.
const (
	Square  Shape = iota
	Hexagon       // lacks the north-east and south-west corners
	Cross         // lacks all four
)

var shapeCells = [...]lifelike.Neighbourhood{Square: 0b111_111_111, Hexagon: 0b110_111_011, Cross: 0b010_111_010}

// Tally is a rule of two states that asks only for the cell and its shape's
// total. The kernel runs it in registers, with no instructions to interpret.
//
// The next state is the exclusive or of up to three bits from these tables.
type Tally struct {
	Shape Shape
	// Bit t of Always counts where the total is t, or t+8. That of IfLive counts
	// only in a live cell. Bit 0 is clear in both.
	Always, IfLive uint8
	// Crowded has a bit for a dead cell with a total of 8, and for live ones with 8 and 9.
	Crowded uint8
}

// Conway is the Tally of B3/S23.
var Conway = Tally{Always: 1 << 3, IfLive: 1 << 4}

// tallyOf returns the Tally that is equal to a table, or nil.
func tallyOf(table lifelike.Table) *Tally {
	for shape, cells := range shapeCells {
		total := func(n lifelike.Neighbourhood) int { return bits.OnesCount16(uint16(n & cells)) }
		var totals [2]uint16 // that give a live cell, from a dead and from a live one
		for n := range lifelike.Neighbourhood(lifelike.Neighbourhoods) {
			if table.Has(n) {
				totals[n/lifelike.Centre&1] |= 1 << total(n)
			}
		}
		if table != lifelike.TableOf(func(n lifelike.Neighbourhood) bool { return totals[n/lifelike.Centre&1]>>total(n)&1 != 0 }) {
			continue
		}
		born, kept := totals[0], totals[1]
		t := &Tally{Shape: Shape(shape), Always: uint8(born), IfLive: uint8(born ^ kept)}
		if t.Shape == Square {
			t.Crowded = uint8(born>>8 | (kept>>8^kept&2)<<1)
		}
		return t
	}
	return nil
}
