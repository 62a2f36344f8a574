package tiles

import (
	"math/big"
	"testing"

	"github.com/gameoflife/gameoflife/internal/engine/classic"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Sparse life on a grid of several tiles sleeps, and must be woken across the edge.
func TestShipsCrossEveryEdgeLikeSweep(t *testing.T) {
	ticks := int64(900)
	if testing.Short() {
		ticks = 150
	}
	var seed quad.Tree
	for i := range int64(4) {
		seed = seed.Overlay(glider.Translate(big.NewInt(20+5*i), big.NewInt(31-7*i)).Oriented(geometry.Turned(false, int(i))))
	}
	seed = seed.Overlay(picture("XX", "XX").Translate(big.NewInt(-48), big.NewInt(-48)))
	for _, grid := range []string{
		"P99,101", "T96,96", "T97,150", "T100+37,98", "T100,98-11", "T0,99", "T99,0", "K100*,147", "K100*+1,99", "K99,100*+1", "C98,145", "S101",
	} {
		r := lifetest.MustRule("B3/S23:" + grid)
		sweep, err := classic.NewSweep(seed, r, false, plenty)
		if err != nil {
			t.Fatal(err)
		}
		e := start(t, seed, r, 1, plenty)
		for range 3 {
			advance(t, sweep, ticks/3)
			if advance(t, e, ticks/3); !e.Tree().Equal(sweep.Tree()) {
				t.Fatalf("%s: tiles and sweep differ", grid)
			}
		}
	}
}

func TestAHugeTorusCostsOnlyItsLife(t *testing.T) {
	edge := big.NewInt(1e9 - 10)
	e := start(t, glider.Translate(edge, edge), lifetest.MustRule("B3/S23:T2000000000,2000000000"), 1, 1<<20)
	advance(t, e, 400)
	if beyond := big.NewInt(-1e9 + 90); !e.Tree().Equal(glider.Translate(beyond, beyond)) {
		t.Error("the glider did not come in at the opposite corner")
	}
}
