package classic

import (
	"fmt"
	"slices"

	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

const (
	dead = 0
	live = lifelike.Live
)

// grid is a 2D array of cells, and the rule that ticks them.
type grid struct {
	cells         [][]uint8 // cells[y][x]
	width, height int
	rim           int // rings; the rule's range
	rule          rule.Rule
	// The two differ only under a rule with B0.
	now, later decider
}

// newArray returns a rectangle of zeros.
func newArray(width, height int) [][]uint8 {
	return slices.AppendSeq(make([][]uint8, 0, height), slices.Chunk(make([]uint8, width*height), width))
}

// next returns the state that cell (x, y), which is inside the rim, has a tick later.
func (g *grid) next(x, y int) uint8 { return g.now(g.cells, x, y) }

// crowded reports whether life is in range of the rim where the board goes on beyond
// it, so that a tick could spill into it.
func (g *grid) crowded() bool {
	bounds := g.rule.Grid()
	near := func(at, side int) bool { return at < 2*g.rim || at >= side-2*g.rim }
	for x, y := range g.rings(g.rim, 2*g.rim) {
		open := bounds.Width == 0 && near(x, g.width) || bounds.Height == 0 && near(y, g.height)
		if open && g.cells[y][x] != dead {
			return true
		}
	}
	return false
}

// joinEdges fills the rim with the cells that a bounded grid sees beyond its edges.
func (g *grid) joinEdges() {
	bounds := g.rule.Grid()
	for x, y := range g.rings(0, g.rim) {
		if u, v, ok := bounds.Seen(int64(x-g.rim), int64(y-g.rim)); ok {
			g.cells[y][x] = g.cells[int(v)+g.rim][int(u)+g.rim]
		}
	}
}

// clearRim undoes joinEdges.
func (g *grid) clearRim() {
	for x, y := range g.rings(0, g.rim) {
		g.cells[y][x] = dead
	}
}

// rings yields the cells of the rings from first up to end.
func (g *grid) rings(first, end int) func(yield func(x, y int) bool) {
	return func(yield func(x, y int) bool) {
		for depth := first; depth < end; depth++ {
			for x, y := range g.ring(depth) {
				if !yield(x, y) {
					return
				}
			}
		}
	}
}

// ring yields, once each, the cells that lie depth cells in from the edge.
func (g *grid) ring(depth int) func(yield func(x, y int) bool) {
	left, top, right, bottom := depth, depth, g.width-1-depth, g.height-1-depth
	return func(yield func(x, y int) bool) {
		for y := top; y <= bottom; y++ {
			step := 1
			if y != top && y != bottom {
				step = max(right-left, 1) // jump over the rings inside
			}
			for x := left; x <= right; x += step {
				if !yield(x, y) {
					return
				}
			}
		}
	}
}

// check is the integrity check: the array must be a filled rectangle of valid cells.
func (g *grid) check() error {
	if len(g.cells) != g.height {
		return fmt.Errorf("the board is not a filled rectangle: it has %d rows, but should have %d", len(g.cells), g.height)
	}
	for y, row := range g.cells {
		if len(row) != g.width {
			return fmt.Errorf("the board is not a filled rectangle: row %d has width %d, but should have width %d",
				y+1, len(row), g.width)
		}
		if state := slices.Max(row); int(state) >= g.rule.States() {
			return fmt.Errorf("the board has a cell of state %d, but rule %v has only %d states", state, g.rule, g.rule.States())
		}
	}
	return nil
}
