package soup

import (
	"image"
	"math/bits"
	"slices"

	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
)

// A field is a square of tiles. Its outermost ring stays empty: a soup that wakes it has overflowed.
const (
	tileSide    = kernel.CoreSize
	fieldTiles  = 31
	fieldSide   = fieldTiles * tileSide
	rowStride   = 32 // tile numbers from one row of a field to the next
	fieldStride = rowStride * rowStride
)

// field is one soup's state.
type field struct {
	first      int // the number of its top left tile
	inUse      bool
	number     int64 // of the soup
	age        int   // in passes
	overflowed bool

	used           []int           // the tiles that have ever had a cell
	reach          image.Rectangle // the cells of those tiles
	toggled        []job           // changes made between passes, which wake their surroundings twice
	ships          []ship
	shipCandidates []int // the tiles whose last change was small enough to be a ship

	signature, earlier uint64 // of the changes in the last pass, and in one before; 0 for none
	centreChanged      bool   // the last pass changed a tile that is not far
	quietPasses        int    // passes since one did
	nextProof          int
}

func corner(tile int) image.Point {
	return image.Pt(tile%rowStride, tile%fieldStride/rowStride).Mul(tileSide)
}

func inRing(tile int) bool {
	return uint(tile%rowStride-1) >= fieldTiles-2 || uint(tile%fieldStride/rowStride-1) >= fieldTiles-2
}

// How far ahead to look in a field that sleeps, and in one that seems to repeat, and in one where only ships may be left.
var (
	sleepingLengths  = []int{2, 2 * kernel.Halo}
	repeatingLengths = []int{12, 60, 240}
	shipsOnlyLengths = []int{4}
)

// proofLengths returns the ticks with which to try for a proof that the field has settled, if there is a sign of that.
func (f *field) proofLengths() []int {
	// In passes. The signature is coarse, so over a shorter time a glider may not change it.
	const shortestRepeat, longestRepeat = 8, 32
	repeats := f.signature == f.earlier && f.age%longestRepeat >= shortestRepeat
	if f.age%longestRepeat == 0 {
		f.earlier = f.signature
	}
	const longQuiet = 32
	if f.quietPasses++; f.centreChanged {
		f.quietPasses = 0
	}
	switch {
	case f.age < f.nextProof || len(f.toggled) > 0:
		return nil
	case f.signature == 0:
		return sleepingLengths
	case repeats:
		return repeatingLengths
	case f.quietPasses%longQuiet == longQuiet-1:
		return shipsOnlyLengths
	}
	return nil
}

func (p *Pool) wipe(i int) {
	f := &p.fields[i]
	for _, tile := range f.used {
		p.buffers[0][tile], p.buffers[1][tile], p.isUsed[tile] = kernel.Core{}, kernel.Core{}, false
	}
	*f = field{first: i * fieldStride, used: f.used[:0], toggled: f.toggled[:0], ships: f.ships[:0], shipCandidates: f.shipCandidates[:0]}
}

// toggle flips some cells, moved by an offset. Both of a tile's buffers are then
// out of step with its past, so its surroundings are computed in the next two passes.
func (p *Pool) toggle(f *field, cells ash.Shape, by image.Point) {
	for _, c := range cells {
		at := c.Add(by)
		tile := f.first + at.Y/tileSide*rowStride + at.X/tileSide
		if inRing(tile) {
			f.overflowed = true
			return
		}
		x, y := at.X%tileSide+kernel.Halo, at.Y%tileSide
		p.buffers[p.current][tile][y] ^= 1 << x
		if last := len(f.toggled) - 1; last < 0 || f.toggled[last].tile != tile {
			f.toggled = append(f.toggled, job{tile: tile})
		}
		f.toggled[len(f.toggled)-1].changes |= 1 << (x&^7 + y/kernel.Halo)
	}
	for _, j := range f.toggled {
		p.wake(f, j.tile, j.changes)
	}
}

func (p *Pool) wakeAgain(f *field) {
	for _, j := range f.toggled {
		p.wake(f, j.tile, j.changes)
		f.signature |= 1
	}
	f.toggled = f.toggled[:0]
}

// isClear reports whether a box of the field has no cell.
func (p *Pool) isClear(f *field, box image.Rectangle) bool {
	if !box.Overlaps(f.reach) {
		return true
	}
	box = box.Intersect(f.reach)
	for top := box.Min.Y / tileSide * tileSide; top < box.Max.Y; top += tileSide {
		for left := box.Min.X / tileSide * tileSide; left < box.Max.X; left += tileSide {
			tile := f.first + top/tileSide*rowStride + left/tileSide
			if !p.isUsed[tile] {
				continue
			}
			var rows uint64
			for _, row := range p.buffers[p.current][tile][max(box.Min.Y-top, 0):min(box.Max.Y-top, tileSide)] {
				rows |= row
			}
			if rows>>kernel.Halo&(1<<min(box.Max.X-left, tileSide)-1)>>max(box.Min.X-left, 0) != 0 {
				return false
			}
		}
	}
	return true
}

// cells appends the field's cells.
func (p *Pool) cells(cells ash.Shape, f *field) ash.Shape {
	slices.Sort(f.used)
	for rest := f.used; len(rest) > 0; {
		abreast := 1
		for abreast < len(rest) && rest[abreast]/rowStride == rest[0]/rowStride {
			abreast++
		}
		cells, rest = p.appendTiles(cells, rest[:abreast]), rest[abreast:]
	}
	return cells
}

// occupiedRows returns a bit for each row that has cells.
func occupiedRows(core *kernel.Core) (rows uint64) {
	for y := len(core) - 1; y >= 0; y-- {
		rows = 2*rows + -core[y]>>63 // as a row's top bit is clear, only 0 stays positive
	}
	return rows
}

// appendTiles appends the cells of some tiles of one row, from left to right.
func (p *Pool) appendTiles(cells ash.Shape, tiles []int) ash.Shape {
	cores := p.buffers[p.current]
	var rows uint64
	for _, tile := range tiles {
		rows |= occupiedRows(&cores[tile])
	}
	for ; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros64(rows)
		for _, tile := range tiles {
			for row := cores[tile][y] >> kernel.Halo; row != 0; row &= row - 1 {
				cells = append(cells, ash.Cell{Point: corner(tile).Add(image.Pt(bits.TrailingZeros64(row), y)), State: 1})
			}
		}
	}
	return cells
}
