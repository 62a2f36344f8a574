package circuit

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// synthesiser builds a function as a decision tree over the signals that it
// has, its own earlier gates included. Deeper in the tree ever fewer
// neighbourhoods matter, so a signal or a single gate soon fits.
type synthesiser struct {
	network
	chance *rand.Rand // varies the tree from one attempt to the next
}

func size(t lifelike.Table) (n int) {
	for _, word := range t {
		n += bits.OnesCount64(word)
	}
	return n
}

// build returns a literal that is true on the neighbourhoods on and false on off.
func (s *synthesiser) build(on, off lifelike.Table) literal {
	if on == (lifelike.Table{}) || off == (lifelike.Table{}) {
		return literal{negated: on != lifelike.Table{}}
	}
	if l, ok := s.fit(on, off); ok {
		return l
	}
	split := s.bestSplit(on, off)
	if s.chance.IntN(2) == 0 {
		split = split.not()
	}
	inside, outside := split.table(), split.not().table()
	if without(on, outside) == (lifelike.Table{}) || without(off, outside) == (lifelike.Table{}) {
		split, inside, outside = split.not(), outside, inside
	}
	first := s.build(both(on, inside), both(off, inside))
	if first.signal != nil && both(on, outside) != (lifelike.Table{}) && both(off, outside) != (lifelike.Table{}) && s.chance.IntN(3) == 0 {
		// Correcting the first half where it fails takes a gate less than choosing between two.
		wrong := either(without(on, first.table()), both(off, first.table()))
		right := without(either(on, off), wrong)
		return s.xor(first, s.and(split.not(), s.build(wrong, both(right, outside))))
	}
	switch {
	case both(on, outside) == lifelike.Table{}:
		return s.and(split, first)
	case both(off, outside) == lifelike.Table{}:
		return s.or(split.not(), first)
	}
	return s.or(s.and(split, first), s.and(split.not(), s.build(both(on, outside), both(off, outside))))
}

// fit looks for a signal, or else one gate on two signals, that does the job.
func (s *synthesiser) fit(on, off lifelike.Table) (literal, bool) {
	care := either(on, off)
	var holdOn, holdOff []literal // the literals that are true on all of on, or of off
	known := make(map[lifelike.Table]literal, len(s.signals))
	for _, candidate := range s.signals {
		l := literal{signal: candidate}
		t := both(candidate.truth, care)
		if t == on || t == off {
			return literal{candidate, t == off}, true
		}
		if _, again := known[t]; again {
			continue
		}
		known[t] = l
		if common := both(t, on); common == on || common == (lifelike.Table{}) {
			holdOn = append(holdOn, literal{candidate, common != on})
		}
		if common := both(t, off); common == off || common == (lifelike.Table{}) {
			holdOff = append(holdOff, literal{candidate, common != off})
		}
	}
	if a, b, ok := disjoint(holdOn, off); ok {
		return s.and(a, b), true
	}
	if a, b, ok := disjoint(holdOff, on); ok {
		return s.and(a, b).not(), true
	}
	for _, candidate := range s.signals {
		t := both(candidate.truth, care)
		if other, ok := known[differ(t, on)]; ok {
			return s.xor(literal{signal: candidate}, other), true
		}
		if other, ok := known[differ(t, off)]; ok {
			return s.xor(literal{signal: candidate}, other).not(), true
		}
	}
	return literal{}, false
}

// disjoint finds two literals that are never both true within a set.
func disjoint(literals []literal, within lifelike.Table) (a, b literal, ok bool) {
	for i, a := range literals {
		t := both(a.table(), within)
		for _, b := range literals[:i] {
			if both(t, b.table()) == (lifelike.Table{}) {
				return a, b, true
			}
		}
	}
	return literal{}, literal{}, false
}

// bestSplit returns a signal that leaves its two sides far from mixed.
func (s *synthesiser) bestSplit(on, off lifelike.Table) (best literal) {
	mixing := func(a, b int) float64 { return math.Sqrt(float64(a * b)) }
	ons, offs := size(on), size(off)
	least := math.Inf(1)
	for _, candidate := range s.signals {
		onInside, offInside := size(both(on, candidate.truth)), size(both(off, candidate.truth))
		if inside := onInside + offInside; inside == 0 || inside == ons+offs {
			continue
		}
		left := mixing(onInside, offInside) + mixing(ons-onInside, offs-offInside)
		if left *= 1 + s.chance.Float64()/4; left < least {
			least, best = left, literal{signal: candidate}
		}
	}
	return best
}
