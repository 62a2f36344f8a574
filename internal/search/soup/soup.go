// Package soup censuses random soups, many thousands a second.
//
// Package field runs nearly all of them to their ash. The rare soup that outgrows
// its field or lasts too long is run again by package object. Every decision rests
// on the soup alone, so a census does not depend on how soups are shared out.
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
