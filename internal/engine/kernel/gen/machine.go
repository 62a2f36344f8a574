package main

import (
	"fmt"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/engine/circuit"
)

// machine prints instructions for one vector unit. Vector registers are
// numbered from 0, and so are the nine scalar registers.
type machine interface {
	function(name, parameters string, words int)
	label(name string)
	oneLine(print func())
	suffix() string
	rowBytes() int
	registers() int
	hasTernary() bool

	argument(to scalar, name string, word int)
	copyScalar(to, from scalar)
	addConstant(to scalar, n int)
	addRows(to, rows scalar, subtract bool)
	// fetch reads an instruction of the interpreter, and moves past it.
	fetch(op, offset, code scalar)
	addScalar(to, from scalar)
	jumpIfLess(a, b scalar, label string)
	jumpIfBelow(a scalar, n int, label string)
	jumpUnlessLess(a, b scalar, label string)
	jumpUnlessBelow(a scalar, n int, label string)
	jumpIfEqual(a scalar, n int, label string)
	jump(label string)
	// Pieces of a routine start pieceBytes apart, and the routine itself is piece 0.
	// findPiece replaces n by the address of piece last-n, for jumpTo.
	startPiece()
	findPiece(n scalar, routine string, last int)
	jumpTo(address scalar)
	ret()

	load(to int, base scalar, row int)
	store(from int, base scalar, row int)
	move(to, from int)
	// shift is FromWest or FromEast; logic is And, Or, Xor or Without.
	shift(op circuit.Op, to, from int)
	logic(op circuit.Op, to, a, b int)
	// accumulate combines a row in memory into a register.
	accumulate(op circuit.Op, to int, base scalar, row int)
	// ternary sets a to the bit of table that a, b and c, from high to low, select.
	ternary(table uint8, a, b, c int)
}

type scalar int

func constant(n int) string { return fmt.Sprint("$", n) }

// x86 is AVX2, or AVX-512 if it is wide. The latter uses AVX512F alone.
type x86 struct {
	*file
	wide bool
}

func (s scalar) x86() string {
	return [...]string{"AX", "BX", "CX", "DX", "SI", "DI", "R9", "R10", "R11"}[s]
}

func (m *x86) pick(avx2, avx512 string) string {
	if m.wide {
		return avx512
	}
	return avx2
}

func (m *x86) suffix() string   { return m.pick("AVX2", "AVX512") }
func (m *x86) hasTernary() bool { return m.wide }
func (m *x86) registers() int   { return 16 } // VZEROUPPER cleans no others
func (m *x86) rowBytes() int {
	if m.wide {
		return 64
	}
	return 32
}

func (m *x86) vector(r int) string { return fmt.Sprint(m.pick("Y", "Z"), r) }
func (m *x86) memory(base scalar, row int) string {
	return fmt.Sprintf("%d(%s)", row*m.rowBytes(), base.x86())
}

func (m *x86) argument(to scalar, name string, word int) {
	m.emit("MOVQ %s+%d(FP), %s", name, 8*word, to.x86())
}
func (m *x86) copyScalar(to, from scalar)   { m.emit("MOVQ %s, %s", from.x86(), to.x86()) }
func (m *x86) addScalar(to, from scalar)    { m.emit("ADDQ %s, %s", from.x86(), to.x86()) }
func (m *x86) addConstant(to scalar, n int) { m.emit("ADDQ $%d, %s", n, to.x86()) }
func (m *x86) addRows(to, rows scalar, subtract bool) {
	bytes := m.rowBytes()
	if subtract {
		bytes = -bytes
	}
	m.emit("IMUL3Q $%d, %s, R8", bytes, rows.x86())
	m.emit("ADDQ R8, %s", to.x86())
}

func (m *x86) fetch(op, offset, code scalar) {
	m.emit("MOVL 0(%s), %s", code.x86(), op.x86())
	m.emit("MOVL 4(%s), %s", code.x86(), offset.x86())
	m.addConstant(code, 8)
}

func (m *x86) branch(a scalar, b, jump, label string) {
	m.emit("CMPQ %s, %s", a.x86(), b)
	m.emit("%s %s", jump, label)
}

func (m *x86) jumpIfLess(a, b scalar, to string)          { m.branch(a, b.x86(), "JCS", to) }
func (m *x86) jumpUnlessLess(a, b scalar, to string)      { m.branch(a, b.x86(), "JCC", to) }
func (m *x86) jumpIfBelow(a scalar, n int, to string)     { m.branch(a, constant(n), "JCS", to) }
func (m *x86) jumpUnlessBelow(a scalar, n int, to string) { m.branch(a, constant(n), "JCC", to) }
func (m *x86) jumpIfEqual(a scalar, n int, to string)     { m.branch(a, constant(n), "JEQ", to) }

func (m *x86) findPiece(n scalar, routine string, last int) {
	m.emit("IMUL3Q $%d, %s, %[2]s", -pieceBytes, n.x86())
	m.emit("LEAQ ·%s+%d(SB), R8", routine, last*pieceBytes)
	m.emit("ADDQ R8, %s", n.x86())
}
func (m *x86) jumpTo(address scalar) { m.emit("JMP %s", address.x86()) }
func (m *x86) jump(label string)     { m.emit("JMP %s", label) }
func (m *x86) ret() {
	m.emit("VZEROUPPER")
	m.emit("RET")
}

func (m *x86) copyVector(from, to string) {
	m.emit("%s %s, %s", m.pick("VMOVDQU", "VMOVDQU64"), from, to)
}

func (m *x86) load(to int, base scalar, row int) { m.copyVector(m.memory(base, row), m.vector(to)) }
func (m *x86) store(from int, base scalar, row int) {
	m.copyVector(m.vector(from), m.memory(base, row))
}
func (m *x86) move(to, from int) { m.copyVector(m.vector(from), m.vector(to)) }

