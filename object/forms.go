package object

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// bytesPerCell is what a cell of a target takes, in all the lists of it that are in use at once.
const bytesPerCell = 6 * 24

// form is one phase of a target in one orientation.
type form struct {
	Match          // with the top left of its bounds at (0, 0)
	pieces []piece // the one with the most cells first
	odd    bool    // on triangles, x + y is odd at the top left of its bounds
}

// piece is a leaf's worth of a form and the cells that touch it.
type piece struct {
	at    image.Point // of its top left, in the form
	cells *quad.Node  // nil if it holds only neighbours
	near  *quad.Node  // the form's cells and their neighbours
}

// forms returns the distinct forms of a target, in the order in which a Match prefers them.
func (f *finder) forms(target gameoflife.Board, o Options) (forms []form) {
	// A game checks the options, and the target's states. Where the target lies does not matter.
	r := rule.Rule(o.Rules).WithoutGrid()
	o.Rules, f.triangular = gameoflife.Rules(r), isTriangular(r)
	if _, err := gameoflife.NewGame(target, o.game()); err != nil {
		f.err = fmt.Errorf("the target: %w", err)
		return nil
	}
	tree := quad.Tree(target).Normalize()
	const widest = math.MaxInt / 4 // so that it has room to move
	if box, ok := tree.Bounds(); !ok || max(box.Dx(), box.Dy()) > widest {
		f.err = unsupported(fmt.Sprintf("the target is more than %d cells across; look for a part of it", widest))
		return nil
	}
	if !f.spend(int64(min(tree.Root().Count(), 1<<50)) * bytesPerCell) {
		return nil
	}
	if x, y, _, _ := target.Extent(); f.triangular && oddSum(x, y) {
		tree = tree.Translate(big.NewInt(1), new(big.Int)) // so that each triangle stays the same way up
	}
	first := ash.ShapeOf(tree, everywhere)
	phases := func(count int) iter.Seq2[int, ash.Shape] { return f.play(tree, o, count) }
	if life, ok := rule.As[lifelike.Rule](r); ok {
		resolver := ash.NewResolver(life)
		phases = func(count int) iter.Seq2[int, ash.Shape] { return resolver.Phases(first, count) }
	}
	period := 1
	if !hasB0(r) {
		period = f.phasesOf(first, phases, o)
	}
	symmetries, seen := r.Symmetries(), map[string]bool{}
	for phase, cells := range phases(period) {
		for i := range int(geometry.Orientations) {
			m := Match{Flipped: i >= 4, QuarterTurns: i % 4, Phase: phase}
			orientation := geometry.Turned(m.Flipped, m.QuarterTurns)
			if !symmetries.Has(orientation) {
				continue
			}
			turned := cells.Oriented(orientation)
			corner := turned.Bounds().Min
			odd := f.triangular && (corner.X+corner.Y)%2 != 0
			key := string(turned.AppendKey(strconv.AppendBool(nil, odd)))
			if seen[key] {
				continue
			}
			seen[key], forms = true, append(forms, newForm(m, turned, odd))
			const bytesPerPiece = 4 * (quad.NodeBytes + quad.PlaneBytes)
			if !f.spend(int64(len(key) + bytesPerPiece*len(forms[len(forms)-1].pieces))) {
				return nil
			}
		}
	}
	return forms
}

// play yields the first generations of a target, under any rule.
func (f *finder) play(target quad.Tree, o Options, count int) iter.Seq2[int, ash.Shape] {
	return func(yield func(int, ash.Shape) bool) {
		o.Progress = nil
		game, err := gameoflife.NewGame(gameoflife.Board(target), o.game())
		for phase := 0; err == nil; phase++ {
			tree := quad.Tree(game.Board())
			if int64(tree.Root().Count())*bytesPerCell > f.memoryLimit {
				err = limit.MemoryError("looking for the target", f.memoryLimit)
			} else if !yield(phase, ash.ShapeOf(tree, everywhere)) || phase+1 == count {
				return
			} else {
				err = game.Advance(f.ctx, 1)
			}
		}
		f.err = err
	}
}

// phasesOf returns the period of a target, or 1 if it does not recur within the limit.
func (f *finder) phasesOf(first ash.Shape, phases func(count int) iter.Seq2[int, ash.Shape], o Options) int {
	// By default: ticks, and cells ticked, of which this many take about a tenth of a second.
	const mostTicks, mostCells = 4096, 2_000_000
	ticks, work := int(min(cmp.Or(o.Limit, mostTicks), math.MaxInt-1)), 0.0
	largest := len(first) // which is paid for
	for phase, cells := range phases(ticks + 1) {
		if move, same := first.OffsetTo(cells); same && phase > 0 && (!f.triangular || (move.X+move.Y)%2 == 0) {
			return phase
		}
		work += float64(len(cells))
		tooLong := o.Limit == 0 && work > mostCells*cmp.Or(o.Effort, 1)
		if len(cells) == 0 || tooLong || !f.spend(int64(max(len(cells)-largest, 0))*bytesPerCell) {
			break
		}
		largest = max(largest, len(cells))
	}
	return 1
}

func newForm(m Match, shape ash.Shape, odd bool) form {
	// The cells start at (1, 1), so that a small form and its neighbours are one piece.
	margin := image.Pt(1, 1)
	corner := shape.Bounds().Min.Sub(margin)
	var cells, near quad.Builder
	for _, c := range shape {
		x, y := int64(c.X-corner.X), int64(c.Y-corner.Y)
		cells.Set(x, y, c.State)
		for row := y - 1; row <= y+1; row++ {
			near.OrRow(x-1, row, 0, 0b111)
		}
	}
	tree, leaves := cells.Tree(), map[image.Point]*quad.Node{}
	for band := range tree.Bands(everywhere) {
		for _, leaf := range band.Leaves {
			leaves[image.Pt(leaf.X, band.Y)] = leaf.Node
		}
	}
	var pieces []piece
	for band := range near.Tree().Bands(everywhere) {
		for _, leaf := range band.Leaves {
			at := image.Pt(leaf.X, band.Y)
			pieces = append(pieces, piece{at.Sub(margin), leaves[at], leaf.Node})
		}
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(b.cells.Count(), a.cells.Count()) })
	m.Board = gameoflife.Board(tree.Translate(big.NewInt(-1), big.NewInt(-1)))
	return form{m, pieces, odd}
}
