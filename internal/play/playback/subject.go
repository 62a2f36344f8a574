package playback

import (
	"image"
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/marks"
)

// subject is an object that a view follows.
//
// It is first run alone. If it recurs, its cells are known for every generation, earlier
// or later, so no leap can lose it, and a look at the board tells whether it is still
// there. If it does not, the subject is whatever its cells may since have reached.
type subject struct {
	box        geometry.Box // where it was last seen
	generation *big.Int     // and when

	start  *big.Int    // the generation of the first phase
	phases []quad.Tree // one period; nil if none was found
	dx, dy *big.Int    // the move in that period
}

// The search for a period is short, since the user waits for it.
const (
	longestPeriod     = 1024
	longestPartPeriod = 32
	mostParts         = 64
	mostCellTicks     = 1 << 21
	mostCellsToPart   = 1 << 12
)

// newSubject returns the object in a box, or nil if it has no cells. Where
// the box holds a spaceship and other things too, it returns the largest ship.
func newSubject(m Moment, box geometry.Box) *subject {
	cells := withoutMarks(quad.Tree(m.Board).Crop(box), m.Rules)
	if m.Rules = Unmarked(m.Rules); cells.Root() == nil {
		return nil
	}
	whole := study(cells, m, longestPeriod)
	if whole.phases == nil {
		for _, part := range partsOf(cells, rule.Rule(m.Rules).Range()) {
			if s := study(part, m, longestPartPeriod); s.moves() {
				return s
			}
		}
	}
	return whole
}

// Unmarked returns the base of a History or Super rule, and any other rules as they are.
func Unmarked(rules gameoflife.Rules) gameoflife.Rules {
	if r, ok := rule.As[marks.Rule](rule.Rule(rules)); ok && r.Kind() != marks.Investigator {
		return gameoflife.Rules(rule.Of(r.Base()).On(rule.Rule(rules).Grid()))
	}
	return rules
}

// withoutMarks leaves out the marks of a History or Super rule, as nothing that leaves a trail recurs.
func withoutMarks(cells quad.Tree, rules gameoflife.Rules) quad.Tree {
	if Unmarked(rules) != rules {
		return cells.Odd()
	}
	return cells
}

// study runs some cells alone on the plane, until they recur.
func study(cells quad.Tree, m Moment, ticks int) *subject {
	s := &subject{box: cells.Box(), generation: m.Generation, start: m.Generation}
	game, err := gameoflife.NewGame(gameoflife.Board(cells), &gameoflife.Options{
		Rules: gameoflife.Rules(rule.Rule(m.Rules).WithoutGrid()), Generation: m.Generation, Threads: 1,
	})
	if err != nil {
		return s
	}
	phases, population, budget := []quad.Tree{cells}, cells.Population(), big.NewInt(mostCellTicks)
	for len(phases) <= ticks && budget.Sub(budget, game.Population()).Sign() > 0 && game.Tick() == nil {
		now := quad.Tree(game.Board())
		// Only even periods are tried, since a rule with B0 differs from one generation to the next.
		if len(phases)%2 == 0 && now.Population().Cmp(population) == 0 {
			box := now.Box()
			if dx, dy := new(big.Int).Sub(box.X, s.box.X), new(big.Int).Sub(box.Y, s.box.Y); cells.Translate(dx, dy).Equal(now) {
				s.phases, s.dx, s.dy = phases, dx, dy
				break
			}
		}
		phases = append(phases, now)
	}
	return s
}

// partsOf returns the largest groups of cells that share no neighbour with another, largest first.
func partsOf(cells quad.Tree, reach int) (parts []quad.Tree) {
	box := cells.Box()
	near := cells.Normalize()
	bounds, ok := near.Bounds()
	if !ok || cells.Population().Cmp(big.NewInt(mostCellsToPart)) > 0 {
		return nil
	}
	taken := map[image.Point]bool{}
	for first := range near.Cells(bounds) {
		if taken[first] {
			continue
		}
		var part quad.Builder
		taken[first] = true
		for queue := []image.Point{first}; len(queue) > 0; queue = queue[1:] {
			at := queue[0]
			part.Set(int64(at.X), int64(at.Y), near.At(at))
			for p := range near.Cells(image.Rect(0, 0, 1, 1).Inset(-2 * reach).Add(at)) {
				if !taken[p] {
					taken[p], queue = true, append(queue, p)
				}
			}
		}
		parts = append(parts, part.Tree().Translate(box.X, box.Y))
	}
	slices.SortStableFunc(parts, func(a, b quad.Tree) int { return b.Population().Cmp(a.Population()) })
	return parts[:min(len(parts), mostParts)]
}

