package gameoflife

import (
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// NewRules makes rules of two states from a function that gives a cell's next
// state; any but [Dead] counts as [Live]. Neighbours go clockwise from north.
//
// The function is asked about each of the 512 cases here, and never again, so
// these rules run as fast as any. They equal the same rules from [ParseRules].
func NewRules(next func(cell Cell, neighbours [8]Cell) Cell) Rules {
	clockwise := [8]lifelike.Neighbourhood{lifelike.N, lifelike.NE, lifelike.E, lifelike.SE, lifelike.S, lifelike.SW, lifelike.W, lifelike.NW}
	table := lifelike.TableOf(func(n lifelike.Neighbourhood) bool {
		var neighbours [8]Cell
		for i, place := range clockwise {
			neighbours[i] = Cell(n / place & 1)
		}
		return next(Cell(n/lifelike.Centre&1), neighbours) != Dead
	})
	return Rules(rule.Of(lifelike.New(table, 2)))
}
