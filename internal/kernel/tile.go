package kernel

const (
	// Halo is the margin of a tile's window, and so the most generations that one Run gives it.
	Halo = 8
	// CoreSize is the side of a tile.
	CoreSize = Size - 2*Halo
	// CoreColumns are the bits of a row that belong to the tile.
	CoreColumns = (1<<CoreSize - 1) << Halo
)

// Core is one bit plane of a tile. Its cells are where its window has them,
// in CoreColumns; the other bits are zero.
type Core [CoreSize]uint64

// Change says, as the union of some rows, in which columns a core changed or has cells.
type Change struct {
	Top, Bottom uint64 // changed within Halo of that side
	Anywhere    uint64 // changed
	Occupied    uint64 // has cells now
}

// Gather fills a window from the 3x3 tiles around it, given in reading order.
// Tile i's core is cores[i*stride], which the caller must know to exist.
func (s *Stepper) Gather(w *Window, cores []Core, tiles *[9]uint32, stride int) {
	if s.avx2 {
		gatherAVX2(w, &cores[0], tiles, stride*CoreSize*8)
		return
	}
	for band, part := range [3]struct {
		rows []uint64
		from int
	}{{w[:Halo], CoreSize - Halo}, {w[Halo : Size-Halo], 0}, {w[Size-Halo:], 0}} {
		west := cores[int(tiles[3*band])*stride][part.from:]
		middle := cores[int(tiles[3*band+1])*stride][part.from:]
		east := cores[int(tiles[3*band+2])*stride][part.from:]
		for y := range part.rows {
			part.rows[y] = west[y]>>CoreSize | middle[y] | east[y]<<CoreSize
		}
	}
}

// Commit copies the middle of a window to a core, and adds what that did to change.
func (s *Stepper) Commit(core *Core, w *Window, change *Change) {
	if s.avx2 {
		commitAVX2(core, w, change)
		return
	}
	c := *change
	for y := range core {
		row := w[Halo+y] & CoreColumns
		changed := row ^ core[y]
		core[y] = row
		c.Anywhere |= changed
		c.Occupied |= row
		if y < Halo {
			c.Top |= changed
		} else if y >= CoreSize-Halo {
			c.Bottom |= changed
		}
	}
	*change = c
}
