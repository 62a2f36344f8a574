// Package diagram turns a rule table or tree into a decision diagram, the one
// form from which the fast engines work.
//
// A diagram asks for the state of one cell of the 3x3 square after another.
// Each answer leads to a node of the next level, and the last to the new state.
// Nodes that decide alike are one, so Golly's tables take from 16 nodes to a
// few thousand, though they cover up to 10^11 squares.
package diagram

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/gameoflife/gameoflife/internal/rule/table"
	"github.com/gameoflife/gameoflife/internal/yield"
)

const (
	// mostLinks keeps a diagram within 1 MB, and so in the CPU's second cache.
	mostLinks = 1 << 18
	// mostWork is the steps after which a table is given up: some tens of milliseconds.
	mostWork = 1 << 23
)

// Diagram is a rule as a walk through Links.
type Diagram struct {
	States int
	// Order lists the places that are asked, from the root. They index the square in reading order.
	Order []int
	// A node is the index of the first of its links, which go by state. Those of the last level are new states.
	Links []uint32
	Root  uint32
}

// Node returns the links of a node.
func (d *Diagram) Node(n uint32) []uint32 { return d.Links[n:][:d.States] }

// Of returns a rule's diagram, or nil if that would be too large.
func Of(r table.Rule) *Diagram {
	b := builder{Diagram: Diagram{States: r.States()}, nodes: map[string]uint32{}}
	if t := r.Tree(); t != nil {
		if len(t.Nodes)*b.States > mostLinks {
			return nil
		}
		b.Order = t.Order
		b.Root = b.fromTree(t, uint32(len(t.Nodes)-1), 0, map[uint32]uint32{})
		return &b.Diagram
	}
	b.Order = append([]int{table.Centre}, r.Neighbours()...)
	b.rows, b.permutes, b.known = r.Rows(), r.Permutes(), map[string]uint32{}
	for state := range b.States {
		b.anything[state/64] |= 1 << (state % 64)
	}
	all := make([]candidate, len(b.rows))
	for i := range all {
		all[i] = candidate(i) << entryBits
	}
	if b.Root = b.fromRows(all, 0, 0); b.givenUp() {
		return nil
	}
	return &Diagram{b.States, b.Order, b.Links, b.Root}
}

type builder struct {
	Diagram
	nodes map[string]uint32 // by level and links

	rows     []table.Row
	permutes bool
	anything table.Set
	known    map[string]uint32 // by level, centre and candidates
	key      []byte
	work     int
}

func (b *builder) givenUp() bool { return b.work > mostWork || len(b.Links) > mostLinks }

// keyOf returns bytes that are valid until the next call.
func keyOf[T ~uint32](b *builder, level int, centre uint8, list []T) []byte {
	b.key = append(b.key[:0], uint8(level), centre)
	for _, n := range list {
		b.key = binary.LittleEndian.AppendUint32(b.key, uint32(n))
	}
	return b.key
}

// add returns the node that has some links.
func (b *builder) add(level int, links []uint32) uint32 {
	key := keyOf(b, level, 0, links)
	n, ok := b.nodes[string(key)]
	if !ok {
		n, b.Links = uint32(len(b.Links)), append(b.Links, links...)
		b.nodes[string(key)] = n
	}
	return n
}

func (b *builder) fromTree(t *table.Tree, n uint32, level int, done map[uint32]uint32) uint32 {
	if level == len(b.Order) {
		return n
	}
	node, ok := done[n]
	if !ok {
		links := make([]uint32, b.States)
		for state, next := range t.Nodes[n] {
			links[state] = b.fromTree(t, next, level+1, done)
		}
		node = b.add(level, links)
		done[n] = node
	}
	return node
}

// candidate is a row that may yet match: its index, above a bit for each entry that a cell has taken.
type candidate uint32

const entryBits = 9

// entry returns the states that a row takes at a level.
func (b *builder) entry(c candidate, level int) *table.Set {
	return b.rows[c>>entryBits].Sets[b.Order[level]]
}

// fromRows returns the node that decides between the candidates, which are in order.
func (b *builder) fromRows(candidates []candidate, level int, centre uint8) uint32 {
	switch {
	case b.givenUp():
		return 0
	case level == len(b.Order) && len(candidates) == 0:
		return uint32(centre)
	case level == len(b.Order):
		return uint32(b.rows[candidates[0]>>entryBits].Next)
	}
	if n, ok := b.known[string(keyOf(b, level, centre, candidates))]; ok {
		return n
	}
	yield.Count()
	key, links := string(b.key), make([]uint32, b.States)
	var left []candidate
	for state := 0; state < b.States && !b.givenUp(); state++ {
		if level == 0 {
			centre = uint8(state)
		}
		left = b.narrow(left[:0], candidates, level, uint8(state))
		// Keys are kept, so they count for more than the time that they take.
		b.work += 8 + len(candidates) + 2*len(left)
		links[state] = b.fromRows(left, level+1, centre)
	}
	b.known[key] = b.add(level, links)
	return b.known[key]
}

// narrow appends the candidates that are left once a level's cell is known.
func (b *builder) narrow(left, candidates []candidate, level int, state uint8) []candidate {
	for _, c := range candidates {
		open := uint(1) << level
		if b.permutes && level > 0 {
			open = b.untaken(c)
		}
		for open != 0 {
			entry := bits.TrailingZeros(open)
			set := b.entry(c, entry)
			if taken := c | 1<<entry; set.Has(state) {
				if left = append(left, taken); b.isCertain(taken) {
					return b.tidy(left)
				}
			}
			// Of equal entries, only the first need be tried.
			for rest := open; rest != 0; rest &= rest - 1 {
				if other := bits.TrailingZeros(rest); b.entry(c, other) == set {
					open &^= 1 << other
				}
			}
		}
	}
	return b.tidy(left)
}

func (b *builder) tidy(candidates []candidate) []candidate {
	if b.permutes {
		b.work += 8 * len(candidates)
		slices.Sort(candidates)
	}
	return slices.Compact(candidates)
}

func (b *builder) untaken(c candidate) uint { return uint(^c) & (1<<len(b.Order) - 1) }

// isCertain reports whether a candidate matches whatever the other cells are, so that no later one counts.
func (b *builder) isCertain(c candidate) bool {
	for open := b.untaken(c); open != 0; open &= open - 1 {
		if *b.entry(c, bits.TrailingZeros(open)) != b.anything {
			return false
		}
	}
	return true
}

// Inert returns the number of states, from 0 up, among which no cell ever changes.
func (d *Diagram) Inert() int {
	type visit struct {
		node   uint32
		centre int
	}
	// The states that are inert together are so in any smaller company, which allows a binary search.
	low, high := 1, d.States
	for low < high {
		count, seen := (low+high+1)/2, map[visit]bool{}
		var stays func(v visit, level int) bool
		stays = func(v visit, level int) bool {
			if level == len(d.Order) {
				return int(v.node) == v.centre
			}
			if seen[v] {
				return true
			}
			seen[v] = true
			for state, next := range d.Node(v.node)[:count] {
				if d.Order[level] == table.Centre {
					v.centre = state
				}
				if !stays(visit{next, v.centre}, level+1) {
					return false
				}
			}
			return true
		}
		if stays(visit{d.Root, 0}, 0) {
			low = count
		} else {
			high = count - 1
		}
	}
	return low
}
