package apgcode

import (
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
)

const pulsar = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"

func points(tree quad.Tree) (cells []image.Point) {
	box, _ := tree.Bounds()
	for p := range tree.Cells(box) {
		cells = append(cells, p)
	}
	return cells
}

func TestDecode(t *testing.T) {
	for code, want := range map[string][]image.Point{
		"xq4_153":     {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 2}},
		"XP2_7":       {{0, 0}, {0, 1}, {0, 2}},
		"xs2_gzz1":    {{0, 4}, {0, 10}},
		"xs4_101w1x1": {{0, 0}, {2, 0}, {5, 0}, {9, 0}},
		"xs3_1y01yy1": {{0, 0}, {5, 0}, {44, 0}},
		"xs2_1yz01":   {{0, 0}, {41, 0}},
		"xs0_0":       nil,
	} {
		tree, err := Decode(code)
		if got := points(tree); err != nil || !slices.Equal(got, want) || !Looks(code) {
			t.Errorf("Decode(%q) = %v, %v; want %v", code, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for code, want := range map[string]string{
		"yl144_1_16_afb5f3db909e60548f086e22ee3353ac": "grows linearly",
		"zz_LINEAR":      "no cells",
		"ov_p15":         "oversized oscillator",
		"methuselah_25k": "no cells",
		"messless_5h":    "no cells",
		"megasized_30h":  "no cells",
		"PATHOLOGICAL":   "no cells",
		"xs4_3":          "holds 2 cells",
		"xq4_":           "ends before",
		"xq4_15y":        "needs a length",
		"xq4_3482h_a1":   "more than two states",
	} {
		if _, err := Decode(code); err == nil || !strings.Contains(err.Error(), want) || !Looks(code) {
			t.Errorf("Decode(%q): %v, want %q; Looks: %v", code, err, want, Looks(code))
		}
	}
	for _, other := range []string{"", "glider", "xs_33", "xs4", "xr4_33", "xs4_33.rle", "xs4_3 3", "yl1", "ylem_1", "ov_en", "methuselah_list"} {
		if _, err := Decode(other); err == nil || Looks(other) {
			t.Errorf("%q passed for an apgcode", other)
		}
	}
}

func TestWechslerOfKnownObjects(t *testing.T) {
	for _, code := range []string{
		"xs0_0", "xs4_33", "xs5_253", "xs6_696", "xs7_2596", "xp2_7", "xp2_7e", "xp2_318c",
		"xp15_4r4z4r4", "xq4_153", "xq4_6frc", "xq4_27deee6", pulsar,
	} {
		tree, err := Decode(code)
		if err != nil {
			t.Fatal(err)
		}
		_, want, _ := strings.Cut(code, "_")
		for turns := range 4 {
			for _, turned := range []quad.Tree{tree.Oriented(geometry.Turned(false, turns)), tree.Oriented(geometry.FlipX).Oriented(geometry.Turned(false, turns))} {
				if got := Wechsler(points(turned), geometry.AllOrientations.Linear()); got != want {
					t.Errorf("%s is encoded as %s", code, got)
				}
			}
		}
	}
}

func TestGaps(t *testing.T) {
	for n, want := range map[int]string{0: "", 1: "0", 2: "w", 3: "x", 4: "y0", 39: "yz", 40: "yz0", 78: "yzyz", 82: "yzyzy0"} {
		if got := string(appendGap(nil, n)); got != want {
			t.Errorf("%d empty columns are %q, want %q", n, got, want)
		}
	}
}

// checkRoundTrip fails unless the tree's code decodes to one of its orientations.
func checkRoundTrip(t rapid.TB, tree quad.Tree) {
	code := Wechsler(points(tree), geometry.AllOrientations.Linear())
	back, err := Decode("xp2_" + code)
	if err != nil {
		t.Fatal(err)
	}
	for orientation := range 8 {
		turned := tree.Oriented(geometry.Turned(false, orientation/2))
		if orientation%2 == 1 {
			turned = turned.Oriented(geometry.FlipX)
		}
		if x, y, _, _ := turned.Extent(); turned.Translate(x.Neg(x), y.Neg(y)).Equal(back) {
			return
		}
	}
	t.Fatalf("%s does not hold %v", code, points(tree))
}

func TestRoundTrip(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		var cells quad.Builder
		for range rapid.IntRange(0, 200).Draw(t, "cells") {
			cells.Set(rapid.Int64Range(-100, 100).Draw(t, "x"), rapid.Int64Range(-100, 100).Draw(t, "y"), 1)
		}
		checkRoundTrip(t, cells.Tree())
	})
}

func FuzzDecode(f *testing.F) {
	for _, code := range []string{"xs4_33", "xq4_153", "xs2_1yz01", "xp2_1zz1y", "ov_s100", pulsar} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		tree, err := Decode(code)
		if err != nil {
			return
		}
		if !Looks(code) {
			t.Errorf("%q decodes, but does not look like an apgcode", code)
		}
		checkRoundTrip(t, tree)
	})
}

func BenchmarkWechsler(b *testing.B) {
	for _, code := range []string{"xs6_696", pulsar} {
		tree, _ := Decode(code)
		cells := points(tree)
		b.Run(code[:3], func(b *testing.B) {
			for b.Loop() {
				Wechsler(cells, geometry.AllOrientations.Linear())
			}
		})
	}
}
