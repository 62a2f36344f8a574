package hashlife

import (
	"math"
	"math/big"
	"time"
)

// pace chooses the length of each leap.
//
// A longer leap costs no more per generation, and on a regular pattern far
// less. But only its end is a complete generation, and it must fit in memory.
// So the step grows fast while leaps are quick, and after that only while
// growing pays.
type pace struct {
	shift int     // the step is 2^(firstShift+shift)
	hold  int     // leaps to make before the step grows again
	total big.Int // ticks so far

	began    time.Time
	spent    time.Duration // on the current leap, before it was last stopped
	lastTime time.Duration
	lastCost float64 // seconds a tick, as a base-2 logarithm
	grew     bool
}

const (
	// firstShift gives a first leap that costs little more than a single tick would.
	firstShift = 6

	quickLeap = 500 * time.Millisecond
	slowLeap  = 4 * time.Second
)

// next returns the length of the next leap. Leaps end on multiples of the
// step, so those of different lengths meet the same squares.
func (p *pace) next(left *big.Int) *big.Int {
	p.began = time.Now()
	step := new(big.Int).Lsh(big.NewInt(1), uint(firstShift+p.shift))
	if left.Cmp(step) <= 0 {
		return step.Set(left)
	}
	return step.Sub(step, new(big.Int).Mod(&p.total, step))
}

func (p *pace) stopped() { p.spent += time.Since(p.began) }

func (p *pace) completed(ticks *big.Int) {
	took := p.spent + time.Since(p.began) + 1
	cost := math.Log2(took.Seconds()) - float64(ticks.BitLen())
	grew, paid, flat := p.grew, cost < p.lastCost-0.4, took < 2*p.lastTime
	p.total.Add(&p.total, ticks)
	p.spent, p.lastTime, p.lastCost, p.grew = 0, took, cost, false
	switch {
	case p.hold > 0:
		p.hold--
	case ticks.BitLen() < firstShift+p.shift: // the caller, not the step, kept it short
	case took > slowLeap && grew && !paid:
		p.shift, p.hold = p.shift-1, 8
	default:
		// The cost of a growing pattern can outrun its step, so caution is due unless it stays flat.
		most := 3.0
		if flat {
			most = 8
		}
		p.shift += int(max(1, min(most, math.Log2(float64(quickLeap)/float64(took)))))
		p.grew = true
	}
}

// keepStep makes the next leap no longer than the one that is about to be completed.
func (p *pace) keepStep() { p.hold = max(p.hold, 1) }

// crowded shortens the step after a leap that did not fit.
func (p *pace) crowded(ticks *big.Int) {
	p.shift, p.hold, p.spent, p.grew = max(ticks.BitLen()-3, 0)-firstShift, 4, 0, false
}

// demanding reports whether the next leap may be long enough to share.
func (p *pace) demanding() bool {
	return p.grew || p.lastTime == 0 || p.lastTime > 100*time.Microsecond
}
