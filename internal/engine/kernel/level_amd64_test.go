//go:build !purego

package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
)

// AVX-512 interleaves with AVX2 instructions, so that part runs without it.
func TestEightLanesInterleaveLikeTheTwin(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("this CPU lacks AVX2")
	}
	const lanes = 8
	chance := rand.New(rand.NewPCG(1, 2))
	windows := make([]Window, lanes)
	for i := range lanes * Size {
		windows[i/Size][i%Size] = chance.Uint64()
	}
	for edge := 0; edge < Size/2; edge += 4 {
		got, want := make([]uint64, lanes*Size), make([]uint64, lanes*Size)
		avx512.interleave(got, windows, lanes, edge)
		interleaveGo(want, windows, lanes, edge)
		gotBack, wantBack := make([]Window, lanes), make([]Window, lanes)
		avx512.separate(gotBack, want, lanes, edge)
		separateGo(wantBack, want, lanes, edge)
		if !slices.Equal(got, want) || !slices.Equal(gotBack, wantBack) {
			t.Errorf("edge %d: the assembly and its twin differ", edge)
		}
	}
}
