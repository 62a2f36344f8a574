// Package crew shares short rounds of work among threads.
//
// A round may last only microseconds, less than it takes to wake a thread. So
// between rounds the helpers spin for a while before they sleep, and a round
// never waits for a helper to turn up.
package crew

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/gameoflife/gameoflife/internal/crash"
)

// Crew is a set of helper goroutines.
type Crew struct {
	work     func(member int)
	round    atomic.Uint64
	open     atomic.Bool  // helpers may join the round
	inside   atomic.Int32 // helpers that have joined it
	stopped  atomic.Bool
	sleepers atomic.Int32
	alarm    sync.Cond
}

// Start returns a crew of the given size. The caller of Round is member 0.
// Work must take its tasks from a shared supply, and return when none is left.
func Start(size int, work func(member int)) *Crew {
	c := &Crew{work: work, alarm: sync.Cond{L: new(sync.Mutex)}}
	for member := 1; member < size; member++ {
		go c.help(member)
	}
	return c
}

// Round calls work here and on every helper that comes in time, and returns when all have finished.
func (c *Crew) Round() {
	c.open.Store(true)
	c.announce()
	c.work(0)
	c.open.Store(false)
	for spins := 0; c.inside.Load() != 0; spins++ {
		Relax(spins)
	}
}

// Stop ends the helpers.
func (c *Crew) Stop() {
	c.stopped.Store(true)
	c.announce()
}

func (c *Crew) announce() {
	c.round.Add(1)
	if c.sleepers.Load() > 0 {
		c.alarm.L.Lock()
		c.alarm.Broadcast()
		c.alarm.L.Unlock()
	}
}

func (c *Crew) help(member int) {
	defer crash.Watch()
	for seen := uint64(0); !c.stopped.Load(); {
		seen = c.await(seen)
		c.inside.Add(1)
		if c.open.Load() {
			c.work(member)
		}
		c.inside.Add(-1)
	}
}

// await returns the number of a round later than seen.
func (c *Crew) await(seen uint64) uint64 {
	for spins := 0; spins < Patience && c.round.Load() == seen; spins++ {
		Relax(spins)
	}
	if c.round.Load() == seen {
		c.alarm.L.Lock()
		c.sleepers.Add(1)
		for c.round.Load() == seen {
			c.alarm.Wait()
		}
		c.sleepers.Add(-1)
		c.alarm.L.Unlock()
	}
	return c.round.Load()
}

// Patience is the number of spins, a few hundred microseconds, after which it is better to sleep.
const Patience = 1 << 14

// Relax is the body of a spin loop. Now and then it lets other goroutines
// run, since the one awaited may have no thread.
func Relax(spins int) {
	if pause(); spins%1024 == 1023 {
		runtime.Gosched()
	}
}
