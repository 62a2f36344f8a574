package field

import (
	"context"
	"image"
	"slices"
	"sync"

	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// Bytes is about the most memory that Settle uses.
const Bytes = 24 << 20

// single is a pool for one pattern at a time.
type single struct {
	*Pool
	rule rule.Rule
}

// idle keeps pools between calls, with all that their resolvers have learnt.
var idle sync.Pool

// Settle runs one pattern, which lies within 256 cells of (0, 0), and finds its lifespan too.
func Settle(ctx context.Context, r rule.Rule, cells ash.Shape) (result Outcome, err error) {
	s, _ := idle.Get().(*single)
	if s == nil || s.rule != r {
		s = &single{rule: r}
		if s.Pool, err = NewPool(r, 1, 0, image.Point{}); err != nil {
			return Outcome{}, err
		}
		s.journal = new(journal)
	}
	defer idle.Put(s)
	s.changes = s.changes[:0]
	s.journal.reset()
	given := 0
	next := func() (int64, ash.Shape, bool) {
		given++
		return 0, cells, given == 1
	}
	err = s.Run(ctx, next, func(o Outcome) error {
		result = o
		result.Parts = slices.Clone(o.Parts)
		return nil
	})
	return result, err
}
