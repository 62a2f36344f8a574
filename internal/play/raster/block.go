package raster

import (
	"encoding/binary"
	"math"
	"math/bits"
	"sync"

	"github.com/gameoflife/gameoflife/internal/quad"
)

const (
	blockLevel = quad.LeafLevel
	blockSize  = 1 << blockLevel
	// mostStateShift is the farthest that states are shown. Beyond it a machine would be one solid colour.
	mostStateShift = 2
)

// block is a square of samples.
type block [blockSize][blockSize]uint8

// shade is the sample for a square that is not empty.
func shade(density float64) uint8 { return uint8(1 + 254*math.Sqrt(density)) }

// leafShades is indexed by the cells in a leaf of the same density.
var leafShades = sync.OnceValue(func() *[quad.LeafSize*quad.LeafSize + 1]uint8 {
	var shades [quad.LeafSize*quad.LeafSize + 1]uint8
	for cells := 1; cells < len(shades); cells++ {
		shades[cells] = shade(float64(cells) / (quad.LeafSize * quad.LeafSize))
	}
	return &shades
})

// fill draws a node whose top left is sample (x, y) of the block.
func (b *block) fill(n *quad.Node, shift int, shaded bool, x, y int) {
	switch {
	case n == nil:
	case n.Level() == shift:
		b[y][x] = shade(math.Ldexp(float64(n.Count()), -2*shift))
	case n.Level() > quad.LeafLevel:
		half := 1 << (n.Level() - 1 - shift)
		for q, kid := range n.Kids() {
			b.fill(kid, shift, shaded, x+q&1*half, y+q>>1*half)
		}
	case shift == 0:
		b.fillStates(n)
	case shaded:
		b.fillShades(n, shift, x, y)
	default:
		b.fillForemost(n, shift, x, y)
	}
}

// fillForemost gives each square the lowest of its odd states, or else of its even
// ones. So live cells show over marks and trails, and electrons over wire.
func (b *block) fillForemost(leaf *quad.Node, shift, x, y int) {
	var cells block
	cells.fillStates(leaf)
	rank := func(state uint8) uint8 { return bits.RotateLeft8(state-1, -1) } // 0 comes last
	for row, occupied := range leaf.Occupied() {
		for ; occupied != 0; occupied &= occupied - 1 {
			column := bits.TrailingZeros32(occupied)
			if sample := &b[y+row>>shift][x+column>>shift]; rank(cells[row][column]) < rank(*sample) {
				*sample = cells[row][column]
			}
		}
	}
}

func (b *block) fillStates(leaf *quad.Node) {
	for p, plane := range leaf.Planes() {
		for y, row := range &plane {
			for x := 0; row != 0; x, row = x+8, row>>8 {
				// Byte i keeps bit i of the eight cells, which a carry then brings to its top.
				spread := uint64(uint8(row)) * 0x0101010101010101 & 0x8040201008040201
				spread = (spread + 0x7F7F7F7F7F7F7F7F) >> 7 & 0x0101010101010101
				binary.LittleEndian.PutUint64(b[y][x:], binary.LittleEndian.Uint64(b[y][x:])|spread<<p)
			}
		}
	}
}

func (b *block) fillShades(leaf *quad.Node, shift, x, y int) {
	occupied, shades, side := leaf.Occupied(), leafShades(), 1<<shift
	columns := (uint64(1)<<side - 1) * (1 + 1<<quad.LeafSize) // of two rows
	for top := 0; top < quad.LeafSize; top += side {
		var counts [quad.LeafSize / 2]int
		for row := top; row < top+side; row += 2 {
			pair := uint64(occupied[row]) | uint64(occupied[row+1])<<quad.LeafSize
			for i := 0; pair != 0; i, pair = i+1, pair&^columns>>side {
				counts[i] += bits.OnesCount64(pair & columns)
			}
		}
		samples := b[y+top>>shift][x:][:quad.LeafSize>>shift]
		for i := range samples {
			samples[i] = shades[counts[i]<<(2*(quad.LeafLevel-shift))]
		}
	}
}
