package object

import (
	"cmp"
	"math"
)

// The default limit: ticks, and work. The unit of work is a tile computed, which takes about
// as long as a cell that is ticked in a list. Whatever else can take long is counted in that unit too.
const (
	defaultTicks = 1_000_000
	defaultWork  = 100_000_000
	// sideShare is how much more work may go to each thing that cannot wait
	// for the limit: a leap ahead, the last proof, a census, a cycle's description.
	sideShare = 0.25
)

func (w *watcher) limit() int64 { return cmp.Or(w.Limit, defaultTicks) }

func (w *watcher) mostWork() float64 { return defaultWork * cmp.Or(w.Effort, 1) }

// spent returns all the work so far.
func (w *watcher) spent() float64 {
	if w.resolver == nil {
		return float64(w.work)
	}
	return float64(w.work + w.resolver.Work)
}

// atLimit reports whether the current generation is the last to watch.
func (w *watcher) atLimit() bool {
	return int64(w.now()) >= w.limit() || w.Limit == 0 && w.spent() >= w.mostWork()
}

// allow sets the work that is left for proofs: what the limit has, and a share more. A limit in ticks bounds none.
func (w *watcher) allow() {
	if w.allowed = max(w.spent(), w.mostWork()) + sideShare*w.mostWork(); w.Limit != 0 {
		w.allowed = math.Inf(1)
	}
}

// affords reports whether so much more work is allowed.
func (w *watcher) affords(work float64) bool { return w.spent()+work <= w.allowed }
