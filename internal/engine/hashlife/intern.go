package hashlife

import (
	"math/bits"
	"unsafe"

	"github.com/gameoflife/gameoflife/internal/engine/arena"
)

// A lookup waits for memory twice: for its slot, and for the item that the slot
// names. So lookups pass through three stages in groups, and while one group's
// memory is fetched the other two are worked on. Each stage is a function of
// its own, not inlined, so that its loop keeps its values in registers.

// together is the size of a group. Half or twice as many are as fast.
const together = 32

// lookups is a group.
type lookups struct {
	count   int
	places  [together]int // in the caller's list; empty squares are left out
	hashes  [together]uint64
	slots   [together]uint32
	numbers [together]uint32
}

func (x *index) fetch(slots []uint32) { arena.Prefetch(unsafe.Pointer(&x.slots.Items[0]), 4, slots) }

func (s *store) fetchNodes(ids []id) {
	arena.Prefetch(unsafe.Pointer(&s.nodes.Items[0]), int(unsafe.Sizeof(node{})), ids)
}

func (s *store) fetchLeaves(ids []id) {
	arena.Prefetch(unsafe.Pointer(&s.leaves.Items[0]), 8*s.words, ids)
}

// start begins a search for each key from first onward, until there are enough, and returns where it stopped.
//
//go:noinline
func (l *lookups) start(keys []kids, first int, slots []uint32) (next int) {
	n := uint(0)
	for next = first; uint(next) < uint(len(keys)) && n < together; next++ {
		north, south := keys[next].halves()
		hash := hashHalves(north, south)
		l.places[n], l.hashes[n], l.slots[n] = next, hash, uint32(home(hash, slots))
		if north|south != 0 {
			n++
		}
	}
	l.count = int(n)
	return next
}

// guess moves each search to the first slot that is free or may hold its item.
func (l *lookups) guess(x *index) {
	for i, hash := range l.hashes[:l.count] {
		slot, number := x.scan(hash, int(l.slots[i]))
		l.slots[i], l.numbers[i] = uint32(slot), number
	}
}

// confirm notes the guesses, and returns a bit for each that is wrong.
//
//go:noinline
func (l *lookups) confirm(found []id, keys []kids, nodes []node) (wrong uint32) {
	for i := l.count - 1; uint(i) < together; i-- {
		number, place := l.numbers[i], l.places[i]
		north, south := keys[place].halves()
		n, s := nodes[number].kids.halves()
		found[place], wrong = number, wrong*2
		if (n^north)|(s^south) != 0 {
			wrong++
		}
	}
	return wrong
}

// internNodes appends the id of each key to ids, and adds the nodes that are
// new. If there is no room, it halts the attempt and gives empty squares.
func (w *worker) internNodes(ids []id, keys []kids) []id {
	x, nodes := &w.nodeIndex, w.nodes.Items
	ids = append(ids, make([]id, len(keys))...)
	found := ids[len(ids)-len(keys):]
	a, b, c := &w.stages[0], &w.stages[1], &w.stages[2]
	b.count, c.count = 0, 0
	for next := 0; next < len(keys) || b.count+c.count > 0; a, b, c = c, a, b {
		if a.count = 0; next < len(keys) {
			next = a.start(keys, next, x.slots.Items)
			x.fetch(a.slots[:a.count])
		}
		if c.count > 0 {
			for wrong := c.confirm(found, keys, nodes); wrong != 0; wrong &= wrong - 1 {
				i := bits.TrailingZeros32(wrong) % together
				found[c.places[i]] = w.internNode(&keys[c.places[i]], c.hashes[i], int(c.slots[i]))
			}
		}
		if b.count > 0 {
			b.guess(x)
			w.fetchNodes(b.numbers[:b.count])
		}
	}
	return ids
}

// internNode finds or adds a node that is not empty, searching from a slot onward.
func (w *worker) internNode(key *kids, hash uint64, slot int) id {
	x, r := &w.nodeIndex, &w.spareNodes
	for {
		var number uint32
		if slot, number = x.scan(hash, slot); number != 0 {
			if w.nodes.Items[number].kids == *key {
				return number
			}
			slot++
			continue
		}
		if r.next == r.end && !r.renew(x) {
			w.attempt.halted.Store(true)
			return 0
		}
		w.nodes.Items[r.next] = node{kids: *key}
		if x.fill(slot, hash, r.next) {
			r.next++
			return r.next - 1
		}
		w.nodes.Items[r.next] = node{}
	}
}

// join is internNodes for one node.
func (w *worker) join(key kids) id {
	if key.empty() {
		return 0
	}
	hash := key.hash()
	return w.internNode(&key, hash, home(hash, w.nodeIndex.slots.Items))
}

// internLeaves is internNodes for the first so many leaves of the scratch.
func (w *worker) internLeaves(ids []id, count int) []id {
	l := &w.stages[0]
	ids = append(ids, make([]id, count)...)
	found := ids[len(ids)-count:]
	for first := 0; first < count; first += together {
		l.count = 0
		for i := first; i < min(first+together, count); i++ {
			hash, empty := hashLeaf(w.scratch(i))
			l.places[l.count], l.hashes[l.count], l.slots[l.count] = i, hash, uint32(home(hash, w.leafIndex.slots.Items))
			if !empty {
				l.count++
			}
		}
		w.leafIndex.fetch(l.slots[:l.count])
		l.guess(&w.leafIndex)
		w.fetchLeaves(l.numbers[:l.count])
		for i, place := range l.places[:l.count] {
			found[place] = w.internLeaf(w.scratch(place), l.hashes[i], int(l.slots[i]))
		}
	}
	return ids
}

// addLeaf is internLeaves for one leaf.
func (w *worker) addLeaf(cells []uint64) id {
	hash, empty := hashLeaf(cells)
	if empty {
		return 0
	}
	return w.internLeaf(cells, hash, home(hash, w.leafIndex.slots.Items))
}

func (w *worker) internLeaf(cells []uint64, hash uint64, slot int) id {
	x, r := &w.leafIndex, &w.spareLeaves
	for {
		var number uint32
		if slot, number = x.scan(hash, slot); number != 0 {
			if sameLeaf(w.leaf(number), cells) {
				return number | leafBit
			}
			slot++
			continue
		}
		if r.next == r.end && !r.renew(x) {
			w.attempt.halted.Store(true)
			return 0
		}
		copy(w.leaf(r.next), cells)
		if x.fill(slot, hash, r.next) {
			r.next++
			return (r.next - 1) | leafBit
		}
		clear(w.leaf(r.next))
	}
}
