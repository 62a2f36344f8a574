package hashlife

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/engine/classic"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// keepLayers has the engine use layers whatever they cost.
func keepLayers(e *Engine) {
	e.useLayers()
	e.layering.patience = math.Inf(1)
}

// addStream adds gliders at irregular distances, which fly along a diagonal from (x, y) onward.
// They point to the east or the west, and to the south or the north.
func addStream(b *quad.Builder, random *rand.Rand, x, y, east, south int64, length int) {
	phases := [][5][2]int64{{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}, {{0, 1}, {2, 1}, {1, 2}, {2, 2}, {1, 3}}}
	for along := int64(0); along < int64(length); along += 12 + random.Int64N(60) {
		for _, cell := range phases[random.IntN(2)] {
			b.Set(x+east*(cell[0]+along), y+south*(cell[1]+along), 1)
		}
	}
}

// opposedStreams fly along one axis, so many lanes apart. They have met, or soon will.
func opposedStreams(random *rand.Rand, lanes int64, length, debris int) quad.Tree {
	var b quad.Builder
	east, x, y := 1-2*random.Int64N(2), random.Int64N(1000), random.Int64N(1000)
	addStream(&b, random, x, y, east, 1, length)
	far := 2*int64(length) + 100 - random.Int64N(2)*int64(length)/2
	addStream(&b, random, x+east*far+lanes*(1-2*random.Int64N(2)), y+far, -east, -1, length)
	for range debris {
		along := random.Int64N(far)
		b.OrRow(x+east*along+random.Int64N(80)-40, y+along, 0, 0b111)
	}
	return b.Tree()
}

func TestLayersMatchPlainLeapsOnOpposedStreams(t *testing.T) {
	cases := 140
	if testing.Short() {
		cases = 14
	}
	passes := int64(0)
	for seed := range cases {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		lanes := int64(2 + seed*5%69)
		if seed >= 69 {
			lanes = 5 + random.Int64N(20) // where they only just meet, or only just miss
		}
		board := opposedStreams(random, lanes, 100+random.IntN(900), random.IntN(6)/4)
		memory := []int64{plenty, plenty, 600 << 10}[seed%3]
		plain, layered := start(board, rule.Rule{}, 1, plenty), start(board, rule.Rule{}, 1+seed%2, memory)
		keepLayers(layered)
		for range 3 {
			ticks := big.NewInt(1 + 2*random.Int64N(600))
			advance(t, plain, ticks)
			// One leap, so that the passes are still there to count.
			if err := layered.leap(ticks, nil); errors.Is(err, errCrowded) {
				advance(t, layered, ticks)
			} else if err != nil {
				t.Fatal(err)
			}
			passes += int64(layered.takePasses())
			if !layered.Tree().Equal(plain.Tree()) || layered.Population().Cmp(plain.Population()) != 0 {
				t.Errorf("case %d, %d lanes apart: the boards differ", seed, lanes)
			}
		}
		layered.dropLayers(0)
		advance(t, plain, big.NewInt(99))
		if advance(t, layered, big.NewInt(99)); layered.root.north != 0 || !layered.Tree().Equal(plain.Tree()) {
			t.Errorf("case %d: the layers were not merged, or merged wrongly", seed)
		}
	}
	if passes < int64(cases) {
		t.Errorf("the layers passed each other only %d times", passes)
	}
}

func TestLayersMatchSweepUnderAnyRuleInAnyMemory(t *testing.T) {
	for _, level := range kernel.Levels() {
		t.Run(level, func(t *testing.T) {
			t.Setenv("LIFE_CPU", level)
			lifetest.Check(t, func(t *rapid.T) {
				seed, r := lifetest.Board(40).Draw(t, "seed"), rapid.OneOf(rapid.Just(rule.Rule{}), lifetest.Rule()).Draw(t, "rule")
				e, err := New(seed, must(kernel.New(r)), false, 1, rapid.SampledFrom([]int64{12 << 10, 40 << 10, plenty}).Draw(t, "memory"))
				if err != nil || !e.canLayer() {
					return
				}
				sweep := must(classic.NewSweep(seed, r, false, plenty))
				for _, ticks := range rapid.SliceOfN(rapid.SampledFrom([]int64{1, 7, 16, 33}), 1, 3).Draw(t, "ticks") {
					if e.settle(nil); e.layered {
						e.dropLayers(0)
					} else {
						keepLayers(e)
					}
					left := big.NewInt(ticks)
					if err := e.Advance(left, nil); err != nil && !errors.Is(err, limit.ErrMemory) {
						t.Fatal(err)
					}
					if advance(t, sweep, left.Sub(big.NewInt(ticks), left)); !e.Tree().Equal(sweep.Tree()) {
						t.Fatal("layers and sweep differ")
					}
				}
			})
		})
	}
}

func TestLayersAreFoundWhereTheyPayAndLeftWhereTheyDoNot(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a second of work")
	}
	const length, stride = 1 << 16, 2048
	random := rand.New(rand.NewPCG(1, 0))
	var b quad.Builder
	addStream(&b, random, 0, 0, 1, 1, length)
	addStream(&b, random, length+150, length, -1, -1, length)
	board := b.Tree()
	e, plain := start(board, rule.Rule{}, 1, plenty), start(board, rule.Rule{}, 1, plenty)
	plain.layering.ban = math.Inf(1)
	for range 2 * length / stride {
		advance(t, e, big.NewInt(stride))
		advance(t, plain, big.NewInt(stride))
	}
	if work, most := e.Work().Nodes, plain.Work().Nodes*3/4; work > most || !e.Tree().Equal(plain.Tree()) {
		t.Errorf("the streams took %d nodes, not at most %d, or the boards differ", work, most)
	}

	e = start(lifetest.Soup(64, 64, 0.4, 1), rule.Rule{}, 1, plenty)
	e.useLayers()
	e.layering.rate, e.layering.patience = 1e9, 100
	if advance(t, e, big.NewInt(2000)); e.layered {
		t.Error("a soup is still in layers")
	}
}

func TestLeapsGrowWhenABoardSettlesInLayers(t *testing.T) {
	var b quad.Builder
	b.OrRow(0, 0, 0, 0b111)
	e := start(b.Tree(), rule.Rule{}, 1, plenty)
	keepLayers(e)
	left, polls := new(big.Int).Lsh(big.NewInt(1), 100), 0
	if err := e.Advance(left, func() bool { polls++; return polls < 10000 }); err != nil || left.Sign() != 0 {
		t.Errorf("%v ticks are left, with the error %v", left, err)
	}
}

func TestLayersAreMergedHoweverOftenThatIsStopped(t *testing.T) {
	const side = 1024
	south := lifetest.Soup(side, side, 0.1, 1)
	north := lifetest.Soup(side, side, 0.1, 2).Erase(south)
	e := start(south, rule.Rule{}, 1, plenty)
	e.root.north, _ = e.importTree(north.Root())
	for range 100 {
		if err := e.leap(big.NewInt(1), func() bool { return false }); !errors.Is(err, errStopped) {
			t.Fatalf("the leap ended with the error %v", err)
		}
		if e.root.north == 0 {
			break
		}
	}
	if e.root.north != 0 || !e.Tree().Equal(south.Overlay(north)) {
		t.Error("the layers were not merged, or merged wrongly")
	}
}
