package object

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/pattern"
)

func described(s *Source) string {
	if s == nil {
		return "none"
	}
	text := fmt.Sprintf("%s %v (%v,%v)", s.Kind, s.Period, s.DX, s.DY)
	for _, c := range s.Emits {
		text += fmt.Sprintf(" %d %.12s", c.Count, c.Apgcode)
	}
	return text
}

func TestSources(t *testing.T) {
	const gun = "gosper-glider-gun"
	far := new(big.Int).Lsh(big.NewInt(1), 80)
	for _, tt := range []struct {
		name        string
		seed        gameoflife.Board
		rules, want string
	}{
		{"gun", seed(gun), "Life", "gun 30 (0,0) 1 xq4_153"},
		{"far from the origin", gameoflife.Board(quad.Tree(seed(gun)).Translate(far, far)), "Life", "gun 30 (0,0) 1 xq4_153"},
		{"barrels that take turns", seed("simkin-glider-gun"), "Life", "gun 120 (0,0) 2 xq4_153"},
		{"an oscillator is no part of a gun", beside(gun, "figure-eight", -100, 0), "Life", "gun 30 (0,0) 1 xq4_153"},
		{"nor is a ship", beside(gun, "lwss", -100, 0), "Life", "gun 30 (0,0) 1 xq4_153"},
		{"two guns", beside(gun, "simkin-glider-gun", 400, 0), "Life", "gun 120 (0,0) 6 xq4_153"},
		{"a trail that is two cells from itself", seed("blinker-puffer"), "Life", "puffer 8 (-4,0) 1 xp2_7"},
		{"turned", seed("blinker-puffer").Rotate(1), "Life", "puffer 8 (0,-4) 1 xp2_7"},
		{"an engine that turns over", seed("block-laying-switch-engine"), "Life", "puffer 288 (-24,-24) 8 xs4_33"},
		{"two velocities", beside(gun, "blinker-puffer", -100, 0), "Life", "none"},
		{"a line is no object", seed("2o!"), "B1e/S012345678", "none"},
		{"a tube", seed("blinker-puffer"), "B3/S23:T0,200", "none"},
		{"a trail of marks", seed(glider), "LifeHistory", "none"},
	} {
		if testing.Short() && tt.want == "none" {
			continue
		}
		opts := &Options{Rules: must(gameoflife.RuleParser{Marks: true}.Parse(tt.rules)), Limit: 5000}
		if id := must(Identify(t.Context(), tt.seed, opts)); id.Kind != Grows || described(id.Source) != tt.want {
			t.Errorf("%s: got %s, %s; want %s", tt.name, id.Kind, described(id.Source), tt.want)
		}
	}
}

func gollysPattern(t *testing.T, name string) pattern.Pattern {
	text, err := os.ReadFile("/usr/share/golly/Patterns/" + name + ".rle")
	if err != nil || testing.Short() {
		t.Skip("this needs Golly's patterns, and no -short")
	}
	return must(pattern.Read(bytes.NewReader(text)))
}

// The periods and speeds are those that the files state.
func TestGollysSources(t *testing.T) {
	for name, want := range map[string]string{
		"Guns/gun-p165mwss":              "gun 165 (0,0) 1 xq4_27dee6",
		"Guns/period-52-glider-gun":      "gun 52 (0,0) 1 xq4_153",
		"Guns/vacuum-cleaner":            "gun 46 (0,0) 2 xq4_153",
		"Puffers/puffer-train":           "puffer 140 (70,0) 44 xp2_7 28 xs6_696 16 xs4_33 8 xs7_2596 4 xs5_253",
		"Rakes/2c5-engineless-rake-p185": "rake 185 (-74,0) 1 xq4_153",
		"Rakes/c2-Cordership-rake":       "rake 240 (-120,0) 1 xq96_ya33zy2",
		"Rakes/c5-adjustable-rake":       "rake 165 (0,-33) 1 xq4_153",
		"Rakes/forward-LWSS-rake-p90":    "rake 90 (0,-30) 1 xq4_27dee6",
	} {
		id := must(Identify(t.Context(), gollysPattern(t, "Life/"+name).Board, nil))
		if got := described(id.Source); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
			continue
		}
		// The population, which is counted apart from all that, must gain what is emitted.
		var emitted float64
		for _, c := range id.Source.Emits {
			emitted += float64(c.Count) * must(Identify(t.Context(), must(pattern.Read(strings.NewReader(c.Apgcode))).Board, nil)).Cycle.MeanPopulation
		}
		if gain := emitted * float64(id.Period.Int64()) / float64(id.Source.Period.Int64()); math.Abs(gain-float64(id.Growth)) > 0.5 {
			t.Errorf("%s: emits %v cells, but grows by %d", name, gain, id.Growth)
		}
	}
}

func TestFindSource(t *testing.T) {
	for _, tt := range []struct {
		seed, rules string
		ticks       int64
		want        string
	}{
		{"gosper-glider-gun", "Life", 30, "gun 30 (0,0) 1 xq4_153"},
		{"gosper-glider-gun", "Life", 360, "gun 30 (0,0) 1 xq4_153"},
		{"gosper-glider-gun", "Life", 15, "none"},
		{"gosper-glider-gun", "Life", 1 << 40, "none"},
		{"simkin-glider-gun", "Life", 60, "none"},
		{"block-laying-switch-engine", "Life", 144, "none"},
		{"block-laying-switch-engine", "Life", 576, "puffer 288 (-24,-24) 8 xs4_33"},
		{"pulsar", "Life", 3, "none"},
		{"diehard", "Life", 4, "none"},
		{"r-pentomino", "Life", 4, "none"},
		{"r-pentomino", "Seeds", 4, "none"},
		{"2.2A$.A2BA$.A2B$3.B$BA2BA$.3A!", "/2/3", 16, "rake 8 (0,-8)"},
	} {
		if got := described(must(FindSource(t.Context(), seed(tt.seed), big.NewInt(tt.ticks), under(tt.rules)))); got != tt.want {
			t.Errorf("%s in %s, period %d: got %s, want %s", tt.seed, tt.rules, tt.ticks, got, tt.want)
		}
	}
}

func TestFindSourceOfSparkyShips(t *testing.T) {
	for _, tt := range []struct {
		name  string
		ticks int64
		want  string
	}{
		{"Life-Like/Day-and-Night-gun-and-antigun", 400, "gun 400 (0,0) 1 xq40_"},
		// It fires every 784 ticks, but catches spare gliders by making and removing boats in turn.
		{"Life/Guns/Cordership-gun-p784", 784, "none"},
		{"Life/Guns/Cordership-gun-p784", 1568, "gun 1568 (0,0) 2 xq96_"},
	} {
		p := gollysPattern(t, tt.name)
		if got := described(must(FindSource(t.Context(), p.Board, big.NewInt(tt.ticks), &Options{Rules: must(p.Rules())}))); !strings.HasPrefix(got, tt.want) {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestFindSourceAtItsLimits(t *testing.T) {
	gun, period := seed("gosper-glider-gun"), big.NewInt(30)
	for _, opts := range []*Options{{Effort: 1e-6}, {MemoryLimit: 100 << 10}} {
		if source, err := FindSource(t.Context(), gun, period, opts); source != nil || err != nil {
			t.Errorf("%+v: got %v, %v; want nothing", opts, source, err)
		}
	}
	if _, err := FindSource(t.Context(), gun, new(big.Int), nil); err == nil {
		t.Error("period 0 was taken")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := FindSource(ctx, gun, period, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancel", err)
	}
}
