package table_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

func read(tb testing.TB, text string) table.Rule {
	tb.Helper()
	r, err := table.Read(strings.NewReader(text), "", 0)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func gollysRules(tb testing.TB) map[string]string {
	tb.Helper()
	paths, _ := filepath.Glob(lifetest.Golly(tb, "Rules/*.rule"))
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		texts[strings.TrimSuffix(filepath.Base(path), ".rule")] = string(text)
	}
	if len(texts) == 0 {
		tb.Fatal("Golly has no rules")
	}
	return texts
}

func TestGollysRulesLoadAndReadBack(t *testing.T) {
	for name, text := range gollysRules(t) {
		r, err := table.Read(strings.NewReader(text), name, 16<<20)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if read(t, r.Source()) != r {
			t.Errorf("%s reads back as another rule", name)
		}
	}
}

func TestWireWorldIsGollys(t *testing.T) {
	ours, _ := table.Builtin("wireworld")
	theirs := read(t, gollysRules(t)["WireWorld"])
	for n := range 1 << 18 {
		var square [9]uint8
		for place := range square {
			square[place] = uint8(n >> (2 * place) & 3)
		}
		if got, want := ours.Next(&square), theirs.Next(&square); got != want {
			t.Fatalf("%v gives %d, want %d", square, got, want)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for name, text := range gollysRules(b) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				read(b, text)
			}
		})
	}
}
