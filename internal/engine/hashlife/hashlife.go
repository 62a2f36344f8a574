// Package hashlife is the engine for regular patterns and distant generations.
//
// The board is a quadtree in which equal squares are one node. Nothing moves
// faster than a cell a tick, so a node of side 2^k decides its own middle, of
// side 2^(k-1), for 2^(k-2) ticks. That middle is the node's result, and once
// computed it serves wherever and whenever the square occurs again.
//
// A result takes two half-steps. Nine overlapping squares of half the side give
// nine results; those regroup into four squares, whose results are the answer:
//
//	+--+--+--+--+
//	|  |  |  |  |      a b c
//	+--a--b--c--+       A B       A B
//	|  |  |  |  |      d e f  ->
//	+--d--e--f--+       C D       C D
//	|  |  |  |  |      g h i
//	+--g--h--i--+
//	|  |  |  |  |
//	+--+--+--+--+
//
// Leaves are 32x32 cells. Four of them make a window, which the vector kernel
// advances 16 ticks. A table that has no short circuit has smaller ones; see small.go.
//
// A leap may have any length t. Beside its full result, a node has a partial
// one, t mod 2^(k-2) ticks on. Its first half-step is partial in turn, and its
// second is either full or left out, as one bit of t says.
//
// Finding a node means waiting for memory. So nodes are solved in batches of
// one level, whose lookups overlap. Threads hand each other parts of
// batches, and share the tables without locks.
//
// Patterns of opposed glider streams are run in two layers; see layers.go.
//
// Invariants:
//
//   - Id 0 is the empty square of every level. No two ids have equal cells.
//   - Ids and arrays change only while no leap is under way. A leap that runs
//     out of room halts, pins what it was working on, and starts again once the
//     store has grown or been collected. Its results bring it straight back.
//   - The root changes only when a leap is complete.
package hashlife

import (
	"errors"
	"math"
	"math/big"
	"runtime"
	"sync/atomic"

	"github.com/gameoflife/gameoflife/internal/engine/crew"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// square is a node with its level and the position of its top left cell.
type square struct {
	id    id
	north id // the second layer, if there are two
	level int
	x, y  *big.Int
}

// Engine is a board, and all that has been learnt about its rule.
type Engine struct {
	store
	kernel *kernel.Kernel
	root   square
	odd    bool // the generation is odd
	pace   pace

	layered  bool // leaps solve pairs; see layers.go
	layering layering
	merged   map[[2]id]id // unions of two squares, while the layers are being merged

	// What the partial results are for.
	ticks    big.Int
	ticksOdd bool // from an odd generation

	threads int
	workers []*worker
	crew    *crew.Crew // only during Advance, so a dropped engine leaves no goroutine
	batch   int        // the most nodes that are solved together
	attempt attempt
	tally   tally

	collections int // during the current leap, however often it was stopped

	upkeep   chan error // set while the store is being grown or collected
	memory   atomic.Int64
	exported map[id]*quad.Node
	counted  map[id]uint64
	packed   [8]quad.Plane // scratch for planesOf
}

// New returns an engine that holds seed, at an odd or an even generation.
func New(seed quad.Tree, k *kernel.Kernel, odd bool, threads int, memory int64) (*Engine, error) {
	e := &Engine{kernel: k, odd: odd, threads: threads, batch: largestBatch}
	e.init(k, threads, memory)
	e.workers = []*worker{e.newWorker()}
	if err := e.load(seed); err != nil {
		e.Free()
		return nil, err
	}
	return e, nil
}

// Name returns "hashlife".
func (e *Engine) Name() string { return "hashlife" }

// Memory returns the number of bytes in use.
func (e *Engine) Memory() int64 { return e.memory.Load() + e.reserved }

// Leaping returns the length of the latest leap, complete or not. The caller must not change it.
func (e *Engine) Leaping() *big.Int { return &e.ticks }

// Continue tells a new engine of the ticks that another has made, so that its leaps end where
// they would have had it made those too. A run of a round length then ends with a round leap, which is cheaper.
func (e *Engine) Continue(made *big.Int) { e.pace.total.Set(made) }

// Free gives the memory back at once. The engine must not be used again.
func (e *Engine) Free() {
	_ = e.awaitUpkeep(nil) // nothing more needs room
	e.free()
}

// errStopped says that proceed returned false.
var errStopped = errors.New("stopped")

// Advance runs until left is zero or proceed returns false.
func (e *Engine) Advance(left *big.Int, proceed func() bool) error {
	defer e.dismissCrew()
	if !e.settle(proceed) {
		return nil
	}
	for left.Sign() > 0 && (proceed == nil || proceed()) {
		ticks := e.pace.next(left)
		// An alternating rule is one rule over two ticks, so longer leaps go from even to even.
		if e.kernel.Alternates() && (e.odd || ticks.BitLen() == 1) {
			ticks.SetInt64(1)
		} else if e.kernel.Alternates() {
			ticks.SetBit(ticks, 0, 0)
		}
		switch err := e.leap(ticks, proceed); {
		case err == nil:
			left.Sub(left, ticks)
			e.reviewLayers(ticks, left)
			e.odd = e.odd != (ticks.Bit(0) == 1)
			if e.pace.completed(ticks); e.pace.grew {
				e.batch = min(2*e.batch, largestBatch)
			}
		case errors.Is(err, errStopped):
			e.pace.stopped()
			return nil
		case errors.Is(err, errCrowded) && (ticks.BitLen() > 1 || e.batch > smallestBatch):
			e.scaleBack()
		case errors.Is(err, errCrowded) && e.layered:
			e.dropLayers(math.Inf(1))
		case errors.Is(err, errCrowded):
			return limit.MemoryError("the pattern", e.limit)
		default:
			return err
		}
	}
	return nil
}

// settle waits for any upkeep that a stopped leap left running, and heeds what
// it found. It reports false if proceed says to stop first.
func (e *Engine) settle(proceed func() bool) bool {
	err := e.awaitUpkeep(proceed)
	if errors.Is(err, errCrowded) {
		e.scaleBack()
	}
	return !errors.Is(err, errStopped)
}

// scaleBack makes the next leap need less memory than the latest, which did not fit.
func (e *Engine) scaleBack() {
	e.pace.crowded(&e.ticks)
	e.batch, e.collections = max(e.batch/4, smallestBatch), 0
}

func (e *Engine) dismissCrew() {
	if e.crew != nil {
		e.crew.Stop()
		e.crew = nil
	}
	runtime.KeepAlive(e)
}
