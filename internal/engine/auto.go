package engine

import (
	"errors"
	"math"
	"math/big"
	"time"

	"github.com/gameoflife/gameoflife/internal/engine/hashlife"
	"github.com/gameoflife/gameoflife/internal/engine/tiles"
	"github.com/gameoflife/gameoflife/internal/kernel"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// auto runs tiles or HashLife, and moves the board between them in mid-run.
//
// What tiles will cost can be foreseen: it is what they cost just now. What
// HashLife will cost cannot, since it starts slowly and may then outrun tiles
// by any factor. So HashLife is tried whenever much work is left, and keeps
// the board until it has fallen behind tiles by more than a small share of
// that work. The figures and thresholds are in judge.go.
//
// One engine exists at a time, so each has the whole memory limit.
type auto struct {
	Config // Odd follows the generation
	kernel *kernel.Kernel

	tiles    *tiles.Engine
	hashlife *hashlife.Engine
	cells    quad.Tree // the board while there is no engine

	judge judge
}

func (a *auto) current() Engine {
	switch {
	case a.tiles != nil:
		return a.tiles
	case a.hashlife != nil:
		return a.hashlife
	}
	return nil
}

func (a *auto) Name() string {
	if a.hashlife != nil {
		return a.hashlife.Name()
	}
	return "tiles"
}

func (a *auto) Memory() int64 {
	if e := a.current(); e != nil {
		return e.Memory()
	}
	return 0
}

func (a *auto) Tree() quad.Tree {
	if e := a.current(); e != nil {
		return e.Tree()
	}
	return a.cells
}

func (a *auto) Advance(left *big.Int, proceed func() bool) error {
	var failedAt *big.Int
	for left.Sign() > 0 {
		if a.current() == nil {
			if err := a.start(a.judge.opensWithHashLife(a.cells.Root(), left, a.Threads)); err != nil {
				return err
			}
		}
		due, err := a.run(left, proceed)
		switch {
		case errors.Is(err, limit.ErrMemory):
			// The other engine may fit. If that gets no further, nothing does.
			if failedAt != nil && new(big.Int).Sub(failedAt, left).Cmp(big.NewInt(fewTicks)) < 0 {
				return err
			}
			failedAt = new(big.Int).Set(left)
			a.judge.outgrown(a.hashlife != nil)
		case !due:
			return err
		}
		cells := a.Tree()
		if err == nil && a.hashlife != nil && a.judge.excuses(cells.Root()) {
			continue
		}
		toHashLife := a.tiles != nil
		a.drop(cells)
		if err := a.start(toHashLife); err != nil {
			return err
		}
	}
	return nil
}

// run advances the current engine, and reports whether it stopped because the other is due.
func (a *auto) run(left *big.Int, proceed func() bool) (due bool, err error) {
	parity := left.Bit(0)
	defer func() { a.Odd = a.Odd != (left.Bit(0) != parity) }()
	if a.tiles != nil && left.Cmp(big.NewInt(fewTicks)) < 0 {
		return false, a.tiles.Advance(left, proceed)
	}
	a.judge.resume(left)
	defer a.judge.pause(left)
	err = a.current().Advance(left, func() bool {
		if proceed != nil {
			// The time that the caller takes says nothing about the engine.
			before := time.Now()
			if !proceed() {
				return false
			}
			a.judge.discount(time.Since(before))
		}
		if a.tiles != nil {
			due = a.judge.hashLifeIsDue(left, a.tiles)
		} else {
			due = a.judge.tilesAreDue(left, a.hashlife.Leaping())
		}
		return !due
	})
	return due, err
}

// drop frees the engine, whose cells are given.
func (a *auto) drop(cells quad.Tree) {
	if a.tiles != nil {
		a.tiles.Free()
	} else {
		a.hashlife.Free()
	}
	a.tiles, a.hashlife, a.cells = nil, nil, cells
}

// start gives the board to the engine preferred or, if that cannot hold it, to the other.
func (a *auto) start(preferHashLife bool) (err error) {
	for _, useHashLife := range []bool{preferHashLife, !preferHashLife} {
		var refusal error
		if useHashLife {
			a.hashlife, refusal = hashlife.New(a.cells, a.kernel, a.Odd, a.Threads, a.Config.Memory)
		} else {
			a.tiles, refusal = tiles.New(a.cells, a.kernel, a.Odd, a.Threads, a.Config.Memory)
		}
		if refusal == nil {
			a.judge.started(useHashLife, a.cells.Root())
			a.cells = quad.Tree{}
			return nil
		}
		a.judge.outgrown(useHashLife)
		if !errors.Is(err, limit.ErrMemory) {
			err = refusal
		}
	}
	return err
}

// approximately returns a count as a number that can be multiplied without overflow.
func approximately(n *big.Int) float64 {
	f, _ := n.Float64()
	return min(f, math.Sqrt(math.MaxFloat64))
}
