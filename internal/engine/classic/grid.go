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
	rule          rule.Rule
	lifeLike      lifelike.Rule
	// What becomes of dead and live cells in this tick and in the one after;
	// the two differ only under a rule with B0.
	now, later *outcomes
}

// outcomes holds the next state of the centre of each neighbourhood.
type outcomes [lifelike.Neighbourhoods]uint8

func outcomesOf(r lifelike.Rule, odd bool) *outcomes {
	var o outcomes
	for n := range lifelike.Neighbourhood(lifelike.Neighbourhoods) {
		o[n] = r.Next(uint8(n&lifelike.Centre/lifelike.Centre), n, odd)
	}
	return &o
}

// newArray returns a rectangle of zeros.
func newArray(width, height int) [][]uint8 {
	return slices.AppendSeq(make([][]uint8, 0, height), slices.Chunk(make([]uint8, width*height), width))
}

// next returns the state that cell (x, y), which is inside the rim, has a tick later.
func (g *grid) next(x, y int) uint8 {
	if state := g.cells[y][x]; state > live {
		return g.lifeLike.After(state, false) // a dying cell ages, whatever is around it
	}
	return g.now[three(g.cells[y-1], x)<<6|three(g.cells[y], x)<<3|three(g.cells[y+1], x)]
}

// three says which of row[x-1], row[x] and row[x+1] are live, a bit for each.
func three(row []uint8, x int) lifelike.Neighbourhood {
	return isLive[row[x-1]]<<2 | isLive[row[x]]<<1 | isLive[row[x+1]]
}

// isLive is 1 for the one state that counts as a neighbour.
var isLive = [256]lifelike.Neighbourhood{live: 1}

// crowded reports whether life touches the rim where the board goes on beyond
// it, so that a tick could spill into it.
func (g *grid) crowded() bool {
	bounds := g.rule.Grid()
	for x, y := range g.ring(1) {
		open := bounds.Width == 0 && (x == 1 || x == g.width-2) || bounds.Height == 0 && (y == 1 || y == g.height-2)
		if open && g.cells[y][x] != dead {
			return true
		}
	}
	return false
}

// joinEdges fills the rim with the cells that a bounded grid sees beyond its edges.
func (g *grid) joinEdges() {
	bounds := g.rule.Grid()
	for x, y := range g.ring(0) {
		if u, v, ok := bounds.Seen(int64(x-1), int64(y-1)); ok {
			g.cells[y][x] = g.cells[v+1][u+1]
		}
	}
}

// clearRim undoes joinEdges.
func (g *grid) clearRim() {
	for x, y := range g.ring(0) {
		g.cells[y][x] = dead
	}
}

// ring yields, once each, the cells that lie depth cells in from the edge; ring 0 is the rim.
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
