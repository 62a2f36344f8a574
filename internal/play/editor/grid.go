package editor

import (
	"errors"
	"math/big"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

var (
	errOffGrid  = errors.New("some cells would fall off the grid; keep clear of its edge, or give the rule a larger grid")
	errOverlaps = errors.New("it is larger than the grid, and would wrap onto itself; give the rule a larger grid")
	errFarOff   = errors.New("too much lies beyond the grid's edge to wrap; move it nearer the middle")
)

func gridOf(rules gameoflife.Rules) rule.Grid { return rule.Rule(rules).Grid() }

// onGrid drops the cells that lie off a bounded grid.
func onGrid(t quad.Tree, rules gameoflife.Rules) quad.Tree {
	return t.Crop(gridOf(rules).Box(t.Box()))
}

// wrap brings the cells beyond a grid's joined edges onto it. It returns what has
// a place there, and an error if that is not every cell, each in a place of its own.
func wrap(t quad.Tree, grid rule.Grid) (quad.Tree, error) {
	const mostLeaves = 1 << 15 // they go cell by cell, and so many take about a second
	if grid.Topology == rule.Unbounded {
		return t, nil
	}
	box := grid.Box(t.Box())
	outside := t.Outside(box)
	if outside.Root() == nil {
		return t, nil
	}
	inside := t.Crop(box)
	if grid.Topology == rule.Plane {
		return inside, errOffGrid
	}
	bounds, ok := outside.Bounds()
	if !ok || outside.Root().Leaves() > mostLeaves {
		return inside, errFarOff
	}
	var wrapped quad.Builder
	var err error
	left, top := grid.Corner()
	for at, state := range outside.Cells(bounds) {
		if u, v, ok := placeOn(grid, int64(at.X)-left, int64(at.Y)-top); ok {
			wrapped.Set(left+u, top+v, state)
		} else {
			err = errOffGrid
		}
	}
	all := inside.Overlay(wrapped.Tree())
	if err == nil && all.Population().Cmp(t.Population()) != 0 {
		err = errOverlaps
	}
	return all, err
}

// placeOn is like [rule.Grid.Seen] for joined edges, but at any distance. Nothing lies beyond a pinched corner.
func placeOn(grid rule.Grid, u, v int64) (int64, int64, bool) {
	if grid.Topology >= rule.Cross && !grid.Holds(u, 0) && !grid.Holds(0, v) {
		return 0, 0, false
	}
	if grid.Topology != rule.Sphere {
		return grid.Seen(u, v)
	}
	// As far as a cell lies beyond one edge, it lies within the edge joined to it.
	nearU, nearV := min(max(u, -1), grid.Width), min(max(v, -1), grid.Height)
	x, y, _ := grid.Seen(nearU, nearV)
	x, y = x-(v-nearV), y-(u-nearU)
	return x, y, grid.Holds(x, y)
}

// pushedIn moves a piece as little as brings it within the edges of a grid, if it fits.
func pushedIn(piece quad.Tree, grid rule.Grid) quad.Tree {
	box := piece.Box()
	room := grid.Box(box)
	push := func(at, side, roomAt, roomSide *big.Int) *big.Int {
		least := sub(roomAt, at)
		if least.Sign() > 0 {
			return least
		}
		if most := new(big.Int).Add(least, sub(roomSide, side)); most.Sign() < 0 {
			return most
		}
		return new(big.Int)
	}
	return piece.Translate(push(box.X, box.W, room.X, room.W), push(box.Y, box.H, room.Y, room.H))
}

// misses reports whether a box lies wholly off a grid.
func misses(box geometry.Box, grid rule.Grid) bool { return grid.Box(box).Intersect(box).Empty() }
