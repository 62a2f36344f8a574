package kernel

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/gameoflife/gameoflife/internal/engine/circuit"
	"github.com/gameoflife/gameoflife/internal/engine/diagram"
	"github.com/gameoflife/gameoflife/internal/engine/lookup"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/marks"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

// A table can always be looked up, and a small one has a circuit too. The
// circuit costs the same whatever the cells are, and lookups cost what changes.
// So a gas wants the one and a turmite the other, and each Run chooses.

// These are lengths of circuit, in instructions for each lane.
const (
	// longestCircuit is where lookups win even in a busy window.
	longestCircuit = 128
	// longestForLeaps is where HashLife gains more from small leaves than from the circuit.
	longestForLeaps = 6
)

// prepared is what a table comes to at any CPU level.
type prepared struct {
	rule   table.Rule
	lookup *lookup.Rule
	plan   *circuit.Plan // may be nil
	length int
}

// latest spares a program that starts many games of one table from preparing it for each.
var latest atomic.Pointer[prepared]

func prepare(r table.Rule) *prepared {
	p := latest.Load()
	if p == nil || p.rule != r {
		d := diagram.Of(r)
		if p = (&prepared{rule: r, lookup: lookup.New(r, d)}); d != nil {
			p.plan, p.length = d.Circuit(longestCircuit * MaxLanes)
		}
		latest.Store(p)
	}
	return p
}

// compileLocal prepares a rule of range 1 that is not Life-like.
func compileLocal(whole rule.Rule, l *level) (*Kernel, error) {
	k := &Kernel{rule: whole, level: l, planes: whole.Planes()}
	switch r := whole.Family().(type) {
	case marks.Rule:
		k.follow(circuit.Marks(r))
	case table.Rule:
		p := prepare(r)
		if k.lookup = p.lookup; p.plan != nil && p.length <= longestCircuit*l.lanes {
			k.follow(p.plan)
			k.length = p.length
		}
	case rule.Local:
		if r.Next(new([9]uint8)) != 0 {
			return nil, fmt.Errorf("%w: rule %.80v fills empty space, which only the sweep engine can follow", errors.ErrUnsupported, whole)
		}
		k.lookup = lookup.New(r, nil)
	default:
		return nil, fmt.Errorf("%w: this engine cannot run rule %.80v", errors.ErrUnsupported, whole)
	}
	return k, nil
}

// LooksUp reports whether the rule has no circuit short enough to suit every window.
func (k *Kernel) LooksUp() bool {
	return k.lookup != nil && (k.plans[0] == nil || k.length > longestForLeaps*k.level.lanes)
}

// Slowness is about how many times longer a table takes over a window than Conway's rule. For other rules it is 1.
func (k *Kernel) Slowness() int {
	const conway, lookups = 20, 32 // a length, and a slowness: that of a colony of loops
	if k.lookup != nil && k.plans[0] == nil {
		return lookups
	}
	return min(max(k.length/conway, 1), lookups)
}

// Bytes returns the memory that lookups take on so many threads.
func (k *Kernel) Bytes(threads int) int64 {
	if k.lookup == nil {
		return 0
	}
	return k.lookup.Bytes(threads)
}

// Lookup returns what steps the rule, if the kernel looks it up.
func (s *Stepper) Lookup() *lookup.Stepper { return s.lookup }

// looksUp reports whether lookups are the quicker way to run the first used lanes.
// An instruction of the circuit takes about as long as all that one restless cell sets off.
func (s *Stepper) looksUp(used, edge int) bool {
	if s.lookup == nil || s.kernel.plans[0] == nil {
		return s.lookup != nil
	}
	var planes [8]*lookup.Window
	restless := 0
	for lane := 0; lane < used && restless < s.kernel.length; lane++ {
		restless += s.lookup.Restless(s.planesOf(lane, &planes), edge)
	}
	return restless < s.kernel.length
}

func (s *Stepper) planesOf(lane int, planes *[8]*lookup.Window) []*lookup.Window {
	for p := range s.kernel.planes {
		planes[p] = (*lookup.Window)(s.Window(lane, p))
	}
	return planes[:s.kernel.planes]
}

// lookUp is Run for one lane, a cell at a time. If there is a fence, nothing is born outside it.
func (s *Stepper) lookUp(lane int, fence *Fence, generations, margin int) {
	var planes [8]*lookup.Window
	var within *lookup.Window
	if fence != nil {
		within = new(lookup.Window)
		for y := fence.Top; y < fence.Bottom; y++ {
			within[y] = fence.Columns
		}
	}
	s.lookup.Run(s.planesOf(lane, &planes), within, margin-generations+1, margin)
}
