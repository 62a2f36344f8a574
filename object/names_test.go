package object

import (
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife/pattern"
)

func TestEveryNamedCodeIsCanonical(t *testing.T) {
	taken := map[string]bool{}
	for _, want := range names {
		cells := must(pattern.Reader{Format: pattern.Apgcode}.Read(strings.NewReader(want.apgcode))).Board
		if got := must(Identify(t.Context(), cells, nil)); got.Apgcode != want.apgcode || got.Name != want.name {
			t.Errorf("%v: got %s, %q", want, got.Apgcode, got.Name)
		}
		if taken[want.name] {
			t.Errorf("two objects are called %q", want.name)
		}
		taken[want.name] = true
	}
}

func TestPeriodicBuiltinsHaveNamesThatLeadBackToThem(t *testing.T) {
	for _, classic := range pattern.Builtins() {
		id := must(Identify(t.Context(), seed(classic.Name), &Options{Limit: 64}))
		if id.Apgcode == "" {
			continue
		}
		if named, err := pattern.Builtin(id.Name); err != nil || !named.Board.Equal(seed(classic.Name)) {
			t.Errorf("%s (%s) is called %q: %v", classic.Name, id.Apgcode, id.Name, err)
		}
	}
}
