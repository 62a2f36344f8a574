package rule_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

func TestZeroValueIsConways(t *testing.T) {
	if r := lifetest.MustRule("B3/S23"); r != (rule.Rule{}) {
		t.Errorf("got %v; want the zero value", r)
	}
}

func TestTableFollowsTheSpelling(t *testing.T) {
	live := func(n lifelike.Neighbourhood) bool { return n&lifelike.Centre != 0 }
	for spelling, want := range map[string]func(n lifelike.Neighbourhood) bool{
		"B36/S01": func(n lifelike.Neighbourhood) bool {
			return live(n) && n.Neighbours() <= 1 || !live(n) && (n.Neighbours() == 3 || n.Neighbours() == 6)
		},
		"B6/SH": func(n lifelike.Neighbourhood) bool {
			return !live(n) && (n&^(lifelike.NE|lifelike.SW)).Neighbours() == 6
		},
		"B4/SV": func(n lifelike.Neighbourhood) bool {
			return !live(n) && (n&(lifelike.N|lifelike.W|lifelike.E|lifelike.S)).Neighbours() == 4
		},
		"B2i/S": func(n lifelike.Neighbourhood) bool { return n == lifelike.N|lifelike.S || n == lifelike.W|lifelike.E },
		"W16": func(n lifelike.Neighbourhood) bool {
			return live(n) || n&(lifelike.NW|lifelike.N|lifelike.NE) == lifelike.NW
		},
		// A background that is live for ever makes this Life.
		"B0123478/S01234678": func(n lifelike.Neighbourhood) bool { return n.Neighbours() == 3 || live(n) && n.Neighbours() == 2 },
	} {
		if r := lifetest.LifeLike(lifetest.MustRule(spelling)); r.Table(false) != lifelike.TableOf(want) || r.Table(true) != lifelike.TableOf(want) {
			t.Errorf("%s has the wrong table", spelling)
		}
	}
}

func TestB0DependsOnTheGeneration(t *testing.T) {
	r := lifetest.LifeLike(lifetest.MustRule("B03/S23"))
	if even, odd := r.Next(0, lifelike.N, false), r.Next(0, lifelike.N, true); even != 1 || odd != 0 {
		t.Errorf("a lone cell's neighbour becomes %d from an even generation and %d from an odd one", even, odd)
	}
}

func TestNextAgreesWithTable(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		r, odd := lifetest.LifeLike(lifetest.Rule().Draw(t, "rule")), rapid.Bool().Draw(t, "odd")
		state := uint8(rapid.IntRange(0, r.States()-1).Draw(t, "state"))
		table := r.Table(odd)
		for around := range lifelike.Neighbourhood(lifelike.Neighbourhoods) {
			want := uint8((int(state) + 1) % r.States())
			switch {
			case state == 0 && !table.Has(around&^lifelike.Centre):
				want = 0
			case state == 1 && table.Has(around|lifelike.Centre):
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
