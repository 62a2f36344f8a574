package field

import (
	"image"
	"math/bits"
	"slices"

	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/geometry"
)

// symmetry is the turns and mirrors that leave each pattern of a pool as it is.
type symmetry struct {
	all    []mapping // the first changes nothing
	others []mapping

	domain, stored blockSet // the blocks that are computed; and those with the ring around them
	// For each block of the domain, a bit for each of the others that takes it into the ring.
	copies [blocks][blocks]uint8
}

// mapping is an orientation about the centre of the symmetry, which may lie between cells.
type mapping struct {
	geometry.Orientation
	shift image.Point
}

func (m mapping) cell(p image.Point) image.Point { return m.Apply(p).Add(m.shift) }

func (m mapping) box(r image.Rectangle) image.Rectangle {
	one := image.Pt(1, 1)
	r = image.Rectangle{m.cell(r.Min), m.cell(r.Max.Sub(one))}.Canon()
	return image.Rectangle{r.Min, r.Max.Add(one)}
}

// newSymmetry takes a group, and twice its centre on the field, which is at the origin or half a cell before.
func newSymmetry(group geometry.OrientationSet, centre image.Point) *symmetry {
	s := &symmetry{}
	for o := range geometry.Orientations {
		if o == 0 || group.Has(o) {
			s.all = append(s.all, mapping{o, centre.Sub(o.Apply(centre)).Div(2)})
		}
	}
	if s.others = s.all[1:]; len(s.others) == 0 {
		for word := range s.domain {
			for y := range s.domain[word] {
				s.domain[word][y] = ^uint64(0)
			}
		}
		s.stored = s.domain
		return s
	}
	eachBlock := func(visit func(x, y int, cells image.Rectangle)) {
		for y := 2; y < blocks-2; y++ {
			for x := 2; x < blocks-2; x++ {
				visit(x, y, cellsOf(image.Rect(x, y, x+1, y+1)))
			}
		}
	}
	// The cells that stand for their images make a wedge, whose tip is at the corner of a
	// block and whose sides are straight or diagonal. So a block that meets it does so at a corner.
	eachBlock(func(x, y int, r image.Rectangle) {
		first, last := r.Min, r.Max.Sub(image.Pt(1, 1))
		if slices.ContainsFunc([]image.Point{first, last, {first.X, last.Y}, {last.X, first.Y}}, s.standsForImages) {
			s.domain.add(x, y, 1)
			for row := y - 1; row <= y+1; row++ {
				s.stored.add(x-1, row, 0b111)
			}
		}
	})
	inRing := func(x, y int) bool { return s.stored.has(x>>3, y>>3) && !s.domain.has(x>>3, y>>3) }
	eachBlock(func(x, y int, r image.Rectangle) {
		for i := 0; i < len(s.others) && s.domain.has(x, y); i++ {
			to := s.others[i].box(r)
			if inRing(to.Min.X, to.Min.Y) || inRing(to.Max.X-1, to.Min.Y) || inRing(to.Min.X, to.Max.Y-1) || inRing(to.Max.X-1, to.Max.Y-1) {
				s.copies[y][x] |= 1 << i
			}
		}
	})
	return s
}

// standsForImages prefers the bottom half, then the right half, then the lowest row. That makes short borders.
func (s *symmetry) standsForImages(p image.Point) bool {
	rank := func(p image.Point) int {
		return ((min(p.Y/origin.Y, 1)*2+min(p.X/origin.X, 1))*side+p.Y)*side + p.X
	}
	own := rank(p)
	return !slices.ContainsFunc(s.others, func(m mapping) bool { return rank(m.cell(p)) > own })
}

func (s *symmetry) stores(p image.Point) bool { return s.stored.has(p.X>>3, p.Y>>3) }

// copyImages flips the cells in the ring that are images of those that a change has flipped.
func (s *symmetry) copyImages(f *field, c *change) {
	for some := c.blocks; some != 0; some &= some - 1 {
		x, y := int(c.x)+bits.TrailingZeros8(some), int(c.y)
		if s.copies[y][x] == 0 {
			continue
		}
		var block uint64
		from := f.cells.slabAt(x+1, y)
		for row := range blockSide {
			block |= uint64(from[row*blocks]) << (row * blockSide)
		}
		for which := s.copies[y][x]; which != 0; which &= which - 1 {
			m := s.others[bits.TrailingZeros8(which)]
			s.paste(f, oriented(block, m.Orientation), m.box(cellsOf(image.Rect(x, y, x+1, y+1))).Min)
		}
	}
}

// paste writes 8x8 cells, a byte to a row, to those stored blocks that they overlap.
func (s *symmetry) paste(f *field, block uint64, at image.Point) {
	for top := at.Y &^ 7; top < at.Y+blockSide; top += blockSide {
		for left := at.X &^ 7; left < at.X+blockSide; left += blockSide {
			corner := image.Pt(left, top)
			if !s.stores(corner) {
				continue
			}
			shift := (at.X - left + blockSide) & 15
			columns, flips := byte(uint(0xFF)<<shift>>blockSide), byte(0)
			for y := max(top, at.Y); y < min(top, at.Y)+blockSide; y++ {
				cells := &f.cells[y*blocks+left>>3]
				flipped := (*cells ^ byte(block>>((y-at.Y)*blockSide&63)&0xFF<<shift>>blockSide)) & columns
				*cells, flips = *cells^flipped, flips|flipped
			}
			if flips != 0 {
				f.wake(corner)
			}
		}
	}
}

// oriented turns or reflects 8x8 cells.
func oriented(block uint64, o geometry.Orientation) uint64 {
	if o&geometry.FlipX != 0 {
		block = bits.ReverseBytes64(bits.Reverse64(block))
	}
	if o&geometry.FlipY != 0 {
		block = bits.ReverseBytes64(block)
	}
	if o&geometry.Transpose != 0 {
		// It swaps the far corners of each square of 2x2, then of 4x4, then of the whole.
		for i, corners := range [...]uint64{0x00AA00AA00AA00AA, 0x0000CCCC0000CCCC, 0x00000000F0F0F0F0} {
			swapped := (block ^ block>>(7<<i)) & corners
			block ^= swapped | swapped<<(7<<i)
		}
	}
	return block
}

// complete adds all their images to some cells, and leaves them in row order with no repeats.
func (s *symmetry) complete(cells ash.Shape) ash.Shape {
	for _, c := range cells {
		for _, m := range s.others {
			cells = append(cells, ash.Cell{Point: m.cell(c.Point), State: 1})
		}
	}
	cells.Sort()
	return slices.Compact(cells)
}
