package object

import (
	"math"
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/ranged"
)

// testGrowth concludes that the pattern grows, if it has done so for long enough.
func (w *watcher) testGrowth(last bool) {
	const firstTest = 1024
	now := w.now()
	if now < max(w.nextGrowthTest, firstTest) && !last {
		return
	}
	w.nextGrowthTest = now + now/2
	if t, ok := findTrend(w.populations[now/2:]); ok {
		if t.gain <= 0 || t.acceleration < 0 || !w.keepsTo(t) {
			return
		}
		if w.found.Kind = Grows; t.acceleration == 0 {
			laps := w.gunLaps(t.period)
			w.found.Period, w.found.Growth = big.NewInt(int64(laps*t.period)), int64(math.Round(float64(laps)*t.meanGain))
		}
		return
	}
	// Without a trend, the population must dwarf any known methuselah's, and
	// have grown through three doublings of time: nearly with its square, or at the limit with time itself.
	const leastPopulation = 20_000
	factor := 3.0
	if last {
		factor = 1.6
	}
	for t := now; t > now/8; t /= 2 {
		if float64(w.minimum(t)) < factor*float64(w.minimum(t/2)) {
			return
		}
	}
	if now >= firstTest && w.populations[now] >= leastPopulation {
		w.found.Kind = Grows
	}
}

// gameFromHere returns a game that goes on from the current generation, as its generation 0.
func (w *watcher) gameFromHere() (*gameoflife.Game, error) {
	options := w.game()
	options.MemoryLimit, options.Progress = w.MemoryLimit/2, nil
	if w.rule.Grid().Topology == rule.Unbounded && !w.ranged() {
		options.Engine = gameoflife.HashLife
	}
	return gameoflife.NewGame(gameoflife.Board(w.engine.Tree()), options)
}

func (w *watcher) ranged() bool {
	_, ok := rule.As[ranged.Rule](w.rule)
	return ok
}

// trend is a population that, seen once a period, follows a line or a parabola.
// Each phase may have its own, as when oscillators pile up.
type trend struct {
	period             int
	gain, acceleration int64   // over the last period
	meanGain           float64 // of all phases
}

// findTrend returns the trend, of the shortest period, that all the populations follow.
func findTrend(populations []int64) (trend, bool) {
	const leastLaps = 5
	last := len(populations) - 1
	for period := 1; period*leastLaps <= last; period++ {
		gain := func(t int) int64 { return populations[t] - populations[t-period] }
		acceleration := func(t int) int64 { return gain(t) - gain(t-period) }
		t := last
		for t >= 3*period && acceleration(t) == acceleration(t-period) {
			t--
		}
		if t < 3*period {
			var gains int64
			for phase := range period {
				gains += gain(last - phase)
			}
			return trend{period, gain(last), acceleration(last), float64(gains) / float64(period)}, true
		}
	}
	return trend{}, false
}

// keepsTo leaps far ahead, to see whether a trend holds there.
// That catches a stream of ships that is on its way to hit something.
func (w *watcher) keepsTo(t trend) bool {
	horizon := int64(1 << 24)
	if w.ranged() { // every tick must be made, on a board that may grow by hundreds of cells in each
		horizon = int64(w.now()) / 2
	} else if w.rule.Grid().Topology != rule.Unbounded { // HashLife cannot help
		horizon = 1 << 16
	}
	game, err := w.gameFromHere()
	// It looks often, so as not to leap far into chaos.
	for laps := int64(1); err == nil && laps*int64(t.period) <= horizon; laps *= 4 {
		want := big.NewInt(laps * (laps + 1) / 2)
		want.Mul(want, big.NewInt(t.acceleration)).Add(want, big.NewInt(w.populations[w.now()]+laps*t.gain))
		if err = game.AdvanceTo(w.ctx, big.NewInt(laps*int64(t.period))); err == nil && game.Board().Population().Cmp(want) != 0 {
			return false
		}
	}
	w.err = err
	return err == nil
}

// gunLaps returns how many periods of the population make one of a gun, whose
// barrels may take turns. A gun's period leaves all its cells in place, and adds
// more. For anything else it returns 1.
func (w *watcher) gunLaps(period int) int {
	const mostLaps = 8
	now := gameoflife.Board(w.engine.Tree())
	game, err := w.gameFromHere()
	for laps := 1; err == nil && laps <= mostLaps; laps++ {
		err = game.Advance(w.ctx, int64(period))
		if later := game.Board(); err == nil && later.Overlay(now).Equal(later) {
			return laps
		}
	}
	w.err = err
	return 1
}

// minimum returns the least population in the last eighth of the run up to a generation.
func (w *watcher) minimum(generation int) int64 {
	return slices.Min(w.populations[generation-generation/8 : generation+1])
}
