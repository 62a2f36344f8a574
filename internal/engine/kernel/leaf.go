package kernel

import "github.com/gameoflife/gameoflife/internal/quad"

// Join fills a window with four leaves.
func (s *Stepper) Join(w *Window, nw, ne, sw, se *quad.Plane) {
	if s.avx2 {
		joinAVX2(w, &nw[0], &ne[0], &sw[0], &se[0])
		return
	}
	for y := range quad.LeafSize {
		w[y] = uint64(nw[y]) | uint64(ne[y])<<quad.LeafSize
		w[quad.LeafSize+y] = uint64(sw[y]) | uint64(se[y])<<quad.LeafSize
	}
}

// Middle copies the middle of a window to a leaf.
func (s *Stepper) Middle(leaf *quad.Plane, w *Window) {
	const margin = (Size - quad.LeafSize) / 2
	if s.avx2 {
		middleAVX2(&leaf[0], &w[margin])
		return
	}
	for y := range leaf {
		leaf[y] = uint32(w[margin+y] >> margin)
	}
}
