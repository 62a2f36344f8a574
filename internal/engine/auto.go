package engine

import (
	"errors"
	"math"
	"math/big"
	"time"

	"github.com/gameoflife/gameoflife/internal/crash"
	"github.com/gameoflife/gameoflife/internal/engine/hashlife"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/engine/tiles"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// auto runs tiles or HashLife, and moves the board between them in mid-run.
//
// What tiles will cost can be foreseen: it is what they cost just now. What
// HashLife will cost cannot, since it starts slowly and may then outrun tiles
// by any factor. So HashLife is tried whenever much work is left, and keeps
// the board until it has fallen behind tiles by more than a small share of
// that work. Costs are counted, not timed, so a busy machine does not sway the
// choice. The thresholds are in judge.go, and the figures in prices.go.
//
// One engine exists at a time, so each has the whole memory limit.
type auto struct {
	Config // Odd follows the generation
	kernel *kernel.Kernel

	tiles    *tiles.Engine
	hashlife *hashlife.Engine
	cells    quad.Tree // the board while there is no engine

	judge judge
	made  big.Int // ticks, by all engines

	// While the board is moved, all of the above belongs to the goroutine that moves it.
	moving     chan error
	lastName   string
	lastMemory int64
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
	if a.moving != nil {
		return a.lastName
	}
	if a.hashlife != nil {
		return a.hashlife.Name()
	}
	return "tiles"
}

func (a *auto) Memory() int64 {
	if a.moving != nil {
		return a.lastMemory
	}
	if e := a.current(); e != nil {
		return e.Memory()
	}
	return 0
}

func (a *auto) Tree() quad.Tree {
	_, _ = a.await(nil) // after a failed move, the next Advance tries again
	if e := a.current(); e != nil {
		return e.Tree()
	}
	return a.cells
}

func (a *auto) Population() *big.Int {
	_, _ = a.await(nil) // as in Tree
	if e := a.current(); e != nil {
		return e.Population()
	}
	return a.cells.Population()
}

func (a *auto) Free() {
	if a.moving == nil { // else the engine is not ours to free, and the collector will
		a.drop(quad.Tree{})
	}
}

func (a *auto) Advance(left *big.Int, proceed func() bool) error {
	var failedAt *big.Int
	for left.Sign() > 0 {
		if done, err := a.await(proceed); !done || err != nil {
			return err
		}
		if a.current() == nil {
			if done, err := a.open(left, proceed); !done || err != nil {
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
		outgrown := err != nil
		a.move(func() error { return a.change(outgrown) })
		if done, err := a.await(proceed); !done || err != nil {
			return err
		}
	}
	return nil
}

// open starts the first engine, unless proceed says to stop first.
func (a *auto) open(left *big.Int, proceed func() bool) (done bool, err error) {
	const fewLeaves = 256 // which load in well under a millisecond, so that nobody need wait for them
	ticks := new(big.Int).Set(left)
	start := func() error { return a.start(a.judge.opensWithHashLife(a.cells.Root(), ticks)) }
	if a.cells.Root().Leaves() <= fewLeaves {
		return true, start()
	}
	a.move(start)
	return a.await(proceed)
}

// change gives the board to the other engine, unless it need not and HashLife is slow only because the board has grown.
func (a *auto) change(must bool) error {
	cells := a.current().Tree()
	if !must && a.hashlife != nil && a.judge.hasGrown(cells.Root()) {
		return nil
	}
	toHashLife := a.tiles != nil
	a.drop(cells)
	return a.start(toHashLife)
}

// move starts work that cannot be stopped and grows with the board. It has a
// goroutine of its own, so that Advance can return meanwhile.
func (a *auto) move(work func() error) {
	done := make(chan error, 1)
	a.lastName, a.lastMemory = a.Name(), a.Memory()
	a.moving = done
	go func() {
		defer crash.Watch()
		done <- work()
	}()
}

// await returns the outcome of the move under way, if any, unless proceed says to stop first.
func (a *auto) await(proceed func() bool) (done bool, err error) {
	for a.moving != nil {
		select {
		case err = <-a.moving:
			a.moving = nil
		case <-time.After(5 * time.Millisecond):
			if proceed != nil && !proceed() {
				return false, nil
			}
		}
	}
	return true, err
}

// run advances the current engine, and reports whether it stopped because the other is due.
func (a *auto) run(left *big.Int, proceed func() bool) (due bool, err error) {
	parity := left.Bit(0)
	a.made.Add(&a.made, left)
	defer func() {
		a.Odd = a.Odd != (left.Bit(0) != parity)
		a.made.Sub(&a.made, left)
	}()
	if a.tiles != nil && left.Cmp(big.NewInt(fewTicks)) < 0 {
		return false, a.tiles.Advance(left, proceed)
	}
	a.judge.resume(left, a.work())
	defer func() { a.judge.pause(left, a.work()) }()
	err = a.current().Advance(left, func() bool {
		if proceed != nil && !proceed() {
			return false
		}
		if a.judge.charge(a.work()); a.tiles != nil {
			due = a.judge.hashLifeIsDue(left, a.tiles.Count(), a.tiles.Activity)
		} else {
			due = a.judge.tilesAreDue(left, a.hashlife.Leaping())
		}
		return !due
	})
	return due, err
}

// work returns the cost of all that the current engine has done.
func (a *auto) work() float64 {
	if a.tiles != nil {
		return a.judge.ofTiles(a.tiles.Work())
	}
	return a.judge.ofHashLife(a.hashlife.Work())
}

// drop frees the engine, whose cells are given.
func (a *auto) drop(cells quad.Tree) {
	if e := a.current(); e != nil {
		e.Free()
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
			if useHashLife {
				a.hashlife.Continue(&a.made)
			}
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
