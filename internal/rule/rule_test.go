package rule_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/rule"
)

func TestZeroValueIsConways(t *testing.T) {
	if r := lifetest.MustRule("B3/S23"); r != (rule.Rule{}) {
		t.Errorf("got %v; want the zero value", r)
	}
}

func TestTableFollowsTheSpelling(t *testing.T) {
	live := func(n rule.Neighbourhood) bool { return n&rule.Centre != 0 }
	for spelling, want := range map[string]func(n rule.Neighbourhood) bool{
		"B36/S01": func(n rule.Neighbourhood) bool {
			return live(n) && n.Neighbours() <= 1 || !live(n) && (n.Neighbours() == 3 || n.Neighbours() == 6)
		},
		"B6/SH": func(n rule.Neighbourhood) bool { return !live(n) && (n&^(rule.NE|rule.SW)).Neighbours() == 6 },
		"B4/SV": func(n rule.Neighbourhood) bool {
			return !live(n) && (n&(rule.N|rule.W|rule.E|rule.S)).Neighbours() == 4
		},
		"B2i/S": func(n rule.Neighbourhood) bool { return n == rule.N|rule.S || n == rule.W|rule.E },
		"W16":   func(n rule.Neighbourhood) bool { return live(n) || n&(rule.NW|rule.N|rule.NE) == rule.NW },
		// A background that is live for ever makes this Life.
		"B0123478/S01234678": func(n rule.Neighbourhood) bool { return n.Neighbours() == 3 || live(n) && n.Neighbours() == 2 },
	} {
		if r := lifetest.MustRule(spelling); r.Table(false) != rule.TableOf(want) || r.Table(true) != rule.TableOf(want) {
			t.Errorf("%s has the wrong table", spelling)
		}
	}
}

func TestB0DependsOnTheGeneration(t *testing.T) {
	r := lifetest.MustRule("B03/S23")
	if even, odd := r.Next(0, rule.N, false), r.Next(0, rule.N, true); even != 1 || odd != 0 {
		t.Errorf("a lone cell's neighbour becomes %d from an even generation and %d from an odd one", even, odd)
	}
}

func TestNextAgreesWithTable(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		r, odd := lifetest.Rule().Draw(t, "rule"), rapid.Bool().Draw(t, "odd")
		state := uint8(rapid.IntRange(0, r.States()-1).Draw(t, "state"))
		table := r.Table(odd)
		for around := range rule.Neighbourhood(rule.Neighbourhoods) {
			want := uint8((int(state) + 1) % r.States())
			switch {
			case state == 0 && !table.Has(around&^rule.Centre):
				want = 0
			case state == 1 && table.Has(around|rule.Centre):
				want = 1
			}
			if got := r.Next(state, around, odd); got != want {
				t.Fatalf("Next(%d, %09b) = %d, want %d", state, around, got, want)
			}
		}
	})
}

func TestStringReadsBack(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		for _, r := range []rule.Rule{lifetest.Rule().Draw(t, "rule"), lifetest.Bounded(9).Draw(t, "world").Rule} {
			if again, err := rule.Parse(r.String()); err != nil || again != r {
				t.Fatalf("%v reads back as %v, %v", r, again, err)
			}
		}
	})
}

func TestSeen(t *testing.T) {
	for _, c := range []struct {
		suffix     string
		u, v, x, y int64
	}{
		{"T10,8", -1, 8, 9, 0}, {"T10,8", 25, -17, 5, 7}, {"T0,8", -50, -1, -50, 7},
		{"T10+3,8", 1, -1, 8, 7}, {"T10+3,8", 10, 8, 3, 0}, {"T10,8+3", 10, 1, 0, 4},
		{"K10*,8", 2, -1, 7, 7}, {"K10*,8", -1, -1, 0, 7}, {"K10*+1,8", 9, 8, 9, 0}, {"K10,8*+1", -1, 2, 9, 4},
		{"C10,8", 2, 8, 7, 0}, {"C10,8", -1, 2, 9, 5}, {"C10,8", 10, -1, 9, 0},
		{"S8", 2, -1, 0, 2}, {"S8", 2, 8, 7, 2}, {"S8", -1, 2, 2, 0}, {"S8", 8, 2, 2, 7}, {"S8", -1, 8, 0, 7},
	} {
		if x, y, ok := rule.GridOf(":"+c.suffix).Seen(c.u, c.v); !ok || x != c.x || y != c.y {
			t.Errorf(":%s sees (%d, %d), %v at (%d, %d); want (%d, %d)", c.suffix, x, y, ok, c.u, c.v, c.x, c.y)
		}
	}
	if _, _, ok := rule.GridOf(":P10,8").Seen(10, 0); ok {
		t.Error("a plane sees a cell beyond its edge")
	}
}
