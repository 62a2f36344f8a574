package circuit

import (
	"math/rand/v2"
	"slices"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// rewirer shortens a finished circuit by a random walk. Each move takes a gate,
// finds the neighbourhoods in which the output depends on it, and makes it anew
// from other signals that give the same there. Gates that lose their last use are dropped.
type rewirer struct {
	finder      // its truths are by gate
	inputs      []*signal
	gates       []gate // the inputs first and the output last, each after its operands
	cost, least int    // now, and ever

	// Scratch.
	trial, sorted, outers []gate
	flipped               []lifelike.Table
	marks                 []int
}

// gate is a signal whose operands are indices. With the op Load it is an input, or else stands for a.
type gate struct {
	op   Op
	a, b int
}

// newRewirer may use any input of the pool that the output was made from.
func newRewirer(pool []*signal, output *signal, chance *rand.Rand) *rewirer {
	inputs := slices.DeleteFunc(slices.Clone(pool), func(s *signal) bool { return s.op != Load })
	r := &rewirer{finder: finder{chance: chance}, inputs: inputs}
	indices := map[*signal]int{}
	for i, s := range inputs {
		indices[s], r.gates = i, append(r.gates, gate{})
		r.truths = append(r.truths, s.truth)
	}
	var add func(*signal) int
	add = func(s *signal) int {
		if _, known := indices[s]; !known {
			g := gate{s.op, add(s.a), add(s.b)}
			indices[s], r.gates = len(r.gates), append(r.gates, g)
		}
		return indices[s]
	}
	add(output)
	r.cost = r.costOf(r.gates)
	r.least = r.cost
	r.simulate(len(inputs))
	return r
}

// output returns the circuit as signals.
func (r *rewirer) output() *signal {
	signals := slices.Clone(r.inputs)
	for _, g := range r.gates[len(signals):] {
		signals = append(signals, &signal{op: g.op, a: signals[g.a], b: signals[g.b]})
	}
	return signals[len(signals)-1]
}

func resized[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	return append(s, make([]T, n-len(s))...)
}

func (r *rewirer) simulate(from int) {
	r.truths = resized(r.truths, len(r.gates))
	for i := from; i < len(r.gates); i++ {
		g := r.gates[i]
		evaluate(g.op, &r.truths[i], &r.truths[g.a], &r.truths[g.b])
	}
}

// costOf is about what the emitter makes of some gates, in halves of a load.
func (r *rewirer) costOf(gates []gate) (cost int) {
	const load, store = 2, 3
	first := len(r.inputs)
	r.marks = resized(r.marks, len(gates))
	uses := r.marks
	clear(uses)
	for _, g := range gates[first:] {
		uses[g.a]++
		uses[g.b]++
	}
	kept := func(i int) bool { return i < first || uses[i] > 1 }
	shallow := func(i int) bool { return kept(gates[i].a) && kept(gates[i].b) }
	for i := first; i < len(gates); i++ {
		if uses[i] > 1 {
			cost += store
		}
		switch g := gates[i]; {
		case kept(g.a) && kept(g.b):
			cost += 2 * load
		case kept(g.a) || kept(g.b):
			cost += load
		case !shallow(g.a) && !shallow(g.b):
			cost += store + load
		}
	}
	return cost
}

// care returns where the output depends on a gate. The gates that do not depend on it become the sources.
func (r *rewirer) care(target int) (care lifelike.Table) {
	r.flipped, r.marks, r.sources = resized(r.flipped, len(r.gates)), resized(r.marks, len(r.gates)), r.sources[:0]
	depends := r.marks
	clear(depends)
	depends[target] = 1
	for w, word := range &r.truths[target] {
		r.flipped[target][w] = ^word
	}
	tables := [2][]lifelike.Table{r.truths, r.flipped}
	for i, g := range r.gates {
		if i > target && depends[g.a]|depends[g.b] != 0 {
			depends[i] = 1
			evaluate(g.op, &r.flipped[i], &tables[depends[g.a]][g.a], &tables[depends[g.b]][g.b])
		} else if i != target {
			r.sources = append(r.sources, i)
		}
	}
	last := len(r.gates) - 1
	return differ(r.truths[last], r.flipped[last])
}

// move tries to remake one gate as one or two, and keeps that unless the cost rises by more than slack.
func (r *rewirer) move(slack int) {
	first := len(r.inputs)
	target := first + r.chance.IntN(len(r.gates)-first)
	care := r.care(target)
	on, off := both(care, r.truths[target]), without(care, r.truths[target])
	if g, ok := r.find(&on, &off, r.gates[target]); ok && r.try(target, g, gate{}, slack) {
		return
	}
	// Of two gates, the outer takes a source that does part of the job.
	outers, inner := r.outers[:0], len(r.gates)
	for _, a := range r.covers {
		outers = append(outers, gate{And, a, inner}, gate{Without, a, inner})
	}
	for _, a := range r.inside {
		outers = append(outers, gate{Or, a, inner})
	}
	for _, a := range r.outside {
		outers = append(outers, gate{Without, inner, a})
	}
	r.outers = outers
	for range 2 { // more tries gain no more than they cost
		outer := gate{Xor, r.sources[r.chance.IntN(len(r.sources))], inner}
		if len(outers) > 0 && r.chance.IntN(4) != 0 {
			outer = outers[r.chance.IntN(len(outers))]
		}
		source := r.truths[min(outer.a, outer.b)]
		set, unset := on, off
		switch {
		case outer.op == Xor:
			set = both(care, differ(on, source))
			unset = without(care, set)
		case outer.op == And:
			unset = both(off, source)
		case outer.op == Or:
			set = without(on, source)
		case outer.a == inner:
			unset = without(off, source)
		default:
			set, unset = both(off, source), on
		}
		if g, ok := r.find(&set, &unset, gate{}); ok && g.op != Load && r.try(target, outer, g, slack) {
			return
		}
	}
}

// try puts outer in a gate's place, and inner after all the others.
func (r *rewirer) try(target int, outer, inner gate, slack int) bool {
	first := len(r.inputs)
	r.trial = append(append(r.trial[:0], r.gates...), inner)
	r.trial[target] = outer
	r.sorted = append(r.sorted[:0], r.gates[:first]...)
	r.marks = resized(r.marks, len(r.trial))
	clear(r.marks)
	if r.place(len(r.gates)-1) < first {
		return false
	}
	cost := r.costOf(r.sorted)
	if cost > r.cost+slack {
		return false
	}
	same := first
	for same < min(len(r.gates), len(r.sorted)) && r.gates[same] == r.sorted[same] {
		same++
	}
	r.gates, r.sorted, r.cost = r.sorted, r.gates, cost
	r.simulate(same)
	return true
}

// place adds a gate of the trial to sorted, after its operands, and returns where it is.
func (r *rewirer) place(i int) int {
	g := r.trial[i]
	switch {
	case i < len(r.inputs):
		return i
	case g.op == Load:
		return r.place(g.a)
	case r.marks[i] == 0:
		g.a = r.place(g.a)
		g.b = r.place(g.b)
		r.marks[i], r.sorted = len(r.sorted), append(r.sorted, g)
	}
	return r.marks[i]
}

// walk makes some moves. It returns the cheapest circuit that it met, or nil if none beats all before.
func (r *rewirer) walk(moves int) (best *signal) {
	for range moves {
		// The mean slack. Small circuits stick without much, and large ones drift with it.
		heat := 1 + 70/float64(len(r.gates))
		if r.move(int(r.chance.ExpFloat64() * min(heat, 2.6))); r.cost < r.least {
			best, r.least = r.output(), r.cost
		}
	}
	return best
}
