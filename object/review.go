package object

import (
	"cmp"
	"slices"

	"github.com/gameoflife/gameoflife/internal/ash"
)

// review looks at the record of populations for signs of settling or growth.
func (w *watcher) review(last bool) {
	if w.splits() {
		w.tryToResolve(last)
	}
	if g := w.rule.Grid(); w.found.Kind == "" && (g.Width == 0 || g.Height == 0) {
		w.testGrowth(last)
	}
	if w.found.Kind == "" {
		w.testReplicators()
	}
}

// tailPeriod returns the shortest period that the end of a sequence has kept
// for so many laps and so many values, or 0.
func tailPeriod(values []int64, laps, least int) int {
	// Read backward, each prefix's longest border gives its shortest period.
	at := func(i int) int64 { return values[len(values)-1-i] }
	borders := make([]int32, len(values))
	for i := 1; i < len(values); i++ {
		border := int(borders[i-1])
		for border > 0 && at(i) != at(border) {
			border = int(borders[border-1])
		}
		if at(i) == at(border) {
			border++
		}
		borders[i] = int32(border)
		if period := i + 1 - border; i+1 >= max(least, laps*period) {
			return period
		}
	}
	return 0
}

// tryToResolve asks for a proof that the pattern has settled. A short look
// ahead finds common ash. A long one finds any period that is a small part of
// the run so far, but costs more, so it is made only when the run has doubled.
func (w *watcher) tryToResolve(last bool) {
	const longestCommon, shipPeriods = 240, 4
	now := w.now()
	var looks []int
	period := tailPeriod(w.populations[max(now-4*longestCommon, 0):], 3, min(now/2, 24))
	// Ash that sleeps costs the engine nothing, so looks at it must not outweigh the run.
	const freeWork = 2_000_000
	if period != 0 && (w.resolver.Work <= w.work/2+freeWork || now >= w.nextLongProof || last) {
		looks = append(looks, period*shipPeriods/ash.GCD(period, shipPeriods))
	}
	if now >= w.nextLongProof || last {
		w.nextLongProof = 2 * now
		// A tile costs the engine about what a cell costs the resolver. The allowance lets
		// a small board be proved early; a low effort spends it in full only on a sign of settling.
		allowance := int64(50_000)
		if period == 0 {
			allowance = int64(float64(allowance) * min(cmp.Or(w.Effort, 1), 1))
		}
		affordable := int((w.work/8 + allowance) / w.populations[now])
		if long := min(now/4, affordable); long > 2*shipPeriods || last {
			looks = append(looks, max(long, shipPeriods))
		}
	}
	if last {
		w.allow()
	}
	looks = slices.DeleteFunc(looks, func(ticks int) bool { return !w.affords(float64(ticks) * float64(w.populations[now])) })
	if len(looks) == 0 {
		return
	}
	cells := w.cells(w.tree())
	for _, ticks := range looks {
		if w.err != nil {
			return
		}
		if a := w.resolver.Resolve(cells, ticks); a.Settled {
			w.conclude(a)
			return
		}
	}
}
