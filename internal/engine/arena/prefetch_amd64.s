//go:build !purego

#include "textflag.h"

// func Prefetch(first unsafe.Pointer, size int, numbers []uint32)
TEXT ·Prefetch(SB), NOSPLIT, $0-40
	MOVQ first+0(FP), AX
	MOVQ size+8(FP), BX
	MOVQ numbers_base+16(FP), SI
	MOVQ numbers_len+24(FP), CX
	LEAQ -1(AX)(BX*1), DI
	JMP  more

next:
	MOVL       (SI), DX
	ANDL       $0x7fffffff, DX
	IMULQ      BX, DX
	PREFETCHT0 (AX)(DX*1)
	PREFETCHT0 (DI)(DX*1)
	ADDQ       $4, SI

more:
	DECQ CX
	JGE  next
	RET
