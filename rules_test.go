package gameoflife

import (
	"context"
	"fmt"
	"image"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
)

func TestBoundedGridsEqualSweep(t *testing.T) {
	t.Parallel()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	eachEngine(t, func(t *testing.T, engine Engine) {
		side, ticks := 120, int64(30)
		switch {
		case engine == Sweep || engine == HashLife:
			t.Skip("sweep is the oracle, and HashLife has no bounded grids")
		case engine == Rows || engine == Radial:
			side, ticks = 24, 10
		case testing.Short():
			side, ticks = 70, 12
		}
		lifetest.Check(t, func(t *rapid.T) {
			world := lifetest.Bounded(side).Draw(t, "world")
			opts := Options{Rules: Rules(world.Rule), Generation: big.NewInt(rapid.Int64Range(0, 3).Draw(t, "generation")), Engine: Sweep}
			oracle := newGame(t, Board(world.Seed), opts)
			opts.Engine, opts.Threads = engine, rapid.IntRange(0, 4).Draw(t, "threads")
			game := newGame(t, Board(world.Seed), opts)
			for range 3 {
				move(t, game, ticks-rapid.Int64Range(0, ticks).Draw(t, "fewer ticks"))
				expectSweep(t, oracle, game.Generation(), game.Board())
			}
		})
	})
}

// quirks are the spellings whose meaning is a habit of Golly's, and which random rules seldom meet.
var quirks = []string{
	// QuickLife and Generations read a hexagonal MAP in different orders.
	"MAPO7k2tQx9Lc0mZ/4hUe8rNg", "MAPO7k2tQx9Lc0mZ/4hUe8rNg/3",
	// A Klein bottle's shift is reduced, then acts as 1, and as none on an odd side.
	"B3/S23:K10*+10,10", "B3/S23:K10*-4,10", "B3/S23:K10,11*+1", "B3/S23:K10,10",
	// (We also read ":K10,10+1", with its twist implied, which Golly refuses.)
	// Outside a plane lies the background.
	"B03/S23:P10,10", "B0123478/S01234678:P10,10",
}

func soupWorld(spelling string) lifetest.World {
	seed := lifetest.Soup(10, 10, 0.4, 1).Translate(big.NewInt(-5), big.NewInt(-5))
	return lifetest.World{Spelling: spelling, Rule: lifetest.MustRule(spelling), Seed: seed}
}

// historyWorld draws a soup in all the states of LifeHistory, which Golly has as a table.
func historyWorld(t *rapid.T) lifetest.World {
	spelling := "LifeHistory" + rapid.SampledFrom([]string{"", "", ":T14,12", ":P12,12", ":K12*,14", ":C12,13", ":S12"}).Draw(t, "grid")
	var cells quad.Builder
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "soup"), 0))
	for i := range int64(12 * 12) {
		cells.Set(i%12-6, i/12-6, []uint8{0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 4, 4, 5, 6}[random.IntN(18)])
	}
	return lifetest.World{Spelling: spelling, Rule: lifetest.MustMarks(spelling), Seed: cells.Tree()}
}

// Every engine is tested against sweep, and here sweep is tested against Golly.
func TestSweepEqualsGolly(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("bgolly"); err != nil {
		t.Skipf("this test runs bgolly, from Debian's golly package: %v", err)
	}
	for name, worlds := range map[string]*rapid.Generator[lifetest.World]{
		"unbounded": lifetest.Unbounded(20),
		"bounded":   lifetest.Bounded(40),
		"tiny":      lifetest.Bounded(5),
		"history":   rapid.Custom(historyWorld),
		"quirks":    rapid.Map(rapid.SampledFrom(quirks), soupWorld),
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			lifetest.Check(t, func(t *rapid.T) {
				world := worlds.Draw(t, "world")
				start, ticks := rapid.Int64Range(0, 1001).Draw(t, "generation"), rapid.IntRange(1, 20).Draw(t, "ticks")
				game := newGame(t, Board(world.Seed), Options{Rules: Rules(world.Rule), Generation: big.NewInt(start), Engine: Sweep})
				must(t, game.Advance(context.Background(), int64(ticks)))

				// Golly must agree on the rule as it was written, and as we would write it.
				spelling := world.Spelling
				if rapid.Bool().Draw(t, "canonical") {
					spelling = world.Rule.String()
				}
				seed := plainRLE(Board(world.Seed), spelling, world.Rule.States(), start)
				algorithm, flags := "QuickLife", []string(nil)
				if name == "history" {
					algorithm, flags = "RuleLoader", []string{"-s", "/usr/share/golly/Rules/"}
				} else if world.Rule.States() > 2 {
					algorithm = "Generations"
				}
				expectGolly(t, dir, seed, algorithm, ticks, game.Board(), flags...)
			})
		})
	}
}

// plainRLE spells a board cell by cell, so that the comparison does not rest on the pattern package.
func plainRLE(b Board, spelling string, states int, generation int64) string {
	box, _ := b.Bounds()
	var text strings.Builder
	fmt.Fprintf(&text, "#CXRLE Pos=%d,%d Gen=%d\nx = %d, y = %d, rule = %s\n",
		box.Min.X, box.Min.Y, generation, box.Dx(), box.Dy(), spelling)
	for _, row := range b.Grid(box) {
		for _, cell := range row {
			switch {
			case states == 2:
				text.WriteByte("bo"[cell])
			case cell == Dead:
				text.WriteByte('.')
			case cell <= 24:
				text.WriteByte('A' + byte(cell-1))
			default:
				text.Write([]byte{'o' + byte(cell-1)/24, 'A' + byte(cell-1)%24})
			}
		}
		text.WriteString("$\n")
	}
	return text.String() + "!\n"
}

// expectGolly fails unless bgolly turns the seed into want. The files that
// QuickLife writes have no position, so a script asks for each of our cells,
// and for the population to show that there are no others.
func expectGolly(t *rapid.T, dir, seed, algorithm string, ticks int, want Board, flags ...string) {
	var script, answers strings.Builder
	script.WriteString("load seed.rle\n" + strings.Repeat("step 1\n", ticks) + "show\n")
	fmt.Fprintf(&answers, ": %v\n", want.Population())
	for p, cell := range want.Cells(image.Rect(-1000, -1000, 1000, 1000)) {
		fmt.Fprintf(&script, "get %d %d\n", p.X, p.Y)
		fmt.Fprintf(&answers, "At %d%d -> %d\n", p.X, p.Y, cell)
	}
	must(t, os.WriteFile(filepath.Join(dir, "seed.rle"), []byte(seed), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "script"), []byte(script.String()+"quit\n"), 0o600))

	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	golly := exec.CommandContext(ctx, "bgolly", append([]string{"-a", algorithm, "--exec", "script"}, flags...)...)
	golly.Dir = dir
	output, err := golly.CombinedOutput() // "quit" says goodbye, and fails even when all is well
	// Commas go, as Golly also puts them between thousands.
	got := strings.NewReplacer(",", "", "\r", "").Replace(string(output))
	if !strings.Contains(got, answers.String()+"Buh-bye!") {
		t.Fatalf("from\n%safter %d ticks we have %v cells:\n%vbut bgolly says (%v):\n%.1500s", seed, ticks, want.Population(), want, err, output)
	}
}
