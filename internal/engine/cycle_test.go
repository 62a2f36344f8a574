package engine

import (
	"math/big"
	"testing"

	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
)

func TestAGliderOnATorusReachesAnyGeneration(t *testing.T) {
	var glider quad.Builder
	for _, p := range [][2]int64{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
		glider.Set(p[0], p[1], 1)
	}
	seed, c := glider.Tree(), Config{Rule: lifetest.MustRule("B3/S23:T14,9"), Threads: 1, Memory: plenty}
	const period = 4 * 14 * 9
	left := new(big.Int).Exp(big.NewInt(7), big.NewInt(99), nil)
	sweep, e := start(t, "sweep", seed, c), start(t, "", seed, c)
	advance(t, sweep, new(big.Int).Mod(left, big.NewInt(period)).Int64())
	// It is stopped once, in the middle of a stride.
	for polls := 0; left.Sign() > 0; {
		if err := e.Advance(left, func() bool { polls++; return polls != 200 }); err != nil {
			t.Fatal(err)
		}
	}
	if !e.Tree().Equal(sweep.Tree()) {
		t.Error("tiles and sweep differ")
	}
}
