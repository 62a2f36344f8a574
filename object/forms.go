package object

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// bytesPerCell is what a cell of a target takes, in all the lists of it that are in use at once.
const bytesPerCell = 6 * 24

// form is one phase of a target in one orientation.
type form struct {
	Match          // with the top left of its bounds at (0, 0)
	pieces []piece // the one with the most cells first
}

// piece is a leaf's worth of a form and the cells that touch it.
type piece struct {
	at    image.Point // of its top left, in the form
	cells *quad.Node  // nil if it holds only neighbours
	near  *quad.Node  // the form's cells and their neighbours
}

// forms returns the distinct forms of a target, in the order in which a Match prefers them.
func (f *finder) forms(target gameoflife.Board, o Options) (forms []form) {
	life, err := rule.Rule(o.Rules).LifeLike()
	if f.err = err; err != nil {
		return nil
	}
	// A game checks the options, and the target's states. Where the target lies does not matter.
	o.Rules = gameoflife.Rules(rule.Of(life))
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
	first, resolver := ash.ShapeOf(tree, everywhere), ash.NewResolver(life)
	period := 1
	if !life.HasB0() {
		period = f.phasesOf(first, resolver, o)
	}
	symmetries, seen := life.Symmetries(), map[string]bool{}
	for phase, cells := range resolver.Phases(first, period) {
		for i := range int(geometry.Orientations) {
			m := Match{Flipped: i >= 4, QuarterTurns: i % 4, Phase: phase}
			orientation := geometry.Turned(m.Flipped, m.QuarterTurns)
			if !symmetries.Has(orientation) {
				continue
			}
			turned := cells.Oriented(orientation)
			key := string(turned.AppendKey(nil))
			if seen[key] {
				continue
			}
			seen[key], forms = true, append(forms, newForm(m, turned))
			const bytesPerPiece = 4 * (quad.NodeBytes + quad.PlaneBytes)
			if !f.spend(int64(len(key) + bytesPerPiece*len(forms[len(forms)-1].pieces))) {
				return nil
			}
		}
	}
	return forms
}

// phasesOf returns the period of a target, or 1 if it does not recur within the limit.
func (f *finder) phasesOf(first ash.Shape, resolver *ash.Resolver, o Options) int {
	// By default: ticks, and cells ticked, of which this many take about a tenth of a second.
	const mostTicks, mostCells = 4096, 2_000_000
	ticks, work := int(min(cmp.Or(o.Limit, mostTicks), math.MaxInt-1)), 0.0
	largest := len(first) // which is paid for
	for phase, cells := range resolver.Phases(first, ticks+1) {
		if _, same := first.OffsetTo(cells); same && phase > 0 {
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

func newForm(m Match, shape ash.Shape) form {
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
	return form{m, pieces}
}
