// Package crew shares short rounds of work among threads.
//
// A round may last only microseconds, less than it takes to wake a thread. So
// between rounds the helpers spin for a while before they sleep, and a round
// never waits for a helper to turn up.
//
// On a busy machine the thread awaited may have no core, and a spin only keeps
// it from getting one. So a member whose spins keep failing sleeps sooner.
package crew

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/gameoflife/gameoflife/internal/crash"
)

// Crew is a set of helper goroutines.
type Crew struct {
	work    func(member int)
	round   atomic.Uint64
	open    atomic.Bool  // helpers may join the round
	inside  atomic.Int32 // helpers that have joined it
	stopped atomic.Bool
	rounds  bell // rung when a round starts
	leavers bell // rung when a helper leaves one
	leader  waiter
}

// Start returns a crew of the given size. The caller of Round is member 0.
// Work must take its tasks from a shared supply, and return when none is left.
func Start(size int, work func(member int)) *Crew {
	c := &Crew{work: work}
	c.rounds.L, c.leavers.L = new(sync.Mutex), new(sync.Mutex)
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
	c.leader.await(&c.leavers, func() bool { return c.inside.Load() == 0 })
}

// Stop ends the helpers.
func (c *Crew) Stop() {
	c.stopped.Store(true)
	c.announce()
}

func (c *Crew) announce() {
	c.round.Add(1)
	c.rounds.ring()
}

func (c *Crew) help(member int) {
	defer crash.Watch()
	var w waiter
	for seen := uint64(0); !c.stopped.Load(); {
		w.await(&c.rounds, func() bool { return c.round.Load() != seen })
		seen = c.round.Load()
		c.inside.Add(1)
		if c.open.Load() {
			c.work(member)
		}
		if c.inside.Add(-1) == 0 {
			c.leavers.ring()
		}
	}
}

// bell wakes those who sleep on it, and costs only a load if none does.
type bell struct {
	sync.Cond
	sleepers atomic.Int32
}

func (b *bell) ring() {
	if b.sleepers.Load() > 0 {
		b.L.Lock()
		b.Broadcast()
		b.L.Unlock()
	}
}

// waiter is what one member has learnt about spinning.
type waiter struct {
	doubt int // doubles when a long spin fails, and halves when one succeeds
	hasty int // waits to come that spin only briefly
}

// await returns once ready is true. Whoever makes it so must ring the bell.
func (w *waiter) await(b *bell, ready func() bool) {
	const briefly, mostDoubt = Patience / 32, 64
	patience, spins := Patience, 0
	if w.hasty > 0 {
		w.hasty, patience = w.hasty-1, briefly
	}
	for ; spins < patience && !ready(); spins++ {
		Relax(spins)
	}
	if spins < patience {
		if spins > briefly {
			w.doubt /= 2
		}
		return
	}
	if patience == Patience {
		w.hasty, w.doubt = w.doubt, min(2*w.doubt+1, mostDoubt)
	}
	b.L.Lock()
	b.sleepers.Add(1)
	for !ready() {
		b.Wait()
	}
	b.sleepers.Add(-1)
	b.L.Unlock()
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
