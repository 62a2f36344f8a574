package rule

import (
	"strings"
	"testing"
)

func TestGridsOfLongRanges(t *testing.T) {
	for text, want := range map[string]string{
		"bosco’s rule":           "R5,C0,M1,S34..58,B34..45,NM",
		"R5, C0, S1, B2 :T50,9":  "R5,C0,S1,B2:T50,10",
		"R5,C0,S1,B2:P0,30":      "R5,C0,S1,B2:P10,30",
		"R5,C0,S1,B2:t0":         "R5,C0,S1,B2:T10,10",
		"R5,C0,S1,B2,NL:T19,21":  "R5,C0,S1,B2,NL:T20,21",
		"R1,C0,S1,B2,N@5AL:T1,3": "R1,C0,S1,B2,N@5AL:T2,3",
	} {
		if r, err := Parse(text); err != nil || r.String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", text, r, err, want)
		}
	}
	for _, suffix := range []string{":K30*,30", ":C30", ":S30", ":T30+1,30"} {
		if _, err := Parse("R2,C0,S1,B2" + suffix); err == nil || !strings.Contains(err.Error(), "the plane (:P) and the torus (:T)") {
			t.Errorf("%s fails with %v", suffix, err)
		}
	}
	if r, err := Parse("R2,C0,S1,B2History"); err == nil {
		t.Errorf("a History rule of range 2 reads as %v", r)
	}
}
