package hashlife

import "math/big"

// layering decides when the board is kept in layers. Where no streams pass each
// other they cost about three times as much, and only a trial can tell.
// Its figures are counts of Work.
type layering struct {
	seen    float64 // all the work, at the end of the latest leap
	windows float64 // those of it
	earlier float64 // the work of the calls to Advance that ran to their end
	rate    float64 // for a tick, in the latest plain leap
	ban     float64 // the work before which there is no trial

	behind   float64 // what layers have lost since they were last level
	patience float64 // what they may lose
}

// What a pair and a slide cost, as measured in plain nodes. Finding a drift costs about one.
const pairCost, slideCost = 2, 2

const (
	// Opposed streams make few new windows, and pair them in many ways: 15 to 50
	// nodes to a window. Patterns that are busy with their own cells have under 4.
	leastNodesPerWindow = 8
	// worthATrial is about two seconds of one core.
	worthATrial = 4e6
	// Where layers pay, there is a pass for every 50 of their work or less; elsewhere, for over 200.
	mostWorkPerPass = 150
)

// reviewLayers follows a complete leap, after which some ticks are left.
func (e *Engine) reviewLayers(ticks, left *big.Int) {
	l, w := &e.layering, e.Work()
	work, windows := float64(w.Nodes+w.Windows)-l.seen, float64(w.Windows)-l.windows
	l.seen, l.windows = l.seen+work, l.windows+windows
	if left.Sign() == 0 {
		l.earlier = l.seen
	}
	length, _ := ticks.Float64()
	if e.layered {
		saved := min(l.rate*length, mostWorkPerPass*e.takePasses())
		if l.behind = max(l.behind+work-saved, 0); l.behind > l.patience {
			e.dropLayers(8 * l.behind)
		} else if l.behind > 0 && work > 0 { // leaps that cost nothing would never end the trial
			e.pace.keepStep()
		}
		return
	}
	if l.ban == 0 {
		// Splitting the board costs about eight times its first leap.
		l.ban = max(8*work, worthATrial/8)
	}
	// While longer leaps still make a tick much cheaper, plain HashLife is doing well.
	steady := work/length > 0.6*l.rate
	l.rate = work / length
	ticksLeft, _ := left.Float64()
	// A caller who has come back many times is likely to do so again.
	ahead := l.rate*ticksLeft + 8*l.earlier
	if steady && work > leastNodesPerWindow*windows && ahead > max(4*l.seen, worthATrial) && l.seen >= l.ban && e.canLayer() {
		l.behind, l.patience = 0, l.seen/2
		e.useLayers()
		e.pace.keepStep()
	}
}

// canLayer reports whether the rule is one for which lanes are exact.
func (e *Engine) canLayer() bool {
	return e.kernel.Planes() == 1 && !e.kernel.Alternates() && !e.hasSmallLeaves()
}

func (e *Engine) takePasses() (passes float64) {
	for _, w := range e.workers {
		passes, w.passes = passes+float64(w.passes), 0
	}
	return passes
}

func (e *Engine) useLayers() {
	e.forgetPartials()
	e.layered = true
}

// dropLayers has the next leap merge them, and allows no trial until so much more work is done.
func (e *Engine) dropLayers(work float64) {
	e.forgetPartials()
	for i := range e.nodes.Items[1:e.used().nodes] {
		if n := &e.nodes.Items[1+i]; !n.isPair() {
			n.results[traits] = unsolved
		}
	}
	e.layered, e.layering.ban = false, e.layering.seen+work
}
