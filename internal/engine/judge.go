package engine

import (
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/quad"
)

const (
	// fewTicks is a run so short that HashLife has nothing to leap over.
	fewTicks = 32
	// noticeable is the least work, in seconds, that is worth a decision.
	noticeable = 3e-3
	// longestTrial is how far, in seconds, HashLife may fall behind at first.
	// Golly's patterns that suit it catch up in well under that.
	longestTrial = 0.4
	// leniency is how many times slower HashLife may be while tilesAreSlow.
	leniency = 2
)

// judge decides when auto should change its engine. It has no clock: its seconds are work at the prices.
type judge struct {
	prices
	unsure bool // the rule is looked up, so a tick may cost a tenth of the guess or ten times
	// tilesAreSlow says that no circuit spares tiles from looking up many cells. HashLife's small
	// leaves then lose little even in chaos, and may take long to win, as in a growing colony of loops.
	tilesAreSlow bool

	leaves   float64 // of the board, when last seen
	leafCost float64 // of a tick of tiles
	growth   float64 // the share by which that rises with each tick

	spent   float64 // in all
	earlier float64 // in the calls before this one
	stint   float64 // since the engine started
	charged float64 // the engine's work, when last seen

	// A lap runs from one review of tiles to the next, or over one leap of HashLife.
	lapWork  float64
	lapTicks float64 // of earlier calls
	lapLeft  big.Int

	review      float64 // tiles: the stint at which to look again
	lastCost    float64 // tiles: of a tick, at the last review
	lastTicks   float64 // tiles: of the lap that ended then
	wasCalm     bool    // tiles: much slept, then
	ban         float64 // tiles: the stint before which HashLife gets no new trial
	winningCost float64 // tiles: of a tick, when they won the last
	behind      float64 // HashLife: what it has lost to tiles since it was last level
	leapt       float64 // HashLife: the ticks that it has made
	patience    float64 // HashLife: what it may lose
	horizon     float64 // what tiles would take for the rest of the work
}

func newJudge(k *kernel.Kernel, threads int) judge {
	return judge{prices: pricesOf(k, threads), unsure: k.LooksUp(), tilesAreSlow: k.LooksUp() && k.Slowness() > 16}
}

// opensWithHashLife makes the first guess. Tiles suit short runs and soups.
// HashLife suits boards that repeat themselves, and sparse ones, which are mostly machines or ash.
// While tilesAreSlow it suits dense ones too.
func (j *judge) opensWithHashLife(root *quad.Node, left *big.Int) bool {
	const soupCellsPerLeaf = 64
	j.leaves, j.leafCost = root.Leaves(), j.guess
	j.horizon = j.leaves * (j.leafCost*approximately(left) + switchCost)
	switch {
	case j.horizon < noticeable:
		return false
	case hasFewerNodes(root, int(min(j.leaves/16, 1<<16))):
		return true
	case j.unsure && j.leaves*j.leafCost*fewTicks < noticeable: // trying tiles costs little, and may show that they are best
		return false
	}
	return approximately(left) >= fewTicks && (j.tilesAreSlow || float64(root.Count()) < soupCellsPerLeaf*j.leaves)
}

// hasFewerNodes reports whether a tree has fewer than so many distinct nodes, and looks at no more.
func hasFewerNodes(root *quad.Node, most int) bool {
	seen := map[*quad.Node]bool{}
	var visit func(n *quad.Node)
	visit = func(n *quad.Node) {
		if n != nil && len(seen) < most && !seen[n] {
			seen[n] = true
			for _, kid := range n.Kids() {
				visit(kid)
			}
		}
	}
	visit(root)
	return len(seen) < most
}

func (j *judge) started(hashLife bool, root *quad.Node) {
	if hashLife {
		j.patience = j.allowance()
		if j.stint > 0 && root != nil { // tiles were last measured on this very board
			j.leafCost *= j.leaves / root.Leaves()
		}
	} else {
		// A trial that failed is not repeated until tiles have worked far longer than
		// it lost, with the leap that was cut short, or have become far slower.
		j.ban, j.winningCost = 8*(j.behind+j.lapWork), j.leafCost*j.leaves*j.foreseen(j.leapt, 1)
		j.review = max(noticeable, 4*switchCost*root.Leaves())
	}
	j.leaves, j.stint, j.behind, j.leapt = root.Leaves(), 0, 0, 0
	j.lapWork, j.lapTicks, j.lastCost = 0, 0, 0
}

// allowance is what HashLife may lose in a trial.
func (j *judge) allowance() float64 {
	share, extra := j.horizon/8, j.spent/16+noticeable
	if j.tilesAreSlow { // the horizon of a colony that is still small says little
		extra += longestTrial
	} else if j.unsure && j.leafCost < j.guess/4 { // tiles look up just a few cells, as for a turmite, and are hard to beat
		share /= 2
	}
	return min(share, longestTrial) + extra
}

