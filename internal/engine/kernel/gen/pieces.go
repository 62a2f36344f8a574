package main

import "fmt"

// The shapes of a tile and a Piece, as in the kernel.
const (
	halo      = 8
	coreRows  = windowRows - 2*halo
	slabBytes = 8 * halo

	pieceMiddle  = 8 * 4
	pieceFirst   = 8 * 9
	pieceChanges = 8 * 10
	pieceStride  = 8 * 11
)

// pieceRoutine starts a routine that moves one piece between cores and a
// window, or else pairs of pieces between cores and the lanes of a block.
// It leaves the rows in AX, the cores in BX, the piece in CX and, for pairs,
// the stride in DX and three times that in SI. It returns the lanes.
func pieceRoutine(m *x86, name string, paired bool) (lanes int) {
	lanes = 1
	if paired {
		lanes = 2
		m.function(name+"PairsAVX2", "rows *uint64, cores *Core, piece *Piece, slabs, stride, pairs int", 6)
		m.argument(3, "stride", 4)
		m.emit("LEAQ (DX)(DX*2), SI")
	} else {
		m.function(name+"AVX2", "rows *uint64, cores *Core, piece *Piece, slabs int", 4)
	}
	m.argument(1, "cores", 1)
	m.argument(2, "piece", 2)
	return lanes
}

// eachPair prints body, in a loop if there are pairs. It ends the routine.
func eachPair(m *x86, paired bool, body func()) {
	m.label("pair")
	m.argument(0, "rows", 0)
	m.argument(5, "slabs", 3)
	body()
	if paired {
		m.emit("ADDQ $16, rows+0(FP)")
		m.emit("ADDQ $%d, CX", 2*pieceStride)
		m.emit("DECQ pairs+40(FP)")
		m.emit("JNE pair")
	}
	m.ret()
}

// blockRow is one of four rows of a block.
var blockRow = [4]string{"(AX)", "(AX)(DX*1)", "(AX)(DX*2)", "(AX)(SI*1)"}

// gather prints a routine with no branch but the loop over the piece's own
// slabs, whose count stays the same from call to call.
func gather(m *x86, paired bool) {
	lanes := pieceRoutine(m, "gather", paired)
	// point aims three registers for each lane, from R8 on, at a row of three tiles.
	point := func(row int) {
		for i := range 3 * lanes {
			m.emit("MOVQ %d(CX), R%d", i/3*pieceStride+8*(3*row+i%3), 8+i)
		}
	}
	copySlab := func() {
		for offset := 0; offset < slabBytes; offset += 32 {
			for lane := range lanes {
				from := func(x int) string { return fmt.Sprintf("%d(BX)(R%d*8)", offset, 8+3*lane+x) }
				m.emit("VMOVDQU %s, Y%d", from(0), lane)
				m.emit("VMOVDQU %s, Y2", from(2))
				m.emit("VPSRLQ $%d, Y%d, Y%[2]d", coreRows, lane)
				m.emit("VPSLLQ $%d, Y2, Y2", coreRows)
				m.emit("VPOR %s, Y%d, Y%[2]d", from(1), lane)
				m.emit("VPOR Y2, Y%d, Y%[1]d", lane)
			}
			if !paired {
				m.emit("VMOVDQU Y0, (AX)")
				m.emit("ADDQ $32, AX")
				continue
			}
			m.emit("VPUNPCKLQDQ Y1, Y0, Y2")
			m.emit("VPUNPCKHQDQ Y1, Y0, Y3")
			for row := range 2 {
				m.emit("VMOVDQU X%d, %s", 2+row, blockRow[row])
				m.emit("VEXTRACTI128 $1, Y%d, %s", 2+row, blockRow[row+2])
			}
			m.emit("LEAQ (AX)(DX*4), AX")
		}
	}
	eachPair(m, paired, func() {
		point(0)
		copySlab()
		point(1)
		m.label("slab")
		copySlab()
		m.emit("ADDQ $%d, BX", slabBytes)
		m.emit("DECQ DI")
		m.emit("JNE slab")
		m.argument(1, "cores", 1)
		point(2)
		copySlab()
	})
}

