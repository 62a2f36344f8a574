// Package random makes rectangles of random cells, and Catagolue's soups. People
// record the one by its size, density and seed, and the other by its id and
// symmetry, so how they are made, which the docs define, must never change.
package random

import (
	"fmt"
	"math"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// soup is a plane of random cells, of which a rectangle shows a corner.
type soup struct {
	density float64
	seed    uint64
}

// Tree returns a rectangle of random cells, with its top left cell at (0, 0).
func Tree(width, height int64, density float64, seed uint64, memoryLimit int64) (quad.Tree, error) {
	switch {
	case min(width, height) < 1 || max(width, height) > math.MaxInt32:
		return quad.Tree{}, fmt.Errorf("a soup's width and height must each be from 1 to 2^31-1, not %dx%d", width, height)
	case math.IsNaN(density) || density < 0 || density > 1:
		return quad.Tree{}, fmt.Errorf("a soup's density must be a fraction from 0 to 1, not %v", density)
	}
	const (
		side      = quad.LeafSize
		leafBytes = quad.PlaneBytes + 2*quad.NodeBytes + 24 // with its share of the inner nodes, and its quad.Placed
	)
	across, down := (width+side-1)/side, (height+side-1)/side
	if across*down > memoryLimit/leafBytes {
		return quad.Tree{}, limit.MemoryError("the soup", memoryLimit)
	}
	s := soup{density, seed}
	var batch quad.Batch
	leaves := make([]quad.Placed, 0, across*down)
	for y := int64(0); y < height; y += side {
		for x := int64(0); x < width; x += 2 * side {
			inside := ^uint64(0) >> max(2*side-(width-x), 0)
			var halves [2]quad.Plane
			for row := range min(side, height-y) {
				cells := s.cells(x, y+row) & inside
				halves[0][row], halves[1][row] = uint32(cells), uint32(cells>>side)
			}
			for i := range halves {
				if leaf := batch.NewLeaf(halves[i : i+1]...); leaf != nil {
					leaves = append(leaves, quad.Placed{X: x/side + int64(i), Y: y / side, Node: leaf})
				}
			}
		}
	}
	return quad.Assemble(leaves), nil
}

// cells returns the 64 cells from (x, y) rightward, where x is a multiple of 64.
//
// Each cell has a random binary fraction, and is live if that is below the density.
// One draw gives the next digit of all 64, and about eight draws decide them.
func (s soup) cells(x, y int64) (live uint64) {
	if s.density == 1 {
		return ^uint64(0)
	}
	state := splitMix(splitMix(s.seed) + uint64(y)<<32 + uint64(x/64))
	tied := ^uint64(0)
	for digits := uint64(s.density * (1 << 64)); digits != 0 && tied != 0; digits <<= 1 {
		draw, digit := splitMix(state), -(digits >> 63)
		live |= tied & digit &^ draw
		tied &^= digit ^ draw
		state += splitMixStep
	}
	return live
}

const splitMixStep = 0x9e3779b97f4a7c15

// splitMix returns the first output of the SplitMix64 generator that starts in the given state.
func splitMix(state uint64) uint64 {
	z := state + splitMixStep
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Name returns the words by which the command makes a rectangle again.
func Name(width, height int64, density float64, seed uint64) string {
	return fmt.Sprintf("random:%dx%d --density %v --seed %d", width, height, density, seed)
}
