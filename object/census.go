package object

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// Count is the number of objects of one apgcode.
type Count struct {
	Apgcode string
	Name    string // the common name under Conway's rule, if there is one
	Count   int64
}

// Place is one object of a census, where it is after [Ash.Ticks] generations.
type Place struct {
	Apgcode string
	// The smallest box about its cells, in the seed's coordinates. It may overlap another's.
	X, Y          *big.Int
	Width, Height int64
	// Its own period, and its move in that time.
	Period, DX, DY int64
}

// Ash is what a pattern leaves.
type Ash struct {
	// Kind, Lifespan and Ticks are as in [Identity].
	Kind            Kind
	Lifespan, Ticks int64
	// Objects has the commonest first, and then goes by apgcode. If Kind is
	// Grows or Unknown, they are those that stood apart after Ticks, and
	// Unsettled is the number of other cells.
	Objects   []Count
	Unsettled int64
	// Places has each of the objects, in row order of their boxes' top left cells.
	Places []Place
}

// Census runs a pattern until it settles, and counts the objects that it
// leaves, escaping spaceships included. As in apgsearch, objects that merely
// sit close count as their parts, while parts that need each other are one.
//
// It takes two-state Life-like rules without B0 on the unbounded plane. For others its
// error wraps [errors.ErrUnsupported].
func Census(ctx context.Context, seed gameoflife.Board, opts *Options) (Ash, error) {
	if opts != nil && !isLifeLike(rule.Rule(opts.Rules)) {
		return Ash{}, unsupported(fmt.Sprintf("a census needs a Life-like rule, whose objects have apgcodes, so rule %.140v is not supported", opts.Rules))
	}
	if opts != nil && !hasApgcodes(rule.Rule(opts.Rules)) {
		return Ash{}, unsupported(fmt.Sprintf("a census needs two states and the unbounded plane, so rule %v is not supported", opts.Rules))
	}
	w, err := watch(ctx, seed, opts)
	if err != nil {
		return Ash{}, err
	}
	result := Ash{Kind: w.found.Kind, Lifespan: w.found.Lifespan, Ticks: w.found.Ticks}
	if result.Kind == Empty || result.Kind == Dies {
		return result, nil
	}
	if !w.ash.Settled {
		w.splitAsItIs()
	}
	if err := cmp.Or(w.err, ctx.Err()); err != nil {
		return Ash{}, err
	}
	counts := map[string]int64{}
	result.Places = w.places()
	for _, place := range result.Places {
		counts[place.Apgcode]++
	}
	for code, count := range counts {
		c := Count{Apgcode: code, Count: count}
		if w.rule == (rule.Rule{}) {
			c.Name = Name(code)
		}
		result.Objects = append(result.Objects, c)
	}
	slices.SortFunc(result.Objects, func(a, b Count) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Apgcode, b.Apgcode))
	})
	result.Unsettled = int64(w.ash.Unsettled)
	return result, nil
}

// places lists the objects of the board that has been split.
func (w *watcher) places() []Place {
	var objects []ash.Object
	for _, cluster := range w.ash.Clusters {
		for _, o := range cluster.Objects {
			o.Box = o.Box.Add(cluster.At)
			objects = append(objects, o)
		}
	}
	slices.SortFunc(objects, func(a, b ash.Object) int {
		return cmp.Or(cmp.Compare(a.Box.Min.Y, b.Box.Min.Y), cmp.Compare(a.Box.Min.X, b.Box.Min.X),
			cmp.Compare(a.Box.Max.Y, b.Box.Max.Y), cmp.Compare(a.Box.Max.X, b.Box.Max.X), cmp.Compare(a.Apgcode, b.Apgcode))
	})
	places := slices.Grow([]Place(nil), len(objects))
	for _, o := range objects {
		places = append(places, Place{
			o.Apgcode, plus(w.x, o.Box.Min.X), plus(w.y, o.Box.Min.Y), int64(o.Box.Dx()), int64(o.Box.Dy()),
			int64(o.Period), int64(o.Move.X), int64(o.Move.Y),
		})
	}
	return places
}

// splitAsItIs finds the objects of a board that was not proved to settle by splitting it.
func (w *watcher) splitAsItIs() {
	const commonPeriods, mostCells = 12, 1 << 21
	tree := w.engine.Tree()
	periodic := w.found.Period != nil && w.found.Kind != Grows
	if !periodic && (w.SettledOnly || tree.Root().Count() > mostCells) {
		w.ash.Unsettled = int(tree.Root().Count())
		return
	}
	cells := w.cells(tree)
	if w.err != nil {
		return
	}
	if !periodic {
		w.ash = w.resolver.Resolve(cells, commonPeriods)
		return
	}
	period := int(w.found.Period.Int64())
	if w.ash = w.resolver.Resolve(cells, period); w.ash.Unsettled > 0 {
		w.ash = w.resolver.Whole(cells, period)
	}
}
