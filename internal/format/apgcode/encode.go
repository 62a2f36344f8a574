package apgcode

import (
	"bytes"
	"image"
	"slices"

	"github.com/gameoflife/gameoflife/internal/geometry"
)

// A cell's key sorts it into the order of the code: by strip, then column. Its lowest bits are the row in the strip.
const (
	rowBits    = 3
	columnBits = 31
)

// Wechsler encodes the cells of one phase, without a prefix. Of the given
// orientations it returns the shortest, and of those the first in ASCII order.
// No cells give "0". The cells may be in any order and anywhere, but must span
// less than 2^30 each way: the code grows with the gaps.
func Wechsler(cells []image.Point, orientations []geometry.Linear) string {
	if len(cells) == 0 {
		return "0"
	}
	// Common objects fit these buffers, which stay on the stack.
	keys, best, code := make([]uint64, 0, 128), make([]byte, 0, 128), make([]byte, 0, 128)
	for _, o := range orientations {
		keys = keys[:0]
		corner := o.Bounds(cells).Min
		for _, c := range cells {
			c = o.Apply(c).Sub(corner)
			x, y := uint64(c.X), uint64(c.Y)
			keys = append(keys, (y/stripHeight<<columnBits|x)<<rowBits|y%stripHeight)
		}
		slices.Sort(keys)
		code = appendStrips(code[:0], keys)
		if len(best) == 0 || len(code) < len(best) || len(code) == len(best) && bytes.Compare(code, best) < 0 {
			best, code = code, best
		}
	}
	return string(best)
}

// appendStrips encodes sorted keys.
func appendStrips(code []byte, keys []uint64) []byte {
	var strip, next uint64 // next is the first column not yet written
	for i := 0; i < len(keys); {
		place, value := keys[i]>>rowBits, 0
		for ; i < len(keys) && keys[i]>>rowBits == place; i++ {
			value |= 1 << (keys[i] & (1<<rowBits - 1))
		}
		for ; strip < place>>columnBits; strip++ {
			code, next = append(code, 'z'), 0
		}
		column := place & (1<<columnBits - 1)
		code = append(appendGap(code, int(column-next)), digits[value])
		next = column + 1
	}
	return code
}

// appendGap encodes n empty columns.
func appendGap(code []byte, n int) []byte {
	for ; n > longestY; n -= longestY {
		code = append(code, "yz"...)
	}
	switch {
	case n >= shortestY:
		return append(code, 'y', digits[n-shortestY])
	case n > 0:
		return append(code, "0wx"[n-1])
	}
	return code
}
