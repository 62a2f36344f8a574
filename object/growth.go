package object

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife/internal/engine"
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
	factor := 2.75 // Sierpinski's triangle falls just short of 3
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

// leaping lets look leap on from the current generation, for a share of the work.
// A leap reports false if that has run out, or there is an error.
func (w *watcher) leaping(look func(leap func(ticks int64) (engine.Engine, bool))) {
	l, err := engine.NewLeaper(w.tree(), w.engineConfig())
	if w.err = err; err != nil {
		return
	}
	defer l.Free()
	most := sideShare * max(w.mostWork(), w.spent())
	look(func(ticks int64) (_ engine.Engine, done bool) {
		done, w.err = l.Leap(ticks, func() bool { return float64(l.Work) <= most && w.proceed() })
		w.err = cmp.Or(w.err, w.ctx.Err())
		return l, done
	})
	w.work += l.Work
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
	last, flaw := len(populations)-1, 0
	for period := 1; period*leastLaps <= last; period++ {
		gain := func(t int) int64 { return populations[t] - populations[t-period] }
		acceleration := func(t int) int64 { return gain(t) - gain(t-period) }
		// What spoilt one period mostly spoils the next, and is found at once. Else a long calm would take quadratic time.
		if t := flaw + 3*period; t <= last && acceleration(t) != acceleration(t-period) {
			continue
		}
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
		flaw = t - 3*period
	}
	return trend{}, false
}

// keepsTo leaps as far ahead as the work allows, to see whether a trend holds there.
// That catches a stream of ships that is on its way to hit something.
func (w *watcher) keepsTo(t trend) bool {
	horizon := int64(1 << 24)
	if w.ranged() { // every tick must be made, on a board that may grow by hundreds of cells in each
		horizon = int64(w.now()) / 2
	} else if w.rule.Grid().Topology != rule.Unbounded { // HashLife cannot help
		horizon = 1 << 16
	}
	keeps := true
	w.leaping(func(leap func(int64) (engine.Engine, bool)) {
		// It looks often, so as not to leap far into chaos.
		for laps := int64(1); keeps && laps*int64(t.period) <= horizon; laps *= 4 {
			want := big.NewInt(laps * (laps + 1) / 2)
			want.Mul(want, big.NewInt(t.acceleration)).Add(want, big.NewInt(w.populations[w.now()]+laps*t.gain))
			later, ok := leap((laps - laps/4) * int64(t.period))
			if !ok {
				return
			}
			keeps = later.Population().Cmp(want) == 0
		}
	})
	return keeps && w.err == nil
}

// gunLaps returns how many periods of the population make one of a gun, whose
// barrels may take turns. A gun's period leaves all its cells in place, and adds
// more. For anything else it returns 1.
func (w *watcher) gunLaps(period int) int {
	const mostLaps = 8
	now, found := w.tree(), 1
	w.leaping(func(leap func(int64) (engine.Engine, bool)) {
		for laps := 1; laps <= mostLaps; laps++ {
			e, ok := leap(int64(period))
			if !ok {
				return
			}
			if later := e.Tree(); later.Overlay(now).Equal(later) {
				found = laps
				return
			}
		}
	})
	return found
}

// minimum returns the least population in the last eighth of the run up to a generation.
func (w *watcher) minimum(generation int) int64 {
	return slices.Min(w.populations[generation-generation/8 : generation+1])
}
