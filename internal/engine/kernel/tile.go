package kernel

import "unsafe"

const (
	// Halo is the margin of a tile's window, and so the most generations that one Run gives it.
	Halo = 8
	// CoreSize is the side of a tile.
	CoreSize = Size - 2*Halo
	// CoreColumns are the bits of a row that belong to the tile.
	CoreColumns = (1<<CoreSize - 1) << Halo
	// Slabs is the number of slabs, of Halo rows each, in a tile.
	Slabs = CoreSize / Halo
)

// Core is one bit plane of a tile. Its cells are where its window has them,
// in CoreColumns; the other bits are zero.
type Core [CoreSize]uint64

// Prefetch starts to bring some slabs into the cache.
func (c *Core) Prefetch(first, slabs int) { prefetch(unsafe.Pointer(&c[first*Halo]), slabs*Halo*8) }

// Margin returns the rows above and below some slabs in the middle of a window.
func Margin(slabs int) int { return (Size - slabs*Halo) / 2 }

// Gather puts some slabs of a tile in the middle of a window, with their halo.
// The 3x3 tiles around it are given in reading order. Tile i's core is
// cores[i*stride], which the caller must know to exist.
func (s *Stepper) Gather(w *Window, cores []Core, tiles *[9]uint32, stride, first, slabs int) {
	rows := w[Margin(slabs)-Halo:]
	if s.avx2 {
		gatherAVX2(&rows[0], &cores[0], tiles, stride*CoreSize*8, first, slabs)
		return
	}
	for slab := Slabs + first - 1; slab <= Slabs+first+slabs; slab++ {
		three, top := tiles[slab/Slabs*3:], slab%Slabs*Halo
		west := (*[Halo]uint64)(cores[int(three[0])*stride][top:])
		middle := (*[Halo]uint64)(cores[int(three[1])*stride][top:])
		east := (*[Halo]uint64)(cores[int(three[2])*stride][top:])
		for y := range rows[:Halo] {
			rows[y] = west[y]>>CoreSize | middle[y] | east[y]<<CoreSize
		}
		rows = rows[Halo:]
	}
}

// Commit copies the middle of a window back to those slabs, and returns what
// that changed: bit s of byte b stands for slab s and byte b of its rows.
func (s *Stepper) Commit(core *Core, w *Window, first, slabs int) (changed uint64) {
	to, from := core[first*Halo:][:slabs*Halo], w[Margin(slabs):]
	if s.avx2 {
		return commitAVX2(&to[0], &from[0], slabs) << (first & 7)
	}
	for slab := range slabs {
		var columns uint64
		for y := slab * Halo; y < (slab+1)*Halo; y++ {
			row := from[y] & CoreColumns
			columns, to[y] = columns|(row^to[y]), row
		}
		changed |= nonzeroBytes(columns) << (first + slab)
	}
	return changed
}

// Reach returns the slabs that lie within a halo of a tile's changes: for the
// row of tiles above it, its own and that below, a byte for each from west to east.
func Reach(changes uint64) (above, level, below uint32) {
	anywhere := changes | changes>>32
	anywhere |= anywhere >> 16
	anywhere |= anywhere >> 8
	// The first and last bytes of a row are its halo.
	columns := uint32(changes>>8&0xFF | anywhere&0xFF<<8 | changes>>48<<16)
	const each = 0x010101
	return columns & each << (Slabs - 1), (columns | columns<<1 | columns>>1) & ((1<<Slabs - 1) * each), columns >> (Slabs - 1) & each
}

// Occupied returns where the core has cells, as Commit returns changes.
func (c *Core) Occupied() (occupied uint64) {
	for slab := range Slabs {
		var columns uint64
		for _, row := range c[slab*Halo:][:Halo] {
			columns |= row
		}
		occupied |= nonzeroBytes(columns) << slab
	}
	return occupied
}

// nonzeroBytes turns each byte that is not 0 into 1.
func nonzeroBytes(v uint64) uint64 {
	const ones, sevenBits = 0x0101010101010101, 0x7F7F7F7F7F7F7F7F
	return ((v&sevenBits + sevenBits) | v) >> 7 & ones
}
