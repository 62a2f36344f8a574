package engine

import (
	"errors"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/engine/tiles"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// Watched is an engine that can show every generation, at little more than the cost of a tick.
type Watched interface {
	Engine
	// Watch ticks, and tells see each new population, until it returns false.
	// Work is what the tick cost, in tiles: the same on every machine. See may call Tree.
	Watch(see func(population int64, work int) bool) error
	// Free gives back the memory at once. The engine must not be used again.
	Free()
}

// ErrTooWide says that a seed's cells lie too far apart for NewWatched.
var ErrTooWide = errors.New("the pattern is too wide to watch tick by tick")

// NewWatched returns the engine that suits single ticks, for a seed that New would take.
func NewWatched(seed quad.Tree, c Config) (Watched, error) {
	if isRanged(c.Rule) {
		return watchRanged(seed, c)
	}
	k, err := kernel.New(c.Rule)
	if err != nil {
		return nil, err
	}
	e, err := tiles.New(seed, k, c.Odd, c.Threads, c.Memory)
	if errors.Is(err, limit.ErrMemory) {
		return nil, err
	} else if err != nil {
		return nil, ErrTooWide
	}
	cost := edgeCost(c.Rule.Grid())
	if _, ok := rule.As[lifelike.Rule](c.Rule); !ok {
		cost += tileCost(k) - 1
	}
	if cost > 1 {
		return weighted{e, cost}, nil
	}
	return e, nil
}

// edgeCost is about how many tiles of the plane cost as much as one of a grid, where those at an edge take longer.
func edgeCost(g rule.Grid) int {
	const atEdge = 5
	share := 0.0
	for _, side := range []int64{g.Width, g.Height} {
		if side != 0 {
			share += 2 * kernel.CoreSize / float64(side)
		}
	}
	return 1 + int((atEdge-1)*min(share, 1))
}

// tileCost is about how many tiles of a Life-like rule cost as much as one of another rule.
func tileCost(k *kernel.Kernel) int {
	if k.LooksUp() {
		return 100 // as timed on the WireWorld computer
	}
	return k.Planes()
}

// weighted is a Watched whose tiles each count as several.
type weighted struct {
	Watched
	cost int
}

func (w weighted) Watch(see func(population int64, work int) bool) error {
	return w.Watched.Watch(func(population int64, work int) bool { return see(population, work*w.cost) })
}

// Spread returns a hash of an engine's cells that no move on the plane changes, and its cost in tiles.
// It is 0 from an engine that has none.
func Spread(e Watched) (hash uint64, work int) {
	switch e := e.(type) {
	case *tiles.Engine:
		return e.Spread()
	case weighted:
		return Spread(e.Watched)
	}
	return 0, 0
}
