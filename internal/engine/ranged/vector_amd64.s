//go:build !purego

#include "textflag.h"

// Each routine has a loop for lanes of one, two and four bytes. Lengths are in
// bytes, and are multiples of 64 lanes.

// BY_SIZE goes on for a size in AX of 1, and otherwise to the label two or four.
#define BY_SIZE \
	CMPQ AX, $2; \
	JEQ  two;    \
	JGT  four

#define DONE \
	VZEROUPPER; \
	RET

// For each of 32 lanes of a byte, the byte of the cells that holds its bit.
DATA byteOfLane<>+0(SB)/8, $0x0000000000000000
DATA byteOfLane<>+8(SB)/8, $0x0101010101010101
DATA byteOfLane<>+16(SB)/8, $0x0202020202020202
DATA byteOfLane<>+24(SB)/8, $0x0303030303030303
GLOBL byteOfLane<>(SB), RODATA|NOPTR, $32

// Bit i in lane i: of 8 bytes, and of 16 words.
DATA bitOfByte<>+0(SB)/8, $0x8040201008040201
GLOBL bitOfByte<>(SB), RODATA|NOPTR, $8
DATA bitOfWord<>+0(SB)/8, $0x0008000400020001
DATA bitOfWord<>+8(SB)/8, $0x0080004000200010
DATA bitOfWord<>+16(SB)/8, $0x0800040002000100
DATA bitOfWord<>+24(SB)/8, $0x8000400020001000
GLOBL bitOfWord<>(SB), RODATA|NOPTR, $32

// Shuffles that copy the last lane of each half of a vector all over that half.
DATA lastLane<>+0(SB)/4, $0x0F0F0F0F
DATA lastLane<>+4(SB)/4, $0x0F0E0F0E
DATA lastLane<>+8(SB)/4, $0x0F0E0D0C
GLOBL lastLane<>(SB), RODATA|NOPTR, $12

// Four bytes of each of four vectors come out of two packs in this order.
DATA packOrder<>+0(SB)/8, $0x0703060205010400
GLOBL packOrder<>(SB), RODATA|NOPTR, $8

// SPREAD keeps each lane's own bit of Y0, as a 0 or a 1, and moves on.
#define SPREAD(MIN, cellBytes, loop) \
	VPAND   Y1, Y0, Y0;     \
	MIN     Y2, Y0, Y0;     \
	VMOVDQU Y0, (DI);       \
	ADDQ    $cellBytes, SI; \
	ADDQ    $32, DI;        \
	CMPQ    DI, CX;         \
	JB      loop;           \
	DONE

// func spreadAVX2(size int, to *byte, cells *uint64, length int)
TEXT ·spreadAVX2(SB), NOSPLIT, $0-32
	MOVQ     size+0(FP), AX
	MOVQ     to+8(FP), DI
	MOVQ     cells+16(FP), SI
	MOVQ     length+24(FP), CX
	ADDQ     DI, CX
	VPCMPEQB Y2, Y2, Y2
	BY_SIZE
	VPABSB       Y2, Y2
	VPBROADCASTQ bitOfByte<>(SB), Y1
	VMOVDQU      byteOfLane<>(SB), Y3

bytes:
	VPBROADCASTD (SI), Y0
	VPSHUFB      Y3, Y0, Y0
	SPREAD(VPMINUB, 4, bytes)

two:
	VPABSW  Y2, Y2
	VMOVDQU bitOfWord<>(SB), Y1

words:
	VPBROADCASTW (SI), Y0
	SPREAD(VPMINUW, 2, words)

four:
	VPABSD    Y2, Y2
	VPMOVZXBD bitOfByte<>(SB), Y1

doubles:
	VPBROADCASTB (SI), Y0
	SPREAD(VPMINUD, 1, doubles)

// SLIDE takes the cells that come in from Y0, and those that go out from Y2. A comparison makes each -1.
#define SLIDE(EQUAL, ADD, SUB, cellBytes, loop) \
	VPAND   Y1, Y0, Y0;         \
	VPAND   Y1, Y2, Y2;         \
	EQUAL   Y1, Y0, Y0;         \
	EQUAL   Y1, Y2, Y2;         \
	SUB     Y0, Y2, Y2;         \
	ADD     (SI)(BX*1), Y2, Y2; \
	VMOVDQU Y2, (DI)(BX*1);     \
	ADDQ    $cellBytes, R8;     \
	ADDQ    $cellBytes, R9;     \
	ADDQ    $32, BX;            \
	CMPQ    BX, CX;             \
	JB      loop;               \
	DONE

