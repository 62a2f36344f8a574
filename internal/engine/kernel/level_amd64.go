//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectorLevels() []*level {
	switch {
	case !cpu.X86.HasAVX2:
		return nil
	case !cpu.X86.HasAVX512F:
		return []*level{&avx2}
	}
	return []*level{&avx2, &avx512}
}

var avx2 = level{
	name: "avx2", lanes: 4, avx2: true,
	interleave: interleaveByFours,
	separate:   separateByFours,
	conway:     conwayAVX2,
	tally:      tallyAVX2,
	count:      countAVX2,
	interpret:  interpretAVX2,
	stripStep:  4,
}

var avx512 = level{
	name: "avx512", lanes: 8, avx2: true,
	interleave: interleaveByFours,
	separate:   separateByFours,
	conway:     conwayAVX512,
	tally:      tallyAVX512,
	count:      countAVX512,
	interpret:  interpretAVX512,
	stripStep:  4,
}

func interleaveByFours(block []uint64, windows []Window, used, edge int) {
	lanes := len(windows)
	for lane := 0; lane < used; lane += 4 {
		interleaveAVX2(&block[edge*lanes+lane], &windows[lane][edge], Size-2*edge, lanes*8)
	}
}

func separateByFours(windows []Window, block []uint64, used, edge int) {
	lanes := len(windows)
	for lane := 0; lane < used; lane += 4 {
		separateAVX2(&block[edge*lanes+lane], &windows[lane][edge], Size-2*edge, lanes*8)
	}
}
