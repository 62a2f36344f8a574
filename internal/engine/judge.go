package engine

import (
	"math"
	"math/big"
	"time"

	"github.com/gameoflife/gameoflife/internal/engine/tiles"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Rough costs in seconds, for each leaf of the board, as measured with AVX2.
// They only place the first guess and the first review; after that the clock decides.
const (
	// tickCost is a tick of tiles on one thread: 20 ns in a soup, 70 among scattered ships.
	tickCost = 50e-9
	// switchCost is moving the board to the other engine, and that engine's first step.
	switchCost = 2e-6
)

const (
	// fewTicks is a run so short that HashLife has nothing to leap over.
	fewTicks = 32
	// noticeable is the least work, in seconds, that is worth a decision.
	noticeable = 2e-3
	// longestTrial is how far, in seconds, HashLife may fall behind at first.
	// Golly's patterns that suit it catch up in well under that.
	longestTrial = 0.25
	// leniency is how many times slower HashLife may be while tilesAreSlow.
	leniency = 2
)

// judge decides when auto should change its engine. Times are in seconds.
type judge struct {
	slowness float64 // of the rule, beside Conway's
	unsure   bool    // the rule is looked up, so a tick may cost a tenth of that or ten times

	leaves   float64 // of the board, when last seen
	leafCost float64 // of a tick of tiles

	spent   float64 // in all
	earlier float64 // in the calls before this one
	stint   float64 // since the engine started
	clock   time.Time

	// A lap runs from one review of tiles to the next, or over one leap of HashLife.
	lapTime  float64
	lapTicks float64 // of earlier calls
	lapLeft  big.Int

	review   float64 // tiles: the stint at which to look again
	lastCost float64 // tiles: of a tick, at the last review
	behind   float64 // HashLife: what it has lost to tiles since it was last level
	patience float64 // HashLife: what it may lose
	horizon  float64 // what tiles would take for the rest of the work
}

// opensWithHashLife makes the first guess. Tiles suit short runs and soups.
// HashLife suits boards that repeat themselves, and sparse ones, which are mostly machines or ash.
// While tilesAreSlow it suits dense ones too.
func (j *judge) opensWithHashLife(root *quad.Node, left *big.Int, threads int) bool {
	const soupCellsPerLeaf = 64
	j.leaves, j.leafCost = root.Leaves(), j.slowness*tickCost/float64(threads)
	j.horizon = j.leaves * (j.leafCost*approximately(left) + switchCost)
	switch {
	case j.horizon < noticeable:
		return false
	case hasFewerNodes(root, int(min(j.leaves/16, 1<<16))):
		return true
	case j.unsure && j.leaves*j.leafCost*fewTicks < noticeable: // timing tiles costs little, and may show that they are best
		return false
	}
	return approximately(left) >= fewTicks && (j.tilesAreSlow() || float64(root.Count()) < soupCellsPerLeaf*j.leaves)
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
		// Tiles were last timed on this very board.
		j.patience = min(j.horizon/8, longestTrial) + j.spent/16 + noticeable
		if j.tilesAreSlow() { // the horizon of a colony that is still small says little
			j.patience += longestTrial
		}
		if j.stint > 0 && root != nil {
			j.leafCost *= j.leaves / root.Leaves()
		}
	} else {
		if j.unsure && !j.tilesAreSlow() { // so few squares repeat that a leap cut short is a loss too
			j.behind += j.lapTime
		}
		// A trial that failed is not repeated until tiles have worked far longer than it lost.
		j.review = max(noticeable, 8*j.behind, 4*switchCost*root.Leaves())
	}
	j.leaves, j.stint, j.behind, j.lapTime, j.lapTicks, j.lastCost = root.Leaves(), 0, 0, 0, 0, 0
}

// outgrown notes that an engine cannot hold the board, so that speed no longer calls for it.
func (j *judge) outgrown(hashLife bool) {
	if hashLife {
		j.behind = math.Inf(1)
	} else {
		j.leafCost = math.Inf(1)
	}
}

func (j *judge) resume(left *big.Int) {
	j.clock, j.earlier = time.Now(), j.spent
	j.lapLeft.Set(left)
}

func (j *judge) pause(left *big.Int) {
	j.readClock()
	j.lapTicks = j.ticksOfLap(left)
}

func (j *judge) discount(d time.Duration) { j.clock = j.clock.Add(d) }

func (j *judge) readClock() {
	now := time.Now()
	passed := now.Sub(j.clock).Seconds()
	j.clock, j.spent, j.stint, j.lapTime = now, j.spent+passed, j.stint+passed, j.lapTime+passed
}

func (j *judge) ticksOfLap(left *big.Int) float64 {
	if left.Cmp(&j.lapLeft) == 0 {
		return j.lapTicks
	}
	return j.lapTicks + approximately(new(big.Int).Sub(&j.lapLeft, left))
}

func (j *judge) newLap(left *big.Int) {
	j.lapTime, j.lapTicks = 0, 0
	j.lapLeft.Set(left)
}

// hashLifeIsDue reviews tiles each time that their stint has doubled.
func (j *judge) hashLifeIsDue(left *big.Int, e *tiles.Engine) bool {
	const leavesPerTile = 2
	if j.readClock(); j.stint < j.review || j.ticksOfLap(left) == 0 {
		return false
	}
	cost := j.lapTime / j.ticksOfLap(left)
	j.newLap(left)
	j.review, j.leaves = 2*j.stint, float64(max(e.Count(), 1))*leavesPerTile
	// A caller who has come back many times is likely to do so again.
	j.leafCost, j.horizon = cost/j.leaves, cost*approximately(left)+j.earlier
	// A soup that is boiling, or whose cost is falling, will take far less than the horizon says.
	least := 32 * j.stint
	if j.lastCost > 0 && cost > 0.9*j.lastCost && e.Activity() < 0.75 || j.tilesAreSlow() {
		least = j.stint / 2
	}
	j.lastCost = cost
	return j.horizon > max(32*switchCost*j.leaves, least)
}

// tilesAreSlow reports whether no circuit spares tiles from looking up many cells. HashLife's small
// leaves then lose little even in chaos, and may take long to win, as in a growing colony of loops.
func (j *judge) tilesAreSlow() bool { return j.unsure && j.slowness > 16 }

// tilesAreDue reports whether HashLife will be too far behind even if its current leap ends now.
func (j *judge) tilesAreDue(left, leaping *big.Int) bool {
	j.readClock()
	cost := j.leafCost * max(j.leaves, 1)
	if j.tilesAreSlow() {
		cost *= leniency
	}
	if ticks := j.ticksOfLap(left); ticks > 0 {
		j.behind = max(j.behind+j.lapTime-ticks*cost, 0)
		j.newLap(left)
	}
	return j.behind+j.lapTime-max(approximately(leaping), 1)*cost > j.patience+j.stint/16+switchCost*j.leaves
}

// hasGrown reports whether the board has grown so much that tiles would have slowed too.
// If so, HashLife is judged by the new size.
func (j *judge) hasGrown(root *quad.Node) bool {
	// A small table's board may grow by inert cells alone, as a turmite's does, and those cost tiles nothing.
	if root.Leaves() < 1.5*j.leaves || j.unsure && !j.tilesAreSlow() {
		return false
	}
	j.leaves, j.behind = root.Leaves(), j.behind/2
	return true
}
