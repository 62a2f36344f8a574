package gameoflife

import (
	"errors"
	"math/big"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/ranged"
)

func TestRangedSweepEqualsGolly(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("bgolly"); err != nil {
		t.Skipf("this test runs bgolly, from Debian's golly package: %v", err)
	}
	// Golly 3.3 has three shapes and no lists, and gives B0 another meaning.
	worlds := rapid.Custom(func(t *rapid.T) lifetest.World {
		for {
			w := lifetest.Ranged("MNC", 6, 24).Draw(t, "world")
			if r, _ := rule.As[ranged.Rule](w.Rule); strings.Contains(w.Spelling, "..") && !r.HasB0() {
				return w
			}
		}
	})
	dir := t.TempDir()
	lifetest.Check(t, func(t *rapid.T) {
		world, ticks := worlds.Draw(t, "world"), rapid.IntRange(1, 5).Draw(t, "ticks")
		if world.Rule.Grid().Topology == rule.Unbounded {
			world.Seed = world.Seed.Centred()
		}
		game := newGame(t, Board(world.Seed), Options{Rules: Rules(world.Rule), Engine: Sweep})
		must(t, game.AdvanceTo(t.Context(), big.NewInt(int64(ticks))))
		expectGolly(t, dir, plainRLE(Board(world.Seed), world.Spelling, world.Rule.States(), 0), "Larger than Life", ticks, game.Board())
	})
}

func TestOnlyRangedAndSweepRunALongRange(t *testing.T) {
	t.Parallel()
	bosco, seed := Rules(lifetest.MustRule("Bosco's Rule:T40,30")), Board(lifetest.Soup(20, 20, 0.5, 1).Centred())
	oracle := newGame(t, seed, Options{Rules: bosco, Engine: Sweep})
	for _, engine := range []Engine{Auto, Ranged} {
		game := newGame(t, seed, Options{Rules: bosco, Engine: engine})
		must(t, game.Advance(t.Context(), 5))
		expectSweep(t, oracle, game.Generation(), game.Board())
	}
	for engine, rules := range map[Engine]Rules{Tiles: bosco, HashLife: bosco, Rows: bosco, Radial: bosco, Ranged: {}} {
		_, err := NewGame(seed, &Options{Rules: rules, Engine: engine})
		if !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), "the "+string(engine)+" engine") {
			t.Errorf("%s under %v: got %v; want a refusal", engine, rules, err)
		}
	}
}
