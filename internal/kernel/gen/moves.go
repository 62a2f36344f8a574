package main

import "fmt"

// The shape of a tile, as in the kernel.
const (
	halo     = 8
	coreRows = windowRows - 2*halo
)

// moves prints the routines that carry cells in and out of windows and blocks.
// AVX-512 uses them too.
func moves(f *file) {
	m := &x86{file: f}
	transpose(m, "interleaveAVX2", true)
	transpose(m, "separateAVX2", false)
	gather(m)
	commit(m)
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

func gather(m *x86) {
	m.function("gatherAVX2", "w *Window, cores *Core, tiles *[9]uint32, stride int", 4)
	for i, argument := range []string{"w", "cores", "tiles", "stride"} {
		m.argument(scalar(i), argument, i)
	}
	y := 0
	for band, rows := range [3][2]int{{coreRows - halo, coreRows}, {0, coreRows}, {0, halo}} {
		for i, register := range []string{"R8", "R9", "R10"} {
			m.emit("MOVL %d(CX), %s", 4*(3*band+i), register)
			m.emit("IMULQ DX, %s", register)
			m.emit("ADDQ BX, %s", register)
		}
		for row := rows[0]; row < rows[1]; row, y = row+4, y+4 {
			m.emit("VMOVDQU %d(R8), Y0", 8*row)
			m.emit("VMOVDQU %d(R10), Y1", 8*row)
			m.emit("VPSRLQ $%d, Y0, Y0", coreRows)
			m.emit("VPSLLQ $%d, Y1, Y1", coreRows)
			m.emit("VPOR %d(R9), Y0, Y0", 8*row)
			m.emit("VPOR Y1, Y0, Y0")
			m.emit("VMOVDQU Y0, %d(AX)", 8*y)
		}
	}
	m.ret()
}

func commit(m *x86) {
	const top, bottom, anywhere, occupied, columns = 0, 1, 2, 3, 4
	m.function("commitAVX2", "core *Core, w *Window, change *Change", 3)
	for i, argument := range []string{"core", "w", "change"} {
		m.argument(scalar(i), argument, i)
	}
	m.emit("MOVQ $%#x, DX", uint64(1<<coreRows-1)<<halo)
	m.emit("VMOVQ DX, X%d", columns)
	m.emit("VPBROADCASTQ X%d, Y%[1]d", columns)
	for union := range 4 {
		m.emit("VPXOR Y%d, Y%[1]d, Y%[1]d", union)
	}
	for row := 0; row < coreRows; row += 4 {
		changed := anywhere
		if row < halo {
			changed = top
		} else if row >= coreRows-halo {
			changed = bottom
		}
		m.emit("VPAND %d(BX), Y%d, Y5", 8*(halo+row), columns)
		m.emit("VPXOR %d(AX), Y5, Y6", 8*row)
		m.emit("VMOVDQU Y5, %d(AX)", 8*row)
		m.emit("VPOR Y5, Y%d, Y%[1]d", occupied)
		m.emit("VPOR Y6, Y%d, Y%[1]d", changed)
	}
	m.emit("VPOR Y%d, Y%d, Y%[2]d", top, anywhere)
	m.emit("VPOR Y%d, Y%d, Y%[2]d", bottom, anywhere)
	// Fold each of the four unions into one lane, in the order of Change.
	for pair := 0; pair < 4; pair += 2 {
		m.emit("VPUNPCKLQDQ Y%d, Y%d, Y5", pair+1, pair)
		m.emit("VPUNPCKHQDQ Y%d, Y%d, Y6", pair+1, pair)
		m.emit("VPOR Y5, Y6, Y%d", pair)
	}
	m.emit("VPERM2I128 $0x20, Y2, Y0, Y5")
	m.emit("VPERM2I128 $0x31, Y2, Y0, Y6")
	m.emit("VPOR Y5, Y6, Y5")
	m.emit("VPOR (CX), Y5, Y5")
	m.emit("VMOVDQU Y5, (CX)")
	m.ret()
}
