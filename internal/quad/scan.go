package quad

import (
	"image"
	"iter"
	"math"
	"math/big"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/yield"
)

// Band is the part of a window that one row of leaves covers.
type Band struct {
	Y          int // of row 0 of the leaves
	First, End int // rows First to End-1 of the leaves lie in the window
	Leaves     []PlacedLeaf
}

// PlacedLeaf is a leaf of a Band. X+column, like Y+row, is exact for cells in
// the window, though X itself may have wrapped round at the ends of int.
type PlacedLeaf struct {
	*Node
	X       int    // of column 0
	Columns uint32 // those that lie in the window
}

// interval is one axis of a square: where it starts, modulo 2^64, and which
// of its lines lie in the window. Nothing in it can overflow.
type interval struct{ start, first, last uint64 }

// half returns the lower or upper half of an interval whose side is 2*size.
func (v interval) half(upper bool, size uint64) (part interval, inWindow bool) {
	if upper {
		return interval{v.start + size, max(v.first, size) - size, v.last - size}, v.last >= size
	}
	return interval{v.start, v.first, min(v.last, size-1)}, v.first < size
}

type column struct {
	node *Node
	interval
}

// Bands yields, from the top down, each row of leaves that meets the window,
// with its leaves from left to right. A Band is valid until the next is yielded.
func (t Tree) Bands(window image.Rectangle) iter.Seq[Band] {
	return func(yield func(Band) bool) {
		if t.root == nil || window.Empty() {
			return
		}
		level := min(t.root.Level(), 64)
		s := scanner{yield: yield, rows: make([][]column, level)}
		for y, rows := range squaresAcross(t.y, t.root.Level(), window.Min.Y, window.Max.Y) {
			var row []column
			for x, columns := range squaresAcross(t.x, t.root.Level(), window.Min.X, window.Max.X) {
				if n := t.descend(x, y, level); n != nil {
					row = append(row, column{n, columns})
				}
			}
			if !s.scan(level, rows, row) {
				return
			}
		}
	}
}

// squaresAcross yields the squares, of level 64 at most, in which one axis of
// a root meets the range [from, to): for each, a line within it, counted from
// the root's origin, and its interval.
func squaresAcross(origin *big.Int, level, from, to int) iter.Seq2[*big.Int, interval] {
	return func(yield func(*big.Int, interval) bool) {
		first, last := big.NewInt(int64(from)), big.NewInt(int64(to-1))
		first.Sub(first, origin)
		last.Sub(last, origin)
		if first.Sign() < 0 {
			first.SetInt64(0)
		}
		if size := side(level); last.Cmp(size) >= 0 {
			last.Sub(size, big.NewInt(1))
		}
		if first.Cmp(last) > 0 {
			return
		}
		start, low, high := lowBits(origin), lowBits(first), lowBits(last)
		if low <= high {
			yield(first, interval{start, low, high})
		} else if yield(first, interval{start, low, math.MaxUint64}) {
			yield(last, interval{start, 0, high})
		}
	}
}

type scanner struct {
	yield  func(Band) bool
	rows   [][]column // scratch, by level
	leaves []PlacedLeaf
}

func (s *scanner) scan(level int, rows interval, row []column) bool {
	if len(row) == 0 {
		return true
	}
	if level == LeafLevel {
		s.leaves = s.leaves[:0]
		for _, c := range row {
			s.leaves = append(s.leaves, PlacedLeaf{c.node, int(c.start), uint32(2<<c.last - uint64(1)<<c.first)})
		}
		return s.yield(Band{int(rows.start), int(rows.first), int(rows.last) + 1, s.leaves})
	}
	size := uint64(1) << (level - 1)
	for _, west := range [2]int{NW, SW} {
		half, inWindow := rows.half(west == SW, size)
		if !inWindow {
			continue
		}
		kids := s.rows[level-1][:0]
		for _, c := range row {
			yield.Count()
			for east, kid := range c.node.kids[west : west+2] {
				if columns, inWindow := c.half(east == 1, size); inWindow && kid != nil {
					kids = append(kids, column{kid, columns})
				}
			}
		}
		s.rows[level-1] = kids
		if !s.scan(level-1, half, kids) {
			return false
		}
	}
	return true
}

// Cells yields the cells in the window that are not dead, in row order.
func (t Tree) Cells(window image.Rectangle) iter.Seq2[image.Point, uint8] {
	return func(yield func(image.Point, uint8) bool) {
		for band := range t.Bands(window) {
			for y := band.First; y < band.End; y++ {
				for _, leaf := range band.Leaves {
					var row uint32
					for p := range leaf.planes {
						row |= leaf.planes[p][y]
					}
					for row &= leaf.Columns; row != 0; row &= row - 1 {
						x := bits.TrailingZeros32(row)
						if !yield(image.Pt(leaf.X+x, band.Y+y), leaf.State(x, y)) {
							return
						}
					}
				}
			}
		}
	}
}
