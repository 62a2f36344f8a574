package circuit

// emitter writes gates as accumulator code. A gate goes to a temporary only if
// it is used twice, or must wait while the other operand is computed.
type emitter struct {
	code        []Instruction
	uses        map[*signal]int // that are yet to come
	stored      map[*signal]Operand
	free        []Operand
	temporaries int
}

// emit returns code that puts the outputs in the State planes.
func emit(outputs []literal) (code []Instruction, temporaries int) {
	e := emitter{uses: map[*signal]int{}, stored: map[*signal]Operand{}}
	for _, output := range outputs {
		e.countUses(output.signal)
	}
	// No plane may change while a gate has yet to read it.
	last := len(outputs) - 1
	for _, output := range outputs[:last] {
		e.prepare(output.signal)
	}
	for p := last; p >= 0; p-- {
		plane := Operand{Kind: State, Index: p}
		if outputs[p].signal == nil {
			e.code = append(e.code, Instruction{Load, plane}, Instruction{Xor, plane})
		} else {
			e.evaluate(outputs[p].signal)
		}
		e.code = append(e.code, Instruction{Store, plane})
	}
	return e.code, e.temporaries
}

func (e *emitter) countUses(s *signal) {
	if s == nil || s.op == Load {
		return
	}
	if e.uses[s]++; e.uses[s] == 1 {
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
	if s != nil && !e.inMemory(s) {
		e.compute(s)
		e.store(s)
	}
}

func (e *emitter) compute(s *signal) {
	op, first, second := s.op, s.a, s.b
	// x86 has no instruction for Without, so TakeFrom is better where there is a choice.
	if e.inMemory(first) && !e.inMemory(second) || op == Without && e.inMemory(first) == e.inMemory(second) {
		first, second = second, first
		if op == Without {
			op = TakeFrom
		}
	}
	e.prepare(second)
	e.evaluate(first)
	e.apply(op, second)
}

func (e *emitter) store(s *signal) {
	if len(e.free) == 0 {
		e.free = append(e.free, Operand{Kind: Temporary, Index: e.temporaries})
		e.temporaries++
	}
	e.stored[s], e.free = e.free[len(e.free)-1], e.free[:len(e.free)-1]
	e.code = append(e.code, Instruction{Store, e.stored[s]})
}

// apply uses s, which is in memory, as an operand.
func (e *emitter) apply(op Op, s *signal) {
	operand := s.input
	if s.op != Load {
		operand = e.stored[s]
		if e.uses[s]--; e.uses[s] == 0 {
			e.free = append(e.free, operand)
		}
	}
	if op != Load || len(e.code) == 0 || e.code[len(e.code)-1] != (Instruction{Store, operand}) {
		e.code = append(e.code, Instruction{op, operand})
	}
}
