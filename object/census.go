package object

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/field"
	"github.com/gameoflife/gameoflife/internal/quad"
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
	// Kind, Lifespan and Ticks are as in [Identity], though Ticks need not be the same number.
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
	if result, ok := censusSmall(ctx, seed, opts); ok {
		return result, nil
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
	result.list(w.ash.Clusters, w.x, w.y, w.rule)
	result.Unsettled = int64(w.ash.Unsettled)
	return result, nil
}

// censusSmall answers for a small seed that soon settles or dies, as most do, by the means of the soup search.
// Whatever else may be, an error included, is for the watcher to find.
func censusSmall(ctx context.Context, seed gameoflife.Board, opts *Options) (result Ash, ok bool) {
	const widest = 256
	o, err := opts.withValidLimits()
	tree, r := quad.Tree(seed), rule.Rule(o.Rules)
	tight := o.Effort > 0 && o.Effort < 1 || o.MemoryLimit != 0 && o.MemoryLimit < field.Bytes || o.Threads < 0
	if err != nil || tight || hasB0(r) || tree.Root().MaxState() != 1 || tree.Root().Leaves() > widest {
		return Ash{}, false
	}
	box := tree.Box()
	if box.W.Cmp(big.NewInt(widest)) > 0 || box.H.Cmp(big.NewInt(widest)) > 0 {
		return Ash{}, false
	}
	x, y := box.ToCentre()
	outcome, err := field.Settle(ctx, r, ash.ShapeOf(tree.Translate(x, y), everywhere))
	// With no lifespan, the seed itself may recur.
	if err != nil || outcome.Lifespan == 0 || o.Limit > 0 && int64(outcome.Ticks) > o.Limit {
		return Ash{}, false
	}
	if len(outcome.Parts) == 0 {
		return Ash{Kind: Dies, Lifespan: int64(outcome.Lifespan), Ticks: int64(outcome.Lifespan)}, true
	}
	clusters := make([]ash.Placed, len(outcome.Parts))
	for i, part := range outcome.Parts {
		clusters[i] = part.Placed
	}
	result = Ash{Kind: Settles, Lifespan: int64(outcome.Lifespan), Ticks: int64(outcome.Ticks)}
	result.list(clusters, x.Neg(x), y.Neg(y), r)
	return result, true
}

// list fills in the objects and places of some clusters, whose cells are counted from (x, y).
func (a *Ash) list(clusters []ash.Placed, x, y *big.Int, r rule.Rule) {
	objects := make([]ash.Object, 0, 2*len(clusters))
	for _, cluster := range clusters {
		for _, o := range cluster.Objects {
			o.Box = o.Box.Add(cluster.At)
			objects = append(objects, o)
		}
	}
	slices.SortFunc(objects, func(a, b ash.Object) int {
		return cmp.Or(cmp.Compare(a.Box.Min.Y, b.Box.Min.Y), cmp.Compare(a.Box.Min.X, b.Box.Min.X),
			cmp.Compare(a.Box.Max.Y, b.Box.Max.Y), cmp.Compare(a.Box.Max.X, b.Box.Max.X), cmp.Compare(a.Apgcode, b.Apgcode))
	})
	a.Places = slices.Grow(a.Places, len(objects))
	counts := map[string]int64{}
	for _, o := range objects {
		counts[o.Apgcode]++
		a.Places = append(a.Places, Place{
			o.Apgcode, plus(x, o.Box.Min.X), plus(y, o.Box.Min.Y), int64(o.Box.Dx()), int64(o.Box.Dy()),
			int64(o.Period), int64(o.Move.X), int64(o.Move.Y),
		})
	}
	a.Objects = sortedCounts(counts, r)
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
