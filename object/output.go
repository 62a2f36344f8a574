package object

import (
	"cmp"
	"image"
	"maps"
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// output is what a source adds in a period.
type output struct {
	objects         map[string]int64
	staying, moving float64 // cells, on average over their phases
}

// add counts settled ash so many times.
func (o *output) add(a ash.Ash, times int64) {
	for _, c := range a.Clusters {
		total := &o.moving
		if c.Move == (image.Point{}) {
			total = &o.staying
		}
		for _, cells := range c.Populations {
			*total += float64(times) * float64(cells) / float64(c.Period)
		}
		for _, object := range c.Objects {
			o.objects[object.Apgcode] += times
		}
	}
}

// source names what has this output, or returns nil if it is no pure gain.
func (o *output) source(period int, move image.Point, r rule.Rule) *Source {
	const rounding = 0.5 // any object has a whole cell
	leaves, moves := o.staying > rounding, move != image.Point{}
	if min(o.staying, o.moving) < -rounding || max(o.staying, o.moving) < rounding || leaves && !moves {
		return nil
	}
	maps.DeleteFunc(o.objects, func(_ string, count int64) bool { return count == 0 })
	source := &Source{Gun, Motion{big.NewInt(int64(period)), big.NewInt(int64(move.X)), big.NewInt(int64(move.Y))}, sortedCounts(o.objects, r)}
	if slices.ContainsFunc(source.Emits, func(c Count) bool { return c.Count < 0 }) {
		return nil
	}
	if leaves {
		source.Kind = Puffer
	} else if moves {
		source.Kind = Rake
	}
	return source
}

// sortedCounts lists objects with their names: the commonest first, then by apgcode.
func sortedCounts(counts map[string]int64, r rule.Rule) (list []Count) {
	for code, count := range counts {
		c := Count{Apgcode: code, Count: count}
		if r == (rule.Rule{}) {
			c.Name = Name(code)
		}
		list = append(list, c)
	}
	slices.SortFunc(list, func(a, b Count) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Apgcode, b.Apgcode))
	})
	return list
}
