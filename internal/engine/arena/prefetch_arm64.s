//go:build !purego

#include "textflag.h"

// func Prefetch(first unsafe.Pointer, size int, numbers []uint32)
TEXT ·Prefetch(SB), NOSPLIT, $0-40
	MOVD first+0(FP), R0
	MOVD size+8(FP), R1
	MOVD numbers_base+16(FP), R2
	MOVD numbers_len+24(FP), R3
	CBZ  R3, done

next:
	MOVWU.P 4(R2), R4
	AND     $0x7fffffff, R4
	MADD    R1, R0, R4, R4
	PRFM    (R4), PLDL1KEEP
	ADD     R1, R4
	SUB     $1, R4
	PRFM    (R4), PLDL1KEEP
	SUB     $1, R3
	CBNZ    R3, next

done:
	RET
