package object

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// torus is a board on a torus or a tube, for comparing with others in any place.
//
// A pattern there has no corner to go by, and may fill the grid or repeat itself. So each row gets
// a class that no move changes, and each cell of a row too. One cell of the rarest classes can only
// have gone to another of the same, and those few moves are tried.
type torus struct {
	// Cells are counted from the corner, and transposed if need be, so that each row is a circle.
	cells      quad.Tree
	grid       rule.Grid
	transposed bool
	triangular bool

	rows  []classed // made when first needed
	total uint64    // of their classes
}

// classed is a row or a cell, by its coordinate.
type classed struct {
	at    int
	class uint64
}

func newTorus(cells quad.Tree, g rule.Grid, triangular bool) *torus {
	t := &torus{cells: cells, grid: g, triangular: triangular, transposed: g.Width == 0 || g.ShiftY != 0}
	if t.transposed {
		t.cells, t.grid = cells.Oriented(geometry.Transpose), transposed(g)
	}
	return t
}

func transposed(g rule.Grid) rule.Grid {
	g.Width, g.Height, g.ShiftX, g.ShiftY, g.TwistX, g.TwistY = g.Height, g.Width, g.ShiftY, g.ShiftX, g.TwistY, g.TwistX
	return g
}

// mix hashes two numbers. Classes only choose what to compare, so a collision does no harm.
func mix(a, b uint64) uint64 {
	const odd = 0x9E3779B97F4A7C15
	a = (a*odd + b) * odd
	return (a ^ a>>32) * odd
}

// link makes the class of each item on a circle tell of the next, and of the way there. It returns
// their sum. A side of 0 is a line.
func link(items []classed, side int64) (sum uint64) {
	if len(items) == 0 {
		return 0
	}
	next := classed{items[0].at + int(side), items[0].class}
	if side == 0 {
		next = classed{at: items[len(items)-1].at}
	}
	for i, item := range slices.Backward(items) {
		items[i].class = mix(item.class, next.class+uint64(next.at-item.at)<<8)
		sum, next = sum+items[i].class, item
	}
	return sum
}

func (t *torus) classify() {
	if t.rows != nil {
		return
	}
	var row []classed
	for p, state := range t.cells.Cells(everywhere) {
		if len(t.rows) == 0 || t.rows[len(t.rows)-1].at != p.Y {
			if len(row) > 0 {
				t.rows[len(t.rows)-1].class = link(row, t.grid.Width)
			}
			t.rows, row = append(t.rows, classed{at: p.Y}), row[:0]
		}
		row = append(row, classed{p.X, uint64(state)})
	}
	t.rows[len(t.rows)-1].class = link(row, t.grid.Width)
	t.total = link(t.rows, t.grid.Height)
}

func (t *torus) row(y int) (cells []classed) {
	for p, state := range t.cells.Cells(image.Rect(0, y, int(t.grid.Width), y+1)) {
		cells = append(cells, classed{p.X, uint64(state)})
	}
	link(cells, t.grid.Width)
	return cells
}

func rarest(items []classed) classed {
	counts := map[uint64]int{}
	for _, item := range items {
		counts[item.class]++
	}
	return slices.MinFunc(items, func(a, b classed) int { return counts[a.class] - counts[b.class] })
}

// moveTo returns the shortest move that turns t into other, if there is one.
func (t *torus) moveTo(other *torus) (best image.Point, ok bool) {
	if t.cells.Root().Count() != other.cells.Root().Count() {
		return best, false
	} else if t.cells.Equal(other.cells) {
		return best, true
	}
	t.classify()
	if other.classify(); t.total != other.total {
		return best, false
	}
	row := rarest(t.rows)
	cell := rarest(t.row(row.at))
	// An agar matches in many places, so the nearest are tried first.
	rise := func(r classed) float64 { return math.Abs(float64(nearest(r.at-row.at, t.grid.Height))) }
	rows := slices.DeleteFunc(slices.Clone(other.rows), func(r classed) bool { return r.class != row.class })
	slices.SortStableFunc(rows, func(a, b classed) int { return cmp.Compare(rise(a), rise(b)) })
	for _, r := range rows {
		if ok && rise(r) >= length(best) {
			break
		}
		var moves []image.Point
		for _, c := range other.row(r.at) {
			if c.class == cell.class {
				moves = append(moves, t.shortest(image.Pt(c.at-cell.at, r.at-row.at)))
			}
		}
		slices.SortStableFunc(moves, byLength)
		for _, move := range moves {
			if (!ok || byLength(move, best) < 0) && t.carries(other, t.turned(move)) {
				best, ok = move, true
			}
		}
	}
	return t.turned(best), ok
}

// turned takes a move from the board's axes to those of t, or back.
func (t *torus) turned(move image.Point) image.Point {
	if t.transposed {
		return geometry.Transpose.Apply(move)
	}
	return move
}

// carries reports whether a move turns t into another of the same population.
func (t *torus) carries(other *torus, move image.Point) bool {
	if move = t.turned(move); t.triangular && (move.X+move.Y)%2 != 0 {
		return false
	}
	for p, state := range t.cells.Cells(everywhere) {
		yield.Count()
		x, y, _ := t.grid.Seen(int64(p.X+move.X), int64(p.Y+move.Y))
		if other.cells.At(image.Pt(int(x), int(y))) != state {
			return false
		}
	}
	return true
}

// shortest returns the shortest of the moves that do the same as one within the grid.
func (t *torus) shortest(move image.Point) image.Point {
	after := func(laps int) image.Point {
		return image.Pt(nearest(move.X-laps*int(t.grid.ShiftX), t.grid.Width), move.Y+laps*int(t.grid.Height))
	}
	return slices.MinFunc([]image.Point{after(1), after(0), after(-1)}, byLength)
}

// nearest returns the shortest way to go so far round a circle: forward, if both are as long.
func nearest(far int, side int64) int {
	if side == 0 {
		return far
	}
	half := (side - 1) / 2
	return int(((int64(far)+half)%side+side)%side - half)
}

func length(p image.Point) float64 { return math.Hypot(float64(p.X), float64(p.Y)) }

func byLength(a, b image.Point) int { return cmp.Compare(length(a), length(b)) }
