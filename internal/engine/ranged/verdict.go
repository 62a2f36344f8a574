package ranged

import (
	"slices"

	"github.com/gameoflife/gameoflife/internal/rule/ranged"
)

// verdicts turn sums into cells. A sum is a count less that of empty space,
// taken over the board as it is held, whatever the background.
type verdicts struct {
	least, most int // sums
	// worths says what each state adds to a sum. It is nil if state 1 adds 1, and the rest nothing.
	worths []int
	// lives is by the generation's parity, then by state, 0 or 1.
	lives [2][2]verdict
}

// verdict is the sums at which a cell will be in state 1.
type verdict struct {
	sums ranged.Counts
	flip uint64 // all ones if it is at all the other sums
}

func newVerdicts(d *ranged.Definition, states int) (v verdicts) {
	plain := make([]int, states)
	plain[1] = 1
	for state := range states {
		v.worths = append(v.worths, d.Worth(uint8(state))-d.Worth(0))
	}
	positive, negative := d.Totals()
	low, high := slices.Min(v.worths), slices.Max(v.worths)
	v.least, v.most = positive*low+negative*high, positive*high+negative*low
	if slices.Equal(v.worths, plain) {
		v.worths = nil
	}
	for parity, odd := range []bool{false, true} {
		for state := range 2 {
			v.lives[parity][state] = v.verdictOf(d, state == 1, odd)
		}
	}
	return v
}

func (v *verdicts) verdictOf(d *ranged.Definition, held, odd bool) (lives verdict) {
	// Against a live background, the cells that are held are the dead ones, and take from the count.
	inverted := d.Background(odd)
	counts, empty := d.Birth, d.Uniform(0)
	if inverted {
		empty = d.Uniform(1)
	}
	if held != inverted {
		counts, empty = d.Survival, empty+d.Own()
	}
	for _, s := range counts {
		low, high := s.Low-empty, s.High-empty
		if inverted {
			low, high = -high, -low
		}
		if low, high = max(low, v.least), min(high, v.most); low <= high {
			lives.sums = append(lives.sums, ranged.Span{Low: low, High: high})
		}
	}
	if inverted {
		slices.Reverse(lives.sums)
	}
	if d.Background(!odd) {
		lives.flip = ^uint64(0)
	}
	return lives
}

// judge sets a bit of out for each of the sums that is among the verdict's.
func (p *plan) judge(out []uint64, sums []byte, v verdict) {
	// Past so many spans, a search for each cell beats a pass for each span.
	const mostSpans = 64
	clear(out)
	if len(v.sums) <= mostSpans {
		for _, s := range v.sums {
			p.lanes.within(out, sums, uint32(s.Low), uint32(s.High-s.Low))
		}
		return
	}
	for i := range len(out) * word {
		if v.sums.Has(p.least + int((p.lanes.get(sums, i)-uint32(p.least))&p.lanes.largest())) {
			out[i/word] |= 1 << (i % word)
		}
	}
}
