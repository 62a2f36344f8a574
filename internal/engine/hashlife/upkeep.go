package hashlife

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/gameoflife/gameoflife/internal/crash"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// room is a number of nodes and a number of leaves.
type room struct{ nodes, leaves int }

// leastRoom is what a store starts with, if its limit allows.
var leastRoom = room{nodes: 1024, leaves: 128}

func (r room) times(factor float64) room {
	const most = 1 << 30 // beyond it ids would reach leafBit, or slots overflow their index
	return room{int(min(float64(r.nodes)*factor, most)), int(min(float64(r.leaves)*factor, most))}
}

func (r room) atLeast(other room) room {
	return room{max(r.nodes, other.nodes), max(r.leaves, other.leaves)}
}

func (s *store) used() room     { return room{s.nodeIndex.used(), s.leafIndex.used()} }
func (s *store) capacity() room { return room{s.nodeIndex.capacity, s.leafIndex.capacity} }

// bytes is the memory of a store with the given room.
func (s *store) bytes(r room) int64 {
	return int64(r.nodes)*int64(unsafe.Sizeof(node{})) + int64(r.leaves)*int64(s.words)*8 +
		4*int64(slotsFor(r.nodes)+slotsFor(r.leaves))
}

// budget leaves a share of the limit for lists, marks and snapshots.
func (s *store) budget() int64 { return max(s.limit-s.reserved, 0) / 4 * 3 }

// headroom is the factor by which r could grow within the budget.
func (s *store) headroom(r room) float64 {
	const most = 1 << 30
	return min(float64(s.budget())/float64(s.bytes(r)), most/float64(max(r.nodes, r.leaves)))
}

// canGrow reports whether the budget allows a growth worth its cost. In a tiny
// store a growth may round down to nothing, and would then be tried for ever.
func (s *store) canGrow() bool {
	used, grown := s.used(), s.grown()
	return s.headroom(used) >= 1.25 && grown.nodes > used.nodes && grown.leaves > used.leaves
}

func (e *Engine) grow() { e.resize(e.grown(), false) }

// grown has more room for whichever kind is nearly full. Each growth indexes all
// of that kind again, so small stores take big steps.
func (s *store) grown() room {
	used, wanted := s.used(), s.capacity()
	more := func(used, capacity int) int {
		switch {
		case used < capacity/8*7:
			return capacity
		case used < 1<<22:
			return 4 * used
		}
		return 2 * used
	}
	wanted = room{more(used.nodes, wanted.nodes), more(used.leaves, wanted.leaves)}.atLeast(leastRoom)
	if s.headroom(wanted) < 1 {
		shape := used.atLeast(wanted.times(1.0 / 16))
		wanted = shape.times(s.headroom(shape)).atLeast(used)
	}
	return wanted
}

// makeRoom grows the store, or else collects it. It returns errCrowded if that
// left too little room, and the attempt's pins and all results had to go too.
func (e *Engine) makeRoom() (err error) {
	if e.canGrow() {
		e.grow()
		return nil
	}
	before := e.used()
	e.collect(true)
	if e.headroom(e.used()) < 1.5 {
		e.collect(false)
		err = errCrowded
	}
	// What is free is split between nodes and leaves as they were used.
	kept := e.used()
	shape := before.atLeast(room{before.leaves / 4, before.nodes / 64})
	free := shape.times(max(float64(e.budget()-e.bytes(kept)), 0) / float64(e.bytes(shape)))
	e.resize(room{kept.nodes + free.nodes, kept.leaves + free.leaves}, true)
	return err
}

// startUpkeep makes room, on a goroutine of its own if that may take long, so
// that Advance can return meanwhile.
func (e *Engine) startUpkeep() {
	done := make(chan error, 1)
	if e.upkeep = done; e.Memory() < 8<<20 {
		done <- e.makeRoom()
		return
	}
	go func() {
		defer crash.Watch()
		done <- e.makeRoom()
		runtime.KeepAlive(e)
	}()
}

// awaitUpkeep must come before any use of the store.
func (e *Engine) awaitUpkeep(proceed func() bool) error {
	for e.upkeep != nil {
		select {
		case err := <-e.upkeep:
			e.upkeep = nil
			return err
		case <-time.After(5 * time.Millisecond):
			if proceed != nil && !proceed() {
				return errStopped
			}
		}
	}
	return nil
}

// resize sets the capacity, and indexes what has changed it or has moved.
func (e *Engine) resize(r room, moved bool) {
	r = r.atLeast(room{1, 1})
	newNodes, newLeaves := moved || r.nodes != e.nodeIndex.capacity, moved || r.leaves != e.leafIndex.capacity
	e.nodes.Resize(r.nodes)
	e.leaves.Resize(r.leaves * e.words)
	e.nodes.Items[0].results = [2]uint32{solved, solved}
	if newNodes {
		e.nodeIndex.reset(r.nodes)
		e.reindex(&e.nodeIndex, func(n id) (uint64, bool) {
			k := &e.nodes.Items[n].kids
			return k.hash(), k.empty()
		})
	}
	if newLeaves {
		e.leafIndex.reset(r.leaves)
		e.reindex(&e.leafIndex, func(l id) (uint64, bool) { return hashLeaf(e.leaf(l)) })
	}
	e.memory.Store(e.bytes(r))
}

// reindex enters every item in an empty index. Numbers that were reserved and not used are empty.
func (e *Engine) reindex(x *index, hash func(id) (hash uint64, empty bool)) {
	const stretch = 4096 // that a thread takes at a time
	used, slots := x.used(), x.slots.Items
	var next atomic.Int64
	enter := func() {
		var stages [2]lookups
		a, b := &stages[0], &stages[1]
		for number, end := 0, 0; number < used || b.count > 0; a, b = b, a {
			if number == end {
				yield.Count()
				end = int(next.Add(stretch))
				number = end - stretch
			}
			for a.count = 0; a.count < together && number < min(end, used); number++ {
				if h, empty := hash(id(number)); !empty {
					a.hashes[a.count], a.slots[a.count], a.numbers[a.count] = h, uint32(home(h, slots)), id(number)
					a.count++
				}
			}
			x.fetch(a.slots[:a.count])
			for i, h := range b.hashes[:b.count] {
				for slot := int(b.slots[i]); atomic.LoadUint32(&slots[slot]) != 0 || !x.fill(slot, h, b.numbers[i]); {
					if slot++; slot == len(slots) {
						slot = 0
					}
				}
			}
		}
	}
	var others sync.WaitGroup
	for range min(e.threads-1, used>>16) {
		others.Go(func() {
			defer crash.Watch()
			enter()
		})
	}
	enter()
	others.Wait()
}
