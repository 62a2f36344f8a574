package hashlife

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/gameoflife/gameoflife/internal/engine/arena"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/engine/lookup"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// id names a square: 0 is empty, and any other is an index into the nodes or,
// with leafBit, into the leaves.
type id = uint32

const leafBit id = 1 << 31

// kids are the quadrants of a node, in the order of package quad.
type kids [4]id

// The results of a node.
const (
	full = iota
	partial
)

// A result is unsolved, claimed by a worker, or its id plus solved.
const (
	unsolved = iota
	claimed
	solved
)

type node struct {
	kids    kids
	results [2]uint32
}

// store holds every square once.
type store struct {
	nodes  arena.Array[node]
	leaves arena.Array[uint64]
	words  int // in a leaf
	base   int // the level of a node of leaves

	nodeIndex, leafIndex index
	limit                int64
	reserved             int64 // of the limit, for the kernel
}

const planeWords = quad.PlaneBytes / 8

func (s *store) init(k *kernel.Kernel, threads int, limit int64) {
	s.reserved = k.Bytes(threads)
	s.words, s.base, s.limit = k.Planes()*planeWords, quad.LeafLevel+1, limit
	if k.LooksUp() {
		s.words, s.base = smallWords, lookup.LeafLevel+1
	}
	s.nodeIndex.taken.Store(1)
	s.leafIndex.taken.Store(1)
}

func (s *store) free() {
	s.nodes.Free()
	s.leaves.Free()
	s.nodeIndex.slots.Free()
	s.leafIndex.slots.Free()
}

func (s *store) leaf(l id) []uint64 {
	first := int(l&^leafBit) * s.words
	return s.leaves.Items[first : first+s.words]
}

// index is a hash table with linear probing. A slot holds the number of an
// item, and in the bits that those leave free, more of its hash; so a search
// seldom looks at an item that is not the one it wants.
type index struct {
	slots    arena.Array[uint32]
	numbers  uint32 // the bits of a slot that hold the number
	capacity int    // all numbers are less

	_     [64]byte
	taken atomic.Int64 // numbers that workers have reserved; it may overshoot
	_     [64]byte
}

func (x *index) used() int { return min(int(x.taken.Load()), max(x.capacity, 1)) }

// slotsFor keeps a table at most 5/8 full.
func slotsFor(capacity int) int { return capacity*8/5 + 1 }

// reset empties the table, and sizes it for a capacity.
func (x *index) reset(capacity int) {
	x.taken.Store(int64(x.used()))
	x.slots.Free()
	x.slots.Resize(slotsFor(capacity))
	x.capacity, x.numbers = capacity, 1<<bits.Len(uint(capacity))-1
}

// home returns the slot at which the search for a hash starts.
func home(hash uint64, slots []uint32) int { return int(hash >> 32 * uint64(len(slots)) >> 32) }

// scan returns the first slot, from at onward, that is free or may hold the hash.
func (x *index) scan(hash uint64, at int) (slot int, number uint32) {
	slots := x.slots.Items
	for ; ; at++ {
		if at >= len(slots) {
			at = 0
		}
		if entry := atomic.LoadUint32(&slots[at]); entry == 0 || entry^uint32(hash) <= x.numbers {
			return at, entry & x.numbers
		}
	}
}

// fill puts a number in a slot, unless another thread has taken it.
func (x *index) fill(slot int, hash uint64, number uint32) bool {
	return atomic.CompareAndSwapUint32(&x.slots.Items[slot], 0, uint32(hash)&^x.numbers|number)
}

// reservation is a run of item numbers that one worker may use.
type reservation struct{ next, end uint32 }

// renew reserves more numbers, and reports false if there are none.
func (r *reservation) renew(x *index) bool {
	count := int64(min(x.capacity/256+1, 1024))
	end := x.taken.Add(count)
	if end > int64(x.capacity) {
		return false
	}
	r.next, r.end = uint32(end-count), uint32(end)
	return true
}

func fold(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// halves is for hashing and comparing, and compiles to two loads.
func (k *kids) halves() (north, south uint64) {
	return uint64(k[0]) | uint64(k[1])<<32, uint64(k[2]) | uint64(k[3])<<32
}

// set is cheaper than a composite literal, which Go builds on the stack and then copies.
func (k *kids) set(nw, ne, sw, se id) {
	k[0], k[1], k[2], k[3] = nw, ne, sw, se
}

func hashHalves(north, south uint64) uint64 {
	return fold(north^0xA0761D6478BD642F, south^0xE7037ED1A0B428DB) * 0x9E3779B97F4A7C15
}

func (k *kids) hash() uint64 { return hashHalves(k.halves()) }

func (k *kids) empty() bool { return k[0]|k[1]|k[2]|k[3] == 0 }

// hashLeaf also reports whether the leaf is empty.
func hashLeaf(words []uint64) (hash uint64, empty bool) {
	var union uint64
	for ; len(words) >= 4; words = words[4:] {
		a, b, c, d := words[0], words[1], words[2], words[3]
		union |= a | b | c | d
		hash = hash*0x9E3779B97F4A7C15 + fold(a^0xA0761D6478BD642F, b^0xE7037ED1A0B428DB) +
			fold(c^0x8EBC6AF09C88C6E3, d^0x589965CC75374CC3)
	}
	return fold(hash, 0x1D8E4E27C47D124F), union == 0
}

// sameLeaf compares bytes, for which the runtime has vector code.
func sameLeaf(a, b []uint64) bool {
	text := func(words []uint64) string { return unsafe.String((*byte)(unsafe.Pointer(&words[0])), 8*len(words)) }
	return text(a) == text(b)
}
