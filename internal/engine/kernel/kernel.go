// Package kernel is the vector step that the fast engines share.
//
// Its unit of work is a Window: 64x64 cells, one word to a row, with cell x in
// bit x. A generation needs no more than shifts and logic on whole rows. The
// outermost cells of a window lack neighbours, so each generation leaves one
// more ring of them wrong, and those rows are not computed again:
//
//	+----------------+
//	|  margin        |   after g generations, all that lies
//	|   +--------+   |   g or more cells from the edge is right
//	|   | result |   |
//	|   +--------+   |
//	+----------------+
//
// A vector register holds the same row of several unrelated windows, one in
// each 64-bit lane. No cell ever crosses a lane, so the code is the same at
// every vector width: one lane in portable Go, two on NEON, four on AVX2 and
// eight on AVX-512. A block is a set of windows interleaved in that way.
//
// Conway's rule has a circuit of its own, which slides down a block in
// registers, and so does the tally of any other rule that only counts. The rest
// are plans of programs from package circuit, which an interpreter runs on a
// strip of a block's rows at a time.
//
// A rule table may be too large for that; see local.go.
//
// Every routine in assembly is written by gen, and but for the prefetch has a twin in Go.
package kernel

//go:generate go run ./gen

import (
	"sync"
	"unsafe"

	"github.com/gameoflife/gameoflife/internal/engine/circuit"
	"github.com/gameoflife/gameoflife/internal/engine/lookup"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// Size is the side of a Window.
const Size = 64

// Window is one bit plane of a square of cells: cell (x, y) is bit x of row y.
type Window [Size]uint64

// Kernel is a rule made ready for one CPU level. It is safe to share.
type Kernel struct {
	rule   rule.Rule
	level  *level
	planes int
	shared int          // planes of that kind
	rows   int          // of a stepper's space
	plans  [2]*plan     // from even and from odd generations; nil for Conway's rule
	lookup *lookup.Rule // for a table, which may have no plan
	length int          // of a table's plan, in instructions
}

// New compiles a rule for the best level that the CPU has and LIFE_CPU allows.
func New(r rule.Rule) (*Kernel, error) {
	l, err := chooseLevel()
	if err != nil {
		return nil, err
	}
	return compile(r, l)
}

func compile(whole rule.Rule, l *level) (*Kernel, error) {
	r, err := whole.LifeLike()
	if err != nil {
		return compileLocal(whole, l)
	}
	k := &Kernel{rule: whole, level: l, planes: whole.Planes()}
	if r.States() == 2 && r.Table(false) == (lifelike.Rule{}).Table(false) && r.Table(true) == r.Table(false) {
		return k, nil
	}
	k.follow(&circuit.Plan{Tick: []*circuit.Program{circuit.Compile(r, false)}})
	if r.Table(true) != r.Table(false) {
		k.plans[1] = k.linkPlan(&circuit.Plan{Tick: []*circuit.Program{circuit.Compile(r, true)}}, k.planes)
	}
	return k, nil
}

// Rule returns the rule that the kernel follows. Its grid is for the engine to keep to.
func (k *Kernel) Rule() rule.Rule { return k.rule }

// Keeps reports whether an orientation leaves the rule as it is.
func (k *Kernel) Keeps(o geometry.Orientation) bool { return k.rule.Keeps(o) }

// Planes returns the number of windows that a square of cells takes.
func (k *Kernel) Planes() int { return k.planes }

// Alternates reports whether odd and even generations follow different tables.
func (k *Kernel) Alternates() bool { return k.plans[0] != k.plans[1] }

// Stepper advances a few windows at once. Each thread needs its own.
type Stepper struct {
	*level
	kernel  *Kernel
	windows []Window // by plane, then lane
	space   []uint64 // the blocks; see rowOf
	cells   []uint64 // the block of the first plane
	plan    *plan    // of the run under way
	rowsRun [2]int   // see tickOf; it outlives Free, so that short runs add up
	lookup  *lookup.Stepper
	_       [128]byte // keeps another thread's stepper off these cache lines, and the pair that is fetched with them
}

// NewStepper returns a stepper with its scratch space.
func (k *Kernel) NewStepper() *Stepper {
	rows := max((k.planes+1)*blockRows, k.rows)
	const cacheLine = 64
	words, windows := rows*k.level.lanes, k.planes*k.level.lanes
	s := freeSteppers.Get().(*Stepper)
	if cap(s.space) < words || cap(s.windows) < windows {
		space := make([]uint64, words+cacheLine/8)
		s.space, s.windows = space[-uintptr(unsafe.Pointer(&space[0]))%cacheLine/8:], make([]Window, windows)
	}
	s.level, s.kernel, s.space, s.windows = k.level, k, s.space[:words], s.windows[:windows]
	s.cells = s.block(circuit.State, 0)
	if s.lookup = nil; k.lookup != nil {
		s.lookup = k.lookup.NewStepper()
	}
	return s
}

// freeSteppers spares short runs the allocation. What a stepper's space held before never matters.
var freeSteppers = sync.Pool{New: func() any { return new(Stepper) }}

// Free lets another engine have the stepper's space. The stepper must not be used again.
func (s *Stepper) Free() { freeSteppers.Put(s) }

// MaxLanes is the most that Lanes returns.
const MaxLanes = 8

// Lanes returns the number of squares that one Run can advance.
func (s *Stepper) Lanes() int { return s.lanes }

// Window returns where one plane of a square goes before Run, and is found after it.
func (s *Stepper) Window(lane, plane int) *Window { return &s.windows[plane*s.lanes+lane] }

// Run advances the squares in the first used lanes, from an odd or an even
// generation. Afterwards a cell is right if it is at least margin from the top
// and bottom, and at least generations from the sides. The margin is a
// multiple of 4, and no less than the generations.
func (s *Stepper) Run(used, generations, margin int, odd bool) {
	if s.looksUp(used, margin-generations) {
		for lane := range used {
			s.lookUp(lane, nil, generations, margin)
		}
		return
	}
	s.enter(used, generations, margin)
	s.step(margin-generations+1, margin, odd)
	s.leave(used, generations, margin)
}

func (s *Stepper) enter(used, generations, margin int) {
	if used > s.lanes || generations > margin || margin%4 != 0 || uint(margin) >= Size/2 {
		panic("kernel: the run does not fit its windows")
	}
	s.choosePlan(used, margin-generations)
	for p := range s.planesInUse() {
		s.interleave(s.block(circuit.State, p), s.windows[p*s.lanes:][:s.lanes], used, (margin-generations)&^3)
	}
	if s.plan != nil && generations > 0 {
		s.runPrograms(s.plan.enter, margin-generations+1)
	}
}

// step makes a generation for each edge from first to last.
func (s *Stepper) step(first, last int, odd bool) {
	if s.plan == nil {
		s.conway(s.cells, first, last)
		return
	}
	if p := &s.plan.tick[0]; len(s.plan.tick) == 1 && p.Tally != nil && len(p.AfterCount) == 0 && !s.kernel.Alternates() {
		s.runTally(p.Tally, s.space[p.counted:], first, last)
		return
	}
	for edge := first; edge <= last; edge++ {
		if odd && s.kernel.Alternates() {
			s.runPrograms(s.tickOf(1, edge), edge)
		} else {
			s.runPrograms(s.tickOf(0, edge), edge)
		}
		odd = !odd
	}
}

func (s *Stepper) leave(used, generations, margin int) {
	if s.plan != nil && generations > 0 {
		s.runPrograms(s.plan.leave, margin)
	}
	for p := range s.planesInUse() {
		s.separate(s.windows[p*s.lanes:][:s.lanes], s.block(circuit.State, p), used, margin)
	}
}

func (s *Stepper) block(kind circuit.Kind, index int) []uint64 {
	return s.space[s.kernel.rowOf(circuit.Operand{Kind: kind, Index: index})*s.lanes:]
}
