package geometry

import (
	"image"
	"math/big"
)

// Orientation is one of the eight ways to turn and reflect the grid about cell
// (0, 0): a set of these steps, which apply in this order.
type Orientation uint8

// The steps of an Orientation, and the number of orientations.
const (
	FlipX     Orientation = 1 << iota // x becomes -x
	FlipY                             // y becomes -y
	Transpose                         // x and y change places
	Orientations
)

// Turned returns the orientation that first flips x, if asked, and then turns
// clockwise, with y growing downward.
func Turned(flipped bool, quarterTurns int) Orientation {
	o := [4]Orientation{0, FlipY | Transpose, FlipX | FlipY, FlipX | Transpose}[quarterTurns&3]
	if flipped {
		o ^= FlipX
	}
	return o
}

// Apply returns where an orientation puts a point.
func (o Orientation) Apply(p image.Point) image.Point {
	if o&FlipX != 0 {
		p.X = -p.X
	}
	if o&FlipY != 0 {
		p.Y = -p.Y
	}
	if o&Transpose != 0 {
		p.X, p.Y = p.Y, p.X
	}
	return p
}

// Oriented returns where an orientation puts the cells of a box.
func (b Box) Oriented(o Orientation) Box {
	if b.Empty() {
		return b
	}
	mirrored := func(start, side *big.Int) *big.Int { return sub(big.NewInt(1), add(start, side)) }
	if o&FlipX != 0 {
		b.X = mirrored(b.X, b.W)
	}
	if o&FlipY != 0 {
		b.Y = mirrored(b.Y, b.H)
	}
	if o&Transpose != 0 {
		b = Box{b.Y, b.X, b.H, b.W}
	}
	return b
}

// OrientationSet has bit o set for each Orientation o that it holds.
type OrientationSet uint8

// AllOrientations holds all eight.
const AllOrientations OrientationSet = 1<<Orientations - 1

// Has reports whether the set holds o.
func (s OrientationSet) Has(o Orientation) bool { return s>>o&1 != 0 }
