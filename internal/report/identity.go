package report

import (
	"cmp"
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
		l.add("lifespan", exactly(id.Lifespan, "generation"))
	case object.Settles:
		l.add("lifespan", exactly(id.Lifespan, "generation"))
		l.add("final population", exactly(id.FinalPopulation, "cell"))
		if id.Period != nil {
			l.add("final period", id.Period.String())
		}
	case object.Grows:
		if id.Period != nil {
			l.add("period", id.Period.String())
			l.add("growth", exactly(id.Growth, "cell")+" each period")
		}
		l.source(id.Source)
		l.add("evidence", "observed for "+exactly(id.Ticks, "tick")+", not proved")
	case object.Unknown:
		l.add("reason", "the limit was reached after "+exactly(id.Ticks, "tick"))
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
		l.add("population", exactly(c.MinPopulation, "cell"))
	} else {
		l.add("population", fmt.Sprintf("%d to %d cells, mean %s", c.MinPopulation, c.MaxPopulation, decimal(c.MeanPopulation, 2)))
	}
	l.add("bounding box", fmt.Sprintf("%dx%d", c.Width, c.Height))
	if moves {
		l.add("mod", strconv.FormatInt(c.Mod, 10))
		l.add("heat", decimal(c.Heat, 2))
		l.add("volatility", decimal(c.Volatility, 2))
	}
	if id.Kind == object.Oscillator {
		l.add("strict volatility", decimal(id.StrictVolatility, 2))
		l.add("rotor", exactly(id.Rotor, "cell"))
		l.add("stator", exactly(id.Stator, "cell"))
	}
	l.add("symmetry", c.Symmetry+mirrors(c.Symmetry))
	l.add("minimum rule", id.MinRule)
	l.add("maximum rule", id.MaxRule)
}

func (l *lines) source(s *object.Source) {
	if s == nil {
		return
	}
	kind := string(s.Kind)
	l.add("source", kind)
	l.add(kind+" period", s.Period.String())
	if s.Kind != object.Gun {
		l.add("speed", s.Speed())
		l.add("moves", heading(s.DX, s.DY)+" each "+kind+" period")
	}
	// A dirty puffer leaves dozens of kinds.
	const mostKinds = 8
	var objects []string
	var others int64
	for i, o := range s.Emits {
		if i < mostKinds || len(s.Emits) == mostKinds+1 {
			objects = append(objects, fmt.Sprint(o.Count, " x ", cmp.Or(o.Name, o.Apgcode)))
		} else {
			others += o.Count
		}
	}
	if others > 0 {
		objects = append(objects, exactly(others, "other object"))
	}
	if objects != nil {
		l.add("emits", strings.Join(objects, ", ")+" each "+kind+" period")
	}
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

// exactly is Counted without commas: a pattern's figures are quoted and searched for as plain digits.
func exactly(n int64, noun string) string { return fmt.Sprint(n, " ", plural(n, noun)) }

// Recurrence says what object.Recurs found when it tried a period and, after a no, what object.FindSource did.
func Recurrence(period *big.Int, motion object.Motion, recurs bool, source *object.Source) []Line {
	if !recurs {
		no := "no, " + Grouped(period) + " is not a period of this pattern"
		if source != nil {
			no += ", which grows; but the " + string(source.Kind) + " itself has that period"
			if source.Period.Cmp(period) != 0 {
				no += ", and a shorter one"
			}
		}
		l := lines{{"recurs", no}}
		l.source(source)
		return l
	}
	l := []Line{{"recurs", "yes"}, {"period", Grouped(period) + ", or a divisor of it"}}
	if speed := motion.Speed(); speed != "" {
		l = append(l, Line{"moves", fmt.Sprintf("(%v, %v)", motion.DX, motion.DY)}, Line{"speed", speed})
	}
	return l
}
