package circuit

import "github.com/gameoflife/gameoflife/internal/rule/lifelike"

// signal is an input, or a gate on two earlier signals.
type signal struct {
	op    Op // Load for an input; And, Or, Xor or Without; or a shift of a alone
	a, b  *signal
	input Operand
	truth lifelike.Table // the neighbourhoods in which it is set
}

// literal is a signal or its negation; with no signal, false or true. Gates
// absorb negations, and none of them sets a bit in empty space. As no rule does
// either, a finished circuit needs no NOT.
type literal struct {
	*signal
	negated bool
}

func (l literal) not() literal { return literal{l.signal, !l.negated} }

func (l literal) table() (t lifelike.Table) {
	if l.signal != nil {
		t = l.truth
	}
	if l.negated {
		for i := range t {
			t[i] = ^t[i]
		}
	}
	return t
}

// network is a pool of signals. One that no output uses costs nothing.
type network struct {
	signals []*signal
	made    map[wiring]*signal // if it is not nil, no gate is made twice
}

type wiring struct {
	op   Op
	a, b *signal
}

func (n *network) input(o Operand, truth lifelike.Table) literal {
	n.signals = append(n.signals, &signal{op: Load, input: o, truth: truth})
	return literal{signal: n.signals[len(n.signals)-1]}
}

func (n *network) gate(op Op, a, b *signal) literal {
	if s := n.made[wiring{op, a, b}]; s != nil {
		return literal{signal: s}
	}
	s := &signal{op: op, a: a, b: b}
	if n.made != nil {
		n.made[wiring{op, a, b}] = s
	}
	switch op {
	case FromWest, FromEast:
	case And:
		s.truth = both(a.truth, b.truth)
	case Or:
		s.truth = either(a.truth, b.truth)
	case Xor:
		s.truth = differ(a.truth, b.truth)
	default:
		s.truth = without(a.truth, b.truth)
	}
	n.signals = append(n.signals, s)
	return literal{signal: s}
}

func (n *network) and(a, b literal) literal {
	switch {
	case a.signal == nil && a.negated:
		return b
	case a.signal == nil:
		return a
	case b.signal == nil:
		return n.and(b, a)
	case a.negated && b.negated:
		return n.gate(Or, a.signal, b.signal).not()
	case a.negated:
		return n.gate(Without, b.signal, a.signal)
	case b.negated:
		return n.gate(Without, a.signal, b.signal)
	}
	return n.gate(And, a.signal, b.signal)
}

func (n *network) or(a, b literal) literal { return n.and(a.not(), b.not()).not() }

func (n *network) xor(a, b literal) literal {
	result := literal{a.signal, a.negated != b.negated}
	if a.signal == nil {
		result.signal = b.signal
	} else if b.signal != nil {
		result.signal = n.gate(Xor, a.signal, b.signal).signal
	}
	return result
}

// sum returns the bits of the number of terms that are set, lowest first.
func (n *network) sum(terms ...literal) (bits []literal) {
	for len(terms) > 0 {
		var carries []literal
		low := terms[0]
		for terms = terms[1:]; len(terms) > 0; terms = terms[min(2, len(terms)):] {
			carry := n.and(low, terms[0])
			low = n.xor(low, terms[0])
			if len(terms) > 1 {
				carry = n.or(carry, n.and(low, terms[1]))
				low = n.xor(low, terms[1])
			}
			carries = append(carries, carry)
		}
		bits, terms = append(bits, low), carries
	}
	return bits
}

func both(a, b lifelike.Table) lifelike.Table {
	for i := range a {
		a[i] &= b[i]
	}
	return a
}

func either(a, b lifelike.Table) lifelike.Table {
	for i := range a {
		a[i] |= b[i]
	}
	return a
}

func differ(a, b lifelike.Table) lifelike.Table {
	for i := range a {
		a[i] ^= b[i]
	}
	return a
}

func without(a, b lifelike.Table) lifelike.Table {
	for i := range a {
		a[i] &^= b[i]
	}
	return a
}
