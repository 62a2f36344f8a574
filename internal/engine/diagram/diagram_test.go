package diagram

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

func read(t rapid.TB, text string) table.Rule {
	t.Helper()
	r, err := table.Read(strings.NewReader(text), "Test", 0)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// compare tries squares of a few states each, which match far more rows than any others would.
func compare(t rapid.TB, r table.Rule, d *Diagram) {
	t.Helper()
	chance, inert := rand.New(rand.NewPCG(1, 1)), d.Inert()
	for range 3000 {
		few := [...]int{0, chance.IntN(d.States), chance.IntN(d.States), chance.IntN(d.States)}
		var square, quiet [9]uint8
		for place := range square {
			square[place], quiet[place] = uint8(few[chance.IntN(len(few))]), uint8(chance.IntN(inert))
		}
		n := d.Root
		for _, place := range d.Order {
			n = d.Node(n)[square[place]]
		}
		if want := r.Next(&square); n != uint32(want) {
			t.Fatalf("%v gives %d, want %d", square, n, want)
		}
		if r.Next(&quiet) != quiet[table.Centre] {
			t.Fatalf("%d states are said to be inert, but %v changes", inert, quiet)
		}
	}
}

func TestADiagramDecidesAsItsRule(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		r := read(t, lifetest.RuleFile().Draw(t, "file"))
		if d := Of(r); d != nil {
			compare(t, r, d)
		}
	})
}

func TestEachOfGollysRulesHasADiagram(t *testing.T) {
	paths, _ := filepath.Glob(lifetest.Golly(t, "Rules/*.rule"))
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			r := read(t, string(text))
			d := Of(r)
			if d == nil {
				t.Fatal("it has none")
			}
			compare(t, r, d)
		})
	}
}

func TestWireWorldIsCounted(t *testing.T) {
	r, _ := table.Builtin("WireWorld")
	if plan, length := Of(r).Circuit(1000); plan == nil || length > 40 {
		t.Errorf("its circuit has %d instructions, want 1 to 40", length)
	}
}

func TestATangledTableIsGivenUp(t *testing.T) {
	chance, text := rand.New(rand.NewPCG(1, 1)), "@TABLE\nn_states:64\nneighborhood:Moore\nsymmetries:none\n"
	for range 200 {
		text += "1,"
		for range 8 {
			text += "{0"
			for range 30 {
				text += fmt.Sprint(",", chance.IntN(64))
			}
			text += "},"
		}
		text += fmt.Sprintln(chance.IntN(64))
	}
	if d := Of(read(t, text)); d != nil {
		t.Errorf("it has a diagram of %d links", len(d.Links))
	}
}
