// Package classic holds three plain ways to tick a 2D array of cells in place.
// They are there to be read, and sweep is the oracle for every other engine.
//
// All three meet one difficulty: a cell's next state depends on its
// neighbours' old states, so no cell may change until all its neighbours have
// been decided. They differ in the order of their visits, and so in how many
// decisions they must hold back: all of them (sweep.go), two rows (rows.go) or
// two rings (radial.go).
//
// The array is a window on the infinite board, a byte to a cell. Its outermost
// ring, the rim, is dead and never ticked, so every cell that is ticked
// has eight neighbours. When life reaches the ring inside the rim, the window
// is fitted around the pattern afresh, so it follows a glider without leaving
// a trail. After every tick the array is checked to be a filled rectangle of
// valid cells. For a rule of a longer range, which only sweep runs, the rim is
// as many rings as the range.
//
// On a bounded grid the window is the whole grid, and stays put. Where edges
// are joined, the rim holds copies of the cells across the join for the length
// of a tick, so the three methods need know nothing of it.
package classic

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/ranged"
)

const (
	// margin is how far a newly fitted pattern can grow before it is in range of the rim.
	margin = 6
	// maxCells bounds the array whatever the memory limit; one tick of it takes many seconds.
	maxCells = math.MaxInt32
	// rowBytes is the size of a row's slice header.
	rowBytes = 24
)

// method is one way to tick a grid.
type method interface {
	// tick replaces each cell inside the rim by its next state, unless it
	// asks proceed, which may be nil, and is told to stop. Then it changes none.
	tick(g *grid, proceed func() bool) (done bool)
}

// kind describes a method.
type kind struct {
	name string
	// anyRange says that the method can run a rule that sees beyond the next cell.
	anyRange bool
	// scratch returns the bytes that the method needs beside an array of this size.
	scratch func(width, height int64) int64
	// prepare returns the method, ready for an array of this size.
	prepare func(width, height int) method
}

// Engine ticks an array by one of the three methods.
type Engine struct {
	kind        kind
	method      method
	grid        grid
	left, top   *big.Int // where the array's first cell lies on the board
	used, limit int64    // bytes
}

func newEngine(k kind, seed quad.Tree, r rule.Rule, odd bool, memory int64) (*Engine, error) {
	if r.Range() > 1 && !k.anyRange {
		return nil, fmt.Errorf("%w: the %s engine cannot run rule %.80v, whose range is above 1; the ranged and sweep engines can",
			errors.ErrUnsupported, k.name, r)
	}
	now, err := deciderOf(r, odd)
	if err != nil {
		return nil, err
	}
	later, _ := deciderOf(r, !odd)
	e := &Engine{kind: k, grid: grid{rule: r, rim: r.Range(), now: now, later: later}, limit: memory}
	if err := e.fit(seed); err != nil {
		return nil, err
	}
	if err := e.grid.check(); err != nil {
		return nil, err
	}
	return e, nil
}

// Advance ticks until left is zero, taking one from it for each tick. Unless
// it is nil, proceed is asked before each tick whether to go on.
func (e *Engine) Advance(left *big.Int, proceed func() bool) error {
	one := big.NewInt(1)
	for left.Sign() > 0 && (proceed == nil || proceed()) {
		if e.grid.crowded() {
			if err := e.fit(e.Tree()); err != nil {
				return err
			}
		}
		e.grid.joinEdges()
		if !e.method.tick(&e.grid, proceed) {
			e.grid.clearRim()
			return nil
		}
		e.grid.now, e.grid.later = e.grid.later, e.grid.now
		left.Sub(left, one)
		if err := e.grid.check(); err != nil {
			return err
		}
		e.grid.clearRim()
	}
	return nil
}

// fit replaces the array by one that holds cells and a margin. If it fails, nothing has changed.
func (e *Engine) fit(cells quad.Tree) error {
	left, top, w, h := cells.Extent()
	what := fmt.Sprintf("the %s engine's array for a pattern of %vx%v cells", e.kind.name, w, h)
	bounds := e.grid.rule.Grid()
	if bounds.Topology != rule.Unbounded {
		what += fmt.Sprintf(" on the grid of rule %v", e.grid.rule)
	}
	x, y := bounds.Corner()
	widen(left, w, x, bounds.Width, int64(e.grid.rim))
	widen(top, h, y, bounds.Height, int64(e.grid.rim))
	wayOut := "the tiles engine can run it"
	if family, ok := rule.As[ranged.Rule](e.grid.rule); ok {
		wayOut = "the ranged engine can run it"
		if family.Triangular() && bounds.Topology == rule.Unbounded && left.Bit(0) != top.Bit(0) {
			left.Sub(left, big.NewInt(1)) // so that a cell has the same parity in the array as on the board
		}
	}
	if new(big.Int).Mul(w, h).Cmp(big.NewInt(maxCells)) > 0 {
		return fmt.Errorf("%s would be too large; %s", what, wayOut)
	}
	width, height := w.Int64(), h.Int64()
	need := (width+rowBytes)*height + e.kind.scratch(width, height)
	if need > e.limit {
		return fmt.Errorf("%w; %s", limit.MemoryError(what, e.limit), wayOut)
	}

	e.grid.cells, e.method = nil, nil // the collector may take the old array before the new one is made
	e.grid.width, e.grid.height, e.used = int(width), int(height), need
	e.grid.cells = newArray(e.grid.width, e.grid.height)
	e.method = e.kind.prepare(e.grid.width, e.grid.height)
	e.left, e.top = left, top
	cells = cells.Translate(new(big.Int).Neg(e.left), new(big.Int).Neg(e.top))
	for p, state := range cells.Cells(image.Rect(0, 0, e.grid.width, e.grid.height)) {
		e.grid.cells[p.Y][p.X] = state
	}
	return nil
}

// widen turns a pattern's span on one axis into the array's: the grid's side
// and the rim, or where the grid has no bounds, the pattern and a margin.
func widen(start, length *big.Int, corner, side, rim int64) {
	if side != 0 {
		start.SetInt64(corner - rim)
		length.SetInt64(side + 2*rim)
		return
	}
	start.Sub(start, big.NewInt(2*rim+margin))
	length.Add(length, big.NewInt(2*(2*rim+margin)))
}

// Tree returns a copy of the cells.
func (e *Engine) Tree() quad.Tree {
	var cells quad.Builder
	for y, row := range e.grid.cells {
		for x, state := range row {
			if state != dead {
				cells.Set(int64(x), int64(y), state)
			}
		}
	}
	return cells.Tree().Translate(e.left, e.top)
}

// Population returns the number of cells that are not dead.
func (e *Engine) Population() *big.Int {
	count := 0
	for _, row := range e.grid.cells {
		count += len(row) - bytes.Count(row, []byte{dead})
	}
	return big.NewInt(int64(count))
}

// Free drops the array.
func (e *Engine) Free() { e.grid.cells, e.method = nil, nil }

// Name returns "sweep", "rows" or "radial".
func (e *Engine) Name() string { return e.kind.name }

// Memory returns the bytes of the array and of the method's scratch.
func (e *Engine) Memory() int64 { return e.used }
