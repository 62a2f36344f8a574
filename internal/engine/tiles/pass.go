package tiles

import (
	"math/bits"
	"sync/atomic"

	"github.com/gameoflife/gameoflife/internal/crew"
	"github.com/gameoflife/gameoflife/internal/kernel"
)

const (
	// chunk is the number of tiles that a worker takes at a time.
	chunk = 2 * kernel.MaxLanes
	// chunksPerPoll is about a millisecond of work.
	chunksPerPoll = 256
)

// pass is the work of one pass.
type pass struct {
	awake     []id
	sharers   int // the workers that have a share of awake
	proceed   func() bool
	abandoned atomic.Bool
}

// worker is one thread's state. Each starts on its own share of the awake
// tiles, which keeps them in its cache from pass to pass, then helps the others.
type worker struct {
	*Engine
	stepper *kernel.Stepper
	births  []place // where the next pass needs a tile that does not exist
	emptied []id

	_    [64]byte // other workers read the share, so it has a cache line to itself
	next atomic.Int64
	end  int
	_    [64]byte
}

func (e *Engine) newWorker() *worker { return &worker{Engine: e, stepper: e.kernel.NewStepper()} }

// runPass computes the awake tiles, and reports whether proceed let it finish.
func (e *Engine) runPass(proceed func() bool) bool {
	p := &e.pass
	chunks := (len(p.awake) + chunk - 1) / chunk
	p.sharers = max(1, min(e.threads, chunks/2))
	if p.sharers > 1 && e.crew == nil {
		for len(e.workers) < e.threads {
			e.workers = append(e.workers, e.newWorker())
		}
		e.crew = crew.Start(e.threads, e.work)
	}
	for i, w := range e.workers[:p.sharers] {
		w.next.Store(int64(chunks * i / p.sharers * chunk))
		w.end = min(chunks*(i+1)/p.sharers*chunk, len(p.awake))
	}
	p.proceed = proceed
	p.abandoned.Store(false)
	if p.sharers > 1 {
		e.crew.Round()
	} else {
		e.work(0)
	}
	p.proceed = nil
	if !p.abandoned.Load() {
		return true
	}
	for _, w := range e.workers {
		w.emptied = w.emptied[:0]
	}
	return false
}

func (e *Engine) work(member int) {
	p, w := &e.pass, e.workers[member]
	done := 0
	for i := range p.sharers {
		share := e.workers[(member+i)%p.sharers]
		for !p.abandoned.Load() {
			start := int(share.next.Add(chunk)) - chunk
			if start >= share.end {
				break
			}
			for tiles := p.awake[start:min(start+chunk, share.end)]; len(tiles) > 0; {
				batch := min(len(tiles), w.stepper.Lanes())
				w.compute(tiles[:batch])
				tiles = tiles[batch:]
			}
			if done++; done%chunksPerPoll == 0 && member == 0 && p.proceed != nil && !p.proceed() {
				p.abandoned.Store(true)
			}
		}
	}
}

// compute advances as many tiles as the kernel has lanes.
func (w *worker) compute(batch []id) {
	s, tiles, planes := w.stepper, w.tiles.Items, w.planes
	from, to := w.buffers[w.current].Items, w.buffers[w.current^1].Items
	for lane, t := range batch {
		for p := range planes {
			s.Gather(s.Window(lane, p), from[p:], &tiles[t].around, planes)
		}
	}
	s.Run(len(batch), w.step, kernel.Halo, w.odd)
	var changes [kernel.MaxLanes]kernel.Change
	for lane, t := range batch {
		for p := range planes {
			s.Commit(&to[int(t)*planes+p], s.Window(lane, p), &changes[lane])
		}
	}
	for lane, t := range batch {
		change, occupied := &changes[lane], &tiles[t].occupied
		if now := change.Occupied != 0; occupied[w.current^1] != now {
			occupied[w.current^1] = now
		}
		if change.Anywhere != 0 {
			w.wake(t, *change)
		} else if *occupied == [2]bool{} {
			w.emptied = append(w.emptied, t)
		}
	}
}

// The columns of a tile that its west and its east neighbours borrow.
const (
	westColumns = (1<<kernel.Halo - 1) << kernel.Halo
	eastColumns = (1<<kernel.Halo - 1) << kernel.CoreSize
)

// wake marks, for the next pass, every tile whose window holds a part of the change to t.
func (w *worker) wake(t id, change kernel.Change) {
	touched := reach(change.Top) | reach(change.Anywhere)<<3 | reach(change.Bottom)<<6
	tile := &w.tiles.Items[t]
	for ; touched != 0; touched &= touched - 1 {
		direction := bits.TrailingZeros(touched)
		if neighbour := tile.around[direction]; neighbour != void {
			w.awake.add(neighbour)
		} else {
			w.births = append(w.births, tile.towards(direction))
		}
	}
}

// reach says which of three tiles in a row see the given columns of the middle one.
func reach(columns uint64) uint {
	nonzero := func(v uint64) uint { return uint((v | -v) >> 63) }
	return nonzero(columns&westColumns) | nonzero(columns)<<1 | nonzero(columns&eastColumns)<<2
}
