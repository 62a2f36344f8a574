package pattern

import (
	"fmt"
	"image"
	"strconv"

	"github.com/gameoflife/gameoflife/internal/quad"
)

// maxListedCells keeps a list of cells to a few GiB.
const maxListedCells = 1 << 28

// readPairs reads a cell from each row: x, y and perhaps its state.
func readPairs(d *decoder) error {
	t := table{decoder: d}
	var c columns
	width := 0
	err := t.read(func(fields []string, line int) error {
		if fields = withoutBlankEnd(fields); !t.columns.named() {
			fields = withoutBlanks(fields)
		}
		if len(fields) == 0 {
			return nil
		}
		if width == 0 {
			c, width = t.layout(len(fields))
		}
		if len(fields) > width || len(fields) < max(c.x, c.y, c.state) {
			return syntaxError(line, "a list of cells needs %d values in each row, but this one has %d", width, len(fields))
		}
		x, y, err := parsePoint(fields[c.x-1], fields[c.y-1], line)
		state := uint8(1)
		if err == nil && c.state != 0 {
			state, err = d.parseState(fields[c.state-1], line)
		}
		if err != nil {
			return err
		}
		if before := d.cells.far.Set(x, y, state); before != 0 && before != state {
			return syntaxError(line, "the cell %d, %d has state %d here, but state %d above", x, y, state, before)
		}
		return d.checkMemory()
	})
	d.takeBoard()
	return err
}

// layout returns the columns of a list and their number, given the length of its first row.
func (t *table) layout(length int) (columns, int) {
	if !t.columns.named() {
		if length == 3 {
			return columns{1, 2, 3}, 3
		}
		return columns{1, 2, 0}, 2
	}
	for i, name := range t.header {
		if c := t.columns; i+1 != c.x && i+1 != c.y && i+1 != c.state && !isLabel(name) {
			t.notice("the column %s is ignored", quote(name))
		}
	}
	return t.columns, len(t.header)
}

func writePairs(e *encoder, p Pattern) error {
	if quad.Tree(p.Board).Root().MaxState() > 1 {
		return e.writeList(p, Pairs, "x,y,state\n", ',', true)
	}
	return e.writeList(p, Pairs, "x,y\n", ',', false)
}

// writeList writes a line for each cell.
func (e *encoder) writeList(p Pattern, f Format, head string, separator byte, withState bool) error {
	tree := quad.Tree(p.Board)
	bounds, err := e.listBounds(tree, f)
	if err != nil {
		return err
	}
	_, _ = e.out.WriteString(head) // a bufio.Writer repeats its first error
	for at, state := range tree.Cells(bounds) {
		line := strconv.AppendInt(e.out.AvailableBuffer(), int64(at.X), 10)
		line = strconv.AppendInt(append(line, separator), int64(at.Y), 10)
		if withState {
			line = strconv.AppendUint(append(line, separator), uint64(state), 10)
		}
		if _, err := e.out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return nil
}

// listBounds returns the box of a tree, if a format that gives the places of cells can hold it.
func (e *encoder) listBounds(tree quad.Tree, f Format) (image.Rectangle, error) {
	b, ok := tree.Bounds()
	if root := tree.Root(); !ok || root.Count() > maxListedCells || root.Leaves() > maxRLELeaves ||
		int64(min(b.Min.X, b.Min.Y)) < -maxCoordinate || int64(max(b.Max.X, b.Max.Y))-1 > maxCoordinate {
		return b, fmt.Errorf("the pattern is too large for %s output, whose limit is 2^28 cells, in 2^23 squares of 32x32, "+
			"under 2^62 from the origin: %s", f, useMacrocell)
	}
	return b, e.checkRowsFit(tree)
}
