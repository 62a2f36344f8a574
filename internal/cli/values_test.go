package cli

import "testing"

func TestParseDensity(t *testing.T) {
	for text, want := range map[string]float64{"0.3": 0.3, ".3": 0.3, "0,3": 0.3, "30%": 0.3, "33.3 %": 0.333, "1": 1, "0%": 0} {
		if got, err := parseDensity(text); err != nil || *got != want {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "%", "30", "101%", "-0.1", "NaN", "half"} {
		if _, err := parseDensity(text); err == nil {
			t.Errorf("%q passed for a density", text)
		}
	}
}
