package main

import "fmt"

const leafRows = windowRows / 2

// moves prints the routines that carry cells in and out of windows and blocks.
// AVX-512 uses them too.
func moves(f *file) {
	m := &x86{file: f}
	transpose(m, "interleaveAVX2", true)
	transpose(m, "separateAVX2", false)
	for _, paired := range []bool{false, true} {
		gather(m, paired)
		commit(m, paired)
	}
	join(m)
	middle(m)
	prefetch(m)
}

func join(m *x86) {
	m.function("joinAVX2", "w *Window, nw, ne, sw, se *uint32", 5)
	for i, argument := range []string{"w", "nw", "ne", "sw", "se"} {
		m.argument(scalar(i), argument, i)
	}
	for half := range 2 {
		for row := 0; row < leafRows; row += 8 {
			// Unpacking works within halves of a register, so the rows are shuffled first.
			for east := range 2 {
				m.emit("VPERMQ $0xd8, %d(%s), Y%d", 4*row, scalar(1+2*half+east).x86(), east)
			}
			m.emit("VPUNPCKLDQ Y1, Y0, Y2")
			m.emit("VPUNPCKHDQ Y1, Y0, Y3")
			m.emit("VMOVDQU Y2, %d(AX)", 8*(half*leafRows+row))
			m.emit("VMOVDQU Y3, %d(AX)", 8*(half*leafRows+row+4))
		}
	}
	m.ret()
}

func middle(m *x86) {
	m.function("middleAVX2", "leaf *uint32, rows *uint64", 2)
	m.argument(0, "leaf", 0)
	m.argument(1, "rows", 1)
	for row := 0; row < leafRows; row += 8 {
		for i := range 2 {
			m.emit("VMOVDQU %d(BX), Y%d", 8*(row+4*i), i)
			m.emit("VPSRLQ $%d, Y%d, Y%[2]d", leafRows/2, i)
		}
		m.emit("VSHUFPS $0x88, Y1, Y0, Y0")
		m.emit("VPERMQ $0xd8, Y0, Y0")
		m.emit("VMOVDQU Y0, %d(AX)", 4*row)
	}
	m.ret()
}

// transpose prints a copy between four consecutive windows and four lanes of
// a block, whose rows lie stride bytes apart, in squares of 4x4 words.
func transpose(m *x86, name string, toBlock bool) {
	m.function(name, "block, windows *uint64, rows, stride int", 4)
	for i, argument := range []string{"block", "windows", "rows", "stride"} {
		m.argument(scalar(i), argument, i)
	}
	m.emit("LEAQ (DX)(DX*2), SI")
	inBlock := func(line, bytes int) string {
		return fmt.Sprint(bytes, [...]string{"(AX)", "(AX)(DX*1)", "(AX)(DX*2)", "(AX)(SI*1)"}[line])
	}
	inWindows := func(line, bytes int) string { return fmt.Sprintf("%d(BX)", line*windowRows*8+bytes) }
	from, to := inBlock, inWindows
	if toBlock {
		from, to = to, from
	}
	m.label("square")
	for half := range 2 {
		for line := range 2 {
			m.emit("VMOVDQU %s, X%d", from(line, 16*half), line)
			m.emit("VINSERTI128 $1, %s, Y%d, Y%[2]d", from(line+2, 16*half), line)
		}
		m.emit("VPUNPCKLQDQ Y1, Y0, Y2")
		m.emit("VPUNPCKHQDQ Y1, Y0, Y3")
		m.emit("VMOVDQU Y2, %s", to(2*half, 0))
		m.emit("VMOVDQU Y3, %s", to(2*half+1, 0))
	}
	m.emit("LEAQ (AX)(DX*4), AX")
	m.emit("ADDQ $32, BX")
	m.emit("SUBQ $4, CX")
	m.emit("JNE square")
	m.ret()
}

// broadcast puts a word in every lane of a Y register.
func (m *x86) broadcast(word uint64, register string) {
	if word == 0 {
		m.emit("VPXOR %s, %[1]s, %[1]s", register)
		return
	}
	m.emit("MOVQ $%#x, R8", word)
	m.emit("VMOVQ R8, X%s", register[1:])
	m.emit("VPBROADCASTQ X%s, %s", register[1:], register)
}
