package kernel

import "github.com/gameoflife/gameoflife/internal/engine/circuit"

// Fence is a rectangle within a window: some columns of rows Top to Bottom-1.
type Fence struct {
	Columns     uint64
	Top, Bottom int
}

// Clear kills the cells of a window that lie outside the fence.
func (f Fence) Clear(w *Window) { f.clear(w[:], 1) }

func (f Fence) clear(rows []uint64, stride int) {
	for y := range f.Top {
		rows[y*stride] = 0
	}
	if f.Columns != 1<<Size-1 {
		for y := f.Top; y < f.Bottom; y++ {
			rows[y*stride] &= f.Columns
		}
	}
	for y := f.Bottom; y < Size; y++ {
		rows[y*stride] = 0
	}
}

// RunFenced is Run with a fence for each lane in use, outside which nothing is ever born.
func (s *Stepper) RunFenced(fences []Fence, generations, margin int, odd bool) {
	if s.looksUp(len(fences), margin-generations) {
		for lane := range fences {
			s.lookUp(lane, &fences[lane], generations, margin)
		}
		return
	}
	s.enter(len(fences), generations, margin)
	for edge := margin - generations + 1; edge <= margin; edge++ {
		s.step(edge, edge, odd)
		odd = !odd
		for p := range s.planesInUse() {
			for lane, f := range fences {
				f.clear(s.block(circuit.State, p)[lane:], s.lanes)
			}
		}
	}
	s.leave(len(fences), generations, margin)
}
