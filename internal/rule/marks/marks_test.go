package marks_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/marks"
)

func family(spelling string) marks.Rule {
	r, _ := rule.As[marks.Rule](lifetest.MustMarks(spelling))
	return r
}

func TestCanonicalSpellings(t *testing.T) {
	for spelling, want := range map[string]string{
		"lifehistory":                "LifeHistory",
		"23/3 SUPER":                 "LifeSuper",
		"HighLifeHistory":            "B36/S23History",
		"b2/s34hinvestigator:T40,30": "B2/S34HInvestigator:T40,30",
		"B/S01234VHistory":           "B/S01234VHistory",
		"B/S012345678History":        "B/S012345678History",
		"B0123478/S01234678Super":    "B0123478/S01234678Super",
		"MAPAAD//wHistory":           "MAPAAD//wHistory",
	} {
		if got := lifetest.MustMarks(spelling).String(); got != want {
			t.Errorf("%s is spelt %s, want %s", spelling, got, want)
		}
	}
}

func TestSpellingsReadBack(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		spelling := lifetest.MarksSpelling().Draw(t, "rule")
		r := family(spelling)
		if again := family(r.String()); again != r {
			t.Fatalf("%v reads back as %v", r, again)
		}
		want := rule.Of(r.Base())
		if r.Kind() == marks.Investigator {
			want = rule.Of(r)
		}
		if got := lifetest.MustRule(spelling); got != want {
			t.Fatalf("without marks it is %v, want %v", got, want)
		}
		if len(r.Colours()) != r.States() || len(r.Names()) != r.States() {
			t.Fatalf("%d states have %d colours and %d names", r.States(), len(r.Colours()), len(r.Names()))
		}
	})
}

func TestRefusals(t *testing.T) {
	for spelling, want := range map[string]string{"B03/S23History": "B0", "B02/S3HInvestigator": "B0", "345/2/4Investigator": "two states"} {
		if _, err := (rule.Parser{Marks: true}).Parse(spelling); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a refusal with %q", spelling, err, want)
		}
	}
}

func TestNext(t *testing.T) {
	for _, tt := range []struct {
		name, rule string
		square     [9]uint8
		want       uint8
	}{
		{"a cell leaves a trail", "LifeHistory", [9]uint8{4: 1}, 2},
		{"a starting cell leaves a mark", "LifeHistory", [9]uint8{4: 5}, 4},
		{"a mark is born marked", "LifeHistory", [9]uint8{1, 3, 5, 4: 4}, 3},
		{"a wall kills", "LifeHistory", [9]uint8{1, 1, 6, 4: 1}, 2},
		{"a cell is born beside a wall", "LifeHistory", [9]uint8{1, 1, 6, 1}, 1},
		{"a wall to the north-east does not touch a hexagon", "B/S0123456HHistory", [9]uint8{2: 6, 4: 1}, 1},
		{"a wall counts where the table ignores it", "B/S012345678History", [9]uint8{2: 6, 4: 1}, 2},
		{"a hexagonal MAP is in reading order", "MAPAAAAAAAAAAD//////////wHistory", [9]uint8{0: 1}, 1},
		{"with B0 the board is the inverse", "B0123478/S01234678History", [9]uint8{1, 1, 1}, 1},
		{"a wall clears a label", "LifeSuper", [9]uint8{6, 4: 18}, 0},
		{"like parents pass their state on", "LifeSuper", [9]uint8{17, 17, 3}, 17},
		{"unlike parents do not", "LifeSuper", [9]uint8{17, 15, 7}, 13},
		{"a trail goes through the second mark", "LifeSuper", [9]uint8{7, 11, 11}, 11},
		{"two trails make a plain cell", "LifeSuper", [9]uint8{9, 11, 11}, 1},
		{"a fuse catches", "LifeSuper", [9]uint8{14, 4: 16}, 14},
		{"a flashing cell ignores its neighbours", "LifeInvestigator", [9]uint8{2, 4: 19}, 20},
		{"a birthing cell needs no help", "LifeInvestigator", [9]uint8{9}, 1},
		{"passive cells alone bear nothing", "LifeInvestigator", [9]uint8{15, 4, 4}, 0},
		{"passive cells join a live one", "LifeInvestigator", [9]uint8{15, 4, 1}, 1},
		{"17 is dead to a live cell", "LifeInvestigator", [9]uint8{17, 1, 4: 1}, 0},
	} {
		if got := family(tt.rule).Next(&tt.square); got != tt.want {
			t.Errorf("%s: %v becomes %d, want %d", tt.name, tt.square, got, tt.want)
		}
	}
}

func TestWallsKeepOnlyTheSymmetryOfTheirNeighbourhood(t *testing.T) {
	kept := 0
	for o := range geometry.Orientations {
		if family("B/S0123456HHistory").Keeps(o) {
			kept++
		}
	}
	if kept != 4 {
		t.Errorf("a hexagonal rule keeps %d orientations of the square, want 4", kept)
	}
}
