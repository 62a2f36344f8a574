package circuit

import "slices"

// emitter writes gates as accumulator code. A gate goes to a temporary only if
// it is used twice, or must wait while the other operand is computed and is too deep for Aside.
type emitter struct {
	code        []Instruction
	uses        map[*signal]int // that are yet to come
	reads       map[Operand]int // of the inputs, likewise
	stored      map[*signal]Operand
	free        []Operand
	temporaries int
}

// assignment puts a signal in a plane. A nil signal clears it.
type assignment struct {
	plane Operand
	value *signal
}

// emit returns code that puts the outputs in the State planes.
func emit(outputs []literal) (code []Instruction, temporaries int) {
	var all []assignment
	for p, output := range slices.Backward(outputs) {
		all = append(all, assignment{Operand{Kind: State, Index: p}, output.signal})
	}
	return emitAll(all)
}

// emitAll returns code that makes the assignments as if all at once.
func emitAll(all []assignment) (code []Instruction, temporaries int) {
	e := emitter{uses: map[*signal]int{}, reads: map[Operand]int{}, stored: map[*signal]Operand{}}
	for _, a := range all {
		e.countUses(a.value)
	}
	var last []Instruction
	for _, a := range all {
		if a.value == nil {
			last = append(last, Instruction{Load, a.plane}, Instruction{Xor, a.plane}, Instruction{Store, a.plane})
			continue
		}
		e.evaluate(a.value)
		to := a.plane
		if e.reads[to] > 0 { // no plane may change while a gate has yet to read it
			to = e.temporary()
			last = append(last, Instruction{Load, to}, Instruction{Store, a.plane})
		}
		e.code = append(e.code, Instruction{Store, to})
	}
	return append(e.code, last...), e.temporaries
}

func (e *emitter) countUses(s *signal) {
	if s == nil {
		return
	}
	if s.op == Load {
		e.reads[s.input]++
	} else if e.uses[s]++; e.uses[s] == 1 {
		e.countUses(s.a)
		e.countUses(s.b)
	}
}

func (e *emitter) inMemory(s *signal) bool {
	_, stored := e.stored[s]
	return stored || s.op == Load
}

// evaluate brings s into the accumulator, as one of its uses.
func (e *emitter) evaluate(s *signal) {
	if e.inMemory(s) {
		e.apply(Load, s)
		return
	}
	e.compute(s)
	if e.uses[s]--; e.uses[s] > 0 {
		e.store(s)
	}
}

// prepare makes sure that s is in memory.
func (e *emitter) prepare(s *signal) {
	if !e.inMemory(s) {
		e.compute(s)
		e.store(s)
	}
}

func (e *emitter) compute(s *signal) {
	op, first, second := s.op, s.a, s.b
	if second == nil { // a shift
		e.evaluate(first)
		e.code = append(e.code, Instruction{Op: op})
		return
	}
	if e.handiness(first) > e.handiness(second) {
		first, second = second, first
		if op == Without {
			op = TakeFrom
		}
	}
	if e.handiness(second) != aside {
		e.prepare(second)
		e.evaluate(first)
		e.apply(op, second)
		return
	}
	inner, a, b := second.op, second.a, second.b
	if inner == Without {
		inner, a, b = TakeFrom, b, a
	}
	e.prepare(a)
	e.prepare(b)
	e.evaluate(first)
	e.apply(Aside+inner, a)
	e.apply(op, b)
}

// How a signal can serve as the second operand of a gate, from the worst way to the best.
const (
	spilled = iota // from a temporary that only this use needs
	aside          // through a prefix
	shared         // from a temporary that it needs anyway
	latest         // from memory, though it is in the accumulator
	ready          // from memory
)

func (e *emitter) handiness(s *signal) int {
	kept := func(s *signal) bool { return e.inMemory(s) || e.uses[s] > 1 }
	switch {
	case len(e.code) > 0 && e.code[len(e.code)-1] == Instruction{Store, e.stored[s]} && e.stored[s].Kind == Temporary:
		return latest
	case e.inMemory(s):
		return ready
	case kept(s):
		return shared
	case s.b != nil && kept(s.a) && kept(s.b):
		return aside
	}
	return spilled
}

func (e *emitter) store(s *signal) {
	e.stored[s] = e.temporary()
	e.code = append(e.code, Instruction{Store, e.stored[s]})
}

func (e *emitter) temporary() (o Operand) {
	if len(e.free) == 0 {
		e.temporaries++
		return Operand{Kind: Temporary, Index: e.temporaries - 1}
	}
	o, e.free = e.free[len(e.free)-1], e.free[:len(e.free)-1]
	return o
}

// apply uses s, which is in memory, as an operand.
func (e *emitter) apply(op Op, s *signal) {
	operand := s.input
	if s.op == Load {
		e.reads[operand]--
	} else {
		operand = e.stored[s]
		if e.uses[s]--; e.uses[s] == 0 {
			e.free = append(e.free, operand)
		}
	}
	if op != Load || len(e.code) == 0 || e.code[len(e.code)-1] != (Instruction{Store, operand}) {
		e.code = append(e.code, Instruction{op, operand})
	}
}
