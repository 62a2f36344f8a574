package soup

import (
	"context"
	"image"
	"strconv"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/object"
)

// fields is the number of soups that a pool runs at once. Each has about three awake tiles.
const fields = 16

// Pool censuses soups on one goroutine.
type Pool struct {
	tileStore
	fields   [fields]field
	symmetry random.Symmetry
	resolver *ash.Resolver
	options  object.Options
	memory   *Memory

	id    []byte
	shape ash.Shape
}

// NewPool returns a pool for any rule that object.Census takes. The memory
// is for the soups that go to that function.
func NewPool(rules gameoflife.Rules, symmetry random.Symmetry, memory *Memory) (*Pool, error) {
	p := &Pool{symmetry: symmetry, memory: memory, options: object.Options{Rules: rules, Effort: slowEffort, Threads: 1}}
	if _, err := object.Census(context.Background(), gameoflife.Board{}, &p.options); err != nil {
		return nil, err
	}
	k, err := kernel.New(rule.Rule(rules))
	if err != nil {
		return nil, err
	}
	r, err := rule.Rule(rules).LifeLike()
	if err != nil {
		return nil, err
	}
	p.init(k.NewStepper())
	p.resolver = ash.NewResolver(r)
	return p, nil
}

// Census tallies so many soups of a root, from the given number on. After an error the pool stays usable.
func (p *Pool) Census(ctx context.Context, root string, first, count int64) (Tally, error) {
	tally, next := Tally{Soups: count}, first
	for i := range p.fields {
		p.wipe(i)
	}
	for running := true; running; {
		if err := ctx.Err(); err != nil {
			return Tally{}, err
		}
		p.pass(&p.fields)
		running = false
		for i := range p.fields {
			f := &p.fields[i]
			if f.inUse {
				if err := p.afterPass(ctx, i, root, &tally); err != nil {
					return Tally{}, err
				}
			} else if next < first+count { // a pass after it was wiped, so none of its tiles is awake
				p.id = strconv.AppendInt(append(p.id[:0], root...), next, 10)
				p.shape = p.appendCells(p.shape[:0], p.id)
				f.inUse, f.number = true, next
				p.toggle(f, p.shape, image.Pt(fieldSide, fieldSide).Sub(p.symmetry.Frame().Max).Div(2))
				next++
			}
			running = running || f.inUse || next < first+count
		}
	}
	return tally, nil
}

// afterPass looks after a field between two passes, and empties it once its soup is counted.
func (p *Pool) afterPass(ctx context.Context, i int, root string, tally *Tally) error {
	// An older soup probably never settles, and package object can tell.
	const oldest = 16384 / kernel.Halo
	f := &p.fields[i]
	f.age++
	p.wakeAgain(f)
	p.moveShips(f)
	p.liftShips(f)
	if f.overflowed || f.age > oldest {
		number := f.number
		p.wipe(i)
		return p.censusSlowly(ctx, root, number, tally)
	}
	if lengths := f.proofLengths(); lengths != nil && p.count(f, lengths, tally) {
		p.wipe(i)
	}
	return nil
}

// count adds a field's objects to the tally, if it can be proved to have settled.
func (p *Pool) count(f *field, lengths []int, tally *Tally) bool {
	p.shape = p.cells(p.shape[:0], f)
	for i, ticks := range lengths {
		var a ash.Ash
		if i == 0 {
			a = p.resolver.ResolveSmall(p.shape, ticks)
		}
		if !a.Settled {
			a = p.resolver.Resolve(p.shape, ticks)
		}
		if a.Unsettled > 0 {
			continue
		}
		if !a.Settled || f.shipsMayMeet(a.Clusters...) {
			break
		}
		add := func(c *ash.Cluster) {
			for i := range c.Objects {
				entry(&tally.Objects, c.Objects[i].Apgcode).add(1, SamplesKept, f.number)
			}
		}
		for _, c := range a.Clusters {
			add(c.Cluster)
		}
		for _, s := range f.ships {
			add(s.Cluster)
		}
		return true
	}
	f.nextProof = f.age + 4 + f.age/8
	return false
}
