package engine

import (
	"math/big"

	"github.com/gameoflife/gameoflife/internal/engine/hashlife"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// Leaper looks far ahead on a regular board, and counts what that costs, so that it can be given up.
type Leaper struct {
	Engine
	// Work is what the leaps have cost, in the tiles of [Watched.Watch].
	Work int64

	prices prices // of HashLife
}

// NewLeaper takes a seed that NewWatched would. Where HashLife cannot run, it makes every tick.
func NewLeaper(seed quad.Tree, c Config) (*Leaper, error) {
	if isRanged(c.Rule) || c.Rule.Grid().Topology != rule.Unbounded {
		e, err := NewWatched(seed, c)
		return &Leaper{Engine: e}, err
	}
	k, err := kernel.New(c.Rule)
	if err != nil {
		return nil, err
	}
	e, err := hashlife.New(seed, k, c.Odd, c.Threads, c.Memory)
	return &Leaper{Engine: e, prices: pricesOf(k, c.Threads)}, err
}

// Leap makes at least one tick, and reports whether it made them all before proceed said to stop.
func (l *Leaper) Leap(ticks int64, proceed func() bool) (done bool, err error) {
	const tileSeconds = 100e-9
	if e, ok := l.Engine.(*hashlife.Engine); ok {
		counted := func() bool {
			l.Work = int64(l.prices.ofHashLife(e.Work()) / tileSeconds)
			return proceed()
		}
		left := big.NewInt(ticks)
		err = e.Advance(left, counted)
		return err == nil && left.Sign() == 0, err
	}
	err = l.Engine.(Watched).Watch(func(_ int64, work int) bool {
		l.Work, ticks = l.Work+int64(work), ticks-1
		return ticks > 0 && proceed()
	})
	return err == nil && ticks == 0, err
}
