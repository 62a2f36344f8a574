package rule

import (
	"errors"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

const lifeMap = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

var spellings = map[string][]string{
	"B3/S23": {
		"b3/s23", "b3s23", "S23/B3", "s23b3", "B3/23", "3/S23", "23/3", "23/B3", "S23/3", "23B3", "3S23",
		"B33/S3223", " B3 / S23\r\n", "B3 S23", "B3\u00a0/S23", "\ufeffB3\u200b/S23", "Ｂ３／Ｓ２３", "B3_S23",
		"life", "Conway's Life", "Conway’s Life", "23/3/2", "g2b3s23", "B3/S2-3", "B3aceijknqry/S2a2-a3",
		lifeMap, lifeMap + "==", lifeMap + "/2", "map" + lifeMap[3:],
		"LifeHistory", "lifesuper", "Life History", "B3/S23History", lifeMap + "Super",
		"B3/S23:", "B3/S23:T0,0", "B3/S23:p0",
	},
	"B2/S":                 {"B2", "/2", "B2/", "b2s", "S/B2", "Seeds"},
	"B/S23":                {"S23", "23/", "bs23"},
	"B/S":                  {"/", "B/SH", "bsv"},
	"B36/S23":              {"B63/S32", "23/36", "HighLife", "high-life", "HighLifeHistory"},
	"B3678/S34678":         {"Day & Night", "day and night"},
	"B34/S34":              {"3-4 Life", "3–4 Life"},
	"B36/S125":             {"2x2", "2×2"},
	"B12345678/S012345678": {"876543210/87654321"},
	"B03/S23":              {"23/03"},
	"B0123478/S01234678":   {"AntiLife"},

	"B2/S34H":   {"b2s34h", "34/2H", "B2/S34HHistory"},
	"B13/S012V": {"b13s012v", "012/13v"},

	"B2-a/S12":    {"B2cekin/S12", "b2-as12", "B2–a/S12", "B2−A_S12", "12/2-a", "Just Friends"},
	"B3-nqry/S1e": {"B3aceijk/S1-c"},
	"B4aceikny/S": {"B4-qjrtwz/S"},
	"B2ac/S5ce7c": {"B2a2c/S7-e5ec"},
	"B2n3/S23-q":  {"LeapLife"},
	"W30":         {"w30", "W030"},
	"MAPab/deA":   {"MAPab/deP", "MAPab/deA=="},
	"MAPKb/deA/3": {"MAPKb/deA==/3"},

	"345/2/4":   {"B2/S345/4", "S345/B2/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "b2s345g4", "C4/B2/S345", "Star Wars"},
	"/2/3":      {"B2/S/3", "B2//3", "g3b2s", "Brian’s Brain"},
	"/2/3H":     {"B2/SH/3", "B2/S/C3H", "g3b2sh"},
	"2-a/3/256": {"B3/S2-a/256"},
	"23/3/5":    {lifeMap + "/5", lifeMap + "==/C5"},

	"B3/S23:T30,20":    {"b3s23:t30,20", "LifeHistory:T30,20", "Life : T 30, 20", "Life:T30x20", "Life:T30+60,20", "Life:T30+0,20"},
	"B3/S23:T30,30":    {"Life:T30"},
	"B3/S23:T30+25,20": {"Life:T30-5,20", "Life:T30–5,20", "Life:T30+55,20"},
	"B3/S23:T30,20+1":  {},
	"B3/S23:P0,20":     {},
	"B3/S23:K10,8*":    {"Life:K10,8", "Life:K10,8*+8"},
	"B3/S23:K10*+1,8":  {"Life:K10*-3,8"},
	"B3/S23:K9*,9":     {"Life:K9*+1,9", "Life:K9*"},
	"B3/S23:C4,6":      {},
	"B3/S23:S7":        {"Life:S7,7"},

	"/2/3H:P2000000000,1": {},
}

func mustParse(t *testing.T, text string) Rule {
	t.Helper()
	r, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSpellings(t *testing.T) {
	for want, texts := range spellings {
		canonical := mustParse(t, want)
		for _, text := range append(texts, want) {
			if r, err := Parse(text); err != nil || r.String() != want || r != canonical {
				t.Errorf("Parse(%q) = %v, %v; want %s", text, r, err, want)
			}
		}
	}
}

func TestNamesLeadToCanonicalRules(t *testing.T) {
	for _, known := range names {
		if r, err := Parse(known.name); err != nil || r.String() != known.rule {
			t.Errorf("Parse(%q) = %v, %v; want %s", known.name, r, err, known.rule)
		}
	}
}

var causes = map[string]string{
	"":           "empty",
	" \t":        "empty",
	"B39/S23":    "only 8",
	"B7/S2H":     "hexagonal neighbourhood has only 6",
	"B5/S2V":     "von Neumann neighbourhood has only 4",
	"B3/B3":      "two B parts",
	"s2s3":       "two S parts",
	"233":        "nothing tells birth from survival",
	"B3/S23/4/5": "more than three parts",
	"B3/S2x":     "'x' cannot follow 2",
	"B3/S8c":     "has no letters",
	"B3/S2\x1b":  `'\x1b' cannot follow 2`,
	"B3/Sa":      "'a' is not a number",
	"B2/S345C4":  "/C4",

	"23/3/1":        "from 2 to 256",
	"23/3/257":      "from 2 to 256",
	"23/3/":         "from 2 to 256",
	"23/03/3":       "B0",
	"23/3/3History": "two states",
	"W31":           "even",
	"W256":          "0 to 254",
	lifeMap + "A":   "86, 22 or 6",
	"MAPabc!ef":     "A-Z",
	"Hihglife":      "did you mean HighLife?",
	"StarWar":       "did you mean Star Wars?",

	"Life:Q3":          "T for a torus",
	"Life:T":           "T for a torus",
	"Life:T30 20":      "T for a torus",
	"Life:T30,":        "T for a torus",
	"Life:T1,2,3":      "T for a torus",
	"Life:T2000000001": "at most",
	"Life:T5*,5":       "only a Klein bottle",
	"Life:K5*,5*":      "one twist",
	"Life:K0,5":        "side of 0",
	"Life:S4,5":        "square",
	"Life:P4+1,5":      "takes a shift",
	"Life:T4+1,0":      "no shift",
	"Life:T4+1,4+1":    "only one side",
	"Life:K4*,4+1":     "twisted side",
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, cause := range causes {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("Parse(%q) fails with %v; want %q", text, err, cause)
		}
	}
}

func TestOtherFamiliesAreRefusedByName(t *testing.T) {
	for text, cause := range map[string]string{
		"Conway++":         "no rule has this name",
		"Banks-I":          "rule tables",
		"Maps-and-Loops":   "rule tables",
		"WireWorldHistory": "rule tables",
		"B2o/S2m34H":       "letters are not supported on the hexagonal",
	} {
		_, err := Parse(text)
		for _, want := range []string{`rule "` + text, cause, families} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("Parse(%q) fails with %v; want %q", text, err, want)
			}
		}
	}
}

