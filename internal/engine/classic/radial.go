package classic

import (
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// NewRadial returns an engine that works ring by ring from the centre outward,
// and commits a ring once the next is computed. Its extra space is two rings.
func NewRadial(seed quad.Tree, r rule.Rule, odd bool, memory int64) (*Engine, error) {
	return newEngine(kind{
		name:    "radial",
		scratch: func(width, height int64) int64 { return 4 * (width + height) },
		prepare: func(width, height int) method {
			longest := 2 * (width + height)
			return radial{make([]uint8, 0, longest), make([]uint8, 0, longest)}
		},
	}, seed, r, odd, memory)
}

type radial struct {
	inner, current []uint8 // next states that wait to be committed, in the order of grid.ring
}

func (r radial) tick(g *grid, _ func() bool) bool {
	inner, current := r.inner, r.current
	// The centre of an oblong is a line, and its rings are oblongs.
	centre := (min(g.width, g.height) - 1) / 2
	for depth := centre; depth >= 1; depth-- {
		current = current[:0]
		for x, y := range g.ring(depth) {
			current = append(current, g.next(x, y))
		}
		// This ring was the last to need the old state of the ring inside it.
		if depth < centre {
			commitRing(g, depth+1, inner)
		}
		inner, current = current, inner
	}
	commitRing(g, 1, inner)
	return true
}

func commitRing(g *grid, depth int, states []uint8) {
	for x, y := range g.ring(depth) {
		g.cells[y][x], states = states[0], states[1:]
	}
}
