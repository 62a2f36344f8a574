package hashlife

import (
	"slices"
	"sync/atomic"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/quad"
)

const (
	// leastRoot is the lowest level of a root, which is a node whatever size the leaves have.
	leastRoot = quad.LeafLevel + 1

	// Larger batches hide more of the wait for memory; smaller ones pin less of it.
	largestBatch  = 1024
	smallestBatch = 4
)

// worker is one thread's state.
type worker struct {
	*Engine
	stepper *kernel.Stepper
	frames  []frame // by level

	spareNodes, spareLeaves reservation
	partials                []id // the nodes whose partial result it has claimed
	pins                    []id // what it was working on when the attempt halted

	// Scratch that does not outlast a call to solve.
	keys   []kids
	ids    []id
	cells  []uint64 // leavesTogether leaves, of both layers
	stages [3]lookups

	// The same, for layers.
	asked     []id
	slides    []slide
	grids     [2][]id
	snapshots *snapshots
	passes    int64 // times that layers have passed each other

	done Work // since it last added that to the engine's

	leads     bool // it runs on the caller's goroutine
	sincePoll int
	mailbox   mailbox
}

// frame is a worker's work on one level. A node needs only lower levels, so one is enough.
type frame struct {
	queue   []id // nodes that it has claimed,
	started int  // of which it has taken this many into batches,
	kind    int  // for this kind of result

	awaited []int // places in solve's list that had no result yet

	// For each node of the batch: the squares of its two half-steps, and their results.
	nine, four, results []id

	// While the board is layered.
	layers          []id  // of the batch
	places          []int // in the list that solveSquares has, of
	pairs, souths   []id  // the pairs that it must solve, and their south results
	doubtful, parts []id  // nodes whose drift is being found, and their squares
}

func (e *Engine) newWorker() *worker {
	return &worker{
		Engine: e, stepper: e.kernel.NewStepper(), leads: len(e.workers) == 0,
		cells: make([]uint64, 2*leavesTogether*e.words), snapshots: new(snapshots),
	}
}

// solve returns the results of some nodes of one level, in the space of
// results. It reports false if the attempt has halted.
func (w *worker) solve(results, ids []id, level, kind int) ([]id, bool) {
	f, nodes := &w.frames[level], w.nodes.Items
	results = slices.Grow(results[:0], len(ids))[:len(ids)]
	f.queue, f.awaited = f.queue[:0], recall(results, f.awaited, ids, nodes, kind)
	for _, i := range f.awaited {
		result := &nodes[ids[i]].results[kind]
		if atomic.LoadUint32(result) == unsolved && atomic.CompareAndSwapUint32(result, unsolved, claimed) {
			f.queue = append(f.queue, ids[i])
		}
	}
	if kind == partial {
		w.partials = append(w.partials, f.queue...)
	}
	if !w.drain(level, kind) {
		return results, false
	}
	for _, i := range f.awaited {
		result := &nodes[ids[i]].results[kind]
		if atomic.LoadUint32(result) < solved && !w.helpUntil(result, level) {
			return results, false
		}
		results[i] = atomic.LoadUint32(result) - solved
	}
	return results, true
}

// recall fills in the results that are known, and returns the places of the others, in the space of missing.
// It has no branch on what it loads, so that many loads wait together.
//
//go:noinline
func recall(results []id, missing []int, ids []id, nodes []node, kind int) []int {
	missing, results = slices.Grow(missing[:0], len(ids))[:len(ids)], results[:len(ids)]
	count := 0
	for i, n := range ids {
		state := atomic.LoadUint32(&nodes[n].results[kind&1])
		results[i], missing[count] = state-solved, i
		count += int((uint64(state) - solved) >> 63)
	}
	return missing[:count]
}

// drain solves the nodes in a level's queue or, if the attempt halts, gives up their claims.
func (w *worker) drain(level, kind int) bool {
	f := &w.frames[level]
	f.started, f.kind = 0, kind
	for f.started < len(f.queue) {
		if w.attempt.hungry.Load() > 0 {
			w.share(level)
		}
		size := w.batch
		if level == w.base {
			size = leavesTogether
		}
		first := f.started
		f.started = min(first+size, len(f.queue))
		batch := f.queue[first:f.started]
		w.poll(len(batch))
		if w.attempt.halted.Load() || !w.compute(batch, level, kind) {
			for _, n := range f.queue[first:] {
				atomic.StoreUint32(&w.nodes.Items[n].results[kind], unsolved)
			}
			w.pins = append(w.pins, f.queue...)
			f.started = len(f.queue)
			return false
		}
	}
	return !w.attempt.halted.Load()
}