func TestHasMarks(t *testing.T) {
	for text, want := range map[string]bool{
		"LifeHistory": true, "b36s23 SUPER:T5,5": true, "B2/S34HHistory": true,
		"Life": false, "History": false, "WireWorldHistory": false, "LifeInvestigator": false, "": false,
	} {
		if HasMarks(text) != want {
			t.Errorf("HasMarks(%q) = %v", text, !want)
		}
	}
}

func TestGridOf(t *testing.T) {
	for text, want := range map[string]Grid{
		"WireWorld:T30-1,20": {Topology: Torus, Width: 30, Height: 20, ShiftX: 29},
		"Life:c4,6":          {Topology: Cross, Width: 4, Height: 6, TwistX: true, TwistY: true},
		"Life:T5*,5":         {},
		"Life":               {},
	} {
		if got := GridOf(text); got != want {
			t.Errorf("GridOf(%q) = %+v", text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for canonical, texts := range spellings {
		for _, text := range append(texts, canonical) {
			f.Add(text)
		}
	}
	for text := range causes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Parse(text)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\r\n") {
				t.Fatalf("the error %q holds a control character", err)
			}
			return
		}
		if again, err := Parse(r.String()); err != nil || again != r {
			t.Fatalf("%q reads as %v, which reads back as %v, %v", text, r, again, err)
		}
		life, _ := As[lifelike.Rule](r)
		if even, odd := life.Table(false), life.Table(true); even.Has(0) || odd.Has(0) {
			t.Fatalf("%q fills empty space", text)
		}
		g := r.Grid()
		if least := GridOf(text).raised(r.family); g != least && least.Topology != Unbounded {
			t.Fatalf("%q has two grids: %+v and %+v", text, g, GridOf(text))
		}
		for _, u := range []int64{-1, 0, g.Width} {
			for _, v := range []int64{-1, 0, g.Height} {
				if x, y, ok := g.Seen(u, v); ok && !g.Holds(x, y) {
					t.Fatalf("%q sees (%d, %d), outside itself, at (%d, %d)", text, x, y, u, v)
				}
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		if _, err := Parse("B3/S23"); err != nil {
			b.Fatal(err)
		}
	}
}

func TestAnotherFamilyHasNoLifeLikeTable(t *testing.T) {
	if _, err := Of(struct{ lifelike.Rule }{}).LifeLike(); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %v; want a refusal", err)
	}
}
