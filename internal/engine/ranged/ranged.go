// Package ranged is the engine for Larger than Life and HROT.
//
// Such a rule asks for a count over a shape of up to a million cells. The engine
// never visits them. It makes tables of running sums, along rows, columns or
// diagonals, in which any straight run of cells is the difference of two entries:
//
//	cells   0 1 1 0 1 1 0
//	sums    0 1 2 2 3 4 4      the run of four that ends at 4 holds 4 - 1
//	          ^       ^
//
// A table of sums of sums does the same for an area, so a diamond is about eight
// entries at any range, and a circle a few for each step in its outline.
// Plan.go finds these entries from the weights alone. Every cell reads them at
// the same offsets, so a row of counts is a sum of shifted rows, which suits
// vectors (lanes.go). Sums may overflow: only their differences are used, so
// a lane need hold just the counts themselves, in one, two or four bytes.
//
// A box, which most rules have, needs no table as tall as itself: one row holds
// the sums of its columns, and slides down the board, a row in and a row out.
//
// The board is a map of square tiles, a bit plane to each bit of a state. A tile
// exists only where there is life or its influence, and its side grows with the
// range, so that the halo that it borrows stays a modest share of the work.
// Every tile has two buffers. A tick reads the current ones and overwrites the
// others, so threads need no locks, and a tick can be given up at any moment.
//
// What a tick overwrites is the board of two ticks ago. A cell that sees no
// change since then already has its next state there. So each tile notes the
// box in which it changed, and a tick computes only what is in range of those.
//
// Between ticks:
//
//   - A tile that does not exist is empty in both buffers.
//   - A cell's next state is in its other buffer, unless the cell is in range of
//     the changed box of a tile in Engine.changed.
//   - The first cell of every tile has an even x + y, as triangles need.
package ranged

import (
	"image"
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/engine/crew"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/ranged"
)

// Engine is a board under a rule of a long range.
type Engine struct {
	board
	plan *plan
	x, y *big.Int // the top left cell of tile (0, 0)
	odd  bool     // the generation is odd

	changed []*tile // those that the last tick computed
	due     []*tile // those that the next must compute
	seeded  bool    // no tick has been made

	threads int
	workers []*worker
	crew    *crew.Crew // only during Advance, so a dropped engine leaves no goroutine
	pass    pass
}

// New returns an engine that holds seed, at an odd or an even generation. The
// grid must be one that the rule can have, and the seed must lie within it.
func New(seed quad.Tree, r ranged.Rule, grid rule.Grid, odd bool, threads int, memory int64) (*Engine, error) {
	p, err := newPlan(r)
	if err != nil {
		return nil, err
	}
	e := &Engine{plan: p, odd: odd, seeded: true, threads: max(threads, 1)}
	e.board = newBoard(r, grid, memory)
	e.used = p.bytes()
	if err := e.load(seed, grid); err != nil {
		return nil, err
	}
	return e, nil
}

// Name returns "ranged".
func (e *Engine) Name() string { return "ranged" }

// Memory returns the number of bytes in use.
func (e *Engine) Memory() int64 { return e.used }

// Population returns the number of cells that are not dead.
func (e *Engine) Population() *big.Int { return big.NewInt(e.population[e.current]) }

// Free gives the memory back. The engine must not be used again.
func (e *Engine) Free() {
	e.dropWorkers()
	e.tiles, e.changed, e.due, e.pass.jobs = nil, nil, nil, nil
}

// Advance runs until left is zero or proceed returns false.
func (e *Engine) Advance(left *big.Int, proceed func() bool) error {
	defer e.dismissCrew()
	one, two := big.NewInt(1), big.NewInt(2)
	for left.Sign() > 0 && (proceed == nil || proceed()) {
		if len(e.changed) == 0 && left.Cmp(two) >= 0 {
			left.Mod(left, two) // all repeats every two ticks
			continue
		}
		if done, err := e.tick(proceed); !done {
			return err
		}
		left.Sub(left, one)
	}
	return nil
}

// Watch ticks, and tells see each new population, until it returns false. It is also told
// what the tick cost, in units of about what the tiles engine spends on a tile, and may call Tree.
func (e *Engine) Watch(see func(population int64, work int) bool) error {
	const workPerTile = 1 << 13
	defer e.dismissCrew()
	for {
		if _, err := e.tick(nil); err != nil {
			return err
		}
		if !see(e.population[e.current], int(min((e.pass.work+workPerTile-1)/workPerTile, math.MaxInt32))) {
			return nil
		}
	}
}

// tick makes a generation, unless it fails or proceed says to stop. Then it can be tried again.
func (e *Engine) tick(proceed func() bool) (done bool, err error) {
	const tilesPerLook = 256
	for i, t := range e.changed {
		if i%tilesPerLook == tilesPerLook-1 && proceed != nil && !proceed() {
			return false, nil
		}
		if err := e.wakeAround(t); err != nil {
			return false, err
		}
	}
	if done, err := e.runPass(proceed); !done {
		return false, err
	}
	for _, t := range e.changed {
		if t.due.Empty() && t.population == [2]int{} {
			e.remove(t)
		}
		// The seed was not made by a tick, so the second tick must write over all of it.
		if e.seeded {
			t.changing = t.changing.Union(t.changed)
		}
		t.changed = image.Rectangle{}
	}
	for _, t := range e.due {
		t.changed, t.changing, t.due = t.changing, image.Rectangle{}, image.Rectangle{}
	}
	clear(e.changed)
	e.changed, e.due = e.due, e.changed[:0]
	e.current, e.odd, e.seeded = e.current^1, !e.odd, false
	return true, nil
}

// wakeAround makes due all that is in range of where a tile changed.
func (e *Engine) wakeAround(t *tile) error {
	if t.changed.Empty() {
		return nil
	}
	for p := range e.pieces(t.place, t.changed.Inset(-e.plan.reach)) {
		near, err := e.obtain(p.place)
		if err != nil && len(e.workers) > 0 {
			e.dropWorkers() // fewer may do
			near, err = e.obtain(p.place)
		}
		if err != nil {
			return err
		}
		if near.due.Empty() {
			e.due = append(e.due, near)
		}
		near.due = near.due.Union(p.cells)
	}
	return nil
}
