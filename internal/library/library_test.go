package library

import (
	"testing"

	"github.com/gameoflife/gameoflife/internal/names"
	"github.com/gameoflife/gameoflife/object"
)

func TestEveryNamedPatternIsListedOnce(t *testing.T) {
	entries, err := All()
	if err != nil {
		t.Fatal(err)
	}
	listed := map[string]string{}
	for _, e := range entries {
		if p, err := ByName(e.Name); err != nil || p.Name != e.Name || !p.Board.Equal(e.Board) {
			t.Errorf("%q loads %q: %v", e.Name, p.Name, err)
		}
		if e.Kind == "gun" && e.Period == 0 {
			t.Errorf("%s has no period", e.Name)
		}
		if e.Kind == "gun" || e.Kind == "puffer" || e.Kind == "methuselah" {
			continue
		}
		id, err := object.Identify(t.Context(), e.Board, nil)
		if err != nil {
			t.Fatal(err)
		}
		if id.Apgcode != e.Apgcode || id.Period.Int64() != int64(e.Period) {
			t.Errorf("%s is %s of period %v, but is listed as %q of period %d", e.Name, id.Apgcode, id.Period, e.Apgcode, e.Period)
		}
		if other, twice := listed[id.Apgcode]; twice {
			t.Errorf("%s is also listed as %s", e.Name, other)
		}
		listed[id.Apgcode] = e.Name
	}
	for code, name := range names.All() {
		if listed[code] == "" {
			t.Errorf("%s is not listed", name)
		}
	}
}

func BenchmarkAll(b *testing.B) {
	for b.Loop() {
		if _, err := All(); err != nil {
			b.Fatal(err)
		}
	}
}
