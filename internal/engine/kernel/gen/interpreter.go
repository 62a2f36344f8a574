package main

import (
	"fmt"
	"slices"

	"github.com/gameoflife/gameoflife/internal/engine/circuit"
)

// count prints the routine that fills the Live and Count planes, which follow each other.
func count(m machine) {
	const planes = lastEdge
	f := &flow{machine: m}
	m.function("count"+m.suffix(), "planes, block []uint64, edge int", 7)
	m.argument(planes, "planes_base", 0)
	m.argument(block, "block_base", 3)
	m.argument(edge, "edge", 6)
	m.addRows(planes, edge, false)
	span(m)
	rowSum := func(row int) (s sum) {
		cells := f.read(cursor, row)
		west, east := f.shifted(circuit.FromWest, cells), f.shifted(circuit.FromEast, cells)
		for column, v := range []*value{west, cells, east} {
			f.write(v, planes, column*blockRows+row)
		}
		s[0], s[1] = f.add(west, east, cells)
		return s
	}
	f.startSquare(rowSum)
	m.label("rows")
	resume(f, carried, func(t *tallied) {
		f.countSquare(t, rowSum)
		for bit := range circuit.CountBits {
			for row, total := range t.totals {
				f.write(total[bit], planes, (circuit.LiveColumns+bit)*blockRows+row)
			}
		}
		*t = tallied{carried: t.carried}
	})
	m.addConstant(cursor, 2*m.rowBytes())
	m.addConstant(planes, 2*m.rowBytes())
	m.jumpIfLess(cursor, end, "rows")
	m.ret()
}

// interpret prints an accumulator machine whose accumulator is a strip of rows
// in registers. There is a copy for each height of strip.
//
// Each op ends with its own tests for the next, the likeliest first, so only one
// jump is taken. A jump through a table is slower, as its target keeps changing.
func interpret(m machine) {
	const (
		space scalar = iota
		code
		rows
		op
		operand
		first // the operand of a prefix
	)
	m.function("interpret"+m.suffix(), "space []uint64, code []instruction, rows int", 7)
	m.argument(space, "space_base", 0)
	m.argument(rows, "rows", 6)
	gates := []circuit.Op{circuit.And, circuit.Or, circuit.Xor, circuit.TakeFrom, circuit.Without}
	prefixes := []circuit.Op{circuit.Aside + circuit.And, circuit.Aside + circuit.Xor, circuit.Aside + circuit.TakeFrom, circuit.Aside + circuit.Or}
	load, store, rest := []circuit.Op{circuit.Load}, []circuit.Op{circuit.Store}, []circuit.Op{circuit.End, circuit.FromWest, circuit.FromEast}
	m.label("strip")
	m.argument(code, "code_base", 3)
	for height := stripRows; height > 0; height -= stripStep {
		var prefix circuit.Op
		label := func(op circuit.Op) string { return fmt.Sprintf("rows%d_%d_%d", height, prefix, op) }
		next := func(ops ...[]circuit.Op) {
			m.oneLine(func() {
				m.fetch(op, operand, code)
				m.addScalar(operand, space)
				all := slices.Concat(ops...)
				for _, next := range all[:len(all)-1] {
					m.jumpIfEqual(op, int(next), label(next))
				}
				m.jump(label(all[len(all)-1]))
			})
		}
		piece := func(op circuit.Op) {
			m.label(label(op))
			m.oneLine(func() {
				for row := range height {
					if prefix == 0 {
						perform(m, op, operand, row)
						continue
					}
					const spare = stripRows
					m.load(spare, first, row)
					m.accumulate(prefix-circuit.Aside, spare, operand, row)
					if op == circuit.TakeFrom {
						m.logic(circuit.Without, row, spare, row)
					} else {
						m.logic(op, row, row, spare)
					}
				}
			})
			prefix = 0
			switch op {
			case circuit.Load:
				next(gates, prefixes, store, rest, load)
			case circuit.Store:
				next(load, gates, prefixes, rest, store)
			default:
				next(store, gates, prefixes, rest, load)
			}
		}
		if height > stripStep {
			m.jumpIfBelow(rows, height, fmt.Sprint("below", height))
		}
		next(load, rest[:1])
		for op := range circuit.End {
			piece(op)
		}
		for _, p := range prefixes {
			m.label(label(p))
			m.copyScalar(first, operand)
			prefix = p
			next(gates)
			for _, op := range gates {
				prefix = p
				piece(op)
			}
		}
		m.label(label(circuit.End))
		if height == stripRows {
			m.addConstant(space, stripRows*m.rowBytes())
			m.addConstant(rows, -stripRows)
			m.jumpUnlessBelow(rows, 1, "strip")
		}
		m.ret()
		if height > stripStep {
			m.label(fmt.Sprint("below", height))
		}
	}
}

func perform(m machine, op circuit.Op, operand scalar, row int) {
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
