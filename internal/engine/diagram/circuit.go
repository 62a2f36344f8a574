package diagram

import (
	"math/bits"
	"slices"

	"github.com/gameoflife/gameoflife/internal/engine/circuit"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

// Circuit returns the rule as gates, and their length in instructions. It returns nil if that would be above longest.
func (d *Diagram) Circuit(longest int) (best *circuit.Plan, length int) {
	if len(d.Links)/d.States > longest/2 { // a node takes two or more
		return nil, 0
	}
	for _, plan := range []*circuit.Plan{d.counted(), d.wired(longest / 2)} {
		if plan == nil {
			continue
		}
		total := 0
		for _, p := range plan.Tick {
			total += p.Cost()
		}
		if total <= longest {
			best, length, longest = plan, total, total
		}
	}
	return best, length
}

func (d *Diagram) planes() int { return bits.Len(uint(d.States - 1)) }

// wired returns the diagram itself as gates, or nil if they would have more than so many terms.
//
// Each bit of the new state is a signal for each node: for each distinct signal
// that the node leads to, a term that is set where the cell is in a state that leads there.
func (d *Diagram) wired(mostTerms int) *circuit.Plan {
	w := wirer{Diagram: d, gates: circuit.NewBuilder(d.States), classes: map[table.Set]circuit.Signal{}, termsLeft: mostTerms}
	next := make([]circuit.Signal, d.planes())
	for w.plane = range next {
		w.done = map[uint32]circuit.Signal{}
		if next[w.plane] = w.signal(d.Root, 0); w.termsLeft < 0 {
			return nil
		}
	}
	return w.gates.Plan(next)
}

type wirer struct {
	*Diagram
	gates     *circuit.Builder
	classes   map[table.Set]circuit.Signal
	termsLeft int

	plane int
	done  map[uint32]circuit.Signal // by node
}

// signal returns the current bit of what a node decides.
func (w *wirer) signal(n uint32, level int) (sum circuit.Signal) {
	var never circuit.Signal
	if level == len(w.Order) {
		if n>>w.plane&1 == 1 {
			return never.Not()
		}
		return never
	}
	if s, ok := w.done[n]; ok || w.termsLeft < 0 {
		return s
	}
	var outcomes []circuit.Signal
	var leading []table.Set // the states that lead to each
	for state, next := range w.Node(n) {
		s := w.signal(next, level+1)
		i := slices.Index(outcomes, s)
		if i < 0 {
			i, outcomes, leading = len(outcomes), append(outcomes, s), append(leading, table.Set{})
		}
		leading[i][state/64] |= 1 << (state % 64)
	}
	if len(outcomes) == 1 {
		sum, outcomes = outcomes[0], nil
	}
	for i, s := range outcomes {
		if s == never {
			continue
		}
		if w.termsLeft--; w.termsLeft < 0 {
			break
		}
		sum = w.gates.Or(sum, w.gates.And(w.in(leading[i], w.Order[level]), s))
	}
	w.done[n] = sum
	return sum
}

// in is set where the cell at a place has one of some states.
func (w *wirer) in(states table.Set, place int) circuit.Signal {
	if states.Has(0) { // a class and its opposite share their gates
		for state := range w.States {
			states[state/64] ^= 1 << (state % 64)
		}
		return w.in(states, place).Not()
	}
	s, ok := w.classes[states]
	if !ok {
		s = w.gates.In(states.Has)
		w.classes[states] = s
	}
	if place == table.Centre {
		return s
	}
	return w.gates.At(s, offsetOf(place))
}
