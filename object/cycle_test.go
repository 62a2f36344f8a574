package object

import (
	"image"
	"slices"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
	"github.com/gameoflife/gameoflife/pattern"
)

// plainRotor finds each cell's period from all its states.
func plainRotor(b gameoflife.Board, rules gameoflife.Rules, period int) (rotor, stator, full int64) {
	states := map[image.Point][]gameoflife.Cell{}
	for phase := range period {
		for at, state := range b.Cells(everywhere) {
			if states[at] == nil {
				states[at] = make([]gameoflife.Cell, period)
			}
			states[at][phase] = state
		}
		b = later(b, rules, 1)
	}
	for _, lap := range states {
		own := 1
		for !slices.Equal(lap, slices.Concat(lap[own:], lap[:own])) {
			own++
		}
		if own == 1 {
			stator++
		} else {
			rotor++
		}
		if own == period {
			full++
		}
	}
	return rotor, stator, full
}

func TestRotorsMatchAPlainCount(t *testing.T) {
	check := func(b gameoflife.Board, opts *Options) (periodic bool) {
		id := must(Identify(t.Context(), b, opts))
		if id.Kind != Oscillator && id.Kind != StillLife {
			return false
		}
		rotor, stator, full := plainRotor(b, opts.Rules, int(id.Period.Int64()))
		if strict := float64(full) / float64(rotor+stator); id.Rotor != rotor || id.Stator != stator || id.StrictVolatility != strict {
			t.Errorf("%v under %v: got %d, %d, %v; want %d, %d, %v", b, opts.Rules, id.Rotor, id.Stator, id.StrictVolatility, rotor, stator, strict)
		}
		return true
	}
	for _, b := range []gameoflife.Board{
		seed("block"), seed("pulsar"), seed("twin-bees-shuttle"), beside("blinker", "pulsar", 20, 0), beside("blinker", "figure-eight", 20, 0),
	} {
		if !check(b, under("Life")) {
			t.Errorf("%v is not periodic", b)
		}
	}
	// A small grid soon repeats, with cells of many periods.
	for _, rules := range []string{"B3/S23:K8*,8", "B36/S125:P6,6", "345/2/4:P6,6", "B2/S34H:P6,6", "B2/S:P4,4"} {
		opts, periodic := under(rules), 0
		opts.Limit = 500
		for i := range uint64(30) {
			if check(later(must(pattern.Random(4, 4, 0.5, i)).Normalize().Translate(image.Pt(-2, -2)), opts.Rules, 500), opts) {
				periodic++
			}
		}
		if periodic == 0 {
			t.Errorf("nothing was periodic under %s", rules)
		}
	}
}

// Changing one transition must keep every phase just if the rule stays in the range.
func TestTheRangeOfRulesIsExact(t *testing.T) {
	for _, tt := range [][2]string{{"block", "Life"}, {"beacon", "Life"}, {glider, "Life"}, {"2B$2A!", "/2/3"}} {
		b, opts := seed(tt[0]), under(tt[1])
		id := must(Identify(t.Context(), b, opts))
		tableOf := func(text string) lifelike.Table { return must(must(rule.Parse(text)).LifeLike()).Table(false) }
		own, least, most := tableOf(tt[1]), tableOf(id.MinRule), tableOf(id.MaxRule)
		for n := lifelike.Neighbourhood(1); n < lifelike.Neighbourhoods; n++ {
			var class []lifelike.Neighbourhood
			for o := range geometry.Orientations {
				class = append(class, n.Oriented(o))
			}
			if n != slices.Min(class) {
				continue
			}
			table := lifelike.TableOf(func(m lifelike.Neighbourhood) bool { return own.Has(m) != slices.Contains(class, m) })
			changed := gameoflife.Rules(rule.Of(lifelike.New(table, rule.Rule(opts.Rules).States())))
			same := true
			for ticks := range id.Period.Int64() {
				same = same && later(b, changed, ticks+1).Equal(later(b, opts.Rules, ticks+1))
			}
			if free := most.Has(n) && !least.Has(n); same != free || least.Has(n) && !own.Has(n) || own.Has(n) && !most.Has(n) {
				t.Errorf("%s: the range is %s to %s, but is it the same under %v? %v", tt[0], id.MinRule, id.MaxRule, changed, same)
			}
		}
	}
}

func TestRulesOutsideEveryRange(t *testing.T) {
	for _, rules := range []string{"B3/S23:T20,20", "B2/S23H", "R2,C2,S3,B9"} {
		if id := must(Identify(t.Context(), seed("block"), under(rules))); id.MinRule+id.MaxRule != "" {
			t.Errorf("%s: got %s to %s", rules, id.MinRule, id.MaxRule)
		}
	}
}
