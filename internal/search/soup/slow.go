package soup

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/object"
)

// slowEffort bounds a soup that never settles to about a second. Lidka, which
// lives for 29,053 generations, needs less.
const slowEffort = 0.1

// censusSlowly tallies a soup that is too large or too old for a field, by running it again from the start.
// Memory is a limit like effort: a soup that meets it has not settled, and the search goes on.
func (p *Pool) censusSlowly(ctx context.Context, root string, number int64, tally *Tally) error {
	id := root + strconv.FormatInt(number, 10)
	var a object.Ash
	err := p.memory.lend(func(bytes int64) (err error) {
		p.options.MemoryLimit, p.options.SettledOnly = bytes, true
		a, err = object.Census(ctx, p.board(id), &p.options)
		return err
	})
	if errors.Is(err, limit.ErrMemory) {
		a.Kind = object.Unknown
	} else if err != nil {
		return fmt.Errorf("soup %s: %w", id, err)
	}
	if a.Kind == object.Grows || a.Kind == object.Unknown {
		entry(&tally.Unsettled, string(a.Kind)).add(1, UnsettledKept, number)
		return nil
	}
	for _, c := range a.Objects {
		entry(&tally.Objects, c.Apgcode).add(c.Count, SamplesKept, number)
	}
	return nil
}
