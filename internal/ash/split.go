package ash

import (
	"cmp"
	"image"
	"slices"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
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

// join puts the cell's neighbours in one group, and returns one of them.
func (n *gap) join(g groups) (first int32) {
	first = none
	for _, label := range n {
		if first == none {
			first = label
		} else if label != none {
			g.join(int(first), int(label))
		}
	}
	return first
}

// relabel names each neighbour by its group, and reports whether there are several.
func (n *gap) relabel(g groups) (mixed bool) {
	last := int32(none)
	for i, label := range n {
		if label != none {
			n[i] = int32(g.root(int(label)))
			mixed, last = mixed || last != none && last != n[i], n[i]
		}
	}
	return mixed
}

// views holds, for each place on or next to a live cell, the labels around it.
type views struct {
	hexagonal bool // so that cells do not touch to the north-east and south-west
	index     map[uint64]int
	seen      []gap
}

func (v *views) gather(cells Shape, labels []int32) {
	v.index, v.seen = make(map[uint64]int, 4*len(cells)), slices.Grow(v.seen[:0], 4*len(cells))
	for i, cell := range cells {
		around(cell.Point, func(direction int, p image.Point) {
			if !v.hexagonal || (lifelike.NW>>direction)&(lifelike.NE|lifelike.SW) == 0 {
				v.at(p)[8-direction] = labels[i]
			}
		})
	}
}

func (v *views) at(p image.Point) *gap {
	key := uint64(p.Y)<<32 + uint64(p.X) // unique, as a cluster is far less than 2^31 wide
	i, known := v.index[key]
	if !known {
		i, v.seen = len(v.seen), append(v.seen, gap{none, none, none, none, none, none, none, none, none})
		v.index[key] = i
	}
	return &v.seen[i]
}

// split returns a cluster's objects, by apgcode.
func (r *Resolver) split(s Shape, c *Cluster) []Object {
	islands, gaps := r.islands(s, c)
	search := partition{Resolver: r, cells: s, period: c.Period, islands: islands, gaps: gaps, tries: 4096}
	search.extend(groups(nil).reset(len(s)))
	return search.best
}

// islands names the island of each cell of the first phase by its first cell, and finds the gaps.
func (r *Resolver) islands(s Shape, c *Cluster) (islands []int32, gaps []gap) {
	const workPerCell = 8
	g := groups(nil).reset(len(s))
	// Each live cell is labelled with a cell of the first phase that it descends from.
	labels, before := slices.Clone([]int32(g)), slices.Clone(s)
	distinct := map[gap]bool{}
	v := views{hexagonal: r.hexagonal}
	for phase, cells := range r.Phases(s, c.Period+1) {
		if phase == 0 || !r.spend(workPerCell*len(cells)) {
			continue
		}
		v.gather(before, labels)
		for _, cell := range before {
			v.at(cell.Point).join(g)
		}
		labels, before = labels[:0], append(before[:0], cells...)
		for i, cell := range cells {
			if labels = append(labels, v.at(cell.Point).join(g)); phase == c.Period {
				g.join(i, int(labels[i]))
			}
		}
		for _, n := range v.seen {
			if n.relabel(g) {
				distinct[n] = true
			}
		}
	}
	for i := range s {
		islands = append(islands, int32(g.root(i)))
	}
	for n := range distinct {
		if n.relabel(g) {
			gaps = append(gaps, n)
		}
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
	best    []Object
}

// extend joins groups of islands until none causes a birth.
func (p *partition) extend(g groups) {
	for p.spend(len(p.gaps)) {
		var incomplete int
		var choices []int
		forced := false
		for i := range p.gaps {
			group, others := p.unpreventedBirth(g, &p.gaps[i])
			if len(others) == 1 || len(others) > 1 && p.tries <= 0 {
				g.join(group, others[0])
				forced = true
			} else if others != nil && choices == nil {
				incomplete, choices = group, others
			}
		}
		if forced {
			continue
		}
		if choices == nil {
			p.consider(g)
		}
		for i, other := range choices {
			if p.tries -= 1 + len(p.cells)/64; i == 0 || p.tries > 0 {
				choice := slices.Clone(g)
				choice.join(incomplete, other)
				p.extend(choice)
			}
		}
		return
	}
}

// unpreventedBirth finds a group that alone would cause a birth in a gap, and the others that are there.
func (p *partition) unpreventedBirth(g groups, n *gap) (group int, others []int) {
	var present []int
	var seen [len(n)]lifelike.Neighbourhood
	for i, island := range n {
		if island == none {
			continue
		}
		root := g.root(int(island))
		if !slices.Contains(present, root) {
			present = append(present, root)
		}
		seen[slices.Index(present, root)] |= lifelike.NW >> i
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
	var objects []Object
	for _, part := range parts {
		code, period, move := p.name(part, p.period)
		objects = append(objects, Object{code, part.Bounds().Sub(p.cells[0].Point), period, move})
	}
	byCode := func(a, b Object) int { return cmp.Compare(a.Apgcode, b.Apgcode) }
	slices.SortFunc(objects, byCode)
	if len(objects) > len(p.best) || slices.CompareFunc(objects, p.best, byCode) < 0 {
		p.best = objects
	}
}