func commit(m *x86, paired bool) {
	// Each lane has two registers from each of these on: Y0 for its changes, Y2 for its rows, Y4 and Y6 for their differences.
	const slabBit, ones, columns, zero = "Y10", "Y11", "Y12", "Y13"
	lanes := pieceRoutine(m, "commit", paired)
	m.broadcast(0x0101010101010101, ones)
	m.broadcast((1<<coreRows-1)<<halo, columns)
	m.broadcast(0, zero)
	eachPair(m, paired, func() {
		m.emit("VMOVDQU %s, %s", ones, slabBit)
		for lane := range lanes {
			m.broadcast(0, fmt.Sprint("Y", lane))
			m.emit("MOVQ %d(CX), R%d", lane*pieceStride+pieceMiddle, 8+lane)
			m.emit("LEAQ (BX)(R%d*8), R%[1]d", 8+lane)
		}
		m.label("slab")
		for half := range 2 {
			if paired {
				for row := range 2 {
					m.emit("VMOVDQU %s, X%d", blockRow[row], 8+row)
					m.emit("VINSERTI128 $1, %s, Y%d, Y%[2]d", blockRow[row+2], 8+row)
				}
				m.emit("VPUNPCKLQDQ Y9, Y8, Y2")
				m.emit("VPUNPCKHQDQ Y9, Y8, Y3")
				m.emit("LEAQ (AX)(DX*4), AX")
			} else {
				m.emit("VMOVDQU (AX), Y2")
				m.emit("ADDQ $32, AX")
			}
			for lane := range lanes {
				m.emit("VPAND %s, Y%d, Y%[2]d", columns, 2+lane)
				m.emit("VPXOR %d(R%d), Y%d, Y%d", 32*half, 8+lane, 2+lane, 4+2*half+lane)
				m.emit("VMOVDQU Y%d, %d(R%d)", 2+lane, 32*half, 8+lane)
			}
		}
		for lane := range lanes {
			m.emit("VPOR Y%d, Y%d, Y4", 4+lane, 6+lane)
			m.emit("VPCMPEQB %s, Y4, Y4", zero)
			m.emit("VPANDN %s, Y4, Y4", slabBit)
			m.emit("VPOR Y4, Y%d, Y%[1]d", lane)
			m.emit("ADDQ $%d, R%d", slabBytes, 8+lane)
		}
		m.emit("VPADDB %s, %[1]s, %[1]s", slabBit)
		m.emit("DECQ DI")
		m.emit("JNE slab")
		for lane := range lanes {
			m.emit("VEXTRACTI128 $1, Y%d, X2", lane)
			m.emit("VPOR X%d, X2, X2", lane)
			m.emit("VPUNPCKHQDQ X2, X2, X3")
			m.emit("VPOR X2, X3, X2")
			m.emit("VPSLLQ %d(CX), X2, X2", lane*pieceStride+pieceFirst)
			m.emit("VMOVQ X2, R8")
			m.emit("ORQ R8, %d(CX)", lane*pieceStride+pieceChanges)
		}
	})
}

// prefetch prints a routine that asks for every cache line that a piece reads or writes.
func prefetch(m *x86) {
	m.function("prefetchAVX2", "from, to *Core, piece *Piece, slabs int", 4)
	m.argument(2, "piece", 2)
	m.argument(0, "from", 0)
	m.argument(1, "to", 1)
	m.argument(5, "slabs", 3)
	for _, tile := range []int{0, 1, 2, 6, 7, 8} {
		m.emit("MOVQ %d(CX), R8", 8*tile)
		m.emit("PREFETCHT0 (AX)(R8*8)")
	}
	for x := range 3 {
		m.emit("MOVQ %d(CX), R%d", 8*(3+x), 8+x)
	}
	m.label("slab")
	for x := range 3 {
		m.emit("PREFETCHT0 (AX)(R%d*8)", 8+x)
	}
	m.emit("PREFETCHT0 (BX)(R9*8)")
	m.emit("ADDQ $%d, AX", slabBytes)
	m.emit("ADDQ $%d, BX", slabBytes)
	m.emit("DECQ DI")
	m.emit("JNE slab")
	m.emit("RET")
}
