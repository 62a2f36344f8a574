package hashlife

import (
	"sync/atomic"
)

// together is the number of lookups that wait for memory at the same time.
//
// A loop that does nothing but load lets the CPU start many loads before the
// first has arrived. Such loops add what they read to worker.touched, only so
// that the compiler keeps them.
const together = 128

// lookups is the scratch for finding many items at once.
type lookups struct {
	hashes  [together]uint64
	slots   [together]int
	numbers [together]uint32
	places  [together]int // in the caller's list; empty squares are left out
}

// locate finds, for the first n hashes, the first slot that is free or may hold it.
func (w *worker) locate(x *index, n int) {
	l, slots, touched := &w.lookups, x.slots.Items, w.touched
	for _, hash := range l.hashes[:n] {
		touched += atomic.LoadUint32(&slots[home(hash, slots)])
	}
	w.touched = touched
	for i, hash := range l.hashes[:n] {
		l.slots[i], l.numbers[i] = x.scan(hash, home(hash, slots))
	}
}

// internNodes appends the id of each key to ids, and adds the nodes that are
// new. If there is no room, it halts the attempt and gives empty squares.
func (w *worker) internNodes(ids []id, keys []kids) []id {
	l, nodes := &w.lookups, w.nodes.Items
	for len(keys) > 0 {
		some := keys[:min(len(keys), together)]
		keys = keys[len(some):]
		ids = append(ids, make([]id, len(some))...)
		found := ids[len(ids)-len(some):]
		n := 0
		for i := range some {
			l.hashes[n%together], l.places[n%together] = some[i].hash(), i
			if !some[i].empty() {
				n++
			}
		}
		w.locate(&w.nodeIndex, n)
		w.touchNodes(l.numbers[:n])
		for i, number := range l.numbers[:n] {
			key := &some[l.places[i]]
			if nodes[number].kids != *key {
				number = w.internNode(key, l.hashes[i], l.slots[i])
			}
			found[l.places[i]] = number
		}
	}
	return ids
}

func (w *worker) touchNodes(ids []id) {
	nodes, touched := w.nodes.Items, w.touched
	for _, n := range ids {
		node := &nodes[n]
		touched += node.kids[0] + atomic.LoadUint32(&node.results[partial]) // it may span two cache lines
	}
	w.touched = touched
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
	l := &w.lookups
	ids = append(ids, make([]id, count)...)
	found := ids[len(ids)-count:]
	n := 0
	for i := range count {
		hash, empty := hashLeaf(w.scratch(i))
		if l.hashes[n], l.places[n] = hash, i; !empty {
			n++
		}
	}
	w.locate(&w.leafIndex, n)
	w.touchLeaves(l.numbers[:n])
	for i, place := range l.places[:n] {
		found[place] = w.internLeaf(w.scratch(place), l.hashes[i], l.slots[i])
	}
	return ids
}

func (w *worker) touchLeaves(ids []id) {
	leaves, words, touched := w.leaves.Items, w.words, w.touched
	for _, l := range ids {
		first := int(l&^leafBit) * words
		touched += uint32(leaves[first] + leaves[first+min(words, planeWords)-1])
	}
	w.touched = touched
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
