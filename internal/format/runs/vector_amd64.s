//go:build !purego

#include "textflag.h"

// Byte shuffles: each pair's first byte twice, its second twice, and n -> n low bits, 8 at most.
DATA shuffles<>+0(SB)/8, $0x0606040402020000
DATA shuffles<>+8(SB)/8, $0x0e0e0c0c0a0a0808
DATA shuffles<>+16(SB)/8, $0x0707050503030101
DATA shuffles<>+24(SB)/8, $0x0f0f0d0d0b0b0909
DATA shuffles<>+32(SB)/8, $0x7f3f1f0f07030100
DATA shuffles<>+40(SB)/8, $0xffffffffffffffff
GLOBL shuffles<>(SB), RODATA|NOPTR, $48

#define REPEAT(pair, x, y) MOVL $pair, DX; VMOVD DX, x; VPBROADCASTW x, y

#define LIVE Y6
#define DEAD Y7
#define NEWLINE Y8
#define ZERO_DIGIT Y9
#define NINE Y10
#define HIGH_EIGHT Y11
#define FIRSTS Y12
#define SECONDS Y13
#define LOW_BITS Y14
#define NOTHING Y15

// From offset 32-n on, a mask of the first n bytes.
DATA firstBytes<>+0(SB)/8, $-1
DATA firstBytes<>+8(SB)/8, $-1
DATA firstBytes<>+16(SB)/8, $-1
DATA firstBytes<>+24(SB)/8, $-1
GLOBL firstBytes<>(SB), RODATA|NOPTR, $64

// PACK adds a chunk's cells to the row. DI is the byte under way, R8 its cells and R9 their number.
#define PACK(live, length) \
	SHLXQ R9, live, R10; \
	ORQ   R10, R8; \
	MOVQ  R8, (DI); \
	ADDQ  length, R9; \
	ANDNQ R9, R11, R10; \
	ANDQ  R11, R9; \
	SHRXQ R10, R8, R8; \
	SHRQ  $3, R10; \
	ADDQ  R10, DI

// func appendAVX2(row *uint64, x uint, text *byte, length int) (read int, end uint)
TEXT ·appendAVX2(SB), NOSPLIT, $64-48
	MOVQ x+8(FP), R9
	MOVQ text+16(FP), SI
	MOVQ length+24(FP), CX
	MOVQ $7, R11
	MOVQ R9, DI
	SHRQ $3, DI
	ADDQ row+0(FP), DI
	ANDQ R11, R9
	MOVBQZX (DI), R8
	REPEAT(0x6f6f, X6, LIVE)
	REPEAT(0x6262, X7, DEAD)
	REPEAT(0x0a0a, X8, NEWLINE)
	REPEAT(0x3030, X9, ZERO_DIGIT)
	REPEAT(0x3939, X10, NINE)
	REPEAT(0x0800, X11, HIGH_EIGHT)
	VBROADCASTI128 shuffles<>+0(SB), FIRSTS
	VBROADCASTI128 shuffles<>+16(SB), SECONDS
	VBROADCASTI128 shuffles<>+32(SB), LOW_BITS
	VPXOR NOTHING, NOTHING, NOTHING
	XORQ AX, AX

four:
	// Y0 = is o, Y1 = is a letter, Y2 = is 1 to 9 or a line break.
	VMOVDQU 1(SI)(AX*1), Y3
	VPCMPEQB LIVE, Y3, Y0
	VPCMPEQB DEAD, Y3, Y1
	VPOR Y0, Y1, Y1
	VPCMPGTB ZERO_DIGIT, Y3, Y2
	VPCMPGTB NINE, Y3, Y4
	VPXOR Y4, Y2, Y2
	VPCMPEQB NEWLINE, Y3, Y3
	VPOR Y3, Y2, Y2

	// Y3 = the digit before, or 0; Y4 = there is none.
	VMOVDQU (SI)(AX*1), Y3
	VPCMPGTB NINE, Y3, Y4
	VPSUBUSB ZERO_DIGIT, Y3, Y3
	VPANDN Y3, Y4, Y3
	VPCMPEQB NOTHING, Y3, Y4

	// DX = the usual bytes; Y1 = the cells that each adds.
	VPAND Y4, Y2, Y2
	VPOR Y1, Y2, Y2
	VPMOVMSKB Y2, DX
	VPSUBB Y4, Y3, Y3
	VPAND Y3, Y1, Y1
	XORL $-1, DX
	JNE unusual
	ADDQ $32, AX

