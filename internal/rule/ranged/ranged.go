// Package ranged is the family of Larger than Life and HROT: a cell lives or not
// by a count of the live cells in a shape around it, which may reach 500 cells.
// With more than two states, cells age as they do in Generations.
package ranged

import (
	"cmp"
	"image"
	"slices"
	"unique"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// Rule is a rule of this family. It is comparable. Only Parse makes one.
type Rule struct {
	spelling              unique.Handle[string] // canonical, so it stands for the lists and weights
	states, reach         int
	hexagonal, triangular bool
}

// States returns the number of cell states.
func (r Rule) States() int { return r.states }

// String returns the canonical spelling.
func (r Rule) String() string { return r.spelling.Value() }

// Hexagonal reports whether the cells are hexagons.
func (r Rule) Hexagonal() bool { return r.hexagonal }

// Triangular reports whether the cells are triangles. One whose x + y is odd has its
// shape upside down, so a pattern acts the same only after a move whose dx + dy is even.
func (r Rule) Triangular() bool { return r.triangular }

// Range returns how far a cell sees along either axis: the R of the spelling, or twice that for NL.
func (r Rule) Range() int { return r.reach }

// HasB0 reports whether empty space comes to life.
func (r Rule) HasB0() bool { return r.Definition().Background(true) }

// Keeps reports whether an orientation leaves the rule as it is.
func (r Rule) Keeps(o geometry.Orientation) bool {
	d := r.Definition()
	if d.weights == nil {
		d.radius = min(d.radius, 3) // a named shape has the same symmetries at every size
	}
	for p := range d.square() {
		q := o.Apply(p)
		if d.Weight(p.X, p.Y) != d.Weight(q.X, q.Y) || r.triangular && d.Weight(p.X, -p.Y) != d.Weight(q.X, -q.Y) {
			return false
		}
	}
	return true
}

// Symmetries returns the orientations that leave the rule as it is.
func (r Rule) Symmetries() (set geometry.OrientationSet) {
	for o := range geometry.Orientations {
		if r.Keeps(o) {
			set |= 1 << o
		}
	}
	return set
}

// Definition returns what it takes to run the rule. It costs as much as Parse.
func (r Rule) Definition() *Definition {
	d, err := parse(r.String())
	if err != nil {
		panic(err) // a canonical spelling always reads back
	}
	return d
}

// Definition is a rule laid open.
//
// A cell's count is the sum, over the offsets around it and (0, 0), of the
// offset's Weight times the Worth of the state there. A live cell then adds Own.
type Definition struct {
	Birth, Survival Counts

	radius, states int
	listed         bool // spelt as HROT
	middle         bool // M1
	shape          byte
	tiling         byte    // the H or L after a custom or weighted shape, or 0
	weights        []int8  // of such a shape, in reading order
	worths         []uint8 // by state, if the rule gives them

	positive, negative int // the sums of the weights of each sign
	ageing             lifelike.Rule
}

// Span is the counts from Low to High, both included.
type Span struct{ Low, High int }

// Counts is a set of counts: spans in order, no two of which touch.
type Counts []Span

// Has reports whether the set holds n.
func (c Counts) Has(n int) bool {
	i, _ := slices.BinarySearchFunc(c, n, func(s Span, n int) int { return cmp.Compare(s.High, n) })
	return i < len(c) && c[i].Low <= n
}

// Worth returns what a cell of this state multiplies its weight by.
func (d *Definition) Worth(state uint8) int {
	switch {
	case int(state) < len(d.worths):
		return int(d.worths[state])
	case state == lifelike.Live:
		return 1
	}
	return 0
}

// Totals returns the sum of the positive weights, and that of the negative ones.
func (d *Definition) Totals() (positive, negative int) { return d.positive, d.negative }

// Uniform returns the count of a cell on a board that is all in one state.
func (d *Definition) Uniform(state uint8) int { return (d.positive + d.negative) * d.Worth(state) }

// Background reports whether empty space is live in an odd or an even generation.
// A rule with B0 fills it: for ever if full space stays full, and otherwise in
// every odd generation. A board then holds the cells that differ from it.
func (d *Definition) Background(odd bool) bool {
	return d.Birth.Has(d.Uniform(0)) && (odd || d.Survival.Has(d.Uniform(lifelike.Live)+d.Own()))
}

// Next returns a cell's state a tick later, given its count without Own.
// Both states are the true ones, whatever the background.
func (d *Definition) Next(state uint8, count int) uint8 {
	if state == lifelike.Live {
		return d.ageing.After(state, d.Survival.Has(count+d.Own()))
	}
	return d.ageing.After(state, d.Birth.Has(count))
}

// square yields, in reading order, the offsets that may have a weight.
func (d *Definition) square() func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		for y := -d.radius; y <= d.radius; y++ {
			for x := -d.reach(); x <= d.reach(); x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
