package lookup

import (
	"encoding/binary"
	"math/bits"
)

// size is the side of a window.
const size = 64

// Window is one bit plane of a square of cells: cell (x, y) is bit x of row y.
type Window = [size]uint64

// Run makes a generation of a window for each edge from first to last, in the
// cells at least that far from its top and bottom. Only those cells change that
// are set in within, unless it is nil. Each generation spoils a column on each side.
func (s *Stepper) Run(planes []*Window, within *Window, first, last int) {
	var changed, stale Window // in the last generation, and in any
	var unpacked uint64       // a bit for each row
	rows := s.restless(&changed, planes, first-1)
	s.done.Windows++
	for edge := first; edge <= last && rows != 0; edge++ {
		rows = widen(rows) & inner(edge)
		for fresh := widen(rows) &^ unpacked; fresh != 0; fresh &= fresh - 1 {
			s.unpack(planes, bits.TrailingZeros64(fresh))
		}
		unpacked |= widen(rows)

		n, columns := 0, inner(edge-first+1)
		for ; rows != 0; rows &= rows - 1 {
			y := bits.TrailingZeros64(rows)
			near := s.near(changed[y-1], changed[y], changed[y+1]) & columns
			if within != nil {
				near &= within[y]
			}
			for ; near != 0; near &= near - 1 {
				s.places[n] = uint16(y*size + bits.TrailingZeros64(near))
				n++
			}
		}
		changed = Window{}
		for _, c := range s.decide(s.places[:n]) {
			at := c >> 8 % area
			s.cells[at] = uint8(c)
			changed[at/size] |= 1 << (at % size)
			stale[at/size] |= 1 << (at % size)
			rows |= 1 << (at / size)
		}
	}
	for y := last; y < size-last; y++ {
		s.pack(planes, y, stale[y])
	}
}

// widen adds the bits beside those that are set.
func widen(set uint64) uint64 { return set<<1 | set | set>>1 }

// inner returns the bits that are at least edge from both ends.
func inner(edge int) uint64 { return ^uint64(0) >> (2 * edge) << edge }

// Restless counts the cells that are not inert, in the rows at least edge from the top and bottom.
func (s *Stepper) Restless(planes []*Window, edge int) (count int) {
	var cells Window
	for rows := s.restless(&cells, planes, edge); rows != 0; rows &= rows - 1 {
		count += bits.OnesCount64(cells[bits.TrailingZeros64(rows)])
	}
	return count
}

// restless finds the cells whose states are not inert, and returns the rows that have any.
func (s *Stepper) restless(cells *Window, planes []*Window, edge int) (rows uint64) {
	// This is state > inert-1, worked out from the lowest bit up.
	for p, plane := range planes {
		if (s.inert-1)>>p&1 == 1 {
			for y := edge; y < size-edge; y++ {
				cells[y] &= plane[y]
			}
			continue
		}
		for y := edge; y < size-edge; y++ {
			cells[y] |= plane[y]
		}
	}
	for y, row := range cells {
		if row != 0 {
			rows |= 1 << y
		}
	}
	return rows
}

const lowBits = 0x0101010101010101

// spread moves bit i of a byte to the lowest bit of byte i.
func spread(b uint8) uint64 {
	return (uint64(b)*lowBits&0x8040201008040201 + 0x7F7F7F7F7F7F7F7F) >> 7 & lowBits
}

// squeeze undoes spread, whatever the other bits are.
func squeeze(eight uint64) uint8 { return uint8(eight & lowBits * 0x0102040810204080 >> 56) }

// unpack turns a row of the planes into bytes.
func (s *Stepper) unpack(planes []*Window, y int) {
	var row [size / 8]uint64
	for p, plane := range planes {
		for i, word := 0, plane[y]; word != 0; i, word = i+1, word>>8 {
			row[i%len(row)] |= spread(uint8(word)) << (p & 7)
		}
	}
	for i, eight := range row {
		binary.LittleEndian.PutUint64(s.cells[y*size+8*i:], eight)
	}
}

// pack puts some cells of a row back in the planes.
func (s *Stepper) pack(planes []*Window, y int, columns uint64) {
	for columns != 0 {
		x := bits.TrailingZeros64(columns) & (size - 8)
		columns &^= 0xFF << x
		eight := binary.LittleEndian.Uint64(s.cells[y*size+x:])
		for _, plane := range planes {
			plane[y] = plane[y]&^(0xFF<<x) | uint64(squeeze(eight))<<x
			eight >>= 1
		}
	}
}