// compute gives each node of a batch its result.
func (w *worker) compute(batch []id, level, kind int) bool {
	f := &w.frames[level]
	switch {
	case w.layered:
		w.done.Nodes += pairCost * int64(len(batch))
		w.stepPairs(f, batch, level, kind)
	case level == w.base:
		w.done.Windows += int64(len(batch))
		f.results = w.stepLeaves(f.results[:0], batch, kind)
	default:
		w.done.Nodes += int64(len(batch))
		w.stepNodes(f, batch, level, kind)
	}
	if w.attempt.halted.Load() {
		w.pins = append(append(w.pins, f.nine...), f.four...)
		return false
	}
	for i, n := range batch {
		atomic.StoreUint32(&w.nodes.Items[n].results[kind], f.results[i]+solved)
	}
	return true
}

// stepNodes leaves the results of a batch in f.results, unless the attempt halts.
func (w *worker) stepNodes(f *frame, batch []id, level, kind int) {
	var ok bool
	first, twice := full, true
	if kind == partial {
		hasRest := int(w.ticks.TrailingZeroBits()) < level-3
		if twice = hasRest && w.ticks.Bit(level-3) == 1; hasRest {
			first = partial
		}
	}
	f.nine, f.four = w.overlap(f.nine[:0], batch), f.four[:0]
	if f.results, ok = w.solveSquares(f.results, f.nine, level-1, first); !ok {
		return
	}
	w.keys = slices.Grow(w.keys[:0], 4*len(batch))[:4*len(batch)]
	for i := range batch {
		r, to := (*[9]id)(f.results[9*i:]), (*[4]kids)(w.keys[4*i:])
		to[0].set(r[0], r[1], r[3], r[4])
		to[1].set(r[1], r[2], r[4], r[5])
		to[2].set(r[3], r[4], r[6], r[7])
		to[3].set(r[4], r[5], r[7], r[8])
	}
	if twice {
		f.four = w.internNodes(f.four, w.keys)
		if f.results, ok = w.solveSquares(f.results, f.four, level-1, full); !ok {
			return
		}
	} else {
		f.results = w.middles(f.results, w.keys, level-1)
	}
	w.keys = w.keys[:0]
	for i := range batch {
		w.keys = append(w.keys, kids(f.results[4*i:]))
	}
	f.results = w.internNodes(f.results[:0], w.keys)
}

// overlap appends the nine overlapping squares of each node, in reading order.
func (w *worker) overlap(nine, batch []id) []id {
	nodes := w.nodes.Items
	w.ids = w.ids[:0]
	for _, n := range batch {
		k := &nodes[n].kids
		w.ids = append(w.ids, k[0], k[1], k[2], k[3])
	}
	w.fetchNodes(w.ids)
	w.keys = slices.Grow(w.keys[:0], 5*len(batch))[:5*len(batch)]
	for i := range batch {
		k, to := (*kids)(w.ids[4*i:]), (*[5]kids)(w.keys[5*i:])
		nw, ne, sw, se := &nodes[k[0]].kids, &nodes[k[1]].kids, &nodes[k[2]].kids, &nodes[k[3]].kids
		to[0].set(nw[1], ne[0], nw[3], ne[2])
		to[1].set(nw[2], nw[3], sw[0], sw[1])
		to[2].set(nw[3], ne[2], sw[1], se[0])
		to[3].set(ne[2], ne[3], se[0], se[1])
		to[4].set(sw[1], se[0], sw[3], se[2])
	}
	w.ids = w.internNodes(w.ids[:0], w.keys)
	for i, n := range batch {
		k, between := &nodes[n].kids, (*[5]id)(w.ids[5*i:])
		nine = append(nine, k[0], between[0], k[1], between[1], between[2], between[3], k[2], between[4], k[3])
	}
	return nine
}

// middles returns the middle of each square of a level, given its quadrants,
// all of which are in parts. It overwrites both lists.
func (w *worker) middles(parts []id, squares []kids, level int) []id {
	if level == w.base {
		w.fetchLeaves(parts)
		return w.middleLeaves(parts[:0], squares)
	}
	w.fetchNodes(parts)
	for i := range squares {
		squares[i] = w.middle(squares[i])
	}
	return w.internNodes(parts[:0], squares)
}

func (s *store) middle(k kids) kids {
	nodes := s.nodes.Items
	return kids{nodes[k[0]].kids[3], nodes[k[1]].kids[2], nodes[k[2]].kids[1], nodes[k[3]].kids[0]}
}
