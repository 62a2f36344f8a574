package object

import (
	"image"
	"math"
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/ranged"
)

// pose is a board as a shape and a place, so that equal shapes have the same future, but for their place.
//
// That holds for any move along an axis without bounds, and round a torus, where
// the shapes are compared in every place. Other moves change what a pattern meets.
type pose struct {
	shape  quad.Tree
	place  [2]*big.Int // 0 on an axis with bounds
	size   [2]*big.Int
	spread uint64 // if it has been watched
	torus  *torus // if the grid is one
}

func newPose(b gameoflife.Board, o Options) pose {
	grid := rule.Rule(o.Rules).Grid()
	x, y, width, height := b.Extent()
	p := pose{place: [2]*big.Int{x, y}, size: [2]*big.Int{width, height}}
	sides := []int64{grid.Width, grid.Height}
	for axis, side := range sides {
		if side != 0 {
			p.place[axis] = new(big.Int)
		}
	}
	// A triangle's way up belongs to the shape, so the place is kept even.
	triangular := isTriangular(rule.Rule(o.Rules))
	if triangular && oddSum(p.place[0], p.place[1]) {
		axis := slices.Index(sides, 0)
		p.place[axis] = plus(p.place[axis], -1)
	}
	p.shape = quad.Tree(b).Translate(new(big.Int).Neg(p.place[0]), new(big.Int).Neg(p.place[1]))
	if grid.Topology == rule.Torus {
		left, top := grid.Corner()
		p.torus = newTorus(p.shape.Translate(big.NewInt(-left), big.NewInt(-top)), grid, triangular)
	}
	return p
}

// offsetTo returns the shortest move that turns p into other, if there is one.
func (p pose) offsetTo(other pose) (dx, dy *big.Int, ok bool) {
	var move image.Point
	if p.torus != nil {
		move, ok = p.torus.moveTo(other.torus)
	} else {
		// Comparing cells in different places takes a copy of them, so the sizes come first.
		ok = p.size[0].Cmp(other.size[0]) == 0 && p.size[1].Cmp(other.size[1]) == 0 && p.shape.Equal(other.shape)
	}
	dx, dy = plus(other.place[0], move.X), plus(other.place[1], move.Y)
	return dx.Sub(dx, p.place[0]), dy.Sub(dy, p.place[1]), ok
}

// outrunsLight reports whether a move is too far for anything to make in so many ticks.
func outrunsLight(r rule.Rule, dx, dy, ticks *big.Int) bool {
	reach := 1
	if family, ok := rule.As[ranged.Rule](r); ok {
		if reach = family.Range(); family.Triangular() {
			reach *= 2
		}
	}
	far := new(big.Int).Mul(ticks, big.NewInt(int64(reach)))
	return dx.CmpAbs(far) > 0 || dy.CmpAbs(far) > 0
}

// moved returns the way that the board has travelled since an earlier generation, if it is the same again.
//
// On a torus a board can look moved though it has not travelled: two blinkers in opposite phases seem to
// change places, and ships on different courses come to the same offset. The plane tells those apart.
func (w *watcher) moved(earlier pose, generation int, current pose) (dx, dy *big.Int, ok bool) {
	dx, dy, ok = earlier.offsetTo(current)
	g := w.rule.Grid()
	if !ok || earlier.torus == nil || (g.Width == 0 || dx.Sign() == 0) && (g.Height == 0 || dy.Sign() == 0) {
		return dx, dy, ok
	}
	carries := func(dx, dy *big.Int) bool {
		on := func(axis int, far *big.Int) int {
			return int(far.Int64() - new(big.Int).Sub(current.place[axis], earlier.place[axis]).Int64())
		}
		return earlier.torus.carries(current.torus, image.Pt(on(0, dx), on(1, dy)))
	}
	if outrunsLight(w.rule, dx, dy, big.NewInt(int64(w.now()-generation))) {
		return nil, nil, false
	}
	if from, to, same := w.onThePlane(earlier, generation); same {
		dx, dy, ok = from.offsetTo(to)
		return dx, dy, ok && carries(dx, dy)
	}
	// What reaches round the torus has no parts to follow. It moves if the move has a direction.
	return dx, dy, w.err == nil && !carries(new(big.Int).Neg(dx), new(big.Int).Neg(dy))
}

// onThePlane runs an earlier generation of a torus up to now on the plane, unless its populations come out differently there.
func (w *watcher) onThePlane(earlier pose, generation int) (from, to pose, same bool) {
	const longestStep = 256 // in which what has lost its neighbours cannot grow far
	if int64(earlier.shape.Root().Count())*ash.CellBytes > w.MemoryLimit/2 {
		return from, to, false
	}
	plane := Options{Rules: gameoflife.Rules(w.rule.WithoutGrid()), Threads: w.Threads, MemoryLimit: w.MemoryLimit / 2}
	var cells quad.Builder
	for _, c := range opened(ash.ShapeOf(earlier.shape, everywhere), w.rule.Grid()) {
		cells.Set(int64(c.X), int64(c.Y), c.State)
	}
	first := gameoflife.Board(cells.Tree())
	game, err := gameoflife.NewGame(first, plane.game())
	for t := generation; err == nil && t < w.now(); {
		step := min(t-generation+1, longestStep, w.now()-t)
		t, w.work = t+step, w.work+int64(step)*int64(earlier.shape.Root().Leaves())
		if err = game.Advance(w.ctx, int64(step)); err == nil && game.Board().Population().Int64() != w.populations[t] {
			return from, to, false
		}
	}
	if w.err = err; err != nil {
		return from, to, false
	}
	return newPose(first, plane), newPose(game.Board(), plane), true
}

// everywhere is the window in which cells are listed: more than tiles can reach, yet with room for sums.
var everywhere = image.Rect(math.MinInt/2, math.MinInt/2, math.MaxInt/2, math.MaxInt/2)

// plus returns a+b as a new number.
func plus(a *big.Int, b int) *big.Int {
	sum := big.NewInt(int64(b))
	return sum.Add(sum, a)
}
