package rule

import (
	"math/big"

	"github.com/gameoflife/gameoflife/internal/geometry"
)

// Topology is how the edges of a bounded grid are joined.
type Topology uint8

// The topologies. Each but the first has a letter in a rule's suffix.
const (
	Unbounded Topology = iota
	Plane              // nothing lives outside
	Torus              // opposite edges are joined
	Klein              // likewise, but one pair with a twist
	Cross              // likewise, both pairs with a twist
	Sphere             // the top is joined to the left, and the bottom to the right
)

// Grid is the part of the plane on which a rule runs. The zero value is all of it.
type Grid struct {
	Topology Topology
	// A side of 0 has no bounds.
	Width, Height int64
	// A torus moves what lies below by ShiftX, or what lies to the right by ShiftY, each
	// less than that side. A Klein bottle may have a shift of 1 along its twist.
	ShiftX, ShiftY int64
	// TwistX reverses x across the top and bottom, TwistY reverses y across the left and right.
	TwistX, TwistY bool
}

// Corner returns the grid's top left cell; 0 on an axis without bounds.
func (g Grid) Corner() (x, y int64) {
	return geometry.CentredStart(g.Width), geometry.CentredStart(g.Height)
}

// Box returns the cells of the grid. Along an axis without bounds it spans what
// the given box does or, if that is empty, only line 0.
func (g Grid) Box(along geometry.Box) geometry.Box {
	if along.Empty() {
		along = geometry.NewBox(0, 0, 1, 1)
	}
	x, y := g.Corner()
	if g.Width > 0 {
		along.X, along.W = big.NewInt(x), big.NewInt(g.Width)
	}
	if g.Height > 0 {
		along.Y, along.H = big.NewInt(y), big.NewInt(g.Height)
	}
	return along
}

// Holds reports whether (u, v), counted from the corner, is a cell of the grid.
func (g Grid) Holds(u, v int64) bool {
	return (g.Width == 0 || 0 <= u && u < g.Width) && (g.Height == 0 || 0 <= v && v < g.Height)
}

// Seen returns the cell of the grid that its edge sees at (u, v), or false if
// that place is always dead. Both are counted from the corner. A cross-surface
// and a sphere have pinched corners, so they answer only one cell beyond the edge.
func (g Grid) Seen(u, v int64) (int64, int64, bool) {
	across, down := laps(u, g.Width), laps(v, g.Height)
	switch {
	case across == 0 && down == 0:
		return u, v, true
	case g.Topology == Plane:
		return 0, 0, false
	case g.Topology >= Cross && across != 0 && down != 0:
		return u - across, v - down, true
	case g.Topology == Sphere && down != 0:
		return v - down, u, true
	case g.Topology == Sphere:
		return v, u - across, true
	}
	u, v = follow(u, down, g.Width, g.ShiftX, g.TwistX), follow(v, across, g.Height, g.ShiftY, g.TwistY)
	return u, v, true
}

// laps returns how many whole sides lie between the grid and a coordinate, with its sign.
func laps(at, side int64) int64 {
	switch {
	case side == 0:
		return 0
	case at < 0:
		return (at+1)/side - 1
	}
	return at / side
}

// follow brings one coordinate into the grid, after some laps along the other axis.
func follow(at, otherLaps, side, shift int64, twisted bool) int64 {
	if !twisted {
		at += otherLaps * shift
	} else if otherLaps%2 != 0 {
		at = side - 1 - shift - at
	}
	return at - laps(at, side)*side
}