func (m *x86) shift(op circuit.Op, to, from int) {
	if op == circuit.FromWest { // more ports add than shift
		m.emit("VPADDQ %s, %[1]s, %s", m.vector(from), m.vector(to))
	} else {
		m.emit("VPSRLQ $1, %s, %s", m.vector(from), m.vector(to))
	}
}

// combine sets to from a register and any operand. Only the register can be negated.
func (m *x86) combine(op circuit.Op, to, register int, operand string) {
	name := map[circuit.Op]string{circuit.And: "VPAND", circuit.Or: "VPOR", circuit.Xor: "VPXOR", circuit.TakeFrom: "VPANDN"}[op]
	m.emit("%s%s %s, %s, %s", name, m.pick("", "Q"), operand, m.vector(register), m.vector(to))
}

func (m *x86) logic(op circuit.Op, to, a, b int) {
	if op == circuit.Without {
		op, a, b = circuit.TakeFrom, b, a
	}
	m.combine(op, to, a, m.vector(b))
}

func (m *x86) accumulate(op circuit.Op, to int, base scalar, row int) {
	if op == circuit.Without {
		m.load(m.registers()-1, base, row)
		m.logic(op, to, to, m.registers()-1)
		return
	}
	m.combine(op, to, to, m.memory(base, row))
}

func (m *x86) ternary(table uint8, a, b, c int) {
	m.emit("VPTERNLOGQ $%d, %s, %s, %s", table, m.vector(c), m.vector(b), m.vector(a))
}

type neon struct{ *file }

func (m *neon) suffix() string   { return "NEON" }
func (m *neon) hasTernary() bool { return false }
func (m *neon) registers() int   { return 32 }
func (m *neon) rowBytes() int    { return 16 }

func (m *neon) argument(to scalar, name string, word int) {
	m.emit("MOVD %s+%d(FP), R%d", name, 8*word, to)
}
func (m *neon) copyScalar(to, from scalar)   { m.emit("MOVD R%d, R%d", from, to) }
func (m *neon) addScalar(to, from scalar)    { m.emit("ADD R%d, R%d", from, to) }
func (m *neon) addConstant(to scalar, n int) { m.emit("ADD $%d, R%d", n, to) }
func (m *neon) addRows(to, rows scalar, subtract bool) {
	name := "ADD"
	if subtract {
		name = "SUB"
	}
	m.emit("%s R%d<<4, R%d", name, rows, to)
}

func (m *neon) fetch(op, offset, code scalar) { m.emit("LDPW.P 8(R%d), (R%d, R%d)", code, op, offset) }

func (m *neon) branch(a scalar, b, jump, label string) {
	m.emit("CMP %s, R%d", b, a)
	m.emit("%s %s", jump, label)
}

func (m *neon) jumpIfLess(a, b scalar, to string)          { m.branch(a, fmt.Sprint("R", b), "BLO", to) }
func (m *neon) jumpUnlessLess(a, b scalar, to string)      { m.branch(a, fmt.Sprint("R", b), "BHS", to) }
func (m *neon) jumpIfBelow(a scalar, n int, to string)     { m.branch(a, constant(n), "BLO", to) }
func (m *neon) jumpUnlessBelow(a scalar, n int, to string) { m.branch(a, constant(n), "BHS", to) }
func (m *neon) jumpIfEqual(a scalar, n int, to string)     { m.branch(a, constant(n), "BEQ", to) }

func (m *neon) findPiece(n scalar, routine string, last int) {
	m.emit("MOVD $·%s+%d(SB), R9", routine, last*pieceBytes)
	m.emit("SUB R%d<<%d, R9, R%[1]d", n, bits.TrailingZeros(pieceBytes))
}
func (m *neon) jumpTo(address scalar) { m.emit("B (R%d)", address) }
func (m *neon) jump(label string)     { m.emit("B %s", label) }
func (m *neon) ret()                  { m.emit("RET") }

func (m *neon) load(to int, base scalar, row int) { m.emit("FMOVQ %d(R%d), F%d", 16*row, base, to) }
func (m *neon) store(from int, base scalar, row int) {
	m.emit("FMOVQ F%d, %d(R%d)", from, 16*row, base)
}
func (m *neon) move(to, from int) { m.emit("VMOV V%d.B16, V%d.B16", from, to) }

func (m *neon) shift(op circuit.Op, to, from int) {
	if op == circuit.FromWest {
		m.emit("VADD V%d.D2, V%[1]d.D2, V%d.D2", from, to)
	} else {
		m.emit("VUSHR $1, V%d.D2, V%d.D2", from, to)
	}
}

func (m *neon) logic(op circuit.Op, to, a, b int) {
	if op == circuit.Without { // Go's assembler lacks the vector form of BIC
		m.emit("WORD $%#x /* BIC V%d.16B, V%d.16B, V%d.16B */", 0x4E601C00|b<<16|a<<5|to, to, a, b)
		return
	}
	name := map[circuit.Op]string{circuit.And: "VAND", circuit.Or: "VORR", circuit.Xor: "VEOR"}[op]
	m.emit("%s V%d.B16, V%d.B16, V%d.B16", name, b, a, to)
}

func (m *neon) accumulate(op circuit.Op, to int, base scalar, row int) {
	operand := to + stripRows
	m.load(operand, base, row)
	if op == circuit.TakeFrom {
		m.logic(circuit.Without, to, operand, to)
	} else {
		m.logic(op, to, to, operand)
	}
}

func (m *neon) ternary(uint8, int, int, int) { panic("NEON has no ternary logic") }
