package classic

import (
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// NewSweep returns an engine that marks each cell that will change, then flips
// the marked ones. Its extra space is a mark for each cell.
func NewSweep(seed quad.Tree, r rule.Rule, odd bool, memory int64) (*Engine, error) {
	return newEngine(kind{
		name:     "sweep",
		anyRange: true,
		scratch:  func(width, height int64) int64 { return (width + rowBytes) * height },
		prepare:  func(width, height int) method { return sweep{newArray(width, height)} },
	}, seed, r, odd, memory)
}

type sweep struct {
	marks [][]uint8 // for each cell, the bits of its state that will flip
}

func (s sweep) tick(g *grid, proceed func() bool) bool {
	// At a long range one tick can take hours, so it may be given up before any cell has changed.
	const neighboursPerLook = 1 << 20
	neighbours, seen := (2*g.rim+1)*(2*g.rim+1), 0

	// Mark. No cell changes yet, so every decision sees the old generation.
	for y := g.rim; y < g.height-g.rim; y++ {
		for x := g.rim; x < g.width-g.rim; x++ {
			if seen += neighbours; seen > neighboursPerLook {
				yield.Poll()
				if seen = 0; proceed != nil && !proceed() {
					return false
				}
			}
			s.marks[y][x] = g.cells[y][x] ^ g.next(x, y)
		}
	}
	// Sweep.
	for y, row := range s.marks {
		for x, mark := range row {
			g.cells[y][x] ^= mark
		}
	}
	return true
}