// outgrown notes that an engine cannot hold the board, so that speed no longer calls for it.
func (j *judge) outgrown(hashLife bool) {
	if hashLife {
		j.behind = math.Inf(1)
	} else {
		j.leafCost = math.Inf(1)
	}
}

func (j *judge) resume(left *big.Int, work float64) {
	j.charged, j.earlier = work, j.spent
	j.lapLeft.Set(left)
}

func (j *judge) pause(left *big.Int, work float64) {
	j.charge(work)
	j.lapTicks = j.ticksOfLap(left)
}

// charge takes note of all the work that the engine has done.
func (j *judge) charge(work float64) {
	more := work - j.charged
	j.charged, j.spent, j.stint, j.lapWork = work, j.spent+more, j.stint+more, j.lapWork+more
}

func (j *judge) ticksOfLap(left *big.Int) float64 {
	if left.Cmp(&j.lapLeft) == 0 {
		return j.lapTicks
	}
	return j.lapTicks + approximately(new(big.Int).Sub(&j.lapLeft, left))
}

func (j *judge) newLap(left *big.Int) {
	j.lapWork, j.lapTicks = 0, 0
	j.lapLeft.Set(left)
}

// hashLifeIsDue reviews tiles each time that their stint has doubled.
func (j *judge) hashLifeIsDue(left *big.Int, tiles int, activity func() float64) bool {
	const leavesPerTile = 2
	if j.stint < j.review || j.ticksOfLap(left) == 0 {
		return false
	}
	ticks := j.ticksOfLap(left)
	cost, calm := j.lapWork/ticks, activity() < 0.75
	steady, rising := j.lastCost > 0 && cost > 0.9*j.lastCost, j.lastCost > 0 && cost > 1.2*j.lastCost
	// A soup that has only just calmed is still dying down, though its cost may have hardly fallen yet.
	settled := steady && calm && j.wasCalm
	j.wasCalm = calm
	if j.growth = 0; steady {
		j.growth = max(1-j.lastCost/cost, 0) / ((j.lastTicks + ticks) / 2)
	}
	j.newLap(left)
	j.review, j.leaves = 2*j.stint, float64(max(tiles, 1))*leavesPerTile
	j.leafCost, j.lastCost, j.lastTicks = cost/j.leaves, cost, ticks
	// A caller who has come back many times is likely to do so again.
	horizon := func() float64 { return cost*j.foreseen(0, approximately(left)) + j.earlier }
	// A soup that is boiling, or whose cost is falling, will take far less than the horizon says.
	least := 32 * j.stint
	switch {
	case settled || j.tilesAreSlow:
		least = j.stint / 2
	case rising:
		least = 16 * j.stint
	}
	due := horizon() > max(32*switchCost*j.leaves, least)
	if !calm { // what boils and spreads may be a replicator, but is mostly chaos, so its trial is short
		j.growth = 0
	}
	j.horizon = horizon()
	return due && (j.stint >= j.ban || calm && cost > 4*j.winningCost && !math.IsInf(j.ban, 1))
}

// foreseen returns what so many ticks will take tiles, from some ticks after their last
// review, as a multiple of a tick then. A rise is taken to go on, but not for ever.
func (j *judge) foreseen(after, ticks float64) float64 {
	const mostRise = 4
	return ticks * min(1+j.growth*(after+ticks/2), mostRise)
}

// tilesAreDue reports whether HashLife will be too far behind even if its current leap ends now.
func (j *judge) tilesAreDue(left, leaping *big.Int) bool {
	cost := j.leafCost * max(j.leaves, 1) / j.sharing(j.leaves)
	if j.tilesAreSlow {
		cost *= leniency
	}
	if ticks := j.ticksOfLap(left); ticks > 0 {
		j.behind = max(j.behind+j.lapWork-j.foreseen(j.leapt, ticks)*cost, 0)
		j.leapt += ticks
		j.newLap(left)
	}
	return j.behind+j.lapWork-j.foreseen(j.leapt, max(approximately(leaping), 1))*cost > j.patience+j.stint/16+switchCost*j.leaves
}

// hasGrown reports whether the board has grown so much that tiles would have slowed too.
// If so, HashLife is judged by the new size.
func (j *judge) hasGrown(root *quad.Node) bool {
	// A small table's board may grow by inert cells alone, as a turmite's does, and those cost tiles nothing.
	if root.Leaves() < 1.5*j.leaves || j.unsure && !j.tilesAreSlow {
		return false
	}
	j.horizon *= root.Leaves() / max(j.leaves, 1)
	j.leaves, j.growth, j.behind, j.patience = root.Leaves(), 0, j.behind/2, j.allowance()
	return true
}
