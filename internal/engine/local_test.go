package engine

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

// scrambled is a local rule with no structure. One square in so many changes its centre.
type scrambled struct{ states, rarity, key uint64 }

func (s scrambled) States() int     { return int(s.states) }
func (s scrambled) String() string  { return fmt.Sprint("scrambled", s.states, s.rarity, s.key) }
func (s scrambled) Hexagonal() bool { return false }

func (s scrambled) Next(square *[9]uint8) uint8 {
	hash := s.key
	for _, state := range square {
		hash = (hash ^ hash>>29 + uint64(state) + 1) * 0x9E3779B97F4A7C15
	}
	if *square == [9]uint8{} || hash>>48%s.rarity != 0 {
		return square[4]
	}
	return uint8(hash >> 32 % s.states)
}

// matchSweep runs a family's rules on each fast engine, at each CPU level and on each kind of grid.
func matchSweep(t *testing.T, families *rapid.Generator[rule.Family]) {
	for _, level := range kernel.Levels() {
		t.Run(level, func(t *testing.T) {
			t.Setenv("LIFE_CPU", level)
			lifetest.Check(t, func(t *rapid.T) {
				worlds, names := lifetest.Unbounded(40), []string{"tiles", "hashlife", ""}
				if rapid.Bool().Draw(t, "bounded") {
					worlds, names = lifetest.Bounded(70), []string{""}
				}
				world := worlds.Draw(t, "world")
				c := Config{Rule: rule.Of(families.Draw(t, "family")).On(world.Rule.Grid()), Threads: 2, Memory: plenty}
				seed := soupOver(t, world.Seed, c.Rule.States())
				sweep := start(t, "sweep", seed, c)
				var engines []Engine
				for _, name := range names {
					engines = append(engines, start(t, name, seed, c))
				}
				for _, ticks := range rapid.SliceOfN(rapid.Int64Range(0, 20), 1, 3).Draw(t, "ticks") {
					advance(t, sweep, ticks)
					for i, e := range engines {
						if advance(t, e, ticks); !e.Tree().Equal(sweep.Tree()) {
							t.Fatalf("engine %q and sweep differ on grid %+v", names[i], c.Rule.Grid())
						}
					}
				}
			})
		})
	}
}

// soupOver draws a soup of so many states within the bounds of a tree.
func soupOver(t *rapid.T, bounds quad.Tree, states int) quad.Tree {
	x, y, width, height := bounds.Extent()
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "states"), 0))
	rarity := rapid.SampledFrom([]int{1, 3, 40}).Draw(t, "rarity")
	var cells quad.Builder
	for v := range height.Int64() {
		for u := range width.Int64() {
			if random.IntN(rarity) == 0 {
				cells.Set(u, v, uint8(random.IntN(states)))
			}
		}
	}
	return cells.Tree().Translate(x, y)
}

func TestAnyLocalRuleMatchesSweep(t *testing.T) {
	matchSweep(t, rapid.Custom(func(t *rapid.T) rule.Family {
		return scrambled{
			rapid.SampledFrom([]uint64{2, 3, 9, 100, 256}).Draw(t, "states"),
			rapid.SampledFrom([]uint64{1, 4, 30}).Draw(t, "rarity"),
			rapid.Uint64().Draw(t, "key"),
		}
	}))
}

func readTable(t rapid.TB, text string) table.Rule {
	t.Helper()
	r, err := table.Read(strings.NewReader(text), "", 0)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTablesAndTreesMatchSweep(t *testing.T) {
	matchSweep(t, rapid.Custom(func(t *rapid.T) rule.Family { return readTable(t, lifetest.RuleFile().Draw(t, "file")) }))
}

// Tables that only count their live neighbours have circuits of their own kind.
func TestCountingTablesMatchSweep(t *testing.T) {
	matchSweep(t, rapid.Custom(func(t *rapid.T) rule.Family {
		states := rapid.IntRange(3, 6).Draw(t, "states")
		shape := rapid.SampledFrom([]int{4, 6, 8}).Draw(t, "neighbours")
		text := fmt.Sprintf("@RULE Counting\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:permute\n",
			states, map[int]string{4: "vonNeumann", 6: "hexagonal", 8: "Moore"}[shape])
		sets := [2]string{"{0", "{1"}
		for state := 2; state < states; state++ {
			sets[rapid.IntRange(0, 1).Draw(t, "live")] += fmt.Sprint(",", state)
		}
		for range rapid.IntRange(1, 4).Draw(t, "rows") {
			centre := rapid.IntRange(0, states-1).Draw(t, "centre")
			live := rapid.IntRange(max(1-centre, 0), shape).Draw(t, "count")
			text += fmt.Sprintf("%d,%s%s%d\n", centre, strings.Repeat(sets[1]+"},", live), strings.Repeat(sets[0]+"},", shape-live),
				rapid.IntRange(0, states-1).Draw(t, "next"))
		}
		return readTable(t, text)
	}))
}

// However it is stopped or starved, HashLife with small leaves holds what sweep has at the generation reached.
func TestSmallLeavesInAnyMemory(t *testing.T) {
	const ticks = 60
	c := Config{Rule: rule.Of(scrambled{5, 30, 1}), Threads: 2, Memory: plenty}
	seed := lifetest.Soup(90, 90, 0.5, 1)
	sweep := start(t, "sweep", seed, c)
	advance(t, sweep, ticks)
	empty := start(t, "hashlife", quad.Tree{}, c)
	for _, spare := range []int64{40 << 10, 200 << 10, plenty} {
		c.Memory = empty.Memory() + spare
		e, polls := start(t, "hashlife", seed, c), 0
		for left := big.NewInt(ticks); left.Sign() > 0; {
			if err := e.Advance(left, func() bool { polls++; return polls%5 != 0 }); err != nil || e.Memory() > c.Memory {
				t.Fatalf("it uses %d bytes of %d, with the error %v", e.Memory(), c.Memory, err)
			}
		}
		if !e.Tree().Equal(sweep.Tree()) || e.Population().Cmp(sweep.Population()) != 0 {
			t.Errorf("in %d bytes, hashlife and sweep differ", c.Memory)
		}
	}
	c.Memory = 100 << 10
	for _, name := range []string{"tiles", "hashlife"} {
		if _, err := New(name, seed, c); !errors.Is(err, limit.ErrMemory) {
			t.Errorf("%s has no room for its caches, but gave %v", name, err)
		}
	}
}
