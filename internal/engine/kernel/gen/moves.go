package main

import "fmt"

// The shapes of a tile and a leaf, as in the kernel.
const (
	halo      = 8
	coreRows  = windowRows - 2*halo
	slabs     = coreRows / halo
	leafRows  = windowRows / 2
	slabBytes = 8 * halo
)

// moves prints the routines that carry cells in and out of windows and blocks.
// AVX-512 uses them too.
func moves(f *file) {
	m := &x86{file: f}
	transpose(m, "interleaveAVX2", true)
	transpose(m, "separateAVX2", false)
	gather(m)
	commit(m)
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

func prefetch(m *x86) {
	m.function("prefetch", "start unsafe.Pointer, bytes int", 2)
	m.argument(0, "start", 0)
	m.argument(1, "bytes", 1)
	m.label("line")
	m.emit("PREFETCHT1 (AX)")
	m.emit("ADDQ $64, AX")
	m.emit("SUBQ $64, BX")
	m.emit("JGT line")
	m.emit("RET")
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

// gather prints a routine with no branch but the loop over the tile's own
// slabs, whose count stays the same from call to call.
func gather(m *x86) {
	m.function("gatherAVX2", "rows *uint64, cores *Core, tiles *[9]uint32, stride, first, slabs int", 6)
	for i, argument := range []string{"rows", "cores", "tiles", "stride", "first", "slabs"} {
		m.argument(scalar(i), argument, i)
	}
	// point aims R8 to R10 at slab R12 of the three tiles whose numbers are at R11.
	point := func() {
		m.emit("IMUL3Q $%d, R12, R12", slabBytes)
		m.emit("ADDQ BX, R12")
		for i, register := range []string{"R8", "R9", "R10"} {
			m.emit("MOVL %d(R11), %s", 4*i, register)
			m.emit("IMULQ DX, %s", register)
			m.emit("ADDQ R12, %s", register)
		}
	}
	copySlab := func() {
		for offset := 0; offset < slabBytes; offset += 32 {
			m.emit("VMOVDQU %d(R8), Y0", offset)
			m.emit("VMOVDQU %d(R10), Y1", offset)
			m.emit("VPSRLQ $%d, Y0, Y0", coreRows)
			m.emit("VPSLLQ $%d, Y1, Y1", coreRows)
			m.emit("VPOR %d(R9), Y0, Y0", offset)
			m.emit("VPOR Y1, Y0, Y0")
			m.emit("VMOVDQU Y0, %d(AX)", offset)
		}
		m.emit("ADDQ $%d, AX", slabBytes)
	}
	// haloSlab copies slab R12, or if that is outside, the given slab of the given row of tiles.
	haloSlab := func(outside, tileRow, slab int) {
		m.emit("LEAQ 12(CX), R11")
		m.emit("LEAQ %d(CX), R8", 12*tileRow)
		m.emit("MOVQ $%d, R9", slab)
		m.emit("CMPQ R12, $%d", outside)
		m.emit("CMOVQEQ R8, R11")
		m.emit("CMOVQEQ R9, R12")
		point()
		copySlab()
	}
	m.emit("LEAQ -1(SI), R12")
	haloSlab(-1, 0, slabs-1)
	m.emit("LEAQ 12(CX), R11")
	m.emit("MOVQ SI, R12")
	m.emit("ADDQ DI, SI")
	point()
	m.label("slab")
	copySlab()
	for _, register := range []string{"R8", "R9", "R10"} {
		m.emit("ADDQ $%d, %s", slabBytes, register)
	}
	m.emit("DECQ DI")
	m.emit("JNE slab")
	m.emit("MOVQ SI, R12")
	haloSlab(slabs, 2, 0)
	m.ret()
}

func commit(m *x86) {
	const changed, slabBit, columns, zero = "Y0", "Y1", "Y2", "Y3"
	m.function("commitAVX2", "to, from *uint64, slabs int) (changed uint64", 4)
	for i, argument := range []string{"to", "from", "slabs"} {
		m.argument(scalar(i), argument, i)
	}
	m.broadcast(0, changed)
	m.broadcast(0x0101010101010101, slabBit)
	m.broadcast((1<<coreRows-1)<<halo, columns)
	m.broadcast(0, zero)
	m.label("slab")
	for half := range 2 {
		m.emit("VPAND %d(BX), %s, Y4", 32*half, columns)
		m.emit("VPXOR %d(AX), Y4, Y%d", 32*half, 5+half)
		m.emit("VMOVDQU Y4, %d(AX)", 32*half)
	}
	m.emit("VPOR Y5, Y6, Y5")
	m.emit("VPCMPEQB %s, Y5, Y5", zero)
	m.emit("VPANDN %s, Y5, Y5", slabBit)
	m.emit("VPOR Y5, %s, %[1]s", changed)
	m.emit("VPADDB %s, %[1]s, %[1]s", slabBit)
	m.emit("ADDQ $%d, AX", slabBytes)
	m.emit("ADDQ $%d, BX", slabBytes)
	m.emit("DECQ CX")
	m.emit("JNE slab")
	m.emit("VEXTRACTI128 $1, %s, X1", changed)
	m.emit("VPOR X0, X1, X0")
	m.emit("VPUNPCKHQDQ X0, X0, X1")
	m.emit("VPOR X0, X1, X0")
	m.emit("VMOVQ X0, changed+24(FP)")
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
