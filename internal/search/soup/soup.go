// Package soup censuses random soups, many thousands a second.
//
// A soup is too small to fill the kernel's lanes, so a Pool runs several at
// once. Each has a fixed field of tiles, which sleep as in the tile engine, but
// need no index and no allocation.
//
// A spaceship that is alone in its tile is lifted off the field, and flies on
// as a position only. Before each pass, the cells around it are checked; if
// anything could reach it in that pass, it is put back. So lifting it changes
// no result.
//
// When a field has gone to sleep, or repeats itself, package ash proves that it
// has settled and names its objects. The rare soup that outgrows its field or
// lasts too long is run again by package object. Every decision rests on the
// soup alone, so a census does not depend on how soups are shared out.
package soup

import (
	"crypto/sha256"
	"image"
	"math/bits"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
)

// Side is the width and height of a soup.
const Side = 16

// appendCells appends the cells of Catagolue's C1 soup with the given id: row y
// is bytes 2y and 2y+1 of its SHA-256, high byte first, with the lowest bit leftmost.
func appendCells(cells ash.Shape, id []byte) ash.Shape {
	hash := sha256.Sum256(id)
	for y := range Side {
		for row := uint16(hash[2*y])<<8 | uint16(hash[2*y+1]); row != 0; row &= row - 1 {
			cells = append(cells, ash.Cell{Point: image.Pt(bits.TrailingZeros16(row), y), State: 1})
		}
	}
	return cells
}

// Board returns the soup with the given id, which is a root followed by a number.
func Board(id string) gameoflife.Board {
	var live []image.Point
	for _, c := range appendCells(nil, []byte(id)) {
		live = append(live, c.Point)
	}
	return gameoflife.NewBoard(live...)
}
