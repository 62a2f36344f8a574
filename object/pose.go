package object

import (
	"image"
	"math"
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// pose is a board as a shape and a place, so that equal shapes have the same future, but for their place.
//
// That holds for any move on the plane, along a tube, or round a plain torus.
// Other moves change what a pattern meets, so there the place stays in the shape.
type pose struct {
	shape quad.Tree
	place [2]*big.Int
	grid  rule.Grid
}

func newPose(b gameoflife.Board, o Options) pose {
	p := pose{shape: quad.Tree(b), grid: rule.Rule(o.Rules).Grid()}
	x, y, _, _ := b.Extent()
	p.place = [2]*big.Int{x, y}
	for axis, side := range [2]int64{p.grid.Width, p.grid.Height} {
		if side != 0 {
			p.place[axis] = new(big.Int)
		}
	}
	// A triangle's way up belongs to the shape, so the place is kept even.
	triangular := isTriangular(rule.Rule(o.Rules))
	if triangular && oddSum(p.place[0], p.place[1]) {
		axis := slices.Index([]int64{p.grid.Width, p.grid.Height}, 0)
		p.place[axis] = plus(p.place[axis], -1)
	}
	p.shape = p.shape.Translate(new(big.Int).Neg(p.place[0]), new(big.Int).Neg(p.place[1]))
	if p.grid.Topology == rule.Torus && p.grid.ShiftX == 0 && p.grid.ShiftY == 0 && !triangular {
		p.unwrap()
	}
	return p
}

// unwrap cuts a torus open at the widest gap in the pattern, on each axis that has one.
func (p *pose) unwrap() {
	const mostCells = 1 << 16 // anything larger counts as filling the torus
	box, ok := p.shape.Bounds()
	if !ok || p.shape.Root().Count() > mostCells {
		return
	}
	var lines [2][]int64
	for at := range p.shape.Cells(box) {
		lines[0], lines[1] = append(lines[0], int64(at.X)), append(lines[1], int64(at.Y))
	}
	sides := [2]int64{p.grid.Width, p.grid.Height}
	for axis, side := range sides {
		start, ok := afterWidestGap(lines[axis], side)
		if !ok {
			continue
		}
		p.place[axis].SetInt64(start)
		for i, line := range lines[axis] {
			lines[axis][i] = (line - start + side) % side
		}
	}
	var cells quad.Builder
	i := 0
	for _, state := range p.shape.Cells(box) {
		cells.Set(lines[0][i], lines[1][i], state)
		i++
	}
	p.shape = cells.Tree()
}

// afterWidestGap finds where a pattern starts on a circle, if one gap is the widest and parts it from itself.
func afterWidestGap(lines []int64, side int64) (start int64, ok bool) {
	if side == 0 || len(lines) == 0 {
		return 0, false
	}
	lines = slices.Sorted(slices.Values(lines))
	last, widest := lines[len(lines)-1]-side, int64(2)
	for _, line := range lines {
		if gap := line - last; gap >= widest {
			start, ok, widest = line, gap > widest, gap
		}
		last = line
	}
	return start, ok
}

// offsetTo returns the shortest move that turns p into other, if there is one.
func (p pose) offsetTo(other pose) (dx, dy *big.Int, ok bool) {
	var move [2]*big.Int
	for axis, side := range [2]int64{p.grid.Width, p.grid.Height} {
		move[axis] = new(big.Int).Sub(other.place[axis], p.place[axis])
		if side != 0 {
			half := (side - 1) / 2
			move[axis].SetInt64((move[axis].Int64()+half+side)%side - half)
		}
	}
	return move[0], move[1], p.shape.Equal(other.shape)
}

// everywhere is the window in which cells are listed: more than tiles can reach, yet with room for sums.
var everywhere = image.Rect(math.MinInt/2, math.MinInt/2, math.MaxInt/2, math.MaxInt/2)

// plus returns a+b as a new number.
func plus(a *big.Int, b int) *big.Int {
	sum := big.NewInt(int64(b))
	return sum.Add(sum, a)
}
