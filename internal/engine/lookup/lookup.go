// Package lookup steps a rule a cell at a time, for rules too large for a circuit.
//
// Cells are bytes here, in rows of 64. The next state of one is a walk down the
// rule's diagram, a load for each cell of the neighbourhood. A rule that has no
// diagram is asked itself, through a cache.
//
// That is slow beside a vector circuit, so few cells are looked at. A cell can
// change only if one in its neighbourhood did so in the tick before. For the
// first tick nothing is known of that, but many rules have inert states, such
// as a turmite's colours, among which nothing ever happens. A mask for each row
// says which cells are left, and rows that have none are not even unpacked.
//
// A tick lists those cells, then decides them all, then writes the changes.
// No loop has a branch that depends on a state, and the walks of many cells overlap.
//
// That is how tiles step a window. HashLife steps smaller squares; see leaves.go.
package lookup

import (
	"unsafe"

	"github.com/gameoflife/gameoflife/internal/engine/diagram"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

// Rule is a rule made ready for lookups. It is safe to share.
type Rule struct {
	local   rule.Local
	diagram *diagram.Diagram
	offsets [9]int // in the cells, by level
	corners bool   // they may count as neighbours
	inert   int    // a square of none but states below this leaves its centre as it is
}

// New prepares a rule under which empty space stays empty. Its diagram may be nil.
func New(local rule.Local, d *diagram.Diagram) *Rule {
	r := &Rule{local: local, diagram: d, inert: 1, corners: d == nil}
	if d != nil {
		r.inert = d.Inert()
		for level, place := range d.Order {
			r.offsets[level] = (place/3-1)*size + place%3 - 1
			r.corners = r.corners || place%2 == 0 && place != table.Centre
		}
	}
	return r
}

// Stepper advances one square at a time. Each thread needs its own.
type Stepper struct {
	*Rule
	cells   [area]uint8
	places  [area]uint16 // in cells: those to look at
	changes [area]change
	cache   *cache
	memo    *memo // made by the first Step
	square  [9]uint8
	done    Work
}

// Work is what a stepper has done.
type Work struct {
	Windows int64 // given to Run
	Cells   int64 // looked up, by Run or Step
}

// Report adds to a total the work done since the last report.
func (s *Stepper) Report(total *Work) {
	total.Windows += s.done.Windows
	total.Cells += s.done.Cells
	s.done = Work{}
}

const area = size * size

// change is a place in the cells, above a byte that holds its next state.
type change uint32

// NewStepper returns a stepper with its scratch space.
func (r *Rule) NewStepper() *Stepper {
	s := &Stepper{Rule: r}
	if r.diagram == nil {
		s.cache = new(cache)
	}
	return s
}

// Bytes returns the memory of the rule and of so many steppers.
func (r *Rule) Bytes(steppers int) int64 {
	const each = int64(unsafe.Sizeof(Stepper{}) + unsafe.Sizeof(memo{}))
	if r.diagram == nil {
		return int64(steppers) * (each + int64(unsafe.Sizeof(cache{})))
	}
	return int64(steppers)*each + 4*int64(cap(r.diagram.Links))
}

// HasDiagram reports whether a lookup is sure to be quick.
func (r *Rule) HasDiagram() bool { return r.diagram != nil }

// near returns the cells of a row that have a neighbour among those given.
func (r *Rule) near(above, level, below uint64) uint64 {
	if r.corners {
		level |= above | below
	}
	return above | widen(level) | below
}

// decide lists those of the places whose cells are about to change.
func (s *Stepper) decide(places []uint16) []change {
	s.done.Cells += int64(len(places))
	switch {
	case s.diagram == nil:
		return s.decideByCache(places)
	case len(s.diagram.Order) == 5:
		return s.decideByFive(places)
	}
	links, root, offsets, n := s.diagram.Links, s.diagram.Root, s.offsets[:len(s.diagram.Order)], uint(0)
	for _, place := range places {
		at, next := uint(place), root
		for _, offset := range offsets {
			next = links[next+uint32(s.cells[(at+uint(offset))%area])]
		}
		n = s.note(n, at, next)
	}
	return s.changes[:n]
}

// decideByFive is decide, unrolled for von Neumann's neighbourhood, which most large tables have.
func (s *Stepper) decideByFive(places []uint16) []change {
	links, root, n := s.diagram.Links, s.diagram.Root, uint(0)
	a, b, c, d, e := uint(s.offsets[0]), uint(s.offsets[1]), uint(s.offsets[2]), uint(s.offsets[3]), uint(s.offsets[4])
	for _, place := range places {
		at := uint(place)
		next := links[root+uint32(s.cells[(at+a)%area])]
		next = links[next+uint32(s.cells[(at+b)%area])]
		next = links[next+uint32(s.cells[(at+c)%area])]
		next = links[next+uint32(s.cells[(at+d)%area])]
		next = links[next+uint32(s.cells[(at+e)%area])]
		n = s.note(n, at, next)
	}
	return s.changes[:n]
}

// note adds to the n changes so far if a cell's next state is another, and returns their number.
func (s *Stepper) note(n, at uint, next uint32) uint {
	s.changes[n%area] = change(at)<<8 | change(next)
	return n + uint(-(next^uint32(s.cells[at%area]))>>31)
}
