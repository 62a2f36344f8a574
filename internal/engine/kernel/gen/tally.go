package main

import (
	"fmt"

	"github.com/gameoflife/gameoflife/internal/engine/circuit"
)

// pairSum is the total of two sums: its two low bits, and whether the second differs from the third.
type pairSum struct{ ones, twos, differs *value }

func (f *flow) addPair(a, b sum) pairSum {
	ones, carry := f.xor(a[0], b[0]), f.and(a[0], b[0])
	if f.hasTernary() {
		differs := f.lookup(func(a, b, c uint8) uint8 { return (a ^ b) | (a ^ c) }, a[1], b[1], carry)
		return pairSum{ones, f.lookup(parity, a[1], b[1], carry), differs}
	}
	some := f.xor(a[1], carry)
	return pairSum{ones, f.xor(some, b[1]), f.or(some, f.xor(a[1], b[1]))}
}

// total returns the three low bits of p plus s.
func (f *flow) total(p pairSum, s sum) [3]*value {
	carry, ones := f.and(p.ones, s[0]), f.xor(p.ones, s[0])
	if f.hasTernary() {
		unlike := f.lookup(func(a, b, c uint8) uint8 { return majority(a, b, c) ^ c }, s[1], carry, p.twos)
		return [3]*value{ones, f.lookup(parity, s[1], carry, p.twos), f.xor(p.differs, unlike)}
	}
	some := f.xor(s[1], carry)
	unlike := f.without(f.xor(carry, p.twos), some) // the next carry differs from p.twos
	return [3]*value{ones, f.xor(some, p.twos), f.xor(p.differs, unlike)}
}

// eights returns the fourth bit of a total, given the third.
func (f *flow) eights(p pairSum, fours *value) *value {
	return f.without(f.xor(p.twos, p.differs), fours)
}

// formula is a function of three inputs: one of them, or a gate on two formulas.
type formula struct {
	op    circuit.Op
	a, b  *formula
	input int
}

// formulas holds a shortest formula for each truth table that is false at 0, but for 0 itself.
var formulas = func() map[uint8]*formula {
	found := map[uint8]*formula{0: nil, 0xAA: {input: 0}, 0xCC: {input: 1}, 0xF0: {input: 2}}
	byGates := [][]uint8{{0xAA, 0xCC, 0xF0}}
	for len(found) < 128 {
		var fresh []uint8
		for i, left := range byGates {
			for _, a := range left {
				for _, b := range byGates[len(byGates)-1-i] {
					for op, table := range [...]uint8{circuit.And: a & b, circuit.Or: a | b, circuit.Xor: a ^ b, circuit.Without: a &^ b} {
						if _, known := found[table]; !known {
							found[table], fresh = &formula{op: circuit.Op(op), a: found[a], b: found[b]}, append(fresh, table)
						}
					}
				}
			}
		}
		byGates = append(byGates, fresh)
	}
	return found
}()

// select3 returns the bit of a table that three values pick, the first being the lowest.
func (f *flow) select3(table uint8, inputs [3]*value) *value {
	var evaluate func(*formula) *value
	evaluate = func(g *formula) *value {
		if g.a == nil {
			return inputs[g.input]
		}
		return f.gate(g.op, evaluate(g.a), evaluate(g.b))
	}
	switch g := formulas[table]; {
	case g == nil:
		return f.xor(inputs[0], inputs[0])
	case g.a == nil || g.a.a == nil && g.b.a == nil || !f.hasTernary():
		return evaluate(g)
	}
	return f.lookup(func(low, middle, high uint8) (picked uint8) {
		for i := range 8 {
			picked |= table >> (low>>i&1 | middle>>i&1<<1 | high>>i&1<<2) & 1 << i
		}
		return picked
	}, inputs[0], inputs[1], inputs[2])
}

// tallied is what the pieces of a tally hand on, in registers, for two rows.
type tallied struct {
	carried [carried]*value
	totals  [2][3]*value
	pair    pairSum // but for its ones
	next    [2]*value
}

// places gives each of those values its register.
func (t *tallied) places() []**value {
	var all []**value
	for i := range t.carried {
		all = append(all, &t.carried[i])
	}
	for row := range t.totals {
		all = append(all, &t.totals[row][0], &t.totals[row][1], &t.totals[row][2])
	}
	return append(all, &t.pair.twos, &t.pair.differs, &t.next[0], &t.next[1])
}

func (t *tallied) values() (all []*value) {
	for _, place := range t.places() {
		all = append(all, *place)
	}
	return all
}

// resume prints code that starts with the first so many of the values, and may change any.
func resume(f *flow, known int, body func(*tallied)) {
	t := new(tallied)
	for register, place := range t.places()[:known] {
		*place = &value{register: register}
	}
	body(t)
	f.flush(t.values()...)
}

// The scalar registers of tally, beside those of every loop over rows.
const (
	shape scalar = lastEdge + 1 + iota
	ifLive
	always
	crowded
)

