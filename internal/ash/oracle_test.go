package ash

import (
	"image"
	"maps"
	"slices"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// oracle splits ash by the definition, and shares no code with a Resolver. Cells that touch, in one
// generation or from one to the next, are an island. An object is a set of islands that
// does alone just what it does among the rest. Every way to group the islands is tried.
type oracle struct{ rule lifelike.Rule }

type cellSet map[image.Point]bool

func setOf(s Shape) cellSet {
	set := cellSet{}
	for _, c := range s {
		set[c.Point] = true
	}
	return set
}

func (set cellSet) shape() (s Shape) {
	for p := range set {
		s = append(s, Cell{Point: p, State: 1})
	}
	s.Sort()
	return s
}

func (set cellSet) moved(by image.Point) cellSet {
	moved := cellSet{}
	for p := range set {
		moved[p.Add(by)] = true
	}
	return moved
}

var square = []image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {0, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

func (o oracle) tick(live cellSet) cellSet {
	seen := map[image.Point]lifelike.Neighbourhood{}
	for p := range live {
		for _, d := range square {
			seen[p.Sub(d)] |= lifelike.At(d)
		}
	}
	next := cellSet{}
	for p, n := range seen {
		if o.rule.Next(uint8(n/lifelike.Centre&1), n, false) == 1 {
			next[p] = true
		}
	}
	return next
}

// cycle returns the phases of a board that recurs within some ticks, and its move; else nil.
func (o oracle) cycle(board cellSet, ticks int) (phases []cellSet, move image.Point) {
	for now := board; len(phases) < ticks && len(now) > 0; {
		phases, now = append(phases, now), o.tick(now)
		if len(now) == len(board) {
			if move = now.shape()[0].Sub(board.shape()[0].Point); maps.Equal(board.moved(move), now) {
				return phases, move
			}
		}
	}
	return nil, move
}

// islands returns the cells of each island in every phase.
func (o oracle) islands(phases []cellSet, move image.Point) (islands [][]cellSet) {
	touching := square
	if o.rule.Hexagonal() {
		touching = slices.DeleteFunc(slices.Clone(square), func(d image.Point) bool { return d.X*d.Y < 0 })
	}
	period := len(phases)
	left := make([]cellSet, period)
	for i := range left {
		left[i] = maps.Clone(phases[i])
	}
	var flood func(island []cellSet, phase int, p image.Point)
	flood = func(island []cellSet, phase int, p image.Point) {
		if phase < 0 {
			phase, p = period-1, p.Add(move)
		} else if phase == period {
			phase, p = 0, p.Sub(move)
		}
		if !left[phase][p] {
			return
		}
		delete(left[phase], p)
		island[phase][p] = true
		for _, d := range touching {
			for step := -1; step <= 1; step++ {
				flood(island, phase+step, p.Add(d))
			}
		}
	}
	for len(left[0]) > 0 {
		island := make([]cellSet, period)
		for i := range island {
			island[i] = cellSet{}
		}
		flood(island, 0, left[0].shape()[0].Point)
		islands = append(islands, island)
	}
	return islands
}

// object returns the first phase of the islands whose bits are set, or nil if they need another.
func (o oracle) object(islands [][]cellSet, move image.Point, members int) cellSet {
	period := len(islands[0])
	phases := make([]cellSet, period)
	for phase := range phases {
		phases[phase] = cellSet{}
		for i, island := range islands {
			if members>>i&1 != 0 {
				maps.Copy(phases[phase], island[phase])
			}
		}
	}
	phases = append(phases, phases[0].moved(move))
	for phase := range period {
		if !maps.Equal(o.tick(phases[phase]), phases[phase+1]) {
			return nil
		}
	}
	return phases[0]
}

// splits returns every way to group islands into the most objects.
func (o oracle) splits(islands [][]cellSet, move image.Point) (best [][]cellSet) {
	objects := make([]cellSet, 1<<len(islands))
	for members := 1; members < len(objects); members++ {
		objects[members] = o.object(islands, move, members)
	}
	var extend func(chosen []cellSet, left int)
	extend = func(chosen []cellSet, left int) {
		if left == 0 && (best == nil || len(chosen) > len(best[0])) {
			best = [][]cellSet{chosen}
		} else if left == 0 && len(chosen) == len(best[0]) {
			best = append(best, chosen)
		}
		// Each set of what is left that has the first of it.
		for members := left; members > 0; members = (members - 1) & left {
			if members&(left&-left) != 0 && objects[members] != nil {
				extend(append(slices.Clone(chosen), objects[members]), left&^members)
			}
		}
	}
	extend(nil, len(objects)-1)
	return best
}
