package main

import (
	"github.com/gameoflife/gameoflife/internal/engine/circuit"
)

// sum is the total of three cells in a row, in two bits. The first says that it is odd.
type sum [2]*value

func parity(a, b, c uint8) uint8   { return a ^ b ^ c }
func majority(a, b, c uint8) uint8 { return a&b | a&c | b&c }

// add is a full adder.
func (f *flow) add(a, b, c *value) (low, high *value) {
	if f.hasTernary() {
		high = f.lookup(majority, a, b, c)
		return f.lookup(parity, a, b, c), high
	}
	odd := f.xor(a, b)
	return f.xor(odd, c), f.or(f.and(a, b), f.and(odd, c))
}

// binarySum totals a row with its second bit worth two.
func (f *flow) binarySum(row *value) sum {
	low, high := f.add(f.shifted(circuit.FromWest, row), f.shifted(circuit.FromEast, row), row)
	return sum{low, high}
}

// mixedSum takes a gate less: its second bit says that the total is one or two.
func (f *flow) mixedSum(row *value) sum {
	west, east := f.shifted(circuit.FromWest, row), f.shifted(circuit.FromEast, row)
	differs := f.xor(west, row)
	return sum{f.xor(differs, east), f.or(differs, f.xor(east, row))}
}

// conwayPair returns the rule for the cells of two adjacent rows, given the
// sum of the third row, above or below them. What the two rows have in common
// is computed once. The gates are the fewest that a search by simulated
// annealing found; they have no meaning one by one.
func (f *flow) conwayPair(upper, lower sum) func(outer sum, cell *value) *value {
	odd := f.xor(upper[0], lower[0])
	p := f.xor(upper[0], upper[1])
	q := f.xor(lower[1], p)
	r := f.without(p, f.xor(lower[0], q))
	s := f.or(odd, q)
	return func(outer sum, cell *value) *value {
		ones := f.xor(outer[0], odd)
		t := f.xor(upper[0], ones)
		possible := f.and(f.or(cell, ones), f.xor(f.or(t, s), r))
		return f.without(possible, f.xor(outer[1], f.xor(f.without(odd, t), q)))
	}
}

// conwayPairTernary is conwayPair on binary sums, in seven lookups a row.
func (f *flow) conwayPairTernary(upper, lower sum) func(outer sum, cell *value) *value {
	return func(outer sum, cell *value) *value {
		// The 3x3 total is ones + 2*(carry+twos) + 4*fours.
		ones, carry := f.add(outer[0], upper[0], lower[0])
		twos, fours := f.add(outer[1], upper[1], lower[1])
		single := f.lookup(func(a, b, c uint8) uint8 { return (a ^ b ^ c) &^ (a & b & c) }, ones, carry, fours)
		neither := f.lookup(func(twos, fours, single uint8) uint8 {
			return twos&fours | (twos ^ fours ^ single)
		}, twos, fours, single)
		return f.lookup(func(neither, ones, cell uint8) uint8 { return (ones | cell) &^ neither }, neither, ones, cell)
	}
}

// The scalar registers of the loops over rows.
const (
	cursor scalar = iota
	end
	block
	edge
	lastEdge
)

// span points cursor and end at the rows of block from edge to its mirror image.
func span(m machine) {
	m.copyScalar(cursor, block)
	m.addRows(cursor, edge, false)
	m.copyScalar(end, block)
	m.addConstant(end, windowRows*m.rowBytes())
	m.addRows(end, edge, true)
}

func conway(m machine) {
	f := &flow{machine: m}
	total, rule := f.mixedSum, f.conwayPair
	if m.hasTernary() {
		total, rule = f.binarySum, f.conwayPairTernary
	}
	m.function("conway"+m.suffix(), "block []uint64, first, last int", 5)
	m.argument(block, "block_base", 0)
	m.argument(edge, "first", 3)
	m.argument(lastEdge, "last", 4)
	m.label("generation")
	m.jumpIfLess(lastEdge, edge, "done")
	// Two turns hand the sums of the last two rows to and fro between two sets of registers, which spares the moves.
	span(f)
	above, upper := total(f.read(cursor, -1)), total(f.read(cursor, 0))
	f.flush(above[0], above[1], upper[0], upper[1])
	m.addConstant(end, -1) // so that the cursor never equals it
	m.label("rows")
	for turn := range 2 {
		before := carriedValues()
		for _, v := range before {
			v.register += turn * carried
		}
		cells := f.read(cursor, 1)
		lower := total(cells)
		next := rule(sum(before[2:]), lower)
		f.write(next(sum(before[:2]), f.read(cursor, 0)), cursor, 0)
		below := total(f.read(cursor, 2))
		f.write(next(below, cells), cursor, 1)
		f.flush(append(make([]*value, (1-turn)*carried), lower[0], lower[1], below[0], below[1])...)
		m.addConstant(cursor, 2*m.rowBytes())
		if turn == 0 {
			m.jumpIfLess(end, cursor, "last")
		}
	}
	m.jumpIfLess(cursor, end, "rows")
	m.label("last")
	m.addConstant(edge, 1)
	m.jump("generation")
	m.label("done")
	m.ret()
}
