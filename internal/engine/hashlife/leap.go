package hashlife

import (
	"errors"
	"fmt"
	"math/big"
	"sync/atomic"

	"github.com/gameoflife/gameoflife/internal/engine/crew"
	"github.com/gameoflife/gameoflife/internal/limit"
)

// attempt is one try at a leap.
type attempt struct {
	top      square // the root, with room around it for all that the leap can reach
	result   [2]id  // of top's layers
	proceed  func() bool
	stopped  bool   // by proceed
	finished uint32 // solved once the leader is done

	_      [64]byte
	halted atomic.Bool // by proceed, or for want of room
	_      [64]byte
	hungry atomic.Int32 // workers that ask for work
	_      [64]byte
}

// nodesPerPoll is well under a millisecond of work.
const nodesPerPoll = 512

// poll now and then reports the work done, and has the leader ask whether to go on.
func (w *worker) poll(nodes int) {
	if w.sincePoll += nodes; w.sincePoll < nodesPerPoll {
		return
	}
	w.sincePoll = 0
	w.report()
	if a := &w.attempt; w.leads && a.proceed != nil && !a.stopped && !a.proceed() {
		a.stopped = true
		a.halted.Store(true)
	}
}

// errCrowded says that a leap needs more memory than there is; a shorter one may not.
var errCrowded = errors.New("crowded")

// leap moves the root on by some ticks.
func (e *Engine) leap(ticks *big.Int, proceed func() bool) error {
	// So many collections mean that the leap keeps losing what it needs.
	const mostCollections = 24
	if odd := e.odd && e.kernel.Alternates(); e.ticks.Cmp(ticks) != 0 || e.ticksOdd != odd {
		e.ticks.Set(ticks)
		e.ticksOdd, e.collections = odd, 0
		e.forgetPartials()
	}
	for {
		result, ok := e.try(proceed)
		switch {
		case ok && result.level > limit.MaxLevel+1:
			return fmt.Errorf("%w: the pattern would grow to more than 2^%d cells across", limit.ErrDepth, limit.MaxLevel)
		case ok:
			e.root, e.collections = result, 0
			return nil
		case e.attempt.stopped:
			return errStopped
		case !e.canGrow():
			if e.collections++; e.collections > mostCollections {
				e.collections = 0
				return errCrowded
			}
		}
		e.startUpkeep()
		if err := e.awaitUpkeep(proceed); err != nil {
			return err
		}
	}
}

func (e *Engine) forgetPartials() {
	for _, w := range e.workers {
		for _, n := range w.partials {
			e.nodes.Items[n].results[partial] = unsolved
		}
		w.partials = w.partials[:0]
	}
}

// try returns the next root, unless the attempt halts.
func (e *Engine) try(proceed func() bool) (square, bool) {
	// Below this many nodes, a leap is over before a helper could start.
	const soloNodes = 2048
	if e.root.id|e.root.north == 0 {
		return e.root, true
	}
	a, leader := &e.attempt, e.workers[0]
	a.proceed, a.stopped, a.finished = proceed, false, unsolved
	a.halted.Store(false)
	defer func() { a.proceed = nil }()

	if !e.layered && e.root.north != 0 {
		if e.merged == nil {
			e.merged = map[[2]id]id{}
		}
		both := leader.merge(e.root.id, e.root.north, e.root.level)
		if a.halted.Load() {
			return square{}, false
		}
		e.root.id, e.root.north, e.merged = both, 0, nil
	}
	// Life spreads a cell a tick at most, and the result leaves a quarter of its side free all round.
	a.top = e.root
	for a.top.level < max(e.root.level, e.ticks.BitLen()+1)+2 {
		a.top = leader.surround(a.top)
	}
	together := e.threads > 1 && e.nodeIndex.used() > soloNodes && (e.crew != nil || e.pace.demanding())
	if together && e.crew == nil {
		for len(e.workers) < e.threads {
			e.workers = append(e.workers, e.newWorker())
		}
		e.crew = crew.Start(e.threads, e.work)
	}
	for _, w := range e.workers {
		w.pins = w.pins[:0]
		w.frames = append(w.frames, make([]frame, max(a.top.level+1-len(w.frames), 0))...)
	}
	if together {
		e.crew.Round()
	} else {
		e.work(0)
	}
	leader.pins = append(leader.pins, a.top.id, a.top.north)
	if a.halted.Load() {
		return square{}, false
	}
	result := leader.trim(a.top.inner(a.result[0], a.result[1]))
	return result, !a.halted.Load()
}

func (e *Engine) work(member int) {
	a, w := &e.attempt, e.workers[member]
	defer w.report()
	if !w.leads {
		w.helpUntil(&a.finished, a.top.level)
		return
	}
	top := []id{a.top.id}
	if e.layered {
		top = append(top, a.top.north)
	}
	result, _ := w.solveSquares(nil, top, a.top.level, partial) // try asks whether it halted
	a.result = [2]id(append(result, 0))
	atomic.StoreUint32(&a.finished, solved)
}

// inner places the layers of a node in the middle of s.
func (s square) inner(n, north id) square {
	margin := new(big.Int).Lsh(big.NewInt(1), uint(s.level-2))
	return square{n, north, s.level - 1, new(big.Int).Add(s.x, margin), margin.Add(s.y, margin)}
}

// surround returns the square of twice the side that has s in its middle.
func (w *worker) surround(s square) square {
	around := func(n id) id {
		k := w.nodes.Items[n].kids
		return w.join(kids{w.join(kids{3: k[0]}), w.join(kids{2: k[1]}), w.join(kids{1: k[2]}), w.join(kids{0: k[3]})})
	}
	margin := new(big.Int).Lsh(big.NewInt(1), uint(s.level-1))
	return square{around(s.id), around(s.north), s.level + 1, new(big.Int).Sub(s.x, margin), margin.Sub(s.y, margin)}
}

// trim undoes surround for as long as that loses no cell.
func (w *worker) trim(s square) square {
	middle := func(n id) id { return w.join(w.middle(w.nodes.Items[n].kids)) }
	for s.level > leastRoot && w.hasEmptyRim(s.id) && w.hasEmptyRim(s.north) {
		s = s.inner(middle(s.id), middle(s.north))
	}
	return s
}

func (s *store) hasEmptyRim(n id) bool {
	for quadrant, kid := range s.nodes.Items[n].kids {
		outer := s.nodes.Items[kid].kids
		if outer[3-quadrant] = 0; !outer.empty() {
			return false
		}
	}
	return true
}