// func slideAVX2(size int, to, sums *byte, in, out *uint64, length int)
TEXT ·slideAVX2(SB), NOSPLIT, $0-48
	MOVQ size+0(FP), AX
	MOVQ to+8(FP), DI
	MOVQ sums+16(FP), SI
	MOVQ in+24(FP), R8
	MOVQ out+32(FP), R9
	MOVQ length+40(FP), CX
	XORQ BX, BX
	BY_SIZE
	VPBROADCASTQ bitOfByte<>(SB), Y1
	VMOVDQU      byteOfLane<>(SB), Y3

bytes:
	VPBROADCASTD (R8), Y0
	VPBROADCASTD (R9), Y2
	VPSHUFB      Y3, Y0, Y0
	VPSHUFB      Y3, Y2, Y2
	SLIDE(VPCMPEQB, VPADDB, VPSUBB, 4, bytes)

two:
	VMOVDQU bitOfWord<>(SB), Y1

words:
	VPBROADCASTW (R8), Y0
	VPBROADCASTW (R9), Y2
	SLIDE(VPCMPEQW, VPADDW, VPSUBW, 2, words)

four:
	VPMOVZXBD bitOfByte<>(SB), Y1

doubles:
	VPBROADCASTB (R8), Y0
	VPBROADCASTB (R9), Y2
	SLIDE(VPCMPEQD, VPADDD, VPSUBD, 1, doubles)

// SHIFTED adds to each half of Y0 a copy of it that is some bytes further on.
#define SHIFTED(ADD, by) \
	VPSLLDQ $by, Y0, Y1; \
	ADD     Y1, Y0, Y0

// ALONG finishes the sums within each half of Y0, and joins them to each other and to the total so far, in Y2.
#define ALONG(ADD, loop) \
	SHIFTED(ADD, 4);              \
	SHIFTED(ADD, 8);              \
	VPSHUFB    Y3, Y0, Y1;        \
	VPERM2I128 $0x08, Y1, Y1, Y4; \
	VPERM2I128 $0x01, Y1, Y1, Y5; \
	ADD        Y4, Y0, Y0;        \
	ADD        Y5, Y1, Y1;        \
	ADD        Y2, Y0, Y0;        \
	ADD        Y1, Y2, Y2;        \
	VMOVDQU    Y0, (DI)(BX*1);    \
	ADDQ       $32, BX;           \
	CMPQ       BX, CX;            \
	JB         loop;              \
	DONE

// func alongAVX2(size int, to, from *byte, length int)
TEXT ·alongAVX2(SB), NOSPLIT, $0-32
	MOVQ  size+0(FP), AX
	MOVQ  to+8(FP), DI
	MOVQ  from+16(FP), SI
	MOVQ  length+24(FP), CX
	XORQ  BX, BX
	VPXOR Y2, Y2, Y2
	BY_SIZE
	VPBROADCASTD lastLane<>+0(SB), Y3

bytes:
	VMOVDQU (SI)(BX*1), Y0
	SHIFTED(VPADDB, 1)
	SHIFTED(VPADDB, 2)
	ALONG(VPADDB, bytes)

two:
	VPBROADCASTD lastLane<>+4(SB), Y3

words:
	VMOVDQU (SI)(BX*1), Y0
	SHIFTED(VPADDW, 2)
	ALONG(VPADDW, words)

four:
	VPBROADCASTD lastLane<>+8(SB), Y3

doubles:
	VMOVDQU (SI)(BX*1), Y0
	ALONG(VPADDD, doubles)

#define ADD_ROWS(ADD, loop) \
loop:                             \
	VMOVDQU (SI)(BX*1), Y0;       \
	VMOVDQU 32(SI)(BX*1), Y1;     \
	ADD     (DX)(BX*1), Y0, Y0;   \
	ADD     32(DX)(BX*1), Y1, Y1; \
	VMOVDQU Y0, (DI)(BX*1);       \
	VMOVDQU Y1, 32(DI)(BX*1);     \
	ADDQ    $64, BX;              \
	CMPQ    BX, CX;               \
	JB      loop;                 \
	DONE

// func addAVX2(size int, to, a, b *byte, length int)
TEXT ·addAVX2(SB), NOSPLIT, $0-40
	MOVQ size+0(FP), AX
	MOVQ to+8(FP), DI
	MOVQ a+16(FP), SI
	MOVQ b+24(FP), DX
	MOVQ length+32(FP), CX
	XORQ BX, BX
	BY_SIZE
	ADD_ROWS(VPADDB, one)
	ADD_ROWS(VPADDW, two)
	ADD_ROWS(VPADDD, four)

// TERMS applies the terms from number BX up to end to the 64 bytes at DX.
#define TERMS(OP, end, loop, test) \
	JMP  test;                 \
