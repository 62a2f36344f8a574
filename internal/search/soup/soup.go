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
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
)

// appendCells appends the cells of the pool's soup with the given id, which is a root followed by a number.
func (p *Pool) appendCells(cells ash.Shape, id []byte) ash.Shape {
	for at := range p.symmetry.Cells(id) {
		cells = append(cells, ash.Cell{Point: at, State: 1})
	}
	return cells
}

// board returns the same soup as a board.
func (p *Pool) board(id string) gameoflife.Board {
	return gameoflife.NewBoard(slices.Collect(p.symmetry.Cells([]byte(id)))...)
}
