package ash

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

const (
	lookAhead   = 24
	mostIslands = 8
)

// constellations makes boards of the objects that small soups leave under a rule.
type constellations struct {
	oracle
	*rand.Rand
	parts []cellSet
}

func newConstellations(t *testing.T, rule string, seed uint64) *constellations {
	c := &constellations{oracle: oracle{lifeLike(t, rule)}, Rand: rand.New(rand.NewPCG(seed, 0))}
	stepper, seen := NewResolver(c.rule), map[string]bool{}
	for try := 0; try < 1500 && len(c.parts) < 40; try++ {
		soup, side := cellSet{}, 3+try%4
		for range side * side * 2 / 3 {
			soup[image.Pt(c.IntN(side), c.IntN(side))] = true
		}
		var left Shape
		for _, left = range stepper.Phases(soup.shape(), 30+try%4) {
			if len(left) == 0 || len(left) > 40 {
				break
			}
		}
		if period, _ := stepper.recurrence(left, 12); period > 0 && len(left) > 0 && !seen[string(left.AppendKey(nil))] {
			seen[string(left.AppendKey(nil))], c.parts = true, append(c.parts, setOf(left).moved(left[0].Mul(-1)))
		}
	}
	return c
}

// beside adds a part at about some distance from a cell of a board.
func (c *constellations) beside(board cellSet, reach int) cellSet {
	at := image.Pt(c.IntN(2*reach+1)-reach, c.IntN(2*reach+1)-reach)
	if len(board) > 0 {
		at = at.Add(board.shape()[c.IntN(len(board))].Point)
	}
	both := c.parts[c.IntN(len(c.parts))].moved(at)
	maps.Copy(both, board)
	return both
}

// periodic packs parts closely. Where they touch, they may react and settle into what needs its neighbours.
func (c *constellations) periodic() (board cellSet) {
	for range 16 {
		more := c.beside(board, 4)
		for range 4 * c.IntN(2) {
			more = c.tick(more)
		}
		if phases, move := c.cycle(more, 12); phases != nil && len(c.islands(phases, move)) <= mostIslands {
			board = more
		}
	}
	return board
}

// still fills a box with a random still life, by backtracking. Many of its islands need others.
func (c *constellations) still() cellSet {
	// The box has a margin of two dead cells.
	const side = 8 + 4
	var live [side][side]bool
	width, height, tries := 5+c.IntN(4), 5+c.IntN(4), 20_000
	stays := func(x, y int) bool {
		var n lifelike.Neighbourhood
		for _, d := range square {
			if live[y+d.Y][x+d.X] {
				n |= lifelike.At(d)
			}
		}
		return (c.rule.Next(uint8(n/lifelike.Centre&1), n, false) == 1) == live[y][x]
	}
	var fill func(i int) bool
	fill = func(i int) bool {
		x, y := 2+i%(width+2), 2+i/(width+2)
		if tries--; y == height+4 || tries < 0 {
			return tries >= 0
		}
		first := c.IntN(3) > 0
		for _, state := range [2]bool{first, !first} {
			if live[y][x] = state; (!state || x < width+2 && y < height+2) && stays(x-1, y-1) && fill(i+1) {
				return true
			}
		}
		live[y][x] = false
		return false
	}
	board := cellSet{}
	if fill(0) {
		for i := range side * side {
			if live[i/side][i%side] {
				board[image.Pt(i%side, i/side)] = true
			}
		}
	}
	return board
}

var splitRules = []string{"B3/S23", "B36/S125", "B3/S2-i34q", "B3678/S34678", "B2/S34H", "B24/S1H", "B2/S013V", "B34/S03", "B2ce3/S012e", "B3/S012"}

func TestSplitsMatchTheOracle(t *testing.T) {
	boards := 200
	if testing.Short() {
		boards = 32
	}
	var several, bound, tied int
	for _, rule := range splitRules {
		c := newConstellations(t, rule, 1)
		r := NewResolver(c.rule)
		for i := range boards {
			board := c.still()
			if i%8 == 0 {
				board = c.periodic()
			}
			phases, move := c.cycle(board, 12)
			if phases == nil {
				continue
			}
			islands := c.islands(phases, move)
			if len(islands) > mostIslands {
				continue
			}
			splits := c.splits(islands, move)
			a := r.Resolve(board.shape(), lookAhead)
			var got []Object
			for _, cluster := range a.Clusters {
				for _, o := range cluster.Objects {
					o.Box = o.Box.Add(cluster.At)
					got = append(got, o)
				}
			}
			// Of equal splits, one with the first list of codes must win.
			var want [][]Object
			for _, split := range splits {
				want = append(want, c.described(split))
			}
			slices.SortFunc(got, byCodeAndPlace)
			byCodes := func(a, b []Object) int {
				return slices.CompareFunc(a, b, func(a, b Object) int { return cmp.Compare(a.Apgcode, b.Apgcode) })
			}
			first := slices.MinFunc(want, byCodes)
			if !a.Settled || byCodes(got, first) != 0 || !slices.ContainsFunc(want, func(w []Object) bool { return slices.Equal(got, w) }) {
				t.Errorf("under %s, %v (settled: %v) splits into\n%v, want\n%v", rule, board.shape(), a.Settled, got, first)
				break
			}
			several, bound, tied = several+min(len(got)-1, 1), bound+min(len(islands)-len(got), 1), tied+min(len(splits)-1, 1)
		}
	}
	t.Logf("%d boards had several objects, %d had islands that need another, and %d had several best splits", several, bound, tied)
	if several == 0 || bound == 0 {
		t.Error("the boards were too plain")
	}
}

func (o oracle) described(split []cellSet) (objects []Object) {
	for _, cells := range split {
		phases, move := o.cycle(cells, lookAhead)
		namer := Namer{Orientations: o.rule.Orientations()}
		for _, phase := range phases {
			namer.Add(phase.shape())
		}
		objects = append(objects, Object{namer.Code(move != image.Point{}), cells.shape().Bounds(), len(phases), move})
	}
	slices.SortFunc(objects, byCodeAndPlace)
	return objects
}

func byCodeAndPlace(a, b Object) int {
	return cmp.Or(cmp.Compare(a.Apgcode, b.Apgcode), cmp.Compare(fmt.Sprint(a.Box), fmt.Sprint(b.Box)))
}

func TestWhatHasSettledGoesOnAsItsClustersSay(t *testing.T) {
	boards := 60
	if testing.Short() {
		boards = 8
	}
	settled, unsettled := 0, 0
	for _, rule := range splitRules {
		c := newConstellations(t, rule, 2)
		r := NewResolver(c.rule)
		for range boards {
			board := c.beside(c.beside(c.beside(nil, 0), 12), 12)
			// A long look leaves a long trail behind a ship.
			a := r.Resolve(board.shape(), 1<<c.IntN(8))
			if !a.Settled {
				unsettled++
				continue
			}
			settled++
			for tick, now := 0, board; tick < 150; tick, now = tick+1, c.tick(now) {
				if !maps.Equal(now, setOf(r.Traced(a.Clusters, tick))) {
					t.Fatalf("under %s, %v is not its clusters at tick %d", rule, board.shape(), tick)
				}
			}
		}
	}
	if settled == 0 || unsettled == 0 {
		t.Errorf("%d boards settled, and %d did not", settled, unsettled)
	}
}
