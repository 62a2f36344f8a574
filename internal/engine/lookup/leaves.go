package lookup

import (
	"encoding/binary"

	"github.com/gameoflife/gameoflife/internal/quad"
)

// HashLife meets each square only once, so it cannot know what changed a tick
// ago. But the same 4x4 cells turn up in square after square. So its leaves are
// made of blocks of 2x2 cells, and a memo says what four blocks make of the one
// in their middle. Each tick thus moves the blocks a cell down and to the right:
//
//	a a b b
//	a A B b      A B
//	c C D d  ->  C D
//	c c d d

const (
	// LeafLevel is the level of a Leaf.
	LeafLevel = 3
	// LeafSize is the side of a Leaf, in cells.
	LeafSize = 1 << LeafLevel

	leafBlocks = LeafSize / 2
	// memoBits makes a memo of 384 kB, which stays in the CPU's second cache.
	memoBits = 14
)

// block is 2x2 cells, a byte to each, in reading order from the lowest.
type block = uint32

// Leaf is a small square for HashLife: rows of blocks.
type Leaf [leafBlocks][leafBlocks]block

// memo holds recent squares of four blocks. A zero entry is a true one, as empty space stays empty.
type memo [1 << memoBits]struct {
	west, east uint64 // each a block, above the one north of it
	middle     block  // a tick later
}

// Step gives the middle of four leaves, at most LeafSize/2 ticks later.
func (s *Stepper) Step(middle, nw, ne, sw, se *Leaf, ticks int) {
	if s.memo == nil {
		s.memo = new(memo)
	}
	var blocks [2 * leafBlocks][2 * leafBlocks]block
	for y := range leafBlocks {
		north, south := &blocks[y], &blocks[leafBlocks+y]
		*(*[leafBlocks]block)(north[:]), *(*[leafBlocks]block)(north[leafBlocks:]) = nw[y], ne[y]
		*(*[leafBlocks]block)(south[:]), *(*[leafBlocks]block)(south[leafBlocks:]) = sw[y], se[y]
	}
	for side := len(blocks) - 1; side >= leafBlocks; side, ticks = side-1, ticks-1 {
		for y := range side {
			if ticks > 0 {
				s.stepRow(&blocks[y], &blocks[y+1], side)
				continue
			}
			for x, north, south := 0, &blocks[y], &blocks[y+1]; x < side; x++ {
				north[x] = north[x]>>24 | north[x+1]>>8&0xFF00 | south[x]<<8&0xFF0000 | south[x+1]<<24
			}
		}
	}
	for y := range middle {
		middle[y] = [leafBlocks]block(blocks[y][:])
	}
}

// stepRow replaces the first so many blocks of a row with those that lie between it and the next, a tick later.
func (s *Stepper) stepRow(north, south *[2 * leafBlocks]block, count int) {
	memo, west := s.memo, uint64(north[0])|uint64(south[0])<<32
	for x := range min(count, len(north)-1) {
		east := uint64(north[x+1]) | uint64(south[x+1])<<32
		entry := &memo[(west*0x9E3779B97F4A7C15+east*0xA0761D6478BD642F)>>(64-memoBits)]
		if (entry.west^west)|(entry.east^east) != 0 {
			entry.west, entry.east, entry.middle = west, east, s.stepBlocks(west, east)
		}
		north[x], west = entry.middle, east
	}
}

// stepBlocks works out an entry of the memo.
func (s *Stepper) stepBlocks(west, east uint64) block {
	for y := range 4 {
		binary.LittleEndian.PutUint32(s.cells[y*size:], uint32(uint16(west>>(16*y)))|uint32(east>>(16*y))<<16)
	}
	middle := block(west>>24&0xFF | east>>8&0xFF00 | west>>24&0xFF0000 | east>>8&0xFF000000)
	for _, c := range s.decide(middlePlaces[:]) {
		shift := 16*(c>>8/size-1) + 8*(c>>8%size-1)
		middle = middle&^(0xFF<<shift) | block(uint8(c))<<shift
	}
	return middle
}

var middlePlaces = [...]uint16{size + 1, size + 2, 2*size + 1, 2*size + 2}

// Middle gives the middle of four leaves as it is.
func Middle(middle, nw, ne, sw, se *Leaf) {
	for y := range 2 {
		middle[y] = [...]block{nw[2+y][2], nw[2+y][3], ne[2+y][0], ne[2+y][1]}
		middle[2+y] = [...]block{sw[y][2], sw[y][3], se[y][0], se[y][1]}
	}
}

// Unpack fills a leaf from the square of some bit planes whose top left cell is (x, y).
func (l *Leaf) Unpack(planes []quad.Plane, x, y int) {
	for row := range l {
		var upper, lower uint64
		for p := range planes {
			upper |= spread(uint8(planes[p][y+2*row]>>x)) << p
			lower |= spread(uint8(planes[p][y+2*row+1]>>x)) << p
		}
		for i := range l[row] {
			l[row][i] = block(uint16(upper>>(16*i))) | block(lower>>(16*i))<<16
		}
	}
}

// Pack undoes Unpack, where the planes are empty.
func (l *Leaf) Pack(planes []quad.Plane, x, y int) {
	for row := range l {
		var upper, lower uint64
		for i, b := range l[row] {
			upper, lower = upper|uint64(b&0xFFFF)<<(16*i), lower|uint64(b>>16)<<(16*i)
		}
		for p := range planes {
			planes[p][y+2*row] |= uint32(squeeze(upper>>p)) << x
			planes[p][y+2*row+1] |= uint32(squeeze(lower>>p)) << x
		}
	}
}
