package field

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
)

// pieceSide is the most blocks that a piece has across and down.
const pieceSide = kernel.Slabs

// piece is the blocks of a field that one lane computes.
type piece struct {
	field *field
	x, y  int32  // of its top left block
	awake uint64 // a byte for each row of blocks: those that are its own
}

// change is the cells that flip in a row of blocks.
type change struct {
	rows   [blockSide]uint64 // each starts one block before x; only the blocks named count
	union  uint64            // of the rows
	x, y   int32
	blocks uint8 // that have any, from x on
}

// changed is where the changes of a piece end in a list.
type changed struct {
	field *field
	end   int
}

// cover lists pieces for all that can change in a field, and empties its set of changes.
func (p *Pool) cover(f *field) {
	if f.sleeps() {
		return
	}
	box := image.Rectangle{f.lately.Min.Sub(image.Pt(1, 1)), f.lately.Max.Add(image.Pt(1, 1))}
	first, last := box.Min.X>>6, (box.Max.X-1)>>6
	for word := first; word <= last; word++ {
		changed, awake, domain := &f.changed[word], &p.awake, &p.symmetry.domain[word]
		var above, level uint64
		for y := box.Min.Y; y < box.Max.Y; y++ {
			below := changed[y+1] | changed[y+1]<<1 | changed[y+1]>>1
			if word > first {
				below |= f.changed[word-1][y+1] >> 63
			}
			if word < last {
				below |= f.changed[word+1][y+1] << 63
			}
			awake[y], above, level = (above|level|below)&domain[y], level, below
		}
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for awake[y] != 0 {
				p.cutPiece(f, 64*word, y)
			}
		}
	}
	for word := first; word <= last; word++ {
		clear(f.changed[word][box.Min.Y:box.Max.Y])
	}
	f.lately = nowhere
}

// cutPiece takes a piece, with the first block of row y, out of the awake blocks of a word.
func (p *Pool) cutPiece(f *field, left, y int) {
	rows := (*[pieceSide]uint64)(p.awake[y:])
	// The rows below may start further left. Pieces line up with the furthest, so that fewest are needed.
	first := bits.TrailingZeros64(rows[0])
	beside := bits.LeadingZeros64(^((rows[0] | rows[1] | rows[2] | rows[3]) << (63 - first))) - 1
	x := (first - beside%pieceSide) & 63
	const each = 1<<pieceSide - 1
	awake := rows[0]>>x&each | rows[1]>>x&each<<8 | rows[2]>>x&each<<16 | rows[3]>>x&each<<24 | rows[4]>>x&each<<32 | rows[5]>>x&each<<40
	height := bits.TrailingZeros64(kernel.NonzeroBytes(awake)^lowBits) / 8
	awake &= 1<<(8*height&63) - 1
	for i := range rows {
		rows[i] &^= awake >> (8 * i) & each << x
	}
	p.byHeight[height] = append(p.byHeight[height], piece{f, int32(left + x), int32(y), awake})
}

const lowBits = 0x0101010101010101 // of each byte

// compute appends to p.changes what the listed pieces do in some generations, and empties the list.
// The pieces of a batch are of about one height, as each costs what the tallest does.
func (p *Pool) compute(generations int) {
	lanes, rows := p.stepper.Lanes(), p.stepper.Rows()
	laneAt := func(number, y int) lane { return lane{unsafe.Pointer(&rows[y*lanes+number]), 8 * uintptr(lanes)} }
	var batch [kernel.MaxLanes]*piece
	size, margin := 0, 0
	run := func() {
		p.stepper.RunRows(generations, margin)
		changes, n := slices.Grow(p.changes, (size+1)*pieceSide), len(p.changes)
		for number, c := range batch[:size] {
			if count := c.compare((*[pieceSide + 2]change)(changes[n:cap(changes)]), laneAt(number, margin)); count > 0 {
				n += int(count)
				p.changed = append(p.changed, changed{c.field, n})
			}
		}
		p.changes, size = changes[:n], 0
	}
	p.changed = p.changed[:0]
	for height := pieceSide; height > 0; height-- {
		pieces := p.byHeight[height]
		for i := range pieces {
			if size == 0 {
				margin = (kernel.Size - height*blockSide) / 2
			}
			pieces[i].gather(laneAt(size, margin-blockSide), height)
			batch[size] = &pieces[i]
			if size++; size == lanes {
				run()
			}
		}
		p.byHeight[height] = pieces[:0]
	}
	if size > 0 {
		run()
	}
}

// slab is the bytes from the first to the last of eight words, one below another.
type slab [(blockSide-1)*blocks + 8]byte

// slabAt starts one block before (x, y).
func (b *bitmap) slabAt(x, y int) *slab { return (*slab)(b[y*blockSide*blocks+x-1:]) }

func (s *slab) row(y int) uint64 { return binary.LittleEndian.Uint64(s[y*blocks:]) }

func (s *slab) flip(y int, cells uint64) { binary.LittleEndian.PutUint64(s[y*blocks:], s.row(y)^cells) }

// Nearly all the time that is not the kernel's goes to the three loops below. So they are written
// out, and walk by pointer; room keeps them within the bitmap, and a piece's height within the rows.

func (s *slab) below() *slab { return (*slab)(unsafe.Add(unsafe.Pointer(s), blockSide*blocks)) }

// lane walks down the kernel's rows.
type lane struct {
	at     unsafe.Pointer
	stride uintptr
}

