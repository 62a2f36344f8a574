// Package lifetest holds what the project's tests share: seeded property
// checks, generators of boards and rules, and the way to Golly's files.
package lifetest

import (
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// Check is rapid.Check with a fixed seed, so that every run tries the same
// cases. Set RAPID_SEED to try others, and RAPID_CHECKS to try more.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if err := fixSeed(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property)
}

var fixSeed = sync.OnceValue(func() error {
	// The seed alone repeats a failure, so no file need record it.
	if err := flag.Set("rapid.nofailfile", "true"); err != nil {
		return err
	}
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		return seed.Set("1970")
	}
	return nil
})

// MustRule returns the rule of that spelling, and panics if there is none.
func MustRule(spelling string) rule.Rule {
	r, err := rule.Parse(spelling)
	if err != nil {
		panic(err)
	}
	return r
}

// LifeLike returns a rule as one of Conway's family, and panics if it is of another.
func LifeLike(r rule.Rule) lifelike.Rule {
	life, err := r.LifeLike()
	if err != nil {
		panic(err)
	}
	return life
}

// Offset generates coordinates: near zero, near the ends of 32 and 64 bits, and far beyond.
func Offset() *rapid.Generator[*big.Int] {
	return rapid.Custom(func(t *rapid.T) *big.Int {
		offset := big.NewInt(rapid.Int64Range(-1, 1).Draw(t, "sign"))
		offset.Lsh(offset, rapid.SampledFrom([]uint{0, 8, 31, 32, 40, 62, 63, 64, 200}).Draw(t, "bits"))
		return offset.Add(offset, big.NewInt(rapid.Int64Range(-130, 130).Draw(t, "nudge")))
	})
}

// Board generates two-state soups of any density, at most maxSide cells across, at any Offset.
func Board(maxSide int) *rapid.Generator[quad.Tree] {
	return rapid.Custom(func(t *rapid.T) quad.Tree {
		soup := drawSoup(t, rapid.IntRange(1, maxSide).Draw(t, "width"), rapid.IntRange(1, maxSide).Draw(t, "height"), 2)
		return soup.Translate(Offset().Draw(t, "x"), Offset().Draw(t, "y"))
	})
}

func drawSoup(t *rapid.T, width, height, states int) quad.Tree {
	return soupOf(width, height, states,
		rapid.SampledFrom([]float64{0.4, 0.5, 0.25, 0.05, 0.8, 1}).Draw(t, "density"),
		rapid.Uint64Range(0, math.MaxUint32).Draw(t, "soup"))
}

// Soup returns a rectangle of random cells, with its top left at (0, 0).
func Soup(width, height int, density float64, seed uint64) quad.Tree {
	return soupOf(width, height, 2, density, seed)
}

// soupOf is Soup with more states, if there are any, in a third of its cells.
func soupOf(width, height, states int, density float64, seed uint64) quad.Tree {
	random := rand.New(rand.NewPCG(seed, 0))
	var cells quad.Builder
	for y := range int64(height) {
		for x := range int64(width) {
			if random.Float64() >= density {
				continue
			}
			state := 1
			if states > 2 && random.IntN(3) == 0 {
				state = 2 + random.IntN(states-2)
			}
			cells.Set(x, y, uint8(state))
		}
	}
	return cells.Tree()
}

// Golly returns a path within Debian's golly package, such as "Patterns/Life".
// It skips the test where the package is not installed.
func Golly(tb testing.TB, path string) string {
	tb.Helper()
	const root = "/usr/share/golly"
	if _, err := os.Stat(root); err != nil {
		tb.Skipf("this test reads Debian's golly package: %v", err)
	}
	return filepath.Join(root, filepath.FromSlash(path))
}
