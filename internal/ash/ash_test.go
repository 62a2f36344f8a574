package ash

import (
	"image"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/engine/classic"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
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
		for phase, cells := range NewResolver(lifetest.LifeLike(world.Rule)).phases(ShapeOf(seed, window), 5) {
			if !slices.Equal(cells, ShapeOf(sweep.Tree(), window)) || sweep.Advance(big.NewInt(1), nil) != nil {
				t.Fatalf("generation %d differs", phase)
			}
		}
	})
}

// Whatever is said to have settled must keep its population for ever.
func TestTwoObjectsSettleOnlyIfTheyNeverMeet(t *testing.T) {
	var objects []Shape
	for _, rows := range [][]string{{"-X-", "--X", "XXX"}, {"X--X-", "----X", "X---X", "-XXXX"}, {"XXX"}, {"XX", "XX"}} {
		var s Shape
		for y, row := range rows {
			for x := range row {
				if row[x] == 'X' {
					s = append(s, Cell{image.Pt(x, y), 1})
				}
			}
		}
		for o := range geometry.Orientations {
			objects = append(objects, s.Oriented(o))
		}
	}
	r, settled := NewResolver(lifelike.Rule{}), 0
	for i := range 4000 {
		a, b := objects[i%len(objects)], slices.Clone(objects[i/len(objects)%len(objects)])
		for j := range b {
			b[j].Point = b[j].Add(image.Pt(10+i%7, i%29-14))
		}
		board := Union(nil, a, b)
		if !r.Resolve(board, 4).Settled && !r.Glance(board, 4).Settled {
			continue
		}
		settled++
		for phase, cells := range r.phases(board, 121) {
			if phase%4 == 0 && len(cells) != len(board) {
				t.Fatalf("%v was said to have settled, but changes by generation %d", board, phase)
			}
		}
	}
	if settled < 2000 || settled > 3950 {
		t.Errorf("%d of 4000 pairs settled; most should, but not all", settled)
	}
}
