package kernel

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

// Occupied returns where the core has cells, in the form of Piece.Changes.
func (c *Core) Occupied() (occupied uint64) {
	for slab := range Slabs {
		var columns uint64
		for _, row := range c[slab*Halo:][:Halo] {
			columns |= row
		}
		occupied |= NonzeroBytes(columns) << slab
	}
	return occupied
}

// NonzeroBytes turns each byte that is not 0 into 1.
func NonzeroBytes(v uint64) uint64 {
	const ones, sevenBits = 0x0101010101010101, 0x7F7F7F7F7F7F7F7F
	return ((v&sevenBits + sevenBits) | v) >> 7 & ones
}
