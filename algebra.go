package gameoflife

import (
	"image"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Boards are values, to be cut and compared. Like those in board.go, these
// methods cost what the board's distinct squares cost, not what its cells do.

// Crop returns the cells that lie in the window.
func (b Board) Crop(window image.Rectangle) Board {
	return Board(b.tree().Crop(geometry.FromRectangle(window)))
}

// Intersect returns the cells of b where mask is not dead.
func (b Board) Intersect(mask Board) Board { return Board(b.tree().Intersect(mask.tree())) }

// Subtract returns b without the cells where mask is not dead.
func (b Board) Subtract(mask Board) Board { return Board(b.tree().Erase(mask.tree())) }

// Diff returns a board that is [Live] wherever the two differ.
func (b Board) Diff(other Board) Board { return Board(b.tree().Diff(other.tree())) }

// Normalize returns the board moved so that the top left of its bounds is at (0, 0).
func (b Board) Normalize() Board { return Board(b.tree().Normalize()) }

// Key stands for a board in a map. The zero value is that of the empty board.
type Key struct{ hash quad.Hash }

// Key returns a key that is the same for boards that are [Board.Equal]. It is
// a hash of some 120 bits, so in practice no two other boards share one. It
// differs from one run of a program to the next, and must not be stored.
func (b Board) Key() Key { return Key{b.tree().Hash()} }
