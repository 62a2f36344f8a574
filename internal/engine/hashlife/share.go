package hashlife

import (
	"sync/atomic"
	"time"

	"github.com/gameoflife/gameoflife/internal/engine/crew"
)

// Work moves by request. A worker that must wait for a result of some level
// asks for nodes of that level or a lower one, for which its frames are free.
// A busy worker that sees the request hands over part of a queue. As nodes
// depend only on lower levels, no circle of waiting workers can form.

// mailbox is where a worker asks for work, and gets it.
type mailbox struct {
	_           [64]byte
	state       atomic.Int32 // one of the constants, or the highest level that it can take
	nodes       []id
	level, kind int
	_           [64]byte
}

const (
	closed    = 0
	filling   = -1
	delivered = -2
)

// leastShare is the fewest nodes that are worth sending to another core.
const leastShare = 8

// share gives each worker that asks half of the highest queue that it can take.
// The lowest queue in use is that of the given level.
func (w *worker) share(lowest int) {
	for _, other := range w.workers {
		box := &other.mailbox
		highest := box.state.Load()
		for level := int(highest); level >= lowest; level-- {
			f := &w.frames[level]
			count := (len(f.queue) - f.started) / 2
			if count < leastShare {
				continue
			}
			if box.state.CompareAndSwap(highest, filling) {
				w.attempt.hungry.Add(-1)
				kept := len(f.queue) - count
				box.nodes, box.level, box.kind = append(box.nodes[:0], f.queue[kept:]...), level, f.kind
				f.queue = f.queue[:kept]
				box.state.Store(delivered)
			}
			break
		}
	}
}

// helpUntil does other workers' work, up to a level, until a result is solved.
// It reports false if the attempt halts first.
func (w *worker) helpUntil(result *uint32, level int) bool {
	for atomic.LoadUint32(result) < solved {
		if w.attempt.halted.Load() {
			return false
		}
		w.poll(1)
		if box := &w.mailbox; w.ask(result, level) {
			f := &w.frames[box.level]
			f.queue, box.nodes = box.nodes, f.queue
			w.drain(box.level, box.kind)
		}
	}
	return true
}

// ask reports whether work has come. It gives up once the result is solved or
// the attempt halts, and sleeps a little if none comes for long.
func (w *worker) ask(result *uint32, level int) bool {
	box, a := &w.mailbox, &w.attempt
	box.state.Store(int32(level))
	a.hungry.Add(1)
	for spins := 0; box.state.Load() != delivered; spins++ {
		tired := spins > crew.Patience
		if (tired || atomic.LoadUint32(result) >= solved || a.halted.Load()) && box.state.CompareAndSwap(int32(level), closed) {
			a.hungry.Add(-1)
			if tired {
				time.Sleep(100 * time.Microsecond)
				w.poll(nodesPerPoll)
			}
			return false
		}
		crew.Relax(spins)
	}
	box.state.Store(closed)
	return true
}
