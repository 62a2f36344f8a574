// Package geometry defines boxes of cells, and the orientations of the grid.
package geometry

import (
	"image"
	"math/big"
)

// Box is a rectangle of cells, of any size and at any place. Its numbers never
// change, so boxes may share them. The zero value is empty.
type Box struct{ X, Y, W, H *big.Int }

func add(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }
func sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }

// NewBox returns the box with the given top left cell and size.
func NewBox(x, y, w, h int64) Box {
	return Box{big.NewInt(x), big.NewInt(y), big.NewInt(w), big.NewInt(h)}
}

// FromRectangle returns a rectangle as a box. Its sides may be longer than int can say.
func FromRectangle(r image.Rectangle) Box {
	if r.Empty() {
		return Box{}
	}
	return Between(big.NewInt(int64(r.Min.X)), big.NewInt(int64(r.Min.Y)), big.NewInt(int64(r.Max.X-1)), big.NewInt(int64(r.Max.Y-1)))
}

// Between returns the box that has two given cells at opposite corners.
func Between(x0, y0, x1, y1 *big.Int) Box {
	one := big.NewInt(1)
	return Box{x0, y0, one, one}.Union(Box{x1, y1, one, one})
}

// Empty reports whether the box holds no cell.
func (b Box) Empty() bool { return b.W == nil || b.W.Sign() <= 0 || b.H.Sign() <= 0 }

// End returns the column to the right of the box, and the row below it.
func (b Box) End() (x, y *big.Int) { return add(b.X, b.W), add(b.Y, b.H) }

// Rectangle returns the box as a rectangle. It reports false if a corner or a side overflows int.
func (b Box) Rectangle() (image.Rectangle, bool) {
	if b.Empty() {
		return image.Rectangle{}, true
	}
	right, bottom := b.End()
	for _, v := range []*big.Int{b.X, b.Y, b.W, b.H, right, bottom} {
		if !v.IsInt64() || int64(int(v.Int64())) != v.Int64() {
			return image.Rectangle{}, false
		}
	}
	return image.Rect(int(b.X.Int64()), int(b.Y.Int64()), int(right.Int64()), int(bottom.Int64())), true
}

// Translate returns the box moved by (dx, dy).
func (b Box) Translate(dx, dy *big.Int) Box {
	if b.Empty() {
		return b
	}
	return Box{add(b.X, dx), add(b.Y, dy), b.W, b.H}
}

// Grow returns the box with a margin on every side.
func (b Box) Grow(margin *big.Int) Box {
	if b.Empty() {
		return b
	}
	both := add(margin, margin)
	return Box{sub(b.X, margin), sub(b.Y, margin), add(b.W, both), add(b.H, both)}
}

// Union returns the smallest box that holds both.
func (b Box) Union(other Box) Box {
	if b.Empty() {
		return other
	}
	if other.Empty() {
		return b
	}
	return b.combine(other, lesser, greater)
}

// Intersect returns the cells that both boxes hold.
func (b Box) Intersect(other Box) Box {
	if b.Empty() || other.Empty() {
		return Box{}
	}
	if b = b.combine(other, greater, lesser); b.Empty() {
		return Box{}
	}
	return b
}

func (b Box) combine(other Box, start, end func(a, b *big.Int) *big.Int) Box {
	x, y := start(b.X, other.X), start(b.Y, other.Y)
	right, bottom := b.End()
	otherRight, otherBottom := other.End()
	return Box{x, y, sub(end(right, otherRight), x), sub(end(bottom, otherBottom), y)}
}

func lesser(a, b *big.Int) *big.Int {
	if b.Cmp(a) < 0 {
		return b
	}
	return a
}

func greater(a, b *big.Int) *big.Int {
	if b.Cmp(a) > 0 {
		return b
	}
	return a
}

// Holds reports whether every cell of inner lies in the box.
func (b Box) Holds(inner Box) bool {
	if inner.Empty() {
		return true
	}
	both := b.Intersect(inner)
	return !both.Empty() && both.W.Cmp(inner.W) == 0 && both.H.Cmp(inner.H) == 0
}

// CentredStart returns the first cell of a side whose middle is at 0. Of an even
// side's two middle cells that is the later one, as on Golly's bounded grids.
func CentredStart(side int64) int64 { return -(side / 2) }

// ToCentre returns the move that puts the middle of the box on cell (0, 0), as CentredStart does.
func (b Box) ToCentre() (dx, dy *big.Int) {
	if b.Empty() {
		return new(big.Int), new(big.Int)
	}
	move := func(start, side *big.Int) *big.Int {
		middle := add(start, new(big.Int).Rsh(side, 1))
		return middle.Neg(middle)
	}
	return move(b.X, b.W), move(b.Y, b.H)
}
