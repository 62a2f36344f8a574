package ranged

import (
	"encoding/binary"
	"math"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
)

// lanes is arithmetic on rows of little-endian numbers of one size, which wrap round.
// Every row is whole words of cells. Each routine has a portable form, which
// keeps the lanes of a uint64 apart by handling their top bits by themselves.
type lanes struct {
	size int // bytes
	avx2 bool

	ones, tops uint64       // the lowest and the highest bit of each lane
	gatherer   uint64       // multiplies the lowest bits into the top of the word, in order
	spreads    *[256]uint64 // the low bits of each byte, one to a lane
}

// lanesFor returns the narrowest lanes that can tell apart the numbers from 0 to spread.
func lanesFor(spread int) (l lanes, err error) {
	switch {
	case spread <= math.MaxUint8:
		l.size = 1
	case spread <= math.MaxUint16:
		l.size = 2
	default:
		l.size = 4
	}
	for i := range 8 / l.size {
		l.ones |= 1 << (8 * l.size * i)
		l.gatherer |= 1 << (64 - 8/l.size + i - 8*l.size*i)
	}
	l.tops = l.ones << (8*l.size - 1)
	if l.avx2 = kernel.UsesAVX2(); !l.avx2 {
		l.spreads = new([256]uint64)
		for b := 1; b < len(l.spreads); b++ {
			l.spreads[b] = l.spreads[b>>1]<<(8*l.size) | uint64(b&1)
		}
	}
	return l, kernel.CheckLevel()
}

func (l *lanes) largest() uint32 { return math.MaxUint32 >> (32 - 8*l.size) }

func (l *lanes) get(row []byte, i int) (n uint32) {
	for b := range l.size {
		n |= uint32(row[i*l.size+b]) << (8 * b)
	}
	return n
}

func (l *lanes) put(row []byte, i int, n uint32) {
	for b := range l.size {
		row[i*l.size+b] = byte(n >> (8 * b))
	}
}

func load(row []byte, at int) uint64    { return binary.LittleEndian.Uint64(row[at : at+8]) }
func save(row []byte, at int, n uint64) { binary.LittleEndian.PutUint64(row[at:at+8], n) }
func plus(a, b, tops uint64) uint64     { return (a&^tops + b&^tops) ^ (a^b)&tops }
func minus(a, b, tops uint64) uint64    { return ((a | tops) - b&^tops) ^ ^(a^b)&tops }

// spread gives each bit of cells a lane.
func (l *lanes) spread(to []byte, cells []uint64) {
	if l.avx2 {
		spreadVectors(l.size, to, cells)
		return
	}
	count, at := uint(8/l.size)%64, 0
	for _, bits := range cells {
		for range 8 * l.size {
			save(to, at, l.spreads[uint8(bits)])
			bits, at = bits>>count, at+8
		}
	}
}

// slide writes sums plus the cells that come in, less those that go out. It may overlap as add does.
func (l *lanes) slide(to, sums []byte, in, out []uint64) {
	if l.avx2 {
		slideVectors(l.size, to, sums, in, out)
		return
	}
	count, at := uint(8/l.size)%64, 0
	for i, coming := range in {
		going := out[i]
		for range 8 * l.size {
			// A column's sum is never negative, and is far from filling a lane that holds a box's.
			save(to, at, load(sums, at)+l.spreads[uint8(coming)]-l.spreads[uint8(going)])
			coming, going, at = coming>>count, going>>count, at+8
		}
	}
}

// along writes the running sums of a row.
func (l *lanes) along(to, from []byte) {
	if l.avx2 {
		alongVectors(l.size, to, from)
		return
	}
	ones, tops, width := l.ones, l.tops, uint(8*l.size)
	var carried uint64
	for at := 0; at < len(to); at += 8 {
		n := load(from, at)
		for shift := width; shift < 64; shift *= 2 {
			n = plus(n, n<<shift, tops)
		}
		save(to, at, plus(n, carried, tops))
		carried = plus(carried, n>>(-width%64)*ones, tops)
	}
}

// add works from left to right, so b may be the lanes of to from a word of cells or more earlier.
func (l *lanes) add(to, a, b []byte) {
	if l.avx2 {
		addVectors(l.size, to, a, b)
		return
	}
	for at, tops := 0, l.tops; at < len(to); at += 8 {
		save(to, at, plus(load(a, at), load(b, at), tops))
	}
}

// sum adds to each of some rows of sums the rows of a table at the first
// added offsets, and takes away those at the rest. The table's rows are stride apart.
func (l *lanes) sum(sums []byte, rows int, table []byte, stride int, offsets []int, added int) {
	if len(offsets) == 0 {
		return
	} else if l.avx2 {
		sumVectors(l.size, sums, rows, table, stride, offsets, added)
		return
	}
	length, tops := len(sums)/rows, l.tops
	for y := range rows {
		// Four words at a time share the work of finding each term.
		for x := 0; x < length; x += 32 {
			to := sums[y*length+x:][:32]
			a, b, c, d := load(to, 0), load(to, 8), load(to, 16), load(to, 24)
			for i, offset := range offsets {
				if from := table[y*stride+x+offset:][:32]; i < added {
					a, b = plus(a, load(from, 0), tops), plus(b, load(from, 8), tops)
					c, d = plus(c, load(from, 16), tops), plus(d, load(from, 24), tops)
				} else {
					a, b = minus(a, load(from, 0), tops), minus(b, load(from, 8), tops)
					c, d = minus(c, load(from, 16), tops), minus(d, load(from, 24), tops)
				}
			}
			save(to, 0, a)
			save(to, 8, b)
			save(to, 16, c)
			save(to, 24, d)
		}
	}
}

// within sets a bit of out for each of the sums that is from low to low + span.
func (l *lanes) within(out []uint64, sums []byte, low, span uint32) {
	if l.avx2 {
		withinVectors(l.size, out, sums, low, span)
		return
	}
	count, top := uint(8/l.size), uint(8*l.size-1)
	lows, spans := uint64(low&l.largest())*l.ones, uint64(span)*l.ones
	tops, gatherer, at := l.tops, l.gatherer, 0
	for i := range out {
		var beyond uint64
		for shift := uint(0); shift < 64; shift += count {
			n := minus(load(sums, at), lows, tops)
			borrows := (^spans&n | ^(spans^n)&^((spans|tops)-n&^tops)) & tops // of span - n
			beyond |= borrows >> (top % 64) * gatherer >> (-count % 64) << shift
			at += 8
		}
		out[i] |= ^beyond
	}
}
