package object

import (
	"cmp"
	"image"
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// Cycle describes one period of a still life, oscillator or spaceship.
type Cycle struct {
	MinPopulation, MaxPopulation int64
	MeanPopulation               float64
	// Width and Height hold every phase: where they lie, or for a spaceship each by itself.
	Width, Height int64
	// Mod is the first generation that is the seed moved, turned or reflected.
	Mod int64
	// Heat is the mean number of cells that change in a tick.
	Heat float64
	// Volatility is the share of the cells that are ever not dead which ever change. It is 1 for a spaceship.
	Volatility float64
	// Symmetry is that of the seed: "C1" (none), "C2" or "C4" (half or quarter
	// turns), "D2+" or "D2x" (one orthogonal or diagonal mirror), "D4+" or "D4x" (two), or "D8".
	// Under a rule that is not Life-like or Generations, only what the rule keeps counts.
	Symmetry string
}

// cycleTally gathers a Cycle, phase by phase.
type cycleTally struct {
	Cycle
	rule        rule.Rule
	period      int64
	moves       bool
	images      []ash.Shape // of the seed, in each orientation that the rule allows
	namer       ash.Namer
	last        ash.Shape
	ever, spare ash.Shape // the cells of any phase
	always      ash.Shape // those that never change
	rotor       rotor
	rules       *ruleRange // if the rule is in one
}

// tallyWork is the work of going through a cell of a phase.
const tallyWork = 8

// canGoThrough reports whether a period, which the periods of its parts may have proved, is within the limit.
func (w *watcher) canGoThrough(period *big.Int) bool {
	return period.IsInt64() && period.Int64() <= w.limit() && w.affords(float64(period.Int64())*float64(w.populations[0])*tallyWork)
}

// describeCycle runs a seed that recurs through one period, and adds what that shows to its identity.
func (w *watcher) describeCycle(id *Identity) (err error) {
	w.engine.Free()
	if w.engine, err = w.newEngine(); err != nil {
		return err
	}
	t := cycleTally{period: w.found.Period.Int64(), moves: w.found.Kind == Spaceship, rule: w.rule}
	t.rotor, t.rules = rotor{states: int64(w.rule.States()), cells: map[image.Point]*changes{}}, newRuleRange(w.rule)
	t.namer.Orientations = orientations(w.rule)
	t.last = w.cells(quad.Tree(w.seed))
	t.begin(opened(t.last, w.rule.Grid()))
	var phase int64
	err = w.engine.Watch(func(int64, int) bool {
		cells := w.cells(w.tree())
		phase++
		w.work += int64(tallyWork*len(cells) + len(t.ever)/4)
		t.add(phase, cells, opened(cells, w.rule.Grid()), hasApgcodes(w.rule))
		return phase < t.period && w.affords(0) && w.proceed() && w.fitsInMemory(int64(len(t.ever))*ash.CellBytes+t.rotor.bytes)
	})
	if err = cmp.Or(err, w.err, w.ctx.Err()); err != nil || phase < t.period {
		return err
	}
	if hasApgcodes(w.rule) {
		id.Apgcode = t.namer.Code(t.moves)
	}
	t.end(id)
	return nil
}

func (t *cycleTally) begin(seed ash.Shape) {
	t.MinPopulation, t.always = math.MaxInt64, t.last
	var own [geometry.Orientations]bool
	for o := range geometry.Orientations {
		own[o] = t.alike(seed, seed.Oriented(o)) && (t.rule.Keeps(o) || isLifeLike(t.rule))
	}
	for _, m := range t.namer.Orientations {
		t.images = append(t.images, seed.Mapped(m))
	}
	const halfTurn, quarterTurn = geometry.FlipX | geometry.FlipY, geometry.FlipX | geometry.Transpose
	orthogonal, diagonal := own[geometry.FlipX] || own[geometry.FlipY], own[geometry.Transpose] || own[halfTurn|geometry.Transpose]
	for _, class := range []struct {
		name  string
		holds bool
	}{
		{"C1", true}, {"C2", own[halfTurn]}, {"C4", own[quarterTurn]}, {"D2+", orthogonal}, {"D2x", diagonal},
		{"D4+", orthogonal && own[halfTurn]}, {"D4x", diagonal && own[halfTurn]}, {"D8", orthogonal && diagonal},
	} {
		if class.holds {
			t.Symmetry = class.name
		}
	}
}

// add takes a phase, as it lies and in one piece.
func (t *cycleTally) add(phase int64, cells, whole ash.Shape, named bool) {
	population := int64(len(cells))
	t.MinPopulation, t.MaxPopulation = min(t.MinPopulation, population), max(t.MaxPopulation, population)
	t.MeanPopulation += float64(population)
	t.spare = t.last.Union(t.spare, cells)
	t.Heat += float64(len(t.spare) - len(t.last.Common(cells)))
	if t.moves {
		t.hold(whole.Bounds())
	} else {
		t.rotor.add(phase, t.last, cells, t.spare)
		t.ever, t.spare = t.ever.Union(t.spare, cells), t.ever
		t.always = t.always.Common(cells)
	}
	t.last = cells
	if t.rules != nil {
		t.rules.add(cells)
	}
	for _, turned := range t.images {
		if t.Mod == 0 && (phase == t.period || t.alike(turned, whole)) {
			t.Mod = phase
		}
	}
	if named {
		t.namer.Add(cells)
	}
}

// alike reports whether one shape is the other after a move that makes no difference to the rule.
func (t *cycleTally) alike(a, b ash.Shape) bool {
	move, same := a.OffsetTo(b)
	return same && ((move.X+move.Y)%2 == 0 || !isTriangular(t.rule))
}

func (t *cycleTally) hold(box image.Rectangle) {
	t.Width, t.Height = max(t.Width, int64(box.Dx())), max(t.Height, int64(box.Dy()))
}

func (t *cycleTally) end(id *Identity) {
	c := t.Cycle
	c.MeanPopulation, c.Heat, c.Volatility = c.MeanPopulation/float64(t.period), c.Heat/float64(t.period), 1
	if !t.moves {
		size := opened(t.ever, t.rule.Grid()).Bounds().Size()
		c.Width, c.Height = int64(size.X), int64(size.Y)
		id.Rotor, id.Stator = int64(len(t.ever)-len(t.always)), int64(len(t.always))
		c.Volatility = float64(id.Rotor) / float64(len(t.ever))
		id.StrictVolatility = float64(t.rotor.withPeriod(t.period)) / float64(len(t.ever))
		if t.period == 1 {
			id.StrictVolatility = 1 // the stator has that period
		}
	}
	if t.rules != nil {
		id.MinRule, id.MaxRule = t.rules.ends()
	}
	id.Cycle = &c
}
