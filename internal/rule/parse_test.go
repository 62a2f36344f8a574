package rule

import (
	"strings"
	"testing"
)

var spellings = map[string][]string{
	"B3/S23": {
		"B3/S23", "b3/s23", "b3s23", "S23/B3", "s23b3", "B3/23", "3/S23", "23/3", "23/B3", "S23/3", "23B3", "3S23",
		"B33/S3223", " B3 / S23\r\n", "B3 S23", "B3\u00a0/S23", "B3_S23", "life", "Conway's Life", "Conway’s Life",
	},
	"B2/S":                 {"B2/S", "B2", "/2", "B2/", "b2s", "S/B2", "Seeds"},
	"B/S23":                {"S23", "23/", "B/S23", "bs23"},
	"B/S":                  {"B/S", "/"},
	"B36/S23":              {"B63/S32", "23/36", "HighLife", "high-life"},
	"B3678/S34678":         {"Day & Night", "day and night"},
	"B34/S34":              {"3-4 Life"},
	"B36/S125":             {"2x2"},
	"B12345678/S012345678": {"876543210/87654321"},
}

func TestSpellings(t *testing.T) {
	for want, texts := range spellings {
		for _, text := range texts {
			if r, err := Parse(text); err != nil || r.String() != want {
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

func TestErrorsNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"":           "empty",
		" \t":        "empty",
		"B39/S23":    "only 8",
		"B3/B3":      "two B parts",
		"s2s3":       "two S parts",
		"233":        "nothing tells birth from survival",
		"B3/S23/4/5": "more than three parts",
		"B3/S2x":     "'x' cannot follow 2",
		"B3/S2\x1b":  `'\x1b' cannot follow 2`,
		"Bogus":      "no rule has this name",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("Parse(%q) fails with %v; want %q", text, err, cause)
		}
	}
}

func TestZeroValueIsConways(t *testing.T) {
	if r, err := Parse("B3/S23"); err != nil || r != (Rule{}) {
		t.Errorf("got %v, %v; want the zero value", r, err)
	}
}

func TestNextAndTableFollowTheCounts(t *testing.T) {
	r, err := Parse("B36/S015")
	if err != nil {
		t.Fatal(err)
	}
	table := r.Table(false)
	for n := range Neighbourhood(Neighbourhoods) {
		count, state := n.Neighbours(), uint8(0)
		want := count == 3 || count == 6
		if n&Centre != 0 {
			state, want = 1, count <= 1 || count == 5
		}
		if table.Has(n) != want {
			t.Errorf("the table has %09b: %v", n, !want)
		}
		for _, around := range []Neighbourhood{n, n ^ Centre} {
			if got := r.Next(state, around, false); (got == 1) != want {
				t.Errorf("Next(%d, %09b) = %d", state, around, got)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, texts := range spellings {
		for _, text := range texts {
			f.Add(text)
		}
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
		if table := r.Table(false); table.Has(0) {
			t.Fatalf("%q fills empty space", text)
		}
	})
}
