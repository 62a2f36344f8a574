package ash

import (
	"image"
	"math"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// stepper ticks shapes, at a cost that follows their cells alone.
type stepper struct {
	rule  lifelike.Rule
	table lifelike.Table
}

// cutRow splits off the cells of row y, which no earlier row precedes.
func cutRow(s Shape, y int) (row, rest Shape) {
	n := 0
	for n < len(s) && s[n].Y == y {
		n++
	}
	return s[:n], s[n:]
}

// step returns the next generation, in the space of into.
func (s *stepper) step(into, cells Shape) Shape {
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
func (s *stepper) stepRow(into Shape, y int, rows [3]Shape) Shape {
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
		if state := s.rule.After(here, s.table.Has(around)); state != 0 {
			into = append(into, Cell{image.Pt(x, y), state})
		}
	}
}
