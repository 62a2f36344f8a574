package object

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// Count is the number of objects of one apgcode.
type Count struct {
	Apgcode string
	Name    string // the common name under Conway's rule, if there is one
	Count   int64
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
}

// Census runs a pattern until it settles, and counts the objects that it
// leaves, escaping spaceships included. As in apgsearch, objects that merely
// sit close count as their parts, while parts that need each other are one.
//
// It takes two-state rules without B0 on the unbounded plane. For others its
// error wraps [errors.ErrUnsupported].
func Census(ctx context.Context, seed gameoflife.Board, opts *Options) (Ash, error) {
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
	for _, cluster := range w.ash.Clusters {
		for _, code := range cluster.Objects {
			counts[code]++
		}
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
	result.Unsettled = int64(w.ash.Restless)
	return result, nil
}

// splitAsItIs finds the objects of a board that was not proved to settle by splitting it.
func (w *watcher) splitAsItIs() {
	const commonPeriods, mostCells = 12, 1 << 21
	tree := w.engine.Tree()
	periodic := w.found.Period != nil && w.found.Kind != Grows
	if !periodic && tree.Root().Count() > mostCells {
		w.ash.Restless = int(tree.Root().Count())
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
	if w.ash = w.resolver.Resolve(cells, period); w.ash.Restless > 0 {
		w.ash = w.resolver.Whole(cells, period)
	}
}
