package cli

import (
	"math"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// budget keeps the process near its memory limit.
//
// The reader, the engines and the writer each count what they hold, but not what they
// have dropped. Go's collector knows the garbage, but not the engines' large arrays,
// which lie outside its heap. So the collector's own limit must fall as an engine grows.
type budget struct {
	limit    int64
	ceiling  int64 // GOMEMLIMIT
	engine   int64 // bytes, as last reported
	adjusted time.Time
	isShare  bool // of the process's budget, so the collector is not its concern
}

func newBudget(limit int64) *budget {
	b := &budget{limit: min(limit, math.MaxInt64/4), ceiling: debug.SetMemoryLimit(-1)}
	debug.SetMemoryLimit(min(b.limit+b.slack(), b.ceiling))
	return b
}

// share returns the budget of one of several jobs that run side by side.
func (b *budget) share(jobs int) *budget {
	return &budget{limit: max(b.limit/int64(jobs), 1), isShare: true}
}

// slack is the garbage that may lie about: half of what the process may take beyond the limit.
func (b *budget) slack() int64 { return b.limit/8 + 32<<20 }

// engineHolds leaves the heap what the engine does not take.
func (b *budget) engineHolds(bytes int64) {
	// Setting the limit stops all threads, and --every may report a million times a second.
	if b.isShare || bytes-b.engine < 1<<20 && time.Since(b.adjusted) < 100*time.Millisecond {
		return
	}
	b.engine, b.adjusted = bytes, time.Now()
	// Some engines live in the heap, and a limit below what is live would only waste time.
	room := min(max(b.limit-bytes, metric("/gc/heap/live:bytes")), b.limit)
	debug.SetMemoryLimit(min(room+b.slack(), b.ceiling))
}

// engineDropped gives the heap the whole limit again.
func (b *budget) engineDropped() {
	if b.isShare {
		return
	}
	if b.engine > b.slack()/2 {
		debug.FreeOSMemory() // only a collection finds that the engine's arrays can go
	}
	b.engine = 0
	debug.SetMemoryLimit(min(b.limit+b.slack(), b.ceiling))
}

// tidy gives the garbage of one stage back to the system before the next begins, if there may be much.
func (b *budget) tidy() {
	if !b.isShare && metric("/memory/classes/total:bytes")-metric("/memory/classes/heap/released:bytes") > b.slack() {
		debug.FreeOSMemory()
	}
}

// forSaving is the limit for writing a partial file. It lends the slack, so that a run that has
// met the limit can still be saved.
func (b *budget) forSaving() int64 { return b.limit + b.slack() - b.engine }

func metric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
