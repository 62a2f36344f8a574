package gameoflife

import (
	"fmt"
	"image"
	"iter"
	"math/big"
	"strings"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Board holds cells on a plane without edges; x grows rightward and y downward.
//
// A Board never changes, so it is safe to share and outlives its [Game].
// The zero value is empty. Compare boards with [Board.Equal].
type Board quad.Tree

func (b Board) tree() quad.Tree { return quad.Tree(b) }

// NewBoard returns a board on which the given cells are live.
func NewBoard(live ...image.Point) Board {
	var cells quad.Builder
	for _, p := range live {
		cells.Set(int64(p.X), int64(p.Y), uint8(Live))
	}
	return Board(cells.Tree())
}

// FromGrid returns a board with rows[y][x] at (x, y).
// It fails unless the rows make a filled rectangle.
func FromGrid(rows [][]Cell) (Board, error) {
	var cells quad.Builder
	for y, row := range rows {
		if len(row) != len(rows[0]) {
			return Board{}, fmt.Errorf("the grid is not a filled rectangle: row %d has width %d, but row 1 has width %d",
				y+1, len(row), len(rows[0]))
		}
		for x, cell := range row {
			if cell != Dead {
				cells.Set(int64(x), int64(y), uint8(cell))
			}
		}
	}
	return Board(cells.Tree()), nil
}

// Grid returns the cells in the window, a row at a time.
// It takes a byte for each; [Board.Cells] suits windows of any size.
func (b Board) Grid(window image.Rectangle) [][]Cell {
	if window.Empty() {
		return nil
	}
	rows := make([][]Cell, window.Dy())
	for y := range rows {
		rows[y] = make([]Cell, window.Dx())
	}
	for p, cell := range b.Cells(window) {
		rows[p.Y-window.Min.Y][p.X-window.Min.X] = cell
	}
	return rows
}

// At returns the cell at p.
func (b Board) At(p image.Point) Cell { return Cell(b.tree().At(p)) }

// Cells yields the cells in the window that are not dead, in row order.
func (b Board) Cells(window image.Rectangle) iter.Seq2[image.Point, Cell] {
	return func(yield func(image.Point, Cell) bool) {
		for p, state := range b.tree().Cells(window) {
			if !yield(p, Cell(state)) {
				return
			}
		}
	}
}

// With returns the board with the given cells set; [Dead] erases.
// Where a point comes twice, the later cell wins.
func (b Board) With(cells iter.Seq2[image.Point, Cell]) Board {
	var touched, painted quad.Builder
	for p, cell := range cells {
		touched.Set(int64(p.X), int64(p.Y), uint8(Live))
		painted.Set(int64(p.X), int64(p.Y), uint8(cell))
	}
	return Board(b.tree().Erase(touched.Tree()).Overlay(painted.Tree()))
}

// Population returns the number of cells that are not dead.
func (b Board) Population() *big.Int { return b.tree().Population() }

// Bounds returns the smallest rectangle that holds every cell that is not dead.
// If a corner or a side of it overflows int, ok is false; see [Board.Extent].
func (b Board) Bounds() (r image.Rectangle, ok bool) { return b.tree().Bounds() }

// Extent is [Board.Bounds] at any size: the top left cell, the width and the height.
// All four are zero for an empty board.
func (b Board) Extent() (x, y, w, h *big.Int) { return b.tree().Extent() }

// Equal reports whether both boards have the same cells in the same places.
func (b Board) Equal(other Board) bool { return b.tree().Equal(other.tree()) }

// Translate returns the board with every cell moved.
func (b Board) Translate(by image.Point) Board {
	return Board(b.tree().Translate(big.NewInt(int64(by.X)), big.NewInt(int64(by.Y))))
}

// Rotate returns the board turned clockwise about cell (0, 0).
func (b Board) Rotate(quarterTurns int) Board {
	return Board(b.tree().Oriented(geometry.Turned(false, quarterTurns)))
}

// Flip returns the board's mirror image: x becomes -x.
func (b Board) Flip() Board { return Board(b.tree().Oriented(geometry.FlipX)) }

// Overlay returns the board with each cell of top that is not dead put over it.
func (b Board) Overlay(top Board) Board { return Board(b.tree().Overlay(top.tree())) }

// String draws the board within its bounds, a line for each row: X is live,
// - is dead, and any other state is its number. A board that is empty, or more
// than 100 cells across, is summed up in one line instead.
func (b Board) String() string {
	const widestDrawn = 100
	bounds, ok := b.Bounds()
	if ok && bounds.Empty() {
		return "empty board\n"
	}
	if !ok || max(bounds.Dx(), bounds.Dy()) > widestDrawn {
		x, y, w, h := b.Extent()
		return fmt.Sprintf("%v cells in %vx%v at (%v,%v)\n", b.Population(), w, h, x, y)
	}
	var text strings.Builder
	for _, row := range b.Grid(bounds) {
		marks := make([]string, len(row))
		for x, cell := range row {
			switch cell {
			case Dead:
				marks[x] = "-"
			case Live:
				marks[x] = "X"
			default:
				marks[x] = fmt.Sprint(cell)
			}
		}
		text.WriteString(strings.Join(marks, " ") + "\n")
	}
	return text.String()
}
