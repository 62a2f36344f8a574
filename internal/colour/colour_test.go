package colour

import (
	"image/color"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife/internal/rule"
)

func TestEachStateHasAColour(t *testing.T) {
	scheme := Scheme{RGB(0x000000), RGB(0xffffff), []color.RGBA{RGB(0xff0000), RGB(0x00ff00), RGB(0x0000ff)}}
	for name, want := range map[string]string{
		"B3/S23": "#000000 #ffffff",
		"/2/3":   "#000000 #ffffff #ff0000",
		"/2/4":   "#000000 #ffffff #ff0000 #00ff00",
		"/2/7":   "#000000 #ffffff #ff0000 #808000 #00ff00 #008080 #0000ff",
	} {
		r, err := rule.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range scheme.Of(r) {
			got = append(got, Hex(c))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", name, got, want)
		}
	}
	if most := scheme.Ageing(256); len(most) != 256 || most[255] != scheme.Dying[2] {
		t.Errorf("256 states have %d colours, the last %v", len(most), most[len(most)-1])
	}
}
