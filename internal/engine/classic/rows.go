package classic

import (
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// NewRows returns an engine that works down the board, and commits a row once
// no later row needs its old state. Its extra space is two rows.
func NewRows(seed quad.Tree, r rule.Rule, odd bool, memory int64) (*Engine, error) {
	return newEngine(kind{
		name:    "rows",
		scratch: func(width, _ int64) int64 { return 2 * width },
		prepare: func(width, _ int) method { return rows{make([]uint8, width), make([]uint8, width)} },
	}, seed, r, odd, memory)
}

type rows struct {
	above, current []uint8 // next states that wait to be committed
}

func (r rows) tick(g *grid, _ func() bool) bool {
	above, current := r.above, r.current
	clear(above) // the rim stays dead
	for y := 1; y < g.height-1; y++ {
		for x := 1; x < g.width-1; x++ {
			current[x] = g.next(x, y)
		}
		// Row y was the last to need the old state of the row above.
		copy(g.cells[y-1], above)
		above, current = current, above
	}
	copy(g.cells[g.height-2], above)
	return true
}