func (l lane) row(y uintptr) *uint64 { return (*uint64)(unsafe.Add(l.at, y*l.stride)) }
func (l lane) down(y uintptr) lane   { return lane{unsafe.Add(l.at, y*l.stride), l.stride} }

// gather copies a piece and its halo to a lane.
func (c *piece) gather(to lane, height int) {
	s := c.field.cells.slabAt(int(c.x), int(c.y)-1)
	for range height + 2 {
		*to.row(0) = s.row(0)
		*to.row(1) = s.row(1)
		to = to.down(2)
		*to.row(0) = s.row(2)
		*to.row(1) = s.row(3)
		to = to.down(2)
		*to.row(0) = s.row(4)
		*to.row(1) = s.row(5)
		to = to.down(2)
		*to.row(0) = s.row(6)
		*to.row(1) = s.row(7)
		to, s = to.down(2), s.below()
	}
}

// columnsOf has all the bits of a byte for each block of a piece's row.
var columnsOf = func() (columns [1 << pieceSide]uint64) {
	for some := range columns {
		for x := range pieceSide {
			columns[some] |= uint64(some>>x&1) * 0xFF << (blockSide * (x + 1))
		}
	}
	return columns
}()

// compare puts the rows of blocks in which a lane differs from the field in a list, and returns how many they are.
func (c *piece) compare(changes *[pieceSide + 2]change, now lane) (n uint) {
	s, y := c.field.cells.slabAt(int(c.x), int(c.y)), c.y
	for awake := c.awake; awake != 0; awake >>= 8 {
		to := &changes[n%(pieceSide+2)]
		a, b := *now.row(0)^s.row(0), *now.row(1)^s.row(1)
		to.rows[0], to.rows[1], now = a, b, now.down(2)
		flips := a | b
		a, b = *now.row(0)^s.row(2), *now.row(1)^s.row(3)
		to.rows[2], to.rows[3], now, flips = a, b, now.down(2), flips|a|b
		a, b = *now.row(0)^s.row(4), *now.row(1)^s.row(5)
		to.rows[4], to.rows[5], now, flips = a, b, now.down(2), flips|a|b
		a, b = *now.row(0)^s.row(6), *now.row(1)^s.row(7)
		to.rows[6], to.rows[7], now, flips = a, b, now.down(2), flips|a|b
		// The product lines up the low bits of the bytes.
		blocks := kernel.NonzeroBytes(flips) * 0x0102040810204080 >> 57 & awake & 0xFF
		to.union, to.x, to.y, to.blocks = flips, c.x, y, uint8(blocks)
		n += uint(-blocks >> 63)
		s, y = s.below(), y+1
	}
	return n
}

func (c *change) columns() uint64 { return columnsOf[c.blocks%(1<<pieceSide)] }

func (c *change) flip(cells *bitmap) {
	s, r, columns := cells.slabAt(int(c.x), int(c.y)), &c.rows, c.columns()
	s.flip(0, r[0]&columns)
	s.flip(1, r[1]&columns)
	s.flip(2, r[2]&columns)
	s.flip(3, r[3]&columns)
	s.flip(4, r[4]&columns)
	s.flip(5, r[5]&columns)
	s.flip(6, r[6]&columns)
	s.flip(7, r[7]&columns)
}

// pass advances every field in use by blockSide generations.
func (p *Pool) pass() {
	for i := range p.fields {
		f := &p.fields[i]
		f.signature = 0
		p.cover(f)
	}
	if p.journal == nil {
		p.changes = p.changes[:0]
	}
	earlier := len(p.changes)
	p.compute(blockSide)
	start := earlier
	for _, c := range p.changed {
		c.field.commit(p.changes[start:c.end])
		start = c.end
	}
	if len(p.symmetry.others) == 0 {
		return
	}
	for _, c := range p.changed {
		for ; earlier < c.end; earlier++ {
			p.symmetry.copyImages(c.field, &p.changes[earlier])
		}
	}
}

// commit makes the changes of one piece.
func (f *field) commit(changes []change) {
	var columns uint8
	for i := range changes {
		c := &changes[i]
		c.flip(f.cells)
		columns |= c.blocks
		f.signature += (c.union&c.columns() + uint64(c.x)) * uint64(2*c.y+1)
		f.changed.add(int(c.x), int(c.y), uint64(c.blocks))
	}
	x := int(changes[0].x)
	left, top, right, bottom := x+bits.TrailingZeros8(columns), int(changes[0].y), x+bits.Len8(columns), int(changes[len(changes)-1].y)+1
	f.touch(left, top, right, bottom)
	far := max(blocks/2-right, blocks/2-bottom, left-blocks/2, top-blocks/2) >= nearBlocks
	if !far {
		f.quietPasses = 0
	}
	if (max(right-left, bottom-top) <= shipBlocks || far) && keepsPopulation(f.cells, changes) {
		f.candidates = append(f.candidates, image.Rectangle{image.Pt(left, top), image.Pt(right, bottom)})
	}
}

// keepsPopulation reports whether changes that have been made gave life to as many cells as they killed, as a ship's do.
func keepsPopulation(cells *bitmap, changes []change) bool {
	gain := 0
	for i := range changes {
		c := &changes[i]
		s, columns := cells.slabAt(int(c.x), int(c.y)), c.columns()
		for y, flips := range &c.rows {
			gain += 2*bits.OnesCount64(flips&columns&s.row(y)) - bits.OnesCount64(flips&columns)
		}
	}
	return gain == 0
}
