package sparse

import (
	"image"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/engine/classic"
	"github.com/gameoflife/gameoflife/internal/lifetest"
)

func TestStepMatchesSweep(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		world := lifetest.Unbounded(30).Draw(t, "world")
		if lifetest.LifeLike(world.Rule).HasB0() {
			return
		}
		x, y, _, _ := world.Seed.Extent()
		seed, window := world.Seed.Translate(x.Neg(x), y.Neg(y)), image.Rect(-99, -99, 99, 99)
		sweep, err := classic.NewSweep(seed, world.Rule, false, 1<<30)
		if err != nil {
			t.Fatal(err)
		}
		stepper := NewStepper(lifetest.LifeLike(world.Rule))
		for phase, cells := range stepper.Phases(ShapeOf(seed, window), 5) {
			if !slices.Equal(cells, ShapeOf(sweep.Tree(), window)) || sweep.Advance(big.NewInt(1), nil) != nil {
				t.Fatalf("generation %d differs", phase)
			}
		}
	})
}