// tally prints the step of every circuit.Tally. Its loop counts two rows, then
// jumps through a piece of code for each of the rule's three tables. There is a
// piece for every value of each, so a rule runs almost as if it were compiled.
func tally(m machine) {
	f := &flow{machine: m}
	name := "tally" + m.suffix()
	m.function(name, "block []uint64, first, last, shape, ifLive, always, crowded int", 9)
	m.jump("start")

	// The pieces of a table come in falling order, so that Crowded's 0 runs straight on.
	slots, last := 0, map[scalar]int{}
	pieces := func(table scalar, count, known int, then func(value uint8), body func(t *tallied, row int, value uint8)) {
		for i := count - 1; i >= 0; i-- {
			slots++
			m.oneLine(func() {
				m.startPiece()
				resume(f, known, func(t *tallied) {
					body(t, 0, uint8(i))
					body(t, 1, uint8(i))
				})
				then(uint8(i))
			})
		}
		last[table] = slots
	}
	all := len(new(tallied).places())
	pieces(ifLive, 128, all-2, func(uint8) { m.jumpTo(always) }, func(t *tallied, row int, half uint8) {
		t.next[row] = f.and(f.select3(2*half, t.totals[row]), f.read(cursor, row))
	})
	pieces(always, 128, all, func(uint8) { m.jumpTo(crowded) }, func(t *tallied, row int, half uint8) {
		t.next[row] = f.xor(t.next[row], f.select3(2*half, t.totals[row]))
	})
	pieces(crowded, 8, all, func(table uint8) {
		if table != 0 {
			m.jump("store")
		}
	}, f.crowd)

	m.label("store")
	resume(f, all, func(t *tallied) {
		f.write(t.next[0], cursor, 0)
		f.write(t.next[1], cursor, 1)
	})
	m.addConstant(cursor, 2*m.rowBytes())
	m.jumpUnlessLess(cursor, end, "finished")
	for _, s := range []circuit.Shape{circuit.Square, circuit.Hexagon, circuit.Cross} {
		m.label(fmt.Sprint("rows", s))
		if s != circuit.Cross {
			m.jumpUnlessBelow(shape, int(s+1), fmt.Sprint("rows", s+1))
		}
		resume(f, carried, func(t *tallied) { f.countShape(t, s) })
		m.jumpTo(ifLive)
	}

	m.label("start")
	m.argument(block, "block_base", 0)
	for i, argument := range []string{"first", "last", "shape", "ifLive", "always", "crowded"} {
		m.argument(edge+scalar(i), argument, 3+i)
	}
	for _, table := range []scalar{ifLive, always, crowded} {
		m.findPiece(table, name, last[table])
	}
	m.addConstant(edge, -1)
	m.label("finished")
	m.addConstant(edge, 1)
	m.jumpIfLess(lastEdge, edge, "done")
	span(m)
	m.jumpIfBelow(shape, int(circuit.Hexagon), "square")
	m.load(0, cursor, -1)
	m.jump(fmt.Sprint("rows", circuit.Hexagon))
	m.label("square")
	f.startSquare(f.rowSum)
	m.jump(fmt.Sprint("rows", circuit.Square))
	m.label("done")
	m.ret()
}

func (f *flow) rowSum(row int) sum { return f.binarySum(f.read(cursor, row)) }

// startSquare prints what the first turn of countSquare needs.
func (f *flow) startSquare(rowSum func(row int) sum) {
	above, upper := rowSum(-1), rowSum(0)
	f.flush(above[0], above[1], upper[0], upper[1])
}

func (f *flow) countSquare(t *tallied, rowSum func(row int) sum) {
	lower := rowSum(1)
	t.pair = f.addPair(sum(t.carried[2:]), lower)
	t.totals[0] = f.total(t.pair, sum(t.carried[:2]))
	below := rowSum(2)
	t.totals[1] = f.total(t.pair, below)
	t.carried = [carried]*value{lower[0], lower[1], below[0], below[1]}
}

// crowd applies a Tally's Crowded to one row.
func (f *flow) crowd(t *tallied, row int, table uint8) {
	if table == 0 {
		return
	}
	flips, op := f.eights(t.pair, t.totals[row][2]), circuit.And
	if table&1 != 0 {
		table, op = ^table&7, circuit.Without
	}
	if table != 0 { // its second bit is for a live cell with an even total, and its third for an odd one
		where := t.totals[row][0]
		switch table {
		case 0b010:
			where = f.xor(f.read(cursor, row), where)
		case 0b110:
			where = f.read(cursor, row)
		}
		flips = f.gate(op, flips, where)
	}
	t.next[row] = f.xor(t.next[row], flips)
}

// countShape totals two rows. The cells that both count are added once.
// A square carries the sums of two rows to the next turn, and the other shapes the last row as it was.
func (f *flow) countShape(t *tallied, s circuit.Shape) {
	west := func(v *value) *value { return f.shifted(circuit.FromWest, v) }
	east := func(v *value) *value { return f.shifted(circuit.FromEast, v) }
	add := func(a, b, c *value) (s sum) {
		s[0], s[1] = f.add(a, b, c)
		return s
	}
	if s == circuit.Square {
		f.countSquare(t, f.rowSum)
		return
	}
	above, upper := t.carried[0], f.read(cursor, 0)
	lower := f.read(cursor, 1)
	t.carried = [carried]*value{lower}
	if s == circuit.Hexagon {
		two := func(a, b *value) sum { return sum{f.xor(a, b), f.and(a, b)} }
		t.pair = f.addPair(two(upper, west(upper)), two(lower, east(lower)))
		t.totals[0] = f.total(t.pair, add(above, west(above), east(upper)))
		below := f.read(cursor, 2)
		t.totals[1] = f.total(t.pair, add(below, east(below), west(lower)))
	} else {
		both := f.and(upper, lower)
		t.pair = pairSum{f.xor(upper, lower), both, both}
		t.totals[0] = f.total(t.pair, add(above, west(upper), east(upper)))
		t.totals[1] = f.total(t.pair, add(f.read(cursor, 2), west(lower), east(lower)))
	}
	t.pair = pairSum{} // only a square reaches 8
}
