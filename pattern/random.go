package pattern

import (
	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/random"
)

// Random returns a rectangle of random cells, with its top left at (0, 0), in
// which each is live with the chance density, from 0 to 1. The same arguments
// always give the same cells: those of the command's seed random:WxH.
//
// It fails unless each side is from 1 to 2^31-1, and the board fits in the default memory limit.
func Random(width, height int, density float64, seed uint64) (gameoflife.Board, error) {
	tree, err := random.Tree(int64(width), int64(height), density, seed, limit.DefaultMemory())
	return gameoflife.Board(tree), err
}
