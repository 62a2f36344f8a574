package object

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/format/apgcode"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/pattern"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// seed is a built-in pattern, or else the body of an RLE.
func seed(name string) gameoflife.Board {
	if strings.HasSuffix(name, "!") {
		return must(pattern.Read(strings.NewReader("x = 0, y = 0, rule = /2/256\n" + name))).Board
	}
	return must(pattern.Builtin(name)).Board
}

func beside(a, b string, x, y int) gameoflife.Board {
	return seed(a).Overlay(seed(b).Translate(image.Pt(x, y)))
}

func under(rules string) *Options { return &Options{Rules: must(gameoflife.ParseRules(rules))} }

func later(b gameoflife.Board, rules gameoflife.Rules, ticks int64) gameoflife.Board {
	game := must(gameoflife.NewGame(b, &gameoflife.Options{Rules: rules}))
	if err := game.Advance(context.Background(), ticks); err != nil {
		panic(err)
	}
	return game.Board()
}

const glider = "bo$2bo$3o!" // flies south-east

func TestIdentify(t *testing.T) {
	for _, tt := range []struct {
		name  string
		seed  gameoflife.Board
		rules string
		want  string // kind, period, speed, apgcode, lifespan, final population, growth
	}{
		{"nothing", gameoflife.Board{}, "Life", "empty <nil>   0 0 0"},
		{"block", seed("block"), "Life", "still-life 1  xs4_33 0 0 0"},
		{"pentadecathlon", seed("pentadecathlon"), "Life", "oscillator 15  xp15_4r4z4r4 0 0 0"},
		{"glider", seed(glider), "Life", "spaceship 4 c/4 diagonal xq4_153 0 0 0"},
		{"lwss", seed("lwss"), "Life", "spaceship 4 c/2 orthogonal xq4_6frc 0 0 0"},
		{"diehard", seed("diehard"), "Life", "dies <nil>   130 0 0"},
		{"r-pentomino", seed("r-pentomino"), "Life", "settles <nil>   1103 116 0"},
		{"gun", seed("gosper-glider-gun"), "Life", "grows 30   0 0 5"},
		{"gun whose barrels take turns", seed("simkin-glider-gun"), "Life", "grows 120   0 0 10"},
		{"a steady population is no period", beside(glider, "block", -20, 0), "Life", "settles <nil>   0 9 0"},
		{"a glider far from its target", beside(glider, "block", 1000, 1000), "Life", "dies <nil>   3990 0 0"},
		{"far apart", beside("block", "blinker", 1<<30, 0), "Life", "oscillator 2  ov_p2 0 0 0"},
		{"Generations", seed("2B$2A!"), "/2/3", "spaceship 1 c orthogonal  0 0 0"},
		{"Generations dying", seed("A!"), "/2/9", "dies <nil>   8 0 0"},
		{"a glider at the seam of a torus", seed(glider).Translate(image.Pt(1, 1)), "B3/S23:T8,8", "spaceship 4 c/4 diagonal  0 0 0"},
		{"a glider in a box", seed(glider), "B3/S23:P20,20", "settles <nil>   31 4 0"},
		{"a glider on a Klein bottle", seed(glider), "B3/S23:K8*,8", "oscillator 64   0 0 0"},
	} {
		id := must(Identify(t.Context(), tt.seed, under(tt.rules)))
		got := fmt.Sprint(id.Kind, " ", id.Period, " ", id.Speed(), " ", id.Apgcode, " ", id.Lifespan, id.FinalPopulation, id.Growth)
		if got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestCycles(t *testing.T) {
	for name, want := range map[string]Cycle{
		"blinker": {3, 3, 3, 3, 3, 1, 4, 0.8, "D4+"},
		"beacon":  {6, 8, 7, 4, 4, 2, 2, 0.25, "D4x"},
		"lwss":    {9, 12, 10.5, 5, 4, 2, 11, 1, "C1"},
		"block":   {4, 4, 4, 2, 2, 1, 0, 0, "D8"},
	} {
		if got := must(Identify(t.Context(), seed(name), nil)).Cycle; *got != want {
			t.Errorf("%s: got %v, want %v", name, *got, want)
		}
	}
}

func TestAStreamThatWillHitSomethingIsNotYetGrowth(t *testing.T) {
	gun := seed("gosper-glider-gun")
	box, _ := later(gun, gameoflife.Rules{}, 3000).Bounds()
	blocked := gun.Overlay(seed("pulsar").Translate(box.Max.Sub(image.Pt(6, 6))))
	if id := must(Identify(t.Context(), blocked, &Options{Limit: 2000})); id.Kind != Unknown || id.Ticks != 2000 {
		t.Errorf("got %s after %d ticks, want unknown after 2000", id.Kind, id.Ticks)
	}
}

func TestRecurs(t *testing.T) {
	far := new(big.Int).Lsh(big.NewInt(1), 100)
	m, ok, err := Recurs(t.Context(), seed(glider), new(big.Int).Lsh(far, 2), nil)
	if err != nil || !ok || m.DX.Cmp(far) != 0 || m.DY.Cmp(far) != 0 || m.Speed() != "c/4 diagonal" {
		t.Errorf("got %v, %v, %v", m, ok, err)
	}
	if _, ok, err := Recurs(t.Context(), seed(glider), big.NewInt(6), nil); ok || err != nil {
		t.Errorf("a glider recurs after 6 ticks: %v, %v", ok, err)
	}
	if got := (Motion{big.NewInt(12), big.NewInt(-2), big.NewInt(4)}).Speed(); got != "(2,1)c/6" {
		t.Errorf("got %s", got)
	}
}

func TestRefusals(t *testing.T) {
	_, b0 := Identify(t.Context(), seed(glider), under("B03/S23"))
	_, states := Census(t.Context(), seed(glider), under("/2/3"))
	_, bounded := Census(t.Context(), seed(glider), under("B3/S23:T9,9"))
	for _, err := range []error{b0, states, bounded} {
		if !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("got %v, want it unsupported", err)
		}
	}
	if _, err := Census(t.Context(), seed("acorn"), &Options{MemoryLimit: 100 << 10}); !errors.Is(err, gameoflife.ErrMemoryLimit) {
		t.Errorf("got %v, want the memory limit", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Identify(ctx, seed("acorn"), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancel", err)
	}
}

func listed(a Ash) (list string) {
	for _, c := range a.Objects {
		list += fmt.Sprint(c.Count, " ", c.Apgcode, "; ")
	}
	return fmt.Sprint(list, a.Kind)
}

func TestCensusSplitsAsApgsearchDoes(t *testing.T) {
	for _, tt := range []struct {
		name string
		seed gameoflife.Board
		want string
	}{
		{"bi-block", seed("2ob2o$2ob2o!"), "2 xs4_33; still-life"},
		{"traffic light", seed("3o$bo!"), "4 xp2_7; settles"},
		{"aircraft carrier", seed("2o$o2bo$2b2o!"), "1 xs6_39c; still-life"},
		{"block on table", seed("2o$2o2$4o$o2bo!"), "1 xs10_32qr; still-life"},
		{"pulsar", seed("pulsar"), "1 xp3_co9nas0san9oczgoldlo0oldlogz1047210127401; oscillator"},
		{"flotilla", beside("lwss", "lwss", 0, 6), "2 xq4_6frc; spaceship"},
		{"r-pentomino", seed("r-pentomino"), "8 xs4_33; 6 xq4_153; 4 xp2_7; 4 xs6_696; 1 xs5_253; 1 xs6_356; 1 xs7_2596; settles"},
	} {
		if got := listed(must(Census(t.Context(), tt.seed, nil))); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
	if a := must(Census(t.Context(), seed("gosper-glider-gun"), nil)); a.Kind != Grows || a.Unsettled == 0 || a.Objects[0].Apgcode != "xq4_153" {
		t.Errorf("a gun gives %+v", a)
	}
}

func moved(t *rapid.T, b gameoflife.Board, rules gameoflife.Rules) gameoflife.Board {
	b = later(b, rules, rapid.Int64Range(0, 31).Draw(t, "phase")).Rotate(rapid.IntRange(0, 3).Draw(t, "turns"))
	if rapid.Bool().Draw(t, "flip") {
		b = b.Flip()
	}
	return b.Translate(image.Pt(rapid.Int().Draw(t, "x"), rapid.Int().Draw(t, "y")))
}

func TestApgcodesIgnorePlaceOrientationAndPhase(t *testing.T) {
	var periodic []string
	for _, c := range pattern.Builtins() {
		if c.Kind == "still life" || c.Kind == "oscillator" || c.Kind == "spaceship" {
			periodic = append(periodic, c.Name)
		}
	}
	lifetest.Check(t, func(t *rapid.T) {
		b := seed(rapid.SampledFrom(periodic).Draw(t, "name"))
		want, got := must(Identify(t.Context(), b, nil)), must(Identify(t.Context(), moved(t, b, gameoflife.Rules{}), nil))
		decoded := must(Identify(t.Context(), gameoflife.Board(must(apgcode.Decode(want.Apgcode))), nil))
		if got.Apgcode != want.Apgcode || decoded.Apgcode != want.Apgcode {
			t.Fatalf("%s became %s, and decodes as %s", want.Apgcode, got.Apgcode, decoded.Apgcode)
		}
	})
}

func TestCensusIgnoresPlaceOrientationAndPhaseAndAddsUp(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		opts := under(rapid.SampledFrom([]string{"Life", "Life", "B36/S125", "B3/S2-i34q", "B3678/S34678", "B368/S245"}).Draw(t, "rules"))
		soup := gameoflife.Board(lifetest.Soup(12, 12, 0.5, rapid.Uint64().Draw(t, "soup")))
		want, got := must(Census(t.Context(), soup, opts)), must(Census(t.Context(), moved(t, soup, opts.Rules), opts))
		if want.Kind == Grows {
			return
		}
		if !reflect.DeepEqual(got.Objects, want.Objects) || want.Unsettled != 0 {
			t.Fatalf("%s became %s", listed(want), listed(got))
		}
		// Over a multiple of every period, the objects have as many cells as the ash.
		periods, means := int64(1), 0.0
		for _, c := range want.Objects {
			id := must(Identify(t.Context(), gameoflife.Board(must(apgcode.Decode(c.Apgcode))), opts))
			periods *= id.Period.Int64() / new(big.Int).GCD(nil, nil, id.Period, big.NewInt(periods)).Int64()
			means += float64(c.Count) * id.Cycle.MeanPopulation
		}
		var cells int64
		game := must(gameoflife.NewGame(later(soup, opts.Rules, want.Ticks+10_000), opts.game()))
		for range periods {
			if cells += game.Board().Population().Int64(); game.Tick() != nil {
				t.Fatal("the game failed")
			}
		}
		if int64(means*float64(periods)+0.5) != cells {
			t.Fatalf("%s has %v cells on average, and the ash %d in %d ticks", listed(want), means, cells, periods)
		}
	})
}

func TestApgcodesKeepToTheSymmetriesOfTheRule(t *testing.T) {
	// Only the cells on one diagonal are neighbours under a hexagonal rule.
	opts := under("B/S1H")
	code := must(Identify(t.Context(), seed("o$bo!"), opts)).Apgcode
	if id := must(Identify(t.Context(), gameoflife.Board(must(apgcode.Decode(code))), opts)); id.Kind != StillLife {
		t.Errorf("%s %s", code, id.Kind)
	}
}

func BenchmarkLidka(b *testing.B) {
	for b.Loop() {
		must(Identify(b.Context(), seed("lidka"), nil))
	}
}

func BenchmarkCensusOfASoup(b *testing.B) {
	soup := gameoflife.Board(lifetest.Soup(1024, 1024, 0.5, 1))
	for b.Loop() {
		must(Census(b.Context(), soup, nil))
	}
}
