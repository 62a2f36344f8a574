// Package plot draws population over time: as text, SVG or PNG, or as a table.
//
// Numbers stay exact until an axis turns them into a place from 0 to 1,
// so they may lie far beyond the range of a float.
package plot

import (
	"bufio"
	"fmt"
	"io"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/report"
)

// Plot is a run's population.
type Plot struct {
	Title  string
	Points Points // at least one
	Log    bool   // both axes are logarithmic
}

// CSV writes the points as a table of exact integers.
func (p Plot) CSV(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "generation,population")
	for _, point := range p.Points.all() {
		fmt.Fprintf(out, "%v,%v\n", point.Generation, point.Population)
	}
	return out.Flush()
}

// NextLog returns the count of ticks that follows another, on a logarithmic way to span.
// Counts have few bits set, since HashLife makes a leap for each.
func NextLog(ticks, span *big.Int) *big.Int {
	const samples = 512
	doublings := max(span.BitLen(), 1)
	if doublings > samples && ticks.Sign() > 0 {
		return new(big.Int).Lsh(ticks, uint(doublings/samples))
	}
	precision := max(big.NewInt(int64(samples/doublings)).BitLen(), 1)
	step := new(big.Int).Lsh(big.NewInt(1), uint(max(ticks.BitLen()-precision, 0)))
	return step.Add(step, ticks)
}

// place is a position within the axes, each from 0 to 1; y grows upward.
type place struct{ x, y float64 }

// chart is a plot laid out for any medium.
type chart struct {
	x, y    axis
	xName   string
	summary string
	curve   []place
}

// layOut makes a chart with at most about so many ticks across and up.
func (p Plot) layOut(across, up int) chart {
	var first, start, last, peak, least point // the curve begins at start
	skipped := 0
	if p.Log && p.Points.count > 2 {
		skipped = 1 // 0 has no logarithm
	}
	for i, point := range p.Points.all() {
		if i == 0 {
			first, peak, least = point, point, point
		}
		if last = point; i == skipped {
			start = point
		}
		if point.Population.Cmp(peak.Population) > 0 {
			peak = point
		}
		if point.Population.Cmp(least.Population) < 0 {
			least = point
		}
	}
	c := chart{xName: "generation", summary: fmt.Sprintf("population %s at first, %s at last; highest seen %s, at generation %s",
		report.Brief(first.Population), report.Brief(last.Population), report.Brief(peak.Population), report.Brief(peak.Generation))}

	// Labels could not tell late generations apart, so those count from the seed.
	origin := new(big.Int)
	if first.Generation.Sign() != 0 && (p.Log || first.Generation.Sign() < 0 || first.Generation.Cmp(big.NewInt(plainBelow)) >= 0) {
		origin, c.xName = first.Generation, "generations after "+report.Brief(first.Generation)
	}
	since := func(at point) *big.Int { return new(big.Int).Sub(at.Generation, origin) }
	if p.Log {
		c.x, c.y = logAxis(since(start), since(last), across, false), logAxis(least.Population, peak.Population, up, true)
	} else {
		c.x, c.y = linearAxis(since(first), since(last), across, false), linearAxis(new(big.Int), peak.Population, up, true)
	}
	c.curve = make([]place, 0, p.Points.count)
	for i, point := range p.Points.all() {
		if i >= skipped {
			c.curve = append(c.curve, place{c.x.place(since(point)), c.y.place(point.Population)})
		}
	}
	if len(c.curve) == 1 {
		c.curve = append(c.curve, c.curve[0])
	}
	return c
}
