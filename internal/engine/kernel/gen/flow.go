package main

import (
	"slices"

	"github.com/gameoflife/gameoflife/internal/engine/circuit"
)

// flow is straight-line vector code. It is recorded first, so that printing
// it can give each register back after the last use of its value.
type flow struct {
	machine
	steps []step
}

// value is the contents of a vector register.
type value struct{ register int }

type step struct {
	inputs []*value
	output *value // nil for a store
	// print is given the registers; inputs that die here are already free.
	print func(to int, from []int)
}

func (f *flow) record(output *value, print func(to int, from []int), inputs ...*value) *value {
	f.steps = append(f.steps, step{inputs, output, print})
	return output
}

func (f *flow) read(base scalar, row int) *value {
	return f.record(&value{}, func(to int, _ []int) { f.load(to, base, row) })
}

func (f *flow) write(v *value, base scalar, row int) {
	f.record(nil, func(_ int, from []int) { f.store(from[0], base, row) }, v)
}

func (f *flow) shifted(op circuit.Op, v *value) *value {
	return f.record(&value{}, func(to int, from []int) { f.shift(op, to, from[0]) }, v)
}

func (f *flow) gate(op circuit.Op, a, b *value) *value {
	return f.record(&value{}, func(to int, from []int) { f.logic(op, to, from[0], from[1]) }, a, b)
}

func (f *flow) and(a, b *value) *value     { return f.gate(circuit.And, a, b) }
func (f *flow) or(a, b *value) *value      { return f.gate(circuit.Or, a, b) }
func (f *flow) xor(a, b *value) *value     { return f.gate(circuit.Xor, a, b) }
func (f *flow) without(a, b *value) *value { return f.gate(circuit.Without, a, b) }

// lookup computes any function of three values in one instruction. That
// overwrites its first operand, so one that dies here is put first.
func (f *flow) lookup(function func(a, b, c uint8) uint8, a, b, c *value) *value {
	return f.record(&value{}, func(to int, from []int) {
		first := slices.Index(from, to)
		if first < 0 {
			first = 0
			f.move(to, from[0])
		}
		second, third := (first+1)%3, (first+2)%3
		var columns [3]uint8
		columns[first], columns[second], columns[third] = 0xF0, 0xCC, 0xAA
		f.ternary(function(columns[0], columns[1], columns[2]), to, from[second], from[third])
	}, a, b, c)
}

// carried is the number of values that the loops pass from one turn to the
// next. They have the first registers.
const carried = 4

func carriedValues() (values [carried]*value) {
	for i := range values {
		values[i] = &value{register: i}
	}
	return values
}

// flush prints the code. Its inputs from before are in their registers, and it
// leaves result i, unless that is nil, in register i.
func (f *flow) flush(results ...*value) {
	born, dies := map[*value]int{}, map[*value]int{}
	for i, s := range f.steps {
		born[s.output] = i
		for _, v := range s.inputs {
			dies[v] = i
		}
	}
	for _, v := range results {
		dies[v] = len(f.steps)
	}
	holders := make([]*value, f.registers())
	for v := range dies {
		if _, made := born[v]; v != nil && !made {
			holders[v.register] = v
		}
	}
	for i, s := range f.steps {
		var from, choices []int
		if home := slices.Index(results, s.output); home >= 0 {
			choices = append(choices, home)
		}
		for _, v := range s.inputs {
			from = append(from, v.register)
		}
		// An input's register comes before the others, as that saves a lookup its move.
		choices = append(choices, from...)
		for register := range holders {
			choices = append(choices, register)
		}
		to := -1
		if s.output != nil {
			choice := slices.IndexFunc(choices, func(r int) bool {
				if holders[r] != nil && dies[holders[r]] > i {
					return false
				}
				return r >= len(results) || results[r] == nil || results[r] == s.output || dies[s.output] <= born[results[r]]
			})
			if choice < 0 {
				panic("out of registers")
			}
			to = choices[choice]
			s.output.register, holders[to] = to, s.output
		}
		s.print(to, from)
	}
	for home, v := range results {
		if v != nil && v.register != home {
			f.move(home, v.register)
		}
	}
	f.steps = nil
}
