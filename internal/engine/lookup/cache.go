package lookup

import "encoding/binary"

// cacheBits makes a cache of 256 kB, which stays in the CPU's second cache.
const cacheBits = 14

// cache remembers what the plain definition said of recent squares. A zero
// entry is a true one, as empty space stays empty.
type cache [1 << cacheBits]struct {
	upper uint64 // the first two rows, three bytes in each half
	lower uint32 // the last row, and in the top byte the next state
}

func (s *Stepper) decideByCache(places []uint16) []change {
	const three = 1<<24 - 1
	n := uint(0)
	for _, at := range places {
		// Each row is read with the cell before it, which keeps the last within the array.
		row := func(down int) uint32 {
			if start := int(at) + down*size - 2; start >= 0 {
				return binary.LittleEndian.Uint32(s.cells[start:]) >> 8
			}
			return binary.LittleEndian.Uint32(s.cells[:]) & three
		}
		upper, lower := uint64(row(-1))|uint64(row(0))<<32, row(1)
		entry := &s.cache[(upper*0x9E3779B97F4A7C15+uint64(lower)*0xA0761D6478BD642F)>>(64-cacheBits)]
		if entry.upper != upper || entry.lower&three != lower {
			for y := range 3 {
				copy(s.square[3*y:][:3], s.cells[int(at)+(y-1)*size-1:])
			}
			entry.upper, entry.lower = upper, lower|uint32(s.local.Next(&s.square))<<24
		}
		n = s.note(n, uint(at), entry.lower>>24)
	}
	return s.changes[:n]
}
