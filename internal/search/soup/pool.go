package soup

import (
	"context"
	"strconv"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/field"
	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/object"
)

// fields is the number of soups that a pool runs at once. More fill the lanes better, and the cache worse.
const fields = 8

// Pool censuses soups on one goroutine.
type Pool struct {
	fields   *field.Pool
	symmetry random.Symmetry
	options  object.Options
	memory   *Memory
}

// NewPool returns a pool for any rule that object.Census takes. The memory
// is for the soups that go to that function.
func NewPool(rules gameoflife.Rules, symmetry random.Symmetry, memory *Memory) (*Pool, error) {
	p := &Pool{symmetry: symmetry, memory: memory, options: object.Options{Rules: rules, Effort: slowEffort, Threads: 1}}
	if _, err := object.Census(context.Background(), gameoflife.Board{}, &p.options); err != nil {
		return nil, err
	}
	var err error
	if p.fields, err = field.NewPool(rule.Rule(rules), fields, symmetry.Group(), symmetry.Centre()); err != nil {
		return nil, err
	}
	return p, nil
}

// Census tallies so many soups of a root, from the given number on. After an error the pool stays usable.
func (p *Pool) Census(ctx context.Context, root string, first, count int64) (Tally, error) {
	tally, number := Tally{Soups: count}, first-1
	var id []byte
	var cells ash.Shape
	next := func() (int64, ash.Shape, bool) {
		number++
		id = strconv.AppendInt(append(id[:0], root...), number, 10)
		cells = p.appendCells(cells[:0], id)
		return number, cells, number < first+count
	}
	err := p.fields.Run(ctx, next, func(o field.Outcome) error {
		if !o.Settled {
			return p.censusSlowly(ctx, root, o.Number, &tally)
		}
		for _, part := range o.Parts {
			for i := range part.Objects {
				entry(&tally.Objects, part.Objects[i].Apgcode).add(part.Copies, SamplesKept, o.Number)
			}
		}
		return nil
	})
	if err != nil {
		return Tally{}, err
	}
	return tally, nil
}
