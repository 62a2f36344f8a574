package colour

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/marks"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

func TestEachStateHasAColour(t *testing.T) {
	scheme := Scheme{Dead: RGB(0x000000), Live: RGB(0xffffff), Dying: []color.RGBA{RGB(0xff0000), RGB(0x00ff00), RGB(0x0000ff)}}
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

func TestOwnColoursAreLegibleAndDistinct(t *testing.T) {
	plain, err := table.Read(strings.NewReader("n_states:256\nneighborhood:Moore\nsymmetries:none"), "Plain", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, scheme := range []Scheme{{Dead: white, Live: RGB(0x14304f)}, {Dead: RGB(0x0f141c), Live: RGB(0x8ff5d2)}} {
		for _, family := range []rule.Family{plain, marks.Rule{}} {
			colours := scheme.Of(rule.Of(family))
			if len(colours) != family.States() || colours[0] != scheme.Dead {
				t.Fatalf("%v has the colours %v", family, colours)
			}
			for state := 1; state < len(colours); state++ {
				c := colours[state]
				if math.Abs(lightness(c)-lightness(scheme.Dead)) < 0.12 || slices.Contains(colours[:state], c) {
					t.Errorf("on %s, state %d of %v is %s", Hex(scheme.Dead), state, family, Hex(c))
				}
			}
		}
	}
	if live := (Scheme{Dead: black}).Of(rule.Of(marks.Rule{}))[1]; live != RGB(0x00ff00) {
		t.Errorf("a colour that needs no help became %s", Hex(live))
	}
}
