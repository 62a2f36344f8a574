package object

import (
	"image"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/names"
	"github.com/gameoflife/gameoflife/pattern"
)

func TestEveryNamedCodeIsCanonical(t *testing.T) {
	for code, name := range names.All() {
		if got := must(Identify(t.Context(), decoded(code), nil)); got.Apgcode != code || got.Name != name {
			t.Errorf("%s, %q: got %s, %q", code, name, got.Apgcode, got.Name)
		}
	}
}

// decoded reads an apgcode as it would a file of any format.
func decoded(code string) gameoflife.Board { return must(pattern.Read(strings.NewReader(code))).Board }

func TestCodesOfAnyRuleLeadBackToTheirObjects(t *testing.T) {
	seen := 0
	check := func(code string, opts *Options) {
		if seen++; !strings.HasPrefix(code, "ov_") {
			if got := must(Identify(t.Context(), decoded(code), opts)).Apgcode; got != code {
				t.Errorf("%v: %s comes back as %q", opts.Rules, code, got)
			}
		}
	}
	lifetest.Check(t, func(t *rapid.T) {
		world := lifetest.Unbounded(6).Draw(t, "world")
		if world.Rule.States() > 2 || lifetest.LifeLike(world.Rule).HasB0() {
			return
		}
		opts := &Options{Rules: gameoflife.Rules(world.Rule), Limit: 24}
		for _, c := range must(Census(t.Context(), gameoflife.Board(world.Seed), opts)).Objects {
			check(c.Apgcode, opts)
		}
	})
	// Every length of gap, across and down, in a rule where any cells are a still life.
	still := under("B/S012345678")
	for gap := range 130 {
		check(must(Identify(t.Context(), gameoflife.NewBoard(image.Pt(0, 0), image.Pt(gap, 0), image.Pt(gap, gap)), still)).Apgcode, still)
	}
	if seen < 140 && !testing.Short() {
		t.Errorf("only %d codes were tried", seen)
	}
}

func TestPeriodicBuiltinsHaveNamesThatLeadBackToThem(t *testing.T) {
	for _, classic := range pattern.Builtins() {
		id := must(Identify(t.Context(), seed(classic.Name), &Options{Limit: 64}))
		if id.Apgcode == "" {
			continue
		}
		if named, err := pattern.Builtin(id.Name); err != nil || !named.Board.Equal(seed(classic.Name)) {
			t.Errorf("%s (%s) is called %q: %v", classic.Name, id.Apgcode, id.Name, err)
		}
	}
}
