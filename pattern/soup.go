package pattern

import (
	"fmt"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/random"
)

// Soup returns the soup that Catagolue and apgsearch make from an id, which is
// a search's root followed by a number. These are the cells of the command's
// seed soup:ID. The soup's frame, of 16x16 cells for C1, has its top left at (0, 0).
//
// It fails unless the symmetry is one of these, in either case:
//
//	C1                                none
//	C2_1, C2_2, C2_4                  a half turn
//	C4_1, C4_4                        quarter turns
//	D2_+1, D2_+2, D2_x                one mirror
//	D4_+1, D4_+2, D4_+4, D4_x1, D4_x4 two mirrors
//	D8_1, D8_4                        all turns and mirrors
//	8x32, 4x64, 2x128, 1x256          none, in an oblong of that height and width
func Soup(id, symmetry string) (gameoflife.Board, error) {
	s, err := random.ParseSymmetry(symmetry)
	if err != nil {
		return gameoflife.Board{}, fmt.Errorf("%.40q: %w", symmetry, err)
	}
	return gameoflife.NewBoard(slices.Collect(s.Cells([]byte(id)))...), nil
}
