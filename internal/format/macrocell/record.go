package macrocell

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
)

const (
	bitmapLevel = 3
	bitmapSize  = 1 << bitmapLevel

	recordBytes  = 20
	pointerBytes = 8
	mostRecords  = 1 << 30

	eachByte = 0x0101010101010101
)

// record is one line of a macrocell file. It has no pointers, so the collector never scans it.
// The zero value is node 0, the empty square of any level.
type record struct {
	// parts are the numbers of the quadrants or, at level 1, the states of the cells.
	// A bitmap has a byte for each row in the first two, with column x in bit x.
	parts    [4]uint32
	level    uint16
	isBitmap bool
}

func bitmapRecord(rows uint64) record {
	return record{parts: [4]uint32{uint32(rows), uint32(rows >> 32)}, level: bitmapLevel, isBitmap: true}
}

func (r *record) rows() uint64 { return uint64(r.parts[0]) | uint64(r.parts[1])<<32 }

// lineWindow is text from the start of a line on. It is longer than any node,
// and a word can be loaded at any uint8 index with no bounds check.
type lineWindow [math.MaxUint8 + 8]byte

func (w *lineWindow) word(i uint8) uint64 { return binary.LittleEndian.Uint64(w[i : int(i)+8]) }

// number reads the digits at i, and returns where they end.
// It takes up to seven at once, so that their count costs no branch.
func (w *lineWindow) number(i uint8) (value uint64, end uint8) {
	digits := w.word(i) ^ '0'*eachByte
	others := (digits + (0x80-10)*eachByte | digits) & (0x80 * eachByte)
	if others == 0 {
		const longest = 19
		for end = i; end < i+longest && w[end]-'0' < 10; end++ {
			value = value*10 + uint64(w[end]-'0')
		}
		return value, end
	}
	length := uint8(bits.TrailingZeros64(others) / 8)
	digits <<= 64 - 8*length
	digits = (digits*10 + digits>>8) & 0x00FF00FF00FF00FF
	digits = (digits*100 + digits>>16) & 0x0000FFFF0000FFFF
	return (digits*10000 + digits>>32) & math.MaxUint32, i + length
}

// parse reads a node with no spare blanks, and returns the length of its line, or 0 if it is not one.
func (r *record) parse(w *lineWindow) (length int) {
	if w[0] < '0' {
		return r.parseBitmap(w)
	}
	level, i := w.number(0)
	r.level = uint16(min(level, math.MaxUint16))
	for q := range r.parts {
		part, end := w.number(i + 1)
		if w[i] != ' ' || end == i+1 || part > math.MaxUint32 {
			return 0
		}
		r.parts[q], i = uint32(part), end
	}
	if w[i] != '\n' {
		return 0
	}
	return int(i) + 1
}

// parseBitmap reads a row at a time: * and . differ in one bit, which a product gathers from eight bytes.
func (r *record) parseBitmap(w *lineWindow) (length int) {
	const (
		deadBit = '.' ^ '*'
		gather  = 0x0102040810204080
	)
	var rows uint64
	var i uint8
	for y := 0; y < bitmapSize && w[i] != '\n'; y++ {
		marks := w.word(i) ^ '.'*eachByte
		width := uint8(bits.TrailingZeros64(marks&^(deadBit*eachByte)) / 8)
		rows |= (marks / deadBit & eachByte * gather >> 56) & (1<<width - 1) << (y * bitmapSize)
		if i += width; w[i] != '$' {
			break
		}
		i++
	}
	if w[i] != '\n' {
		return 0
	}
	*r = bitmapRecord(rows)
	return int(i) + 1
}

// appendLine appends the record as parse reads it.
func (r *record) appendLine(out []byte) []byte {
	if !r.isBitmap {
		out = strconv.AppendUint(out, uint64(r.level), 10)
		for _, part := range &r.parts {
			out = strconv.AppendUint(append(out, ' '), uint64(part), 10)
		}
		return append(out, '\n')
	}
	for rows := r.rows(); rows != 0; rows >>= bitmapSize {
		// Byte x of live is 1 if bit x of the row is.
		live := (rows&0xFF*eachByte&0x8040201008040201 + 0x7F*eachByte) >> 7 & eachByte
		end := len(out) + bits.Len8(uint8(rows))
		out = append(binary.LittleEndian.AppendUint64(out, '.'*eachByte-live*('.'-'*'))[:end], '$')
	}
	return append(out, '\n')
}

// pageLength is small, since a stream may hold thousands of files with a few nodes each.
const pageLength = 1 << 8

// paged is a list that grows without copying, and so without garbage.
type paged[T any] struct {
	pages  []*[pageLength]T
	length uint32
}

func (p *paged[T]) at(i uint32) *T { return &p.pages[i/pageLength][i%pageLength] }

// add appends an item and returns its index.
func (p *paged[T]) add(item T) uint32 {
	if int(p.length/pageLength) == len(p.pages) {
		p.pages = append(p.pages, new([pageLength]T))
	}
	*p.at(p.length) = item
	p.length++
	return p.length - 1
}
