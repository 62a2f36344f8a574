package ranged

import (
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife/internal/geometry"
)

var spellings = map[string][]string{
	"R5,C0,M1,S34..58,B34..45,NM":          {"5,34,45,34,58", "r5b34t45s34t58", "r05,c2,m1,s34..58,b34..45,nm"},
	"R2,C5,M1,S5..9,B4..6,NM":              {"g5r2b4t6s5t9"},
	"R2,C0,S2,4-6,B3,7-8,NN":               {"R2,C1,S5-6,2,4,5,B8,7,3-3,NN"},
	"R1,C0,S,B1":                           {"R1,C2,S,B1,NM"},
	"R1,C256,S1,B,N+":                      nil,
	"R1,C0,S1,B1,N@5AH":                    {"R1,C0,S1,B1,N@5ah"},
	"R1,C0,M0,S1..2,B1..1,NW190000007":     {"R1,C0,M1,S1..2,B1..1,NW018100800000000007"},
	"R1,C3,S,B9,NW7F8800000000000000,012L": nil,
	"R500,C0,M1,S0..1002001,B1..1,NM":      nil,
}

var causes = map[string]string{
	"R0,C0,S,B":                 "from 1 to 500",
	"R501,C0,S,B":               "from 1 to 500",
	"R251,C0,S,B,NL":            "from 1 to 250",
	"R51,C0,S,B,NG":             "from 1 to 50",
	"R99999999999,C0,S,B":       "a smaller number",
	"R1,C257,S,B":               "at most 256",
	"R1,C0,S9,B":                "counts at most 8",
	"R1,C0,M1,S1..6,B1..1,NN":   "counts at most 5",
	"R1,C0,M1,S1..2,B3..2,NN":   "birth runs from 3 down to 2",
	"R1,C0,M1,S1..2,B2..3":      `expected ",N" at its end`,
	"R1,C0,M2,S1..2,B2..3,NM":   "M0, M1 or S",
	"R1,C0,B3,S2":               "M0, M1 or S",
	"R1,C0,S,B,NZ":              "a neighbourhood",
	"R1,C0,S,B,NMM":             "the end of the rule",
	"R1,C0,S,B,N@5":             "takes 2 hexadecimal digits",
	"R1,C0,S,B,NW1":             "takes 9 or 18",
	"R1,C3,S,B,NW111111111,01":  "3 states take",
	"R1,C3,S,B0":                "two states",
	"R1,C0,S,B9,NW111111111,12": "empty space has a count of 9",
	"r2b4t6":                    "r2b4t6s5t9",
}

func mustParse(t *testing.T, text string) Rule {
	t.Helper()
	r, err := Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return r
}

func TestSpellings(t *testing.T) {
	for canonical, others := range spellings {
		for _, text := range append(others, canonical) {
			if r := mustParse(t, text); !Spells(text) || r.String() != canonical || r != mustParse(t, canonical) {
				t.Errorf("%s reads as %v; want %s", text, r, canonical)
			}
		}
	}
	for _, text := range []string{"", "B3/S23", "23/3", "R2D2", "r2b2", "g4b2s345", "Replicator", "1,0,0,0,0,0,1"} {
		if Spells(text) {
			t.Errorf("%q is taken for a rule of this family", text)
		}
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	for text, cause := range causes {
		if _, err := Parse(text); !Spells(text) || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s fails with %v; want %q", text, err, cause)
		}
	}
}

func TestShapes(t *testing.T) {
	for shape, want := range map[string]string{
		"M":       "11111 11111 11011 11111 11111",
		"N":       "00100 01110 11011 01110 00100",
		"C":       "01110 11111 11011 11111 01110",
		"2":       "00100 01110 11011 01110 00100",
		"B":       "01010 10101 01010 10101 01010",
		"D":       "10101 01010 10001 01010 10101",
		"+":       "00100 00100 11011 00100 00100",
		"X":       "10001 01010 00000 01010 10001",
		"*":       "10101 01110 11011 01110 10101",
		"#":       "01010 11111 01010 11111 01010",
		"H":       "11100 11110 11011 01111 00111",
		"A":       "10100 01100 11011 00110 00101",
		"3":       "00100 00100 11000 00010 00001",
		"G":       "12321 24642 36963 24642 12321",
		"L":       "011111110 111111111 111101111 011111110 001111100",
		"@C01801": "11000 00000 01010 00000 00001",
	} {
		d := mustParse(t, "R2,C0,S,B,N"+shape).Definition()
		got := ""
		for p := range d.square() {
			weight := d.Weight(p.X, p.Y)
			if p.X == 0 && p.Y == 0 {
				weight += d.Own()
			}
			got += hexDigits[weight : weight+1]
		}
		if got != strings.ReplaceAll(want, " ", "") {
			t.Errorf("N%s is %s; want %s", shape, got, want)
		}
	}
}

func TestSymmetries(t *testing.T) {
	const turn = geometry.FlipX | geometry.FlipY
	for text, want := range map[string]geometry.OrientationSet{
		"R500,C0,S,B,NC":  geometry.AllOrientations,
		"R9,C0,S,B,NH":    1 | 1<<turn | 1<<geometry.Transpose | 1<<(turn|geometry.Transpose),
		"R9,C0,S,B,N3":    1 | 1<<geometry.Transpose,
		"R9,C0,S,B,NL":    1 | 1<<geometry.FlipX,
		"R1,C0,S,B,N@80":  1 | 1<<geometry.Transpose,
		"R1,C0,S,B,N@80L": 1,
	} {
		if got := mustParse(t, text).Symmetries(); got != want {
			t.Errorf("%s keeps %08b; want %08b", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for canonical, others := range spellings {
		for _, text := range append(others, canonical) {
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
		if again := mustParse(t, r.String()); again != r || !Spells(r.String()) {
			t.Fatalf("%q reads as %v, which reads back as %v", text, r, again)
		}
		if d := r.Definition(); (d.Next(0, d.Uniform(0)) != 0) != d.Background(true) {
			t.Fatalf("%q fills empty space unawares", text)
		}
	})
}
