package object

import (
	"math"
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// A lifespan is one more than the last generation whose cells differ from the final periodic
// parts, traced backward. The record of populations gives a generation that it cannot precede,
// mostly the right one or just before. From there the cells of a second run decide.

// conclude takes a board that has settled part by part. If that is periodic as a whole, the seed may be too.
func (w *watcher) conclude(a ash.Ash) {
	w.ash, w.allowed = a, math.Inf(1) // what is left costs no more than what has been done
	byPeriod := map[int][]int64{}
	period, together := big.NewInt(1), true
	for _, c := range a.Clusters {
		if byPeriod[c.Period] == nil {
			byPeriod[c.Period] = make([]int64, c.Period)
			own := big.NewInt(int64(c.Period))
			period.Mul(period, own.Quo(own, new(big.Int).GCD(nil, nil, period, own)))
		}
		for phase, population := range c.Populations {
			byPeriod[c.Period][phase] += int64(population)
		}
		together = together && c.Together(a.Clusters[0].Cluster)
	}
	now := w.now()
	first := w.populationSettles(func(t int) (total int64) {
		for period, populations := range byPeriod {
			total += populations[(period-(now-t)%period)%period]
		}
		return total
	})
	first = now - w.resolver.Undisturbed(a.Clusters, now-first)
	w.settle(first, now, []int{0}, func(t int, boards []gameoflife.Board) bool {
		return slices.Equal(w.cells(quad.Tree(boards[0])), w.resolver.Traced(a.Clusters, t-now))
	})
	if w.found.Lifespan == 0 && together {
		c := a.Clusters[0]
		laps := new(big.Int).Quo(period, big.NewInt(int64(c.Period)))
		times := func(n int) *big.Int { return new(big.Int).Mul(laps, big.NewInt(int64(n))) }
		motion := Motion{period, times(c.Move.X), times(c.Move.Y)}
		w.found = Identity{Kind: motion.kind(), Motion: motion}
	}
}

// concludeWhole takes a board that is the mark's again.
func (w *watcher) concludeWhole() {
	now, period := w.now(), w.now()-w.markTick
	first := w.populationSettles(func(t int) int64 { return w.populations[now-(now-t)%period] })
	w.settle(first, w.markTick, []int{0, period}, func(_ int, boards []gameoflife.Board) bool {
		_, _, same := newPose(boards[0], w.Options).offsetTo(newPose(boards[1], w.Options))
		return same
	})
	if w.resolver == nil {
		w.found.Period = big.NewInt(int64(period))
	}
}

// populationSettles returns the generation from which the populations are the final ones, continued backward.
func (w *watcher) populationSettles(final func(generation int) int64) int {
	first := w.now()
	for first > 0 && w.populations[first-1] == final(first-1) {
		first--
	}
	return first
}

// settle concludes that the pattern settles in the least generation from first to last that
// passes a test, as the last does and all after one that does. The test gets the boards so many ticks ahead.
func (w *watcher) settle(first, last int, ahead []int, settled func(generation int, boards []gameoflife.Board) bool) {
	// The boards are those of a generation that is not after first.
	boards, generation := []gameoflife.Board{w.seed}, 0
	for step := 0; first < last && w.err == nil; {
		probe := min(first+step, (first+last)/2)
		var later []gameoflife.Board
		for i := range ahead {
			if i < len(boards) {
				later = append(later, w.later(boards[i], probe-generation))
			} else {
				later = append(later, w.later(later[0], ahead[i]))
			}
		}
		if w.err == nil && settled(probe, later) {
			last = probe
		} else {
			boards, generation, first, step = later, probe, probe+1, 2*step+1
		}
	}
	w.found = Identity{Kind: Settles, Lifespan: int64(first), FinalPopulation: w.populations[first]}
}

// later returns a board some ticks on, by the fastest engine, unless there has been an error.
func (w *watcher) later(b gameoflife.Board, ticks int) gameoflife.Board {
	if w.err == nil && ticks > 0 {
		options := w.Options
		options.MemoryLimit, options.Progress = w.MemoryLimit/2, nil
		b, w.err = options.advance(w.ctx, b, big.NewInt(int64(ticks)))
	}
	return b
}
