package table

import (
	"math/bits"
	"sync"

	"github.com/gameoflife/gameoflife/internal/yield"
)

// Set has a bit for each state that it holds.
type Set [4]uint64

// Has reports whether the set holds a state.
func (s *Set) Has(state uint8) bool { return s[state/64]>>(state%64)&1 != 0 }

func (s *Set) add(state uint8) { s[state/64] |= 1 << (state % 64) }

// Row gives the next state of the cells whose squares it matches.
type Row struct {
	// Sets has the states that match at each place, or nil where the rule does
	// not look. Within a rule, equal sets are the same pointer.
	Sets [9]*Set
	Next uint8
}

// index finds the first row that matches, trying 64 at a time.
type index struct {
	rows       []Row
	neighbours []int
	permutes   bool
	// allows has, by place and state, a bit for each row that the state does not rule out.
	allows [9][][]uint64
}

func (d *definition) setRows(rows []Row, permutes bool) {
	d.rows, d.permutes = rows, permutes
	x, states := &index{rows: rows, neighbours: d.neighbours, permutes: permutes}, d.states
	d.index = sync.OnceValue(func() *index {
		x.fill(Centre, states)
		for _, place := range x.neighbours {
			if first := x.neighbours[0]; permutes && place != first {
				x.allows[place] = x.allows[first]
			} else {
				x.fill(place, states)
			}
		}
		return x
	})
}

func (x *index) fill(place, states int) {
	allows := make([][]uint64, states)
	for state := range allows {
		allows[state] = make([]uint64, (len(x.rows)+63)/64)
	}
	for i := range x.rows {
		yield.Count()
		for word, held := range x.rows[i].Sets[place] {
			if x.permutes && place != Centre {
				for _, other := range x.neighbours {
					held |= x.rows[i].Sets[other][word]
				}
			}
			for ; held != 0; held &= held - 1 {
				allows[64*word+bits.TrailingZeros64(held)][i/64] |= 1 << (i % 64)
			}
		}
	}
	x.allows[place] = allows
}

func (x *index) next(square *[9]uint8) uint8 {
	for word, left := range x.allows[Centre][square[Centre]] {
		for i := 0; left != 0 && i < len(x.neighbours); i++ {
			place := x.neighbours[i]
			left &= x.allows[place][square[place]][word]
		}
		for ; left != 0; left &= left - 1 {
			if row := &x.rows[64*word+bits.TrailingZeros64(left)]; !x.permutes || x.matchesInAnyOrder(row, square) {
				return row.Next
			}
		}
	}
	return square[Centre]
}

// matchesInAnyOrder reports whether each of a row's entries can have a neighbour of its own.
func (x *index) matchesInAnyOrder(row *Row, square *[9]uint8) bool {
	var m matching
	for entry, at := range x.neighbours {
		for i, place := range x.neighbours {
			if row.Sets[at].Has(square[place]) {
				m.fits[entry] |= 1 << i
			}
		}
		if m.asked = 0; !m.assign(entry) {
			return false
		}
	}
	return true
}

// matching pairs entries with neighbours, by augmenting paths. Its masks have a bit for each neighbour.
type matching struct {
	fits         [8]uint8 // by entry
	owner        [8]int   // by neighbour, if it is taken
	taken, asked uint8
}

// assign finds a neighbour for an entry, moving other entries if it must.
func (m *matching) assign(entry int) bool {
	if free := m.fits[entry] &^ m.taken; free != 0 {
		i := bits.TrailingZeros8(free)
		m.owner[i], m.taken = entry, m.taken|1<<i
		return true
	}
	for m.fits[entry]&^m.asked != 0 {
		i := bits.TrailingZeros8(m.fits[entry] &^ m.asked)
		if m.asked |= 1 << i; m.assign(m.owner[i]) {
			m.owner[i] = entry
			return true
		}
	}
	return false
}
