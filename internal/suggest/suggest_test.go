package suggest

import (
	"strings"
	"testing"
)

func TestClosest(t *testing.T) {
	names := []string{"block", "boat", "toad", "glider", "gosper-glider-gun", "pentadecathlon", "HighLife"}
	for word, want := range map[string]string{
		"glidr":                    "glider",
		"gilder":                   "glider",
		"GLIDERS":                  "glider",
		"taod":                     "toad",
		"high life":                "HighLife",
		"hilife":                   "HighLife",
		"gosper glider gum":        "gosper-glider-gun",
		"penta":                    "pentadecathlon",
		"road":                     "toad",
		"goat":                     "boat",
		"g":                        "",
		"":                         "",
		"--":                       "",
		"elephant":                 "",
		strings.Repeat("x", 1<<20): "",
	} {
		if got, ok := Closest(word, names); got != want || ok != (want != "") {
			t.Errorf("Closest(%.20q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}
