package tiles

import (
	"sync/atomic"

	"github.com/gameoflife/gameoflife/internal/engine/crew"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/yield"
)

const (
	// chunk is the number of tiles that a worker takes at a time.
	chunk = 2 * kernel.MaxLanes
	// chunksPerPoll is about a millisecond of work under Conway's rule.
	chunksPerPoll = 256
)

// job is a tile, and a bit for each of its slabs that is awake.
type job struct {
	tile  id
	slabs uint8
}

const allSlabs = 1<<kernel.Slabs - 1

// birth is a job for a tile that has yet to be made.
type birth struct {
	place
	slabs uint8
}

// pass is the work of one pass.
type pass struct {
	awake     []job
	sharers   int // the workers that have a share of awake
	proceed   func() bool
	abandoned atomic.Bool
}

// worker is one thread's state. Each starts on its own share of the awake
// tiles, which keeps them in its cache from pass to pass, then helps the others.
type worker struct {
	*Engine
	stepper   *kernel.Stepper
	awake     awakeSet                // for the next pass
	queues    [kernel.Slabs + 1]queue // by height
	batches   [2]batch
	waiting   int // the batch that is next to be computed, unless it is empty
	sources   []id
	births    []birth // where the next pass needs a tile that does not exist
	unchanged []id
	emptied   []id

	_     [64]byte // other workers read the share, so it has a cache line to itself
	share share
	_     [64]byte
}

// share is a range of chunks. Its owner takes them from the front and the
// others from the back, so that few tiles change threads from pass to pass.
type share struct {
	first, end int
	taken      atomic.Uint64 // from the front in the low half, and from the back in the high
}

func (s *share) take(front bool) (chunk int, ok bool) {
	one := uint64(1 << 32)
	if front {
		one = 1
	}
	taken := s.taken.Add(one)
	next, end := s.first+int(uint32(taken)), s.end-int(taken>>32)
	if front {
		return next - 1, next <= end
	}
	return end, next <= end
}

func (e *Engine) newWorker() *worker {
	w := &worker{Engine: e, stepper: e.kernel.NewStepper()}
	w.awake.grow(int(e.used))
	return w
}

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
		w.share.first, w.share.end = chunks*i/p.sharers, chunks*(i+1)/p.sharers
		w.share.taken.Store(0)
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
	done, perPoll := 0, chunksPerPoll/e.kernel.Slowness()
	if e.kernel.LooksUp() { // a busy window takes many times the usual
		perPoll = 1
	}
	for i := range p.sharers {
		owner := e.workers[(member+i)%p.sharers]
		for !p.abandoned.Load() {
			n, ok := owner.share.take(owner == w)
			if !ok {
				break
			}
			w.enqueue(p.awake[n*chunk : min((n+1)*chunk, len(p.awake))])
			yield.Poll() // WebAssembly is too slow to wait for proceed
			if done++; done%perPoll == 0 && member == 0 && p.proceed != nil && !p.proceed() {
				p.abandoned.Store(true)
			}
		}
	}
	w.flush()
	w.sift()
}
