package object

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/quad"
)

const (
	highLife   = "B36/S23"
	replicator = "2b3o$bo2bo$o3bo$o2bo$3o!" // its line runs from north-west to south-east, at c/6 each way
)

func TestReplicatorsGrow(t *testing.T) {
	for rules, cells := range map[string]string{
		highLife:    replicator,
		"B368/S238": replicator,
		"B3acijky4ck5q6ak8/S2acei3aceiqr4cijty5eikq6ei": "2obo$b2o$o2b2o$o2bo$2b3o!", // orthogonal, at c/4
		"B2ae3aijkq4jk6an/S2eikn3aeijknqr4ty5cjqr":      "3b2o3$2bobo!",              // at the speed of light
		"B2a3aikqy4cekqr5jk6ce/S2k3cejny4i5nq":          "2b3o$4bo$4bo$ob2o$3bo!",    // oblique
	} {
		if id := must(Identify(t.Context(), seed(cells), under(rules))); id.Kind != Grows || id.Period != nil || id.Ticks > 2000 {
			t.Errorf("%s: got %+v", rules, id)
		}
	}
}

// Debris may eat one end of a line, or both, or turn the replicator into a spaceship or a puffer.
func TestReplicatorsAmongDebrisAgreeWithALongRun(t *testing.T) {
	const longRun, cases = 12_000, 150
	options, random := under(highLife), rand.New(rand.NewPCG(1, 2))
	options.Limit = 4000
	seen := map[Kind]int{}
	for i := range cases {
		if testing.Short() && i == cases/10 {
			return
		}
		b := seed(replicator)
		for _, side := range []int{-1, 1} {
			along := side * (6 + random.IntN(10))
			debris := seed([]string{"block", "blinker", "beehive", "boat"}[random.IntN(4)])
			b = b.Overlay(debris.Translate(image.Pt(along+random.IntN(11)-4, along)))
		}
		id := must(Identify(t.Context(), b, options))
		if seen[id.Kind]++; id.Kind != Grows {
			continue
		}
		end := later(b, options.Rules, longRun)
		cells := ash.ShapeOf(quad.Tree(end), everywhere)
		if size := cells.Bounds().Size(); min(size.X, size.Y) < longRun/8 {
			t.Errorf("it grows, yet is only %v across in the end:\n%v", size, b)
		}
		if a := must(Census(t.Context(), end, &Options{Rules: options.Rules, Limit: 1})); a.Unsettled == 0 {
			t.Errorf("it grows, yet settles:\n%v", b)
		}
	}
	if seen[Grows] == 0 || seen[Settles] == 0 {
		t.Errorf("the cases were %v", seen)
	}
}

func TestAReplicatorThatWillMeetSomethingIsNotYetGrowth(t *testing.T) {
	options := under(highLife)
	options.Limit = 3000
	b := beside(replicator, "block", 900, 900).Overlay(seed("block").Translate(image.Pt(-900, -900)))
	if id := must(Identify(t.Context(), b, options)); id.Kind != Unknown {
		t.Errorf("got %+v", id)
	}
}

func TestAPufferWithReplicatorsInFrontKeepsItsPeriod(t *testing.T) {
	bomber := decoded("xq48_07z8ca7zy1e531")
	id := must(Identify(t.Context(), bomber.Overlay(bomber.Translate(image.Pt(-11, 6))), under(highLife)))
	if id.Kind != Grows || id.Period == nil || id.Period.Int64() != 144 {
		t.Errorf("got %+v", id)
	}
}

func TestSettledOnlyListsNothingOfWhatGrows(t *testing.T) {
	options := under(highLife)
	options.SettledOnly = true
	b := beside(replicator, "block", 20, -20)
	a := must(Census(t.Context(), b, options))
	if cells := later(b, options.Rules, a.Ticks).Population().Int64(); a.Kind != Grows || a.Objects != nil || a.Unsettled != cells {
		t.Errorf("got %+v, want %d unsettled cells", a, cells)
	}
}
