package ranged

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/gameoflife/gameoflife/internal/rule/ranged"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// The directions of running sums. A sum's entry is its cell plus the entry one step back.
var (
	east      = image.Pt(1, 0)
	south     = image.Pt(0, 1)
	southEast = image.Pt(1, 1)
	southWest = image.Pt(-1, 1)
)

// margin is how far beyond its range a cell may read the tables: a step back for each sum in one direction.
const margin = 2

// recipe is one way to count a shape. First the cells are summed in each direction of base, one
// sum upon another. In that table only the changes of weight matter, which for a solid shape is
// its outline. Straight runs of those are then read from one more sum, in a direction of runs.
type recipe struct{ base, runs []image.Point }

var recipes = []recipe{
	{base: []image.Point{east, south}},                                            // custom shapes made of boxes
	{base: []image.Point{south}, runs: []image.Point{southEast, southWest}},       // diamonds
	{base: []image.Point{south}, runs: []image.Point{east}},                       // circles
	{base: []image.Point{south}, runs: []image.Point{east, southEast, southWest}}, // hexagons, triangles
	{base: []image.Point{east, east, south, south}},                               // Gaussian
	{runs: []image.Point{east, south, southEast, southWest}},                      // lines, checkerboards
	{}, // anything small or irregular
}

// step makes one table from another, or in its place. Table 0 starts as the cells.
type step struct {
	direction image.Point
	from, to  int
}

// term is an entry of a table, at an offset from the cell, and what it is multiplied by.
type term struct {
	x, y   int16
	table  int32
	weight int32
}

// group is terms that are added, and then terms that are taken away. Lanes cannot all multiply,
// so weights go bit by bit, from the highest, and the sum so far is doubled in between.
type group struct {
	doublings int // before the group
	terms     []term
	added     int
}

// plan is how to count under one rule, and what to make of a count.
type plan struct {
	reach  int
	slides bool // the shape is a box, so there are no steps, and table 1 sums a row of its columns
	steps  []step
	tables int
	sums   [][]group // for an even cell and, if it differs, for an odd one
	terms  int       // in all groups
	verdicts
	lanes lanes
}

func newPlan(r ranged.Rule) (*plan, error) {
	d := r.Definition()
	p := &plan{reach: r.Range(), verdicts: newVerdicts(d, r.States())}
	var err error
	if p.lanes, err = lanesFor(p.most - p.least); err != nil {
		return nil, err
	}
	if d.Boxed() {
		reach := int16(p.reach) // the row to read is the first of its table
		ends := []term{{reach, -reach - margin, 1, 1}, {-reach - 1, -reach - margin, 1, -1}}
		p.slides, p.tables, p.terms, p.sums = true, 2, len(ends), [][]group{groupByBit(ends)}
		return p, nil
	}
	shapes := []shape{newShape(d, p.reach, 1)}
	if r.Triangular() {
		shapes = append(shapes, newShape(d, p.reach, -1))
	}
	var best draft
	best.cost = math.MaxInt
	for _, recipe := range recipes {
		yield.Poll()
		if d := recipe.draft(shapes, best.cost); d.cost < best.cost {
			best = d
		}
	}
	p.steps, p.tables = best.steps, best.tables
	for _, terms := range best.sums {
		groups := groupByBit(terms)
		for _, g := range groups {
			p.terms += len(g.terms)
		}
		p.sums = append(p.sums, groups)
	}
	return p, nil
}

func (p *plan) bytes() int64 {
	const termBytes = 12
	return int64(p.terms) * termBytes
}

// shape is a square of weights in reading order, with the margin all round.
type shape struct {
	weights []int32
	side    int
}

func newShape(d *ranged.Definition, reach, down int) shape {
	centre := reach + margin
	s := shape{side: 2*centre + 1}
	s.weights = make([]int32, s.side*s.side)
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			s.weights[(centre+y)*s.side+centre+x] = int32(d.Weight(x, down*y))
		}
	}
	return s
}

// draft is a recipe worked out. Its cost is in passes over the cells.
type draft struct {
	steps  []step
	tables int
	sums   [][]term
	cost   int
}

// draft gives up once the cost reaches a bound.
func (r recipe) draft(shapes []shape, bound int) draft {
	d, base := draft{tables: 1}, 0
	for i, direction := range r.base {
		// A sum down the rows needs its own last row, so the next must not overwrite it.
		base = d.addStep(direction, base, i == 0 || r.base[i-1] == east)
	}
	runTables := map[image.Point]int{}
	for _, s := range shapes {
		rest := slices.Clone(s.weights)
		for _, direction := range r.base {
			for i, ahead := 0, direction.Y*s.side+direction.X; i+ahead < len(rest); i++ {
				rest[i] -= rest[i+ahead]
			}
		}
		var terms []term
		add := func(at, table int, weight int32) {
			terms = append(terms, term{int16(at%s.side - s.side/2), int16(at/s.side - s.side/2), int32(table), weight})
			d.cost += bits.OnesCount32(uint32(max(weight, -weight)))
		}
		for at := 0; at < len(rest) && d.cost < bound; at++ {
			weight := rest[at]
			if weight == 0 {
				continue
			}
			direction, length := r.longestRun(rest[at:], s.side)
			if length <= 2 { // which is no dearer cell by cell
				add(at, base, weight)
				continue
			}
			if _, made := runTables[direction]; !made {
				runTables[direction] = d.addStep(direction, base, false)
			}
			ahead := direction.Y*s.side + direction.X
			add(at+(length-1)*ahead, runTables[direction], weight)
			add(at-ahead, runTables[direction], -weight)
			for i := range length {
				rest[at+i*ahead] = 0
			}
		}
		d.sums = append(d.sums, terms)
	}
	return d
}

// longestRun returns the longest run of the first weight. The margin ends every run.
func (r recipe) longestRun(weights []int32, side int) (direction image.Point, length int) {
	for _, d := range r.runs {
		n := 1
		for weights[n*(d.Y*side+d.X)] == weights[0] {
			n++
		}
		if n > length {
			direction, length = d, n
		}
	}
	return direction, length
}

// addStep returns the table that the step makes.
func (d *draft) addStep(direction image.Point, from int, inPlace bool) (to int) {
	// A step writes as well as reads, halo included; and one along a row must shuffle lanes.
	const stepCost, shuffleCost, tableCost = 3, 3, 2
	if d.cost += stepCost; direction == east {
		d.cost += shuffleCost
	}
	if to = from; !inPlace {
		to = d.tables
		d.tables++
		d.cost += tableCost
	}
	d.steps = append(d.steps, step{direction, from, to})
	return to
}

// mostTerms bounds a group, so that there is soon a chance to stop.
const mostTerms = 256

func groupByBit(terms []term) (groups []group) {
	var all int32
	for _, t := range terms {
		all |= max(t.weight, -t.weight)
	}
	doublings := 0
	for bit := bits.Len32(uint32(all)) - 1; bit >= 0; bit-- {
		var chosen []term
		for _, t := range terms {
			if max(t.weight, -t.weight)>>bit&1 == 1 {
				chosen = append(chosen, t)
			}
		}
		for part := range slices.Chunk(chosen, mostTerms) {
			slices.SortStableFunc(part, func(a, b term) int { return int(b.weight>>31 - a.weight>>31) })
			added := slices.IndexFunc(part, func(t term) bool { return t.weight < 0 })
			if added < 0 {
				added = len(part)
			}
			groups, doublings = append(groups, group{doublings, part, added}), 0
		}
		if bit > 0 {
			doublings++
		}
	}
	if doublings > 0 {
		groups = append(groups, group{doublings: doublings})
	}
	return groups
}
