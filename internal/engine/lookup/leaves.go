package lookup

import (
	"encoding/binary"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/quad"
)

const (
	// LeafLevel is the level of a Leaf.
	LeafLevel = 3
	// LeafSize is the side of a Leaf.
	LeafSize = 1 << LeafLevel
)

// Leaf is a small square for HashLife. Each word is a row, with cell x in byte x.
type Leaf [LeafSize]uint64

// Step gives the middle of four leaves, at most LeafSize/2 ticks later.
func (s *Stepper) Step(middle, nw, ne, sw, se *Leaf, ticks int) {
	const side, margin = 2 * LeafSize, LeafSize / 2
	var changed [side]uint64
	for y := range LeafSize {
		changed[y] = s.setRow(y, nw[y], ne[y])
		changed[LeafSize+y] = s.setRow(LeafSize+y, sw[y], se[y])
	}
	for edge := margin - ticks + 1; edge <= margin; edge++ {
		n, columns := uint(0), uint64(1)<<(side-edge)-1<<edge
		for y := edge; y < side-edge; y++ {
			for near := s.near(changed[y-1], changed[y], changed[y+1]) & columns; near != 0; near &= near - 1 {
				s.places[n%area] = uint16(y*size + bits.TrailingZeros64(near))
				n++
			}
		}
		if n == 0 {
			break
		}
		changed = [side]uint64{}
		for _, c := range s.decide(s.places[:n]) {
			at := c >> 8 % area
			s.cells[at] = uint8(c)
			changed[at/size%side] |= 1 << (at % size)
		}
	}
	for y := range middle {
		middle[y] = binary.LittleEndian.Uint64(s.cells[(margin+y)*size+margin:])
	}
}

// setRow fills a row of the cells, and returns a bit for each that may not be inert.
func (s *Stepper) setRow(y int, west, east uint64) uint64 {
	binary.LittleEndian.PutUint64(s.cells[y*size:], west)
	binary.LittleEndian.PutUint64(s.cells[y*size+LeafSize:], east)
	// This carries each byte that is large enough into its top bit, unless that is set already.
	lift := uint64(max(128-s.inert, 0)) * lowBits
	restless := func(eight uint64) uint64 { return uint64(squeeze((eight&(127*lowBits) + lift | eight) >> 7)) }
	return restless(west) | restless(east)<<LeafSize
}

// Middle gives the middle of four leaves as it is.
func Middle(middle, nw, ne, sw, se *Leaf) {
	const half = LeafSize / 2
	for y := range half {
		middle[y] = nw[half+y]>>32 | ne[half+y]<<32
		middle[half+y] = sw[y]>>32 | se[y]<<32
	}
}

// Unpack fills a leaf from the square of some bit planes whose top left cell is (x, y).
func (l *Leaf) Unpack(planes []quad.Plane, x, y int) {
	*l = Leaf{}
	for p := range planes {
		for row := range l {
			l[row] |= spread(uint8(planes[p][y+row]>>x)) << p
		}
	}
}

// Pack undoes Unpack, where the planes are empty.
func (l *Leaf) Pack(planes []quad.Plane, x, y int) {
	for p := range planes {
		for row, eight := range l {
			planes[p][y+row] |= uint32(squeeze(eight>>p)) << x
		}
	}
}
