package plot

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/gameoflife/gameoflife/internal/report"
)

// plainBelow is where labels change from 2,500,000 to 2.5e7.
const plainBelow = 10_000_000

// axis turns numbers into places from 0 to 1.
type axis struct {
	place func(*big.Int) float64
	ticks []tick
}

type tick struct {
	at    float64
	label string
}

// mark gives the axis a tick at each value. The last is the largest.
func (a *axis) mark(values []*big.Int) {
	for _, v := range values {
		label := report.Grouped(v)
		if digits := v.String(); len(digits) > 1 && values[len(values)-1].Cmp(big.NewInt(plainBelow)) >= 0 {
			label = strings.TrimRight(digits[:1]+"."+digits[1:], "0")
			label = strings.TrimSuffix(label, ".") + "e" + strconv.Itoa(len(digits)-1)
		}
		a.ticks = append(a.ticks, tick{a.place(v), label})
	}
}

func (a *axis) widestLabel() (columns int) {
	for _, t := range a.ticks {
		columns = max(columns, len(t.label))
	}
	return columns
}

func powerOfTen(exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil)
}

// roundNumber returns the ith of 1, 2, 5, 10, 20, 50 and so on.
func roundNumber(i int) *big.Int {
	n := powerOfTen(i / 3)
	return n.Mul(n, big.NewInt([]int64{1, 2, 5}[i%3]))
}

// RoundStep returns the least of 1, 2, 5, 10, 20 and so on that covers span in so many steps.
func RoundStep(span *big.Int, steps int) *big.Int {
	for i := 3 * max(len(span.String())-len(strconv.Itoa(steps))-1, 0); ; i++ {
		if step := roundNumber(i); new(big.Int).Mul(step, big.NewInt(int64(steps))).Cmp(span) >= 0 {
			return step
		}
	}
}

// linearAxis spans low to high, or on to the next tick if it is to be rounded and that is near.
func linearAxis(low, high *big.Int, ticks int, rounded bool) axis {
	span := new(big.Int).Sub(high, low)
	if span.Sign() == 0 {
		span.SetInt64(1)
	}
	step := RoundStep(span, ticks)
	roundUp := func(n *big.Int) *big.Int {
		rest := new(big.Int).Neg(n)
		return rest.Add(rest.Mod(rest, step), n)
	}
	high = new(big.Int).Add(low, span)
	if rest := new(big.Int).Sub(roundUp(high), high); rounded && rest.Lsh(rest, 2).Cmp(span) <= 0 {
		high = roundUp(high)
	}
	length := new(big.Float).SetInt(span.Sub(high, low))
	a := axis{place: func(v *big.Int) float64 {
		part := new(big.Float).SetInt(new(big.Int).Sub(v, low))
		at, _ := part.Quo(part, length).Float64()
		return at
	}}
	var values []*big.Int
	for v := roundUp(low); v.Cmp(high) <= 0; v = new(big.Int).Add(v, step) {
		values = append(values, v)
	}
	a.mark(values)
	return a
}

func log10(n *big.Int) float64 {
	dropped := max(n.BitLen()-64, 0)
	top, _ := new(big.Int).Rsh(n, uint(dropped)).Float64()
	return math.Log10(top) + float64(dropped)*math.Log10(2)
}

// logAxis spans low to high, or out to the ticks beyond them if it is to be rounded.
// If low is 0, that gets a place of its own below 1.
func logAxis(low, high *big.Int, ticks int, rounded bool) axis {
	const slack = 1e-9
	bottom, top := max(log10(low), 0), max(log10(high), 0)
	first := int(bottom + slack)
	last := max(int(math.Ceil(top-slack)), first+1)
	step := int(RoundStep(big.NewInt(int64(last-first)), ticks).Int64())
	first, last = first/step*step, (last+step-1)/step*step
	if rounded || top == bottom {
		bottom, top = float64(first), float64(last)
	}
	var values []*big.Int
	if low.Sign() == 0 {
		bottom, values = -top/float64(ticks), append(values, low)
	}
	stride := 3 * step
	if 3*(last-first) <= ticks {
		stride = 1
	}
	for i := 3 * first; i <= 3*last; i += stride {
		if v := roundNumber(i); bottom-slack <= log10(v) && log10(v) <= top+slack {
			values = append(values, v)
		}
	}
	a := axis{place: func(v *big.Int) float64 { return min(max((log10(v)-bottom)/(top-bottom), 0), 1) }}
	a.mark(values)
	return a
}
