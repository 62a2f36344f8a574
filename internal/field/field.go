// Package field runs small patterns to their ash, many thousands a second. It
// serves the soup search and object.Census, under two-state rules without B0.
//
// A field is a flat bitmap, 1,536 cells a side, in blocks of 8x8. A pass makes
// 8 generations, so a block can change only if it or a neighbour changed in the
// pass before. Those blocks are covered with pieces of up to 6x6, placed freely,
// and each piece with its halo fills one lane of the kernel. One pattern has too
// few pieces to fill the lanes, so a Pool can run several at once.
//
// A spaceship that has got clear is lifted off the field, and flies on as a
// position only. It is put back before anything can reach it.
//
// A symmetric pattern stays so. Only its domain is computed: the blocks that
// hold one image of every cell. The ring of blocks around those is copied from
// them, and the rest of the field stays empty.
//
// When a field has gone to sleep, or repeats itself, package ash proves that it
// has settled. Every decision rests on the pattern alone, and not on the others in the pool.
package field

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
)

const (
	// blockSide is also the generations of a pass, and the cells in a byte.
	blockSide = kernel.Halo
	// blocks is the side of a field. Most patterns then keep to the middle one of three words.
	blocks = 3 * 64
	side   = blocks * blockSide
)

// origin is where a field has a pattern's cell (0, 0).
var origin = image.Pt(side/2, side/2)

// room is the blocks that may change. A piece and its halo reach 8 blocks further.
var room = image.Rect(0, 0, blocks, blocks).Inset(8)

// bitmap has a bit for each cell, and a byte for each row of a block.
type bitmap [side * blocks]byte

// from returns a row's cells from x on. At least 57 of them are there.
func (b *bitmap) from(x, y int) uint64 {
	return binary.LittleEndian.Uint64(b[y*blocks+x>>3:]) >> (x & 7)
}

func (b *bitmap) bit(p image.Point) (*byte, byte) { return &b[p.Y*blocks+p.X>>3], 1 << (p.X & 7) }

// set reports whether the cell has changed.
func (b *bitmap) set(p image.Point, live bool) bool {
	cells, bit := b.bit(p)
	if (*cells&bit != 0) == live {
		return false
	}
	*cells ^= bit
	return true
}

// appendCells appends the cells in a box of whole blocks. If that is no more than eight wide, they are in row order.
func (b *bitmap) appendCells(cells ash.Shape, box image.Rectangle) ash.Shape {
	for top := box.Min.Y; top < box.Max.Y; top += blockSide {
		for x := box.Min.X; x < box.Max.X; x += 64 {
			s, columns := b.slabAt(x/blockSide+1, top/blockSide), uint64(1)<<min(box.Max.X-x, 64)-1
			if (s.row(0)|s.row(1)|s.row(2)|s.row(3)|s.row(4)|s.row(5)|s.row(6)|s.row(7))&columns == 0 {
				continue
			}
			for y := range blockSide {
				for row := s.row(y) & columns; row != 0; row &= row - 1 {
					cells = append(cells, ash.Cell{Point: image.Pt(x+bits.TrailingZeros64(row), top+y), State: 1})
				}
			}
		}
	}
	return cells
}

// count counts the cells in a box, but may stop once there are more than some.
func (b *bitmap) count(box image.Rectangle, most int) (count int) {
	const widest = 56
	for x := box.Min.X; x < box.Max.X; x += widest {
		columns := uint64(1)<<min(box.Max.X-x, widest) - 1
		for y := box.Min.Y; y < box.Max.Y && count <= most; y++ {
			count += bits.OnesCount64(b.from(x, y) & columns)
		}
	}
	return count
}

// blockSet has a bit for each block: by word, and then by row.
type blockSet [blocks / 64][blocks]uint64

func (s *blockSet) has(x, y int) bool { return s[x>>6][y]>>(x&63)&1 != 0 }

// add adds some blocks of a row, from x on.
func (s *blockSet) add(x, y int, some uint64) {
	s[x>>6][y] |= some << (x & 63)
	if beyond := some >> (64 - x&63); beyond != 0 {
		s[x>>6+1][y] |= beyond
	}
}

func cellsOf(blocks image.Rectangle) image.Rectangle {
	return image.Rectangle{blocks.Min.Mul(blockSide), blocks.Max.Mul(blockSide)}
}

// field is the state of one pattern.
type field struct {
	cells   *bitmap
	changed blockSet        // in the last pass, or since
	lately  image.Rectangle // the blocks about those
	reach   image.Rectangle // the cells about all that have ever changed

	inUse  bool
	number int64 // the caller's, for the pattern
	age    int   // in passes

	ships      []ship
	candidates []image.Rectangle // blocks whose last change was small enough to be a ship

	signature, earlier uint64 // of the changes in the last pass, and in one before
	quietPasses        int    // since one changed a block that is not far
	nextProof          int
}

// nowhere is inside out, so that any box that it is widened to hold replaces it.
var nowhere = image.Rectangle{Min: image.Pt(side, side)}

func (f *field) sleeps() bool { return f.lately.Max.X == 0 }

// touch notes that the blocks in a box may have changed. The caller adds those that have.
func (f *field) touch(left, top, right, bottom int) {
	l, r := &f.lately, &f.reach
	l.Min.X, l.Min.Y, l.Max.X, l.Max.Y = min(l.Min.X, left), min(l.Min.Y, top), max(l.Max.X, right), max(l.Max.Y, bottom)
	r.Min.X, r.Min.Y = min(r.Min.X, left*blockSide), min(r.Min.Y, top*blockSide)
	r.Max.X, r.Max.Y = max(r.Max.X, right*blockSide), max(r.Max.Y, bottom*blockSide)
}

// set makes a cell live or dead between passes.
func (f *field) set(p image.Point, live bool) {
	if f.cells.set(p, live) {
		f.wake(p)
	}
}

// wake has the next pass compute the blocks about a cell.
func (f *field) wake(p image.Point) {
	if x, y := p.X>>3, p.Y>>3; !f.changed.has(x, y) {
		f.changed.add(x, y, 1)
		f.touch(x, y, x+1, y+1)
	}
}

func (f *field) wipe() {
	for y := f.reach.Min.Y; y < f.reach.Max.Y; y++ {
		clear(f.cells[y*blocks:][f.reach.Min.X/blockSide : f.reach.Max.X/blockSide])
	}
	*f = field{cells: f.cells, lately: nowhere, reach: nowhere, ships: f.ships[:0], candidates: f.candidates[:0]}
}
