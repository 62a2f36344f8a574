package sparse

import (
	"cmp"
	"encoding/binary"
	"image"
	"slices"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Cell is a cell that is not dead.
type Cell struct {
	image.Point
	State uint8
}

// Shape is a list of cells in row order.
type Shape []Cell

func inRowOrder(a, b Cell) int {
	if a.Y != b.Y {
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}

// Sort puts cells in row order.
func (s Shape) Sort() { slices.SortFunc(s, inRowOrder) }

// ShapeOf lists the cells of a tree that lie in a window.
func ShapeOf(t quad.Tree, window image.Rectangle) (s Shape) {
	for p, state := range t.Cells(window) {
		s = append(s, Cell{p, state})
	}
	return s
}

// Bounds returns the smallest rectangle that holds the cells.
func (s Shape) Bounds() image.Rectangle {
	if len(s) == 0 {
		return image.Rectangle{}
	}
	left, right := s[0].X, s[0].X
	for _, c := range s {
		left, right = min(left, c.X), max(right, c.X)
	}
	return image.Rect(left, s[0].Y, right+1, s[len(s)-1].Y+1)
}

// OffsetTo returns the move that turns s into other, if there is one.
func (s Shape) OffsetTo(other Shape) (by image.Point, ok bool) {
	if len(s) != len(other) || len(s) == 0 {
		return by, len(s) == len(other)
	}
	by = other[0].Sub(s[0].Point)
	for i, c := range s {
		if other[i] != (Cell{c.Add(by), c.State}) {
			return by, false
		}
	}
	return by, true
}

// Oriented returns a turned or reflected copy.
func (s Shape) Oriented(o geometry.Orientation) Shape { return s.Mapped(o.Linear()) }

// Mapped is Oriented for any grid.
func (s Shape) Mapped(m geometry.Linear) Shape {
	turned := make(Shape, len(s))
	for i, c := range s {
		turned[i] = Cell{m.Apply(c.Point), c.State}
	}
	turned.Sort()
	return turned
}

// AppendKey appends bytes that are the same for the shape in any place.
func (s Shape) AppendKey(key []byte) []byte {
	last := s[0].Point
	for _, c := range s {
		key = binary.AppendVarint(binary.AppendUvarint(key, uint64(c.Y-last.Y)), int64(c.X-last.X))
		key, last = append(key, c.State), c.Point
	}
	return key
}

// Union returns, in the space of into, the places of both shapes, with the state in s where both have one.
func (s Shape) Union(into, other Shape) Shape {
	into, a, b := into[:0], s, other
	for len(a) > 0 && len(b) > 0 {
		switch order := inRowOrder(a[0], b[0]); {
		case order == 0:
			into, a, b = append(into, a[0]), a[1:], b[1:]
		case order < 0:
			into, a = append(into, a[0]), a[1:]
		default:
			into, b = append(into, b[0]), b[1:]
		}
	}
	return append(append(into, a...), b...)
}

// Common returns the cells that are in both shapes, in the same state.
func (s Shape) Common(other Shape) (common Shape) {
	for a, b := s, other; len(a) > 0 && len(b) > 0; {
		order := inRowOrder(a[0], b[0])
		if a[0] == b[0] {
			common = append(common, a[0])
		}
		if order <= 0 {
			a = a[1:]
		}
		if order >= 0 {
			b = b[1:]
		}
	}
	return common
}