join:
	// For each two bytes: Y3 = their length, twice over; Y0 = their live cells.
	VPSHUFB FIRSTS, Y1, Y2
	VPSHUFB SECONDS, Y1, Y3
	VPADDB Y2, Y3, Y3
	VPSUBUSB HIGH_EIGHT, Y2, Y2
	VPSUBUSB HIGH_EIGHT, Y3, Y4
	VPSHUFB Y2, LOW_BITS, Y2
	VPSHUFB Y4, LOW_BITS, Y4
	VPXOR Y2, Y4, Y4
	VPSHUFB SECONDS, Y0, Y5
	VPSHUFB FIRSTS, Y0, Y0
	VPAND Y5, Y4, Y4
	VPAND Y2, Y0, Y0
	VPOR Y4, Y0, Y0

	// The same for each four, with the length once.
	VPSRLW $8, Y3, Y3
	VPBLENDW $0xaa, NOTHING, Y3, Y2
	VPSRLD $16, Y3, Y3
	VPADDD Y2, Y3, Y3
	VPSRLD $16, Y0, Y4
	VPBLENDW $0xaa, NOTHING, Y0, Y0
	VPSLLVD Y2, Y4, Y4
	VPOR Y4, Y0, Y0

	// And for each eight.
	VPBLENDD $0xaa, NOTHING, Y3, Y3
	VPSRLQ $32, Y0, Y4
	VPBLENDD $0xaa, NOTHING, Y0, Y0
	VPSLLVQ Y3, Y4, Y4
	VPOR Y4, Y0, Y0
	VPSADBW NOTHING, Y1, Y1
	VMOVDQU Y0, 0(SP)
	VMOVDQU Y1, 32(SP)

	PACK(0(SP), 32(SP))
	PACK(8(SP), 40(SP))
	PACK(16(SP), 48(SP))
	PACK(24(SP), 56(SP))
	CMPQ AX, CX
	JLT four

	SUBQ row+0(FP), DI
	LEAQ (R9)(DI*8), DI
	MOVQ AX, read+32(FP)
	MOVQ DI, end+40(FP)
	VZEROUPPER
	RET

unusual:
	// The bytes from the first unusual one on add nothing, and this turn is the last.
	BSFL DX, DX
	ADDQ DX, AX
	XORQ CX, CX
	LEAQ firstBytes<>+32(SB), BX
	SUBQ DX, BX
	VPAND (BX), Y1, Y1
	JMP join

// Each sign, at the index of its low four bits, in which all five differ.
// So a byte is a sign just if it finds itself here.
DATA signTable<>+0(SB)/8, $0x0000000023002160
DATA signTable<>+8(SB)/8, $0x00003d005b000000
GLOBL signTable<>(SB), RODATA|NOPTR, $16

// func skipAVX2(text *byte, length int) int
TEXT ·skipAVX2(SB), NOSPLIT, $0-24
	MOVQ           text+0(FP), SI
	MOVQ           length+8(FP), CX
	VBROADCASTI128 signTable<>(SB), Y0
	XORQ           AX, AX

block:
	VMOVDQU   (SI)(AX*1), Y1
	VMOVDQU   32(SI)(AX*1), Y2
	VPSHUFB   Y1, Y0, Y3
	VPSHUFB   Y2, Y0, Y4
	VPCMPEQB  Y1, Y3, Y3
	VPCMPEQB  Y2, Y4, Y4
	VPOR      Y3, Y4, Y3
	VPMOVMSKB Y3, DX
	TESTL     DX, DX
	JNZ       found
	ADDQ      $64, AX
	CMPQ      AX, CX
	JB        block

found:
	VZEROUPPER
	MOVQ AX, ret+16(FP)
	RET
