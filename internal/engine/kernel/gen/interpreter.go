package main

import (
	"fmt"

	"github.com/gameoflife/gameoflife/internal/engine/circuit"
)

func count(m machine) {
	f := &flow{machine: m}
	m.function("count"+m.suffix(), "totals, block []uint64, edge int", 7)
	m.argument(totals, "totals_base", 0)
	m.argument(block, "block_base", 3)
	m.argument(edge, "edge", 6)
	m.addRows(totals, edge, false)
	slide(f, f.binarySum, func(above, upper, lower, below sum) {
		ones := f.xor(upper[0], lower[0])
		twos, fours := f.add(upper[1], lower[1], f.and(upper[0], lower[0]))
		for row, outer := range []sum{above, below} {
			f.write(f.xor(ones, outer[0]), totals, row)
			second, carry := f.add(twos, outer[1], f.and(ones, outer[0]))
			f.write(second, totals, blockRows+row)
			f.write(f.xor(fours, carry), totals, 2*blockRows+row)
			f.write(f.and(fours, carry), totals, 3*blockRows+row)
		}
	})
	m.addConstant(totals, 2*m.rowBytes())
	m.jumpIfLess(cursor, end, "rows")
	m.ret()
}

// interpret prints an accumulator machine whose accumulator is a strip of rows in registers.
func interpret(m machine) {
	const (
		space scalar = iota
		code
		strips
		op
		operand
	)
	m.function("interpret"+m.suffix(), "space []uint64, code []instruction, strips int", 7)
	m.argument(space, "space_base", 0)
	m.argument(strips, "strips", 6)
	m.label("strip")
	m.argument(code, "code_base", 3)
	m.label("next")
	m.fetch(op, operand, code)
	m.addScalar(operand, space)

	perform := func(op circuit.Op) {
		if op == circuit.End {
			m.addConstant(space, stripRows*m.rowBytes())
			m.addConstant(strips, -1)
			m.jumpIfBelow(strips, 1, "done")
			m.jump("strip")
			return
		}
		for row := range stripRows {
			switch op {
			case circuit.Load:
				m.load(row, operand, row)
			case circuit.Store:
				m.store(row, operand, row)
			case circuit.FromWest, circuit.FromEast:
				m.shift(op, row, row)
			default:
				m.accumulate(op, row, operand, row)
			}
		}
		m.jump("next")
	}
	// A binary search picks among the ops from first to last.
	var dispatch func(first, last circuit.Op)
	dispatch = func(first, last circuit.Op) {
		if first == last {
			perform(first)
			return
		}
		middle := (first + last + 1) / 2
		lower := fmt.Sprint("below", middle)
		m.jumpIfBelow(op, int(middle), lower)
		dispatch(middle, last)
		m.label(lower)
		dispatch(first, middle-1)
	}
	dispatch(0, circuit.End)
	m.label("done")
	m.ret()
}
