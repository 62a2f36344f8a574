// Package report puts what package object finds into words, the same for the
// command, the terminal viewer and the page.
package report

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/gameoflife/gameoflife/object"
)

// Line is one fact. Its label is in lower case.
type Line struct{ Label, Text string }

type lines []Line

// add skips a fact that does not apply.
func (l *lines) add(label, text string) {
	if text != "" {
		*l = append(*l, Line{label, text})
	}
}

// Identity says what a pattern is. The first line is its kind.
func Identity(id object.Identity) []Line {
	var l lines
	l.add("kind", kind(id.Kind))
	l.add("name", id.Name)
	switch id.Kind {
	case object.Empty:
	case object.StillLife, object.Oscillator, object.Spaceship:
		l.recurrence(id)
	case object.Dies:
		l.add("lifespan", counted(id.Lifespan, "generation"))
	case object.Settles:
		l.add("lifespan", counted(id.Lifespan, "generation"))
		l.add("final population", counted(id.FinalPopulation, "cell"))
	case object.Grows:
		if id.Period != nil {
			l.add("period", id.Period.String())
			l.add("growth", counted(id.Growth, "cell")+" each period")
		}
		l.add("evidence", "observed for "+counted(id.Ticks, "tick")+", not proved")
	case object.Unknown:
		l.add("reason", "the limit was reached after "+counted(id.Ticks, "tick"))
	}
	return l
}

func kind(k object.Kind) string {
	switch k {
	case object.StillLife:
		return "still life"
	case object.Dies:
		return "dies out"
	default:
		return string(k)
	}
}

func (l *lines) recurrence(id object.Identity) {
	moves := id.Kind != object.StillLife
	if moves {
		l.add("period", id.Period.String())
	}
	if id.Kind == object.Spaceship {
		l.add("speed", id.Speed())
		l.add("moves", heading(id.DX, id.DY)+" each period")
	}
	l.add("apgcode", id.Apgcode)
	c := id.Cycle
	if c == nil {
		return
	}
	if c.MinPopulation == c.MaxPopulation {
		l.add("population", counted(c.MinPopulation, "cell"))
	} else {
		l.add("population", fmt.Sprintf("%d to %d cells, mean %s", c.MinPopulation, c.MaxPopulation, decimal(c.MeanPopulation)))
	}
	l.add("bounding box", fmt.Sprintf("%dx%d", c.Width, c.Height))
	if moves {
		l.add("mod", strconv.FormatInt(c.Mod, 10))
		l.add("heat", decimal(c.Heat))
		l.add("volatility", decimal(c.Volatility))
	}
	l.add("symmetry", c.Symmetry+mirrors(c.Symmetry))
}

func heading(dx, dy *big.Int) string {
	along := func(d *big.Int, back, forth string) string {
		if d.Sign() < 0 {
			return new(big.Int).Neg(d).String() + " " + back
		}
		return d.String() + " " + forth
	}
	x, y := along(dx, "left", "right"), along(dy, "up", "down")
	switch {
	case dx.Sign() == 0:
		return y
	case dy.Sign() == 0:
		return x
	}
	return x + " and " + y
}

func mirrors(symmetry string) string {
	return map[string]string{
		"C1": " (none)", "C2": " (half turn)", "C4": " (quarter turns)",
		"D2+": " (one mirror)", "D2x": " (one diagonal mirror)",
		"D4+": " (two mirrors)", "D4x": " (two diagonal mirrors)", "D8": " (that of a square)",
	}[symmetry]
}

func counted(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// decimal writes at most two places.
func decimal(f float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(f, 'f', 2, 64), "0"), ".")
}
