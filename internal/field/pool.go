package field

import (
	"context"
	"image"

	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// oldest is the age in generations at which a pattern is given up. It probably never settles.
const oldest = 16384

// Pool runs patterns on one goroutine.
type Pool struct {
	fields   []field
	symmetry *symmetry
	offset   image.Point // from a pattern's cells to its field's
	stepper  *kernel.Stepper
	resolver *ash.Resolver
	journal  *journal // nil unless lifespans are wanted

	// Scratch.
	awake         [blocks + pieceSide]uint64
	byHeight      [pieceSide + 1][]piece
	changes       []change
	changed       []changed
	shape, turned ash.Shape
	splitter      splitter
	parts         []Part
}

// NewPool returns a pool with so many fields, for a rule that object.Census takes. Each pattern must be left
// as it is by a group of orientations, about a centre of which twice the coordinates are given.
func NewPool(r rule.Rule, fields int, group geometry.OrientationSet, centre image.Point) (*Pool, error) {
	life, err := r.LifeLike()
	if err != nil {
		return nil, err
	}
	k, err := kernel.New(r)
	if err != nil {
		return nil, err
	}
	p := &Pool{fields: make([]field, fields), stepper: k.NewStepper(), resolver: ash.NewResolver(life)}
	p.offset = origin.Sub(image.Pt((centre.X+1)>>1, (centre.Y+1)>>1))
	p.symmetry = newSymmetry(group&life.Symmetries(), centre.Add(p.offset.Mul(2)))
	for i := range p.fields {
		p.fields[i].cells = new(bitmap)
	}
	p.splitter.live, p.splitter.footprint = new(bitmap), new(bitmap)
	return p, nil
}

// Part is a cluster of a pattern's ash, which stands for so many images of itself.
type Part struct {
	ash.Placed
	Copies int64
}

// Outcome is what has become of a pattern.
type Outcome struct {
	Number int64
	// Settled is false if the pattern has outgrown its field, or lasted too long.
	Settled  bool
	Ticks    int
	Parts    []Part // after those ticks; valid until the pool goes on
	Lifespan int    // from Settle only
}

// Run takes patterns from next until it gives none, and reports each to done, in any order.
// They must lie within 256 cells of the centre. After an error the pool stays usable.
func (p *Pool) Run(ctx context.Context, next func() (number int64, cells ash.Shape, ok bool), done func(Outcome) error) error {
	for i := range p.fields {
		p.fields[i].wipe()
	}
	for more, running := true, 0; ; p.pass() {
		yield.Poll()
		if err := ctx.Err(); err != nil {
			return err
		}
		for i := range p.fields {
			f := &p.fields[i]
			if f.inUse {
				ended, settled := p.afterPass(f)
				if !ended {
					continue
				}
				if err := done(p.outcome(f, settled)); err != nil {
					return err
				}
				f.wipe()
				running--
			}
			var cells ash.Shape
			if more {
				f.number, cells, more = next()
			}
			if f.inUse = more; more {
				p.seed(f, cells)
				running++
			}
		}
		if running == 0 {
			return nil
		}
	}
}

func (p *Pool) seed(f *field, cells ash.Shape) {
	for _, c := range cells {
		if at := c.Add(p.offset); p.symmetry.stores(at) {
			f.set(at, true)
		}
	}
}

func (p *Pool) outcome(f *field, settled bool) Outcome {
	if !settled {
		return Outcome{Number: f.number}
	}
	for i := range f.ships {
		if s := &f.ships[i]; s.images > 0 {
			p.parts = append(p.parts, Part{s.Placed, int64(s.images)})
		}
	}
	o := Outcome{Number: f.number, Settled: true, Ticks: f.age * blockSide, Parts: p.parts}
	if p.journal != nil {
		o.Lifespan = p.lifespan(f)
	}
	for i := range o.Parts {
		o.Parts[i].At = o.Parts[i].At.Sub(p.offset)
	}
	return o
}

// afterPass looks after a field between two passes. If it has settled, its parts are in p.parts.
func (p *Pool) afterPass(f *field) (ended, settled bool) {
	f.age++
	if !f.reach.In(cellsOf(room)) || f.age > oldest/blockSide || p.journal.endPass(len(p.changes)) || !p.moveShips(f) {
		return true, false
	}
	for _, blocks := range f.candidates {
		p.lift(f, blocks)
	}
	f.candidates = f.candidates[:0]
	return p.prove(f)
}
