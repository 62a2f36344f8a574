package crew

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

func TestARoundWaitsForAHelperThatOutlastsTheSpin(t *testing.T) {
	var c *Crew
	var joined, finished atomic.Int32
	c = Start(2, func(member int) {
		if member == 0 {
			for joined.Load() == finished.Load() {
				runtime.Gosched()
			}
			return
		}
		joined.Add(1)
		for c.leavers.sleepers.Load() == 0 {
			runtime.Gosched()
		}
		finished.Add(1)
	})
	defer c.Stop()
	for round := range int32(20) {
		if c.Round(); finished.Load() != round+1 {
			t.Fatalf("round %d ended before its helper did", round)
		}
	}
}

func TestSpinsShortenWhileTheyFailAndThenRecover(t *testing.T) {
	const waits = 500
	var w waiter
	b := &bell{Cond: sync.Cond{L: new(sync.Mutex)}}
	// wait makes waits that would each take so many spins, and counts the spins made and the sleeps.
	wait := func(needed int) (spins, sleeps int) {
		for range waits {
			end := spins + needed
			w.await(b, func() bool {
				if b.sleepers.Load() > 0 {
					sleeps++
					return true
				}
				spins++
				return spins >= end
			})
		}
		return spins, sleeps
	}
	if spins, _ := wait(2 * Patience); spins > waits*Patience/10 {
		t.Errorf("hopeless waits took %d spins each", spins/waits)
	}
	if _, sleeps := wait(Patience / 8); sleeps > waits/5 {
		t.Errorf("%d of %d short waits slept", sleeps, waits)
	}
}
