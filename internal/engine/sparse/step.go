// Package sparse ticks a plain list of cells. It is for proofs about small
// objects: it needs no setting up and no memory beyond the lists, a tick costs
// what the cells do however far apart they lie, and each generation is at hand to compare.
//
// A Shape lists the cells that are not dead in row order, so three rows that
// follow each other are three slices of it. A tick takes each row that has cells
// or lies next to one, and slides a 3x3 square along it: a step to the right
// shifts the nine bits, and takes the new column from the heads of the three
// slices. Where the square is empty it jumps to the next cell. So the new cells
// come out in row order too, and nothing is sorted or hashed.
//
// The jump rests on empty space staying empty, so the rule must be without B0.
// The plane has no bounds, and the caller keeps cells clear of the ends of int.
package sparse

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// Stepper ticks shapes by one rule.
type Stepper struct {
	rule  lifelike.Rule
	table lifelike.Table

	// Met, if set, notes each neighbourhood that decides a cell.
	Met *[lifelike.Neighbourhoods]bool
}

// NewStepper returns a stepper for a rule without B0.
func NewStepper(r lifelike.Rule) Stepper { return Stepper{rule: r, table: r.Table(false)} }

// Phases yields a shape and the generations after it. Each is valid until the next.
func (s *Stepper) Phases(first Shape, count int) iter.Seq2[int, Shape] {
	return func(yield func(int, Shape) bool) {
		now, spare := slices.Clone(first), Shape(nil)
		for phase := 0; phase < count && yield(phase, now) && phase+1 < count; phase++ {
			now, spare = s.Step(spare, now), now
		}
	}
}

// cutRow splits off the cells of row y, which no earlier row precedes.
func cutRow(s Shape, y int) (row, rest Shape) {
	n := 0
	for n < len(s) && s[n].Y == y {
		n++
	}
	return s[:n], s[n:]
}

// Step returns the next generation, in the space of into.
func (s *Stepper) Step(into, cells Shape) Shape {
	into = into[:0]
	var above, level, below Shape
	for y := 0; len(level)+len(below)+len(cells) > 0; y++ {
		if len(level)+len(below) == 0 {
			y = cells[0].Y - 1
		}
		above, level = level, below
		below, cells = cutRow(cells, y+1)
		into = s.stepRow(into, y, [3]Shape{above, level, below})
	}
	return into
}

// stepRow slides a 3x3 square along row y, and jumps over empty stretches.
func (s *Stepper) stepRow(into Shape, y int, rows [3]Shape) Shape {
	const eastColumn = lifelike.NE | lifelike.E | lifelike.SE
	var around lifelike.Neighbourhood
	var here, east uint8
	for x := 0; ; x++ {
		around, here, east = around<<1&^eastColumn%lifelike.Neighbourhoods, east, 0
		if around == 0 && here == 0 {
			x = math.MaxInt
			for _, row := range &rows {
				if len(row) > 0 {
					x = min(x, row[0].X-1)
				}
			}
			if x == math.MaxInt {
				return into
			}
		}
		for i := range rows {
			if row := rows[i]; len(row) > 0 && row[0].X == x+1 {
				if row[0].State == lifelike.Live {
					around |= lifelike.NE >> (3 * i)
				}
				if i == 1 {
					east = row[0].State
				}
				rows[i] = row[1:]
			}
		}
		if s.Met != nil && here <= lifelike.Live {
			s.Met[around] = true
		}
		if state := s.rule.After(here, s.table.Has(around)); state != 0 {
			into = append(into, Cell{image.Pt(x, y), state})
		}
	}
}
