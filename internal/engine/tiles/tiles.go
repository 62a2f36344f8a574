// Package tiles is the engine for boards on which much is going on.
//
// The board is cut into tiles of 48x48 cells, a bit to a cell. A tile exists
// only where there is life or its influence, and is linked to the eight around
// it, so the board grows in any direction and its extent costs nothing.
//
// In one pass, each awake tile borrows a halo of 8 cells from its neighbours,
// which makes a 64x64 window, and the kernel advances that by up to 8
// generations. Every tile has two buffers: a pass reads the current ones and
// overwrites the others, so threads can share the tiles without locks.
//
// What a pass overwrites is the tile as it was two passes ago. If nothing in a
// tile's window differs from that time, the result of its next pass is already
// in its other buffer, and the tile sleeps. So ash costs nothing if its period
// divides two passes: 1 or 2 for single ticks, and up to 16 at full step. The
// same test is made for each slab of 8 rows, and a pass computes an awake tile
// only from its first slab that is awake to its last.
//
// Between passes:
//
//   - A tile that does not exist is empty in both buffers.
//   - A tile whose window changed in the last pass is awake or, if it does not
//     exist yet, is among some worker's births. (So is one that sees the
//     change across the edge of a bounded grid; see edge.go.)
//   - That test holds only after two passes of one step. Until then the engine
//     is restless, and every pass computes every tile.
package tiles

import (
	"math/big"
	"math/bits"
	"runtime"
	"slices"

	"github.com/gameoflife/gameoflife/internal/engine/crew"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Engine is a board of tiles.
type Engine struct {
	board
	kernel *kernel.Kernel
	x, y   *big.Int // the top left cell of tile (0, 0)
	odd    bool     // the generation is odd

	step     int // generations in the last pass
	restless int // passes to come that must compute every tile

	threads int
	workers []*worker
	crew    *crew.Crew // only during Advance, so a dropped engine leaves no goroutine
	pass    pass
	done    Work
}

// New returns an engine that holds seed, at an odd or an even generation.
// The seed must lie within the rule's grid.
func New(seed quad.Tree, k *kernel.Kernel, odd bool, threads int, memory int64) (*Engine, error) {
	e := &Engine{kernel: k, odd: odd, threads: threads}
	e.init(k, memory)
	e.reserved = k.Bytes(threads)
	e.workers = []*worker{e.newWorker()}
	if err := e.load(seed); err != nil {
		e.Free()
		return nil, err
	}
	return e, nil
}

// Free gives the memory back at once. The engine must not be used again.
func (e *Engine) Free() {
	e.free()
	for _, w := range e.workers {
		w.stepper.Free()
	}
	e.workers = nil
}

// Name returns "tiles".
func (e *Engine) Name() string { return "tiles" }

// Memory returns the number of bytes in use.
func (e *Engine) Memory() int64 { return int64(len(e.tiles.Items))*e.tileBytes() + e.reserved }

// Activity returns the share of all slabs that were awake in the last pass.
func (e *Engine) Activity() float64 {
	awake := 0
	for _, j := range e.pass.awake {
		awake += bits.OnesCount8(j.slabs)
	}
	return float64(awake) / float64(kernel.Slabs*max(e.Count(), 1))
}

// Advance runs until left is zero or proceed returns false.
func (e *Engine) Advance(left *big.Int, proceed func() bool) error {
	return e.advance(left, e.reach, proceed, nil)
}

// advance makes passes of the given step at most. If afterPass is set, it skips none.
func (e *Engine) advance(left *big.Int, longest int, proceed func() bool, afterPass func()) error {
	defer e.dismissCrew()
	for left.Sign() > 0 && (proceed == nil || proceed()) {
		step := longest
		if left.IsInt64() {
			step = int(min(left.Int64(), int64(step)))
		}
		if step != e.step {
			e.step, e.restless = step, 2
		}
		if err := e.listAwake(); err != nil {
			return err
		}
		if len(e.pass.awake) == 0 && afterPass == nil && left.Cmp(big.NewInt(int64(2*step))) >= 0 {
			left.Mod(left, big.NewInt(int64(2*step))) // all repeats every two passes
			continue
		}
		if !e.runPass(proceed) {
			e.restless = 2 // the pass has spoilt some of the older buffers
			return nil
		}
		e.tally()
		e.current ^= 1
		e.odd = e.odd != (step%2 == 1)
		e.restless = max(e.restless-1, 0)
		e.removeEmptied()
		left.Sub(left, big.NewInt(int64(step)))
		if afterPass != nil {
			afterPass()
		}
	}
	return nil
}

func (e *Engine) dismissCrew() {
	if e.crew != nil {
		e.crew.Stop()
		e.crew = nil
	}
	runtime.KeepAlive(e)
}

// listAwake makes the tiles that the next pass needs, and lists those that it must compute.
func (e *Engine) listAwake() error {
	if e.restless > 0 {
		e.wakeAll()
	}
	for _, w := range e.workers {
		for _, birth := range w.births {
			if !e.inGrid(birth.place) {
				continue
			}
			t, err := e.obtain(birth.place)
			if err != nil {
				return err
			}
			w.awake.grow(int(t))
			w.awake.add(t, birth.slabs)
		}
		w.births = w.births[:0]
	}
	for _, w := range e.workers {
		w.awake.grow(int(e.used))
	}
	e.pass.awake = drainAwake(e.pass.awake[:0], e.workers)
	return nil
}

// wakeAll treats every cell that is not dead as changed.
func (e *Engine) wakeAll() {
	w := e.workers[0]
	w.awake.grow(int(e.used))
	for t := range e.used {
		if !e.tiles.Items[t].exists {
			continue
		}
		w.awake.add(t, allSlabs)
		if e.tiles.Items[t].atEdge && !e.isEmpty(e.current, t) {
			w.wakeAcross(e.edges[t])
		}
		if e.tiles.Items[t].missing != 0 {
			for p := range e.planes {
				w.wake(t, e.core(e.current, t, p).Occupied())
			}
		}
	}
}

// removeEmptied frees the tiles that are empty in both buffers, unless life is near.
func (e *Engine) removeEmptied() {
	for _, w := range e.workers {
		for _, t := range w.emptied {
			if !slices.ContainsFunc(e.workers, func(w *worker) bool { return w.awake.has(t) }) {
				e.remove(t)
			}
		}
		w.emptied = w.emptied[:0]
	}
}