func (s *subject) moves() bool { return s.phases != nil && (s.dx.Sign() != 0 || s.dy.Sign() != 0) }

// find returns where the subject is at a moment, or an empty box if it is not there.
func (s *subject) find(m Moment) (box geometry.Box) {
	if s.phases != nil {
		box = s.confirm(m)
	} else {
		reach := new(big.Int).Sub(m.Generation, s.generation)
		reach.Abs(reach).Mul(reach, big.NewInt(int64(rule.Rule(m.Rules).Range())))
		box = withoutMarks(quad.Tree(m.Board).Crop(s.box.Grow(reach)), m.Rules).Box()
	}
	if !box.Empty() {
		s.box, s.generation = box, m.Generation
	}
	return box
}

// confirm returns where a subject that recurs should be, if it is there and nothing touches it.
func (s *subject) confirm(m Moment) geometry.Box {
	periods, phase := new(big.Int).DivMod(new(big.Int).Sub(m.Generation, s.start), big.NewInt(int64(len(s.phases))), new(big.Int))
	cells := s.phases[phase.Int64()].Translate(new(big.Int).Mul(periods, s.dx), new(big.Int).Mul(periods, s.dy))
	box, around := cells.Box(), cells
	for _, step := range [...][2]int64{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		around = around.Overlay(cells.Translate(big.NewInt(step[0]), big.NewInt(step[1])))
	}
	if grid := rule.Rule(m.Rules).Grid(); !box.Empty() && !grid.Box(box).Holds(box.Grow(big.NewInt(1))) {
		cells, around = wrap(cells, grid), wrap(around, grid)
		// Astride a seam, the box of its cells would span the grid. So its own box goes where its middle does.
		var middle quad.Builder
		middle.Set(0, 0, 1)
		dx, dy := box.ToCentre()
		at := wrap(middle.Tree().Translate(new(big.Int).Neg(dx), new(big.Int).Neg(dy)), grid).Box()
		if at.Empty() {
			return at
		}
		box = box.Translate(dx, dy).Translate(at.X, at.Y)
	}
	if !withoutMarks(quad.Tree(m.Board).Intersect(around), m.Rules).Equal(cells) {
		return geometry.Box{}
	}
	return box
}

// wrap returns cells, which may have gone round a bounded grid any number of times, as they lie on it.
func wrap(cells quad.Tree, grid rule.Grid) quad.Tree {
	box, near := cells.Box(), cells.Normalize()
	cornerX, cornerY := grid.Corner()
	// However the edges are shifted or twisted, a move of twice the grid's area along a bounded axis changes nothing.
	circuit := new(big.Int).Mul(big.NewInt(2*max(grid.Width, 1)), big.NewInt(max(grid.Height, 1)))
	reduce := func(start *big.Int, corner, side int64) (within int64, origin *big.Int) {
		if side == 0 {
			return 0, start
		}
		from := new(big.Int).Sub(start, big.NewInt(corner))
		return from.Rem(from, circuit).Int64(), big.NewInt(corner)
	}
	left, originX := reduce(box.X, cornerX, grid.Width)
	top, originY := reduce(box.Y, cornerY, grid.Height)
	var wrapped quad.Builder
	bounds, _ := near.Bounds()
	for p, state := range near.Cells(bounds) {
		if u, v, ok := grid.Seen(left+int64(p.X), top+int64(p.Y)); ok {
			wrapped.Set(u, v, state)
		}
	}
	return wrapped.Tree().Translate(originX, originY)
}