loop:                          \
	MOVQ (R10)(BX*8), AX;      \
	OP   (DX)(AX*1), Y0, Y0;   \
	OP   32(DX)(AX*1), Y1, Y1; \
	INCQ BX;                   \
test:                          \
	CMPQ BX, end;              \
	JB   loop

#define SUM(ADD, SUB, row, column, adding, addTest, taking, takeTest) \
row:                                   \
	MOVQ    SI, DX;                    \
	LEAQ    (DI)(CX*1), R13;           \
column:                                \
	VMOVDQU (DI), Y0;                  \
	VMOVDQU 32(DI), Y1;                \
	XORQ    BX, BX;                    \
	TERMS(ADD, R11, adding, addTest);  \
	TERMS(SUB, R12, taking, takeTest); \
	VMOVDQU Y0, (DI);                  \
	VMOVDQU Y1, 32(DI);                \
	ADDQ    $64, DI;                   \
	ADDQ    $64, DX;                   \
	CMPQ    DI, R13;                   \
	JB      column;                    \
	ADDQ    R9, SI;                    \
	DECQ    R8;                        \
	JNZ     row;                       \
	DONE

// func sumAVX2(size int, sums *byte, length, rows int, table *byte, stride int, offsets *int, added, terms int)
TEXT ·sumAVX2(SB), NOSPLIT, $0-72
	MOVQ size+0(FP), AX
	MOVQ sums+8(FP), DI
	MOVQ length+16(FP), CX
	MOVQ rows+24(FP), R8
	MOVQ table+32(FP), SI
	MOVQ stride+40(FP), R9
	MOVQ offsets+48(FP), R10
	MOVQ added+56(FP), R11
	MOVQ terms+64(FP), R12
	BY_SIZE
	SUM(VPADDB, VPSUBB, one, column1, adding1, addTest1, taking1, takeTest1)
	SUM(VPADDW, VPSUBW, two, column2, adding2, addTest2, taking2, takeTest2)
	SUM(VPADDD, VPSUBD, four, column4, adding4, addTest4, taking4, takeTest4)

// INSIDE fills the lanes of a vector whose sums, less the low end in Y4, are at most the span in Y5.
#define INSIDE(SUB, MIN, EQUAL, at, to) \
	VMOVDQU at(SI), to; \
	SUB     Y4, to, to; \
	MIN     Y5, to, Y6; \
	EQUAL   Y6, to, to

// MARK sets a bit for each of the 32 bytes of Y0 that is full, and moves on.
#define MARK(sumBytes, loop) \
	VPMOVMSKB Y0, AX;        \
	ORL       AX, (DI);      \
	ADDQ      $4, DI;        \
	ADDQ      $sumBytes, SI; \
	CMPQ      SI, CX;        \
	JB        loop;          \
	DONE

// func withinAVX2(size int, out *uint64, sums *byte, length int, low, span uint32)
TEXT ·withinAVX2(SB), NOSPLIT, $0-40
	MOVQ  size+0(FP), AX
	MOVQ  out+8(FP), DI
	MOVQ  sums+16(FP), SI
	MOVQ  length+24(FP), CX
	ADDQ  SI, CX
	MOVL  low+32(FP), BX
	MOVL  span+36(FP), DX
	VMOVD BX, X4
	VMOVD DX, X5
	BY_SIZE
	VPBROADCASTB X4, Y4
	VPBROADCASTB X5, Y5

bytes:
	INSIDE(VPSUBB, VPMINUB, VPCMPEQB, 0, Y0)
	MARK(32, bytes)

two:
	VPBROADCASTW X4, Y4
	VPBROADCASTW X5, Y5

words:
	INSIDE(VPSUBW, VPMINUW, VPCMPEQW, 0, Y0)
	INSIDE(VPSUBW, VPMINUW, VPCMPEQW, 32, Y1)
	VPACKSSWB Y1, Y0, Y0
	VPERMQ    $0xD8, Y0, Y0
	MARK(64, words)

four:
	VPBROADCASTD X4, Y4
	VPBROADCASTD X5, Y5
	VPMOVZXBD    packOrder<>(SB), Y7

doubles:
	INSIDE(VPSUBD, VPMINUD, VPCMPEQD, 0, Y0)
	INSIDE(VPSUBD, VPMINUD, VPCMPEQD, 32, Y1)
	INSIDE(VPSUBD, VPMINUD, VPCMPEQD, 64, Y2)
	INSIDE(VPSUBD, VPMINUD, VPCMPEQD, 96, Y3)
	VPACKSSDW Y1, Y0, Y0
	VPACKSSDW Y3, Y2, Y2
	VPACKSSWB Y2, Y0, Y0
	VPERMD    Y0, Y7, Y0
	MARK(128, doubles)
