package ash

import (
	"image"
	"slices"

	"github.com/gameoflife/gameoflife/internal/rule"
)

// A cluster is made of islands: cells that touch, in one generation or from
// one to the next. Islands affect each other only at dead cells between them,
// where one may prevent a birth that another would cause alone. An object is a
// set of islands that causes no such birth by itself, and a cluster counts as
// the most objects that it can be split into. So a bi-block is two blocks, but
// an aircraft carrier is one object.

// gap is a cell that stays dead next to several islands: for each of its
// neighbours in reading order, the island, or none.
type gap [9]int32

const none = -1

// split returns the sorted apgcodes of a cluster's objects.
func (r *Resolver) split(s Shape, c *Cluster) []string {
	islands, gaps := r.islands(s, c)
	search := partition{Resolver: r, cells: s, period: c.Period, islands: islands, gaps: gaps, tries: 4096}
	search.extend(groups(nil).reset(len(s)))
	return search.best
}

// islands names the island of each cell of the first phase by its first cell, and finds the gaps.
func (r *Resolver) islands(s Shape, c *Cluster) (islands []int32, gaps []gap) {
	g := groups(nil).reset(len(s))
	distinct := map[gap]bool{}
	// Each live cell is labelled with a cell of the first phase that it descends from.
	labels := make(map[uint64]int32, len(s))
	key := func(p image.Point) uint64 { return uint64(p.Y)<<32 + uint64(p.X) } // unique, as a cluster is far less than 2^31 wide
	for i, cell := range s {
		labels[key(cell.Point)] = int32(i)
	}
	neighbours := func(p image.Point) (n gap, first int32, mixed bool) {
		first = none
		around(p, func(i int, q image.Point) {
			n[i] = none
			if label, live := labels[key(q)]; live {
				if n[i] = int32(g.root(int(label))); first == none {
					first = n[i]
				}
				mixed = mixed || n[i] != first
			}
		})
		return n, first, mixed
	}
	joinAround := func(p image.Point) int32 {
		n, first, _ := neighbours(p)
		for _, label := range n {
			if label != none {
				g.join(int(first), int(label))
			}
		}
		return first
	}
	before := slices.Clone(s)
	for phase, cells := range r.phases(s, c.Period+1) {
		if phase == 0 || r.stopped() {
			continue
		}
		next := make(map[uint64]int32, len(cells))
		for _, cell := range before {
			joinAround(cell.Point)
		}
		for _, cell := range cells {
			next[key(cell.Point)] = joinAround(cell.Point)
		}
		visited := make(map[uint64]bool, 4*len(before))
		for _, cell := range before {
			around(cell.Point, func(_ int, q image.Point) {
				if visited[key(q)] {
					return
				}
				visited[key(q)] = true
				if n, _, mixed := neighbours(q); mixed {
					distinct[n] = true
				}
			})
		}
		before = append(before[:0], cells...)
		if labels = next; phase == c.Period {
			for i, cell := range cells {
				g.join(i, int(labels[key(cell.Point)]))
			}
		}
	}
	for i := range s {
		islands = append(islands, int32(g.root(i)))
	}
	for n := range distinct {
		for i, label := range n {
			if label != none {
				n[i] = islands[label]
			}
		}
		gaps = append(gaps, n)
	}
	slices.SortFunc(gaps, func(a, b gap) int { return slices.Compare(a[:], b[:]) })
	return islands, slices.Compact(gaps)
}

// partition searches for the way to group islands into the most objects. Among
// equals the first list of codes wins, whatever the cluster's phase and orientation.
type partition struct {
	*Resolver
	cells   Shape
	period  int
	islands []int32
	gaps    []gap
	tries   int // after which the search takes only the first choice
	best    []string
}

// extend joins groups of islands until none causes a birth.
func (p *partition) extend(g groups) {
	for {
		var needy int
		var choices []int
		forced := false
		for i := range p.gaps {
			group, helpers := p.shortfall(g, &p.gaps[i])
			if len(helpers) == 1 || len(helpers) > 1 && p.tries <= 0 {
				g.join(group, helpers[0])
				forced = true
			} else if helpers != nil && choices == nil {
				needy, choices = group, helpers
			}
		}
		if forced {
			continue
		}
		if choices == nil {
			p.consider(g)
		}
		for i, helper := range choices {
			if p.tries -= 1 + len(p.cells)/64; i == 0 || p.tries > 0 {
				choice := slices.Clone(g)
				choice.join(needy, helper)
				p.extend(choice)
			}
		}
		return
	}
}

// shortfall finds a group that alone would cause a birth in a gap, and the others that are there.
func (p *partition) shortfall(g groups, n *gap) (group int, helpers []int) {
	var present []int
	var seen [len(n)]rule.Neighbourhood
	for i, island := range n {
		if island == none {
			continue
		}
		root := g.root(int(island))
		if !slices.Contains(present, root) {
			present = append(present, root)
		}
		seen[slices.Index(present, root)] |= rule.NW >> i
	}
	for i, root := range present {
		if len(present) > 1 && p.table.Has(seen[i]) {
			return root, slices.Delete(present, i, i+1)
		}
	}
	return 0, nil
}

func (p *partition) consider(g groups) {
	parts := map[int]Shape{}
	for i, cell := range p.cells {
		root := g.root(int(p.islands[i]))
		parts[root] = append(parts[root], cell)
	}
	if len(parts) < len(p.best) {
		return
	}
	var codes []string
	for _, part := range parts {
		period, move := p.recurrence(part, p.period)
		namer := Namer{Orientations: p.orientations}
		for _, cells := range p.phases(part, period) {
			namer.Add(cells)
		}
		codes = append(codes, namer.Code(move != image.Point{}))
	}
	slices.Sort(codes)
	if len(codes) > len(p.best) || slices.Compare(codes, p.best) < 0 {
		p.best = codes
	}
}
