package random

import (
	"crypto/sha256"
	"fmt"
	"image"
	"iter"
	"math/bits"
	"strings"

	"github.com/gameoflife/gameoflife/internal/geometry"
)

// Symmetry is one of Catagolue's kinds of soup on the square grid. The zero value is C1.
type Symmetry uint8

// C1 is the plain soup of 16x16 cells.
const C1 Symmetry = 0

// squareSide is the width and height of the square that a hash fills.
const squareSide = 16

// The groups of the soups.
const (
	identity     geometry.OrientationSet = 1
	mirror                               = identity | 1<<geometry.FlipY
	diagonal                             = identity | 1<<(geometry.FlipX|geometry.FlipY|geometry.Transpose)
	halfTurn                             = identity | 1<<(geometry.FlipX|geometry.FlipY)
	quarterTurns                         = halfTurn | 1<<(geometry.FlipX|geometry.Transpose) | 1<<(geometry.FlipY|geometry.Transpose)
	mirrors                              = halfTurn | mirror | 1<<geometry.FlipX
	diagonals                            = halfTurn | diagonal | 1<<geometry.Transpose
)

// In a frame of odd width or height, the copies of the square share a column or row.
var kinds = [...]struct {
	name          string
	width, height int
	group         geometry.OrientationSet
}{
	C1: {"C1", 16, 16, identity},
	{"C2_1", 31, 31, halfTurn},
	{"C2_2", 32, 31, halfTurn},
	{"C2_4", 32, 32, halfTurn},
	{"C4_1", 31, 31, quarterTurns},
	{"C4_4", 32, 32, quarterTurns},
	{"D2_+1", 16, 31, mirror},
	{"D2_+2", 16, 32, mirror},
	{"D2_x", 16, 16, diagonal},
	{"D4_+1", 31, 31, mirrors},
	{"D4_+2", 32, 31, mirrors},
	{"D4_+4", 32, 32, mirrors},
	{"D4_x1", 31, 31, diagonals},
	{"D4_x4", 32, 32, diagonals},
	{"D8_1", 31, 31, geometry.AllOrientations},
	{"D8_4", 32, 32, geometry.AllOrientations},
	{"8x32", 32, 8, identity},
	{"4x64", 64, 4, identity},
	{"2x128", 128, 2, identity},
	{"1x256", 256, 1, mirror}, // one row is its own mirror image
}

// Symmetries returns them all, C1 first.
func Symmetries() []Symmetry {
	all := make([]Symmetry, len(kinds))
	for i := range all {
		all[i] = Symmetry(i)
	}
	return all
}

// ParseSymmetry takes Catagolue's name, in either case.
func ParseSymmetry(name string) (Symmetry, error) {
	var names []string
	for i, k := range kinds {
		if strings.EqualFold(k.name, name) {
			return Symmetry(i), nil
		}
		names = append(names, k.name)
	}
	return C1, fmt.Errorf("no such symmetry; choose from %s", strings.Join(names, ", "))
}

func (s Symmetry) String() string { return kinds[s].name }

// MarshalText returns the name.
func (s Symmetry) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText is [ParseSymmetry].
func (s *Symmetry) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSymmetry(string(text))
	return err
}

// Plain reports whether the soups are just a hash laid out in rows: C1 or an oblong.
func (s Symmetry) Plain() bool { return s == C1 || kinds[s].height < squareSide }

// Frame returns the rectangle that the soups lie in. Its top left is (0, 0).
func (s Symmetry) Frame() image.Rectangle { return image.Rect(0, 0, kinds[s].width, kinds[s].height) }

// Group returns the orientations that, applied about the Centre, leave every soup as it is.
// Later generations keep only those that also leave the rule as it is.
func (s Symmetry) Group() geometry.OrientationSet { return kinds[s].group }

// Centre returns the middle of the Frame in doubled coordinates, in which cell p is at 2p.
func (s Symmetry) Centre() image.Point { return s.Frame().Max.Sub(image.Pt(1, 1)) }

// Image returns where an orientation of the Group puts a cell.
func (s Symmetry) Image(o geometry.Orientation, p image.Point) image.Point {
	centre := s.Centre()
	return o.Apply(p.Mul(2).Sub(centre)).Add(centre).Div(2)
}

// Cells yields each live cell of the soup with the given id once.
func (s Symmetry) Cells(id []byte) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		hash := sha256.Sum256(id)
		if s.Plain() {
			fill(&hash, kinds[s].width)(yield)
			return
		}
		rows := s.rows(&hash, id)
		for y, row := range rows {
			for ; row != 0; row &= row - 1 {
				if !yield(image.Pt(bits.TrailingZeros32(row), y)) {
					return
				}
			}
		}
	}
}

// fill lays out a hash in rows of some width, from its first and highest bit on, each row from right to left.
func fill(hash *[sha256.Size]byte, width int) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for i, b := range hash {
			x, y := width-8-8*i%width, 8*i/width
			for ; b != 0; b &= b - 1 {
				if !yield(image.Pt(x+bits.TrailingZeros8(b), y)) {
					return
				}
			}
		}
	}
}

// rows puts the hash's square in the bottom left of the frame, and adds its images under the group.
func (s Symmetry) rows(hash *[sha256.Size]byte, id []byte) (rows [2 * squareSide]uint32) {
	group, top := s.Group(), kinds[s].height-squareSide
	// Catagolue mirrors the square of a C2_2 soup, except under the roots that start with l_.
	mirrored := s.String() == "C2_2" && !strings.HasPrefix(string(id), "l_")
	for p := range fill(hash, squareSide) {
		// The diagonal mirror runs through the square, so only the half above it counts.
		beyond := p.X+p.Y >= squareSide
		switch {
		case mirrored:
			p = image.Pt(squareSide-1-p.Y, squareSide-1-p.X)
		case group == diagonals && p.X+p.Y >= squareSide-1:
			// The other half fills the other two quarters. The cells on the diagonal serve both.
			s.mark(&rows, image.Pt(kinds[s].width-1-p.X, top+p.Y))
		}
		if !beyond || group&diagonal != diagonal {
			s.mark(&rows, image.Pt(p.X, top+p.Y))
		}
	}
	return rows
}

// mark sets a cell and its images.
func (s Symmetry) mark(rows *[2 * squareSide]uint32, p image.Point) {
	for group := uint8(s.Group()); group != 0; group &= group - 1 {
		q := s.Image(geometry.Orientation(bits.TrailingZeros8(group)), p)
		rows[q.Y] |= 1 << q.X
	}
}
