package classic

import (
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// NewSweep returns an engine that marks each cell that will change, then flips
// the marked ones. Its extra space is a mark for each cell.
func NewSweep(seed quad.Tree, r rule.Rule, odd bool, memory int64) (*Engine, error) {
	return newEngine(kind{
		name:    "sweep",
		scratch: func(width, height int64) int64 { return (width + rowBytes) * height },
		prepare: func(width, height int) method { return sweep{newArray(width, height)} },
	}, seed, r, odd, memory)
}

type sweep struct {
	marks [][]uint8 // for each cell, the bits of its state that will flip
}

func (s sweep) tick(g *grid) {
	// Mark. No cell changes yet, so every decision sees the old generation.
	for y := 1; y < g.height-1; y++ {
		for x := 1; x < g.width-1; x++ {
			s.marks[y][x] = g.cells[y][x] ^ g.next(x, y)
		}
	}
	// Sweep.
	for y, row := range s.marks {
		for x, mark := range row {
			g.cells[y][x] ^= mark
		}
	}
}
