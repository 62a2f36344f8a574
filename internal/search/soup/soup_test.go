package soup

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/random"
)

func newPool(t testing.TB, spelling string) *Pool {
	t.Helper()
	rules, err := gameoflife.ParseRules(spelling)
	if err != nil {
		t.Fatal(err)
	}
	p, err := NewPool(rules, random.C1, NewMemory(0, 1))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func census(t testing.TB, p *Pool, first, count int64) Tally {
	t.Helper()
	tally, err := p.Census(t.Context(), "test", first, count)
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

func TestPoolAgreesWithCensus(t *testing.T) {
	for spelling, count := range map[string]int64{"Life": 600, "B38/S238": 60, "B3/S2-i34q": 200, "B368/S245": 100, "B2/S34H": 100} {
		if testing.Short() {
			count /= 10
		}
		p, want := newPool(t, spelling), Tally{Soups: count}
		for number := range count {
			if err := p.censusSlowly(t.Context(), "test", number, &want); err != nil {
				t.Fatal(err)
			}
		}
		if got := census(t, p, 0, count); !reflect.DeepEqual(got, want) {
			for code, finds := range want.Objects {
				if !reflect.DeepEqual(got.Objects[code], finds) {
					t.Errorf("%s: %s is %v, want %v", spelling, code, got.Objects[code], finds)
				}
			}
			t.Errorf("%s: the tallies differ", spelling)
		}
	}
}

func TestSoupsThatGrowAreListed(t *testing.T) {
	got := census(t, newPool(t, "B2/S"), 7, 1)
	if grows := got.Unsettled["grows"]; grows == nil || !reflect.DeepEqual(*grows, Finds{1, []int64{7}}) || got.Objects != nil {
		t.Errorf("got %+v", got)
	}
}

func TestBatchesLevelsAndCancelsChangeNothing(t *testing.T) {
	want := census(t, newPool(t, "Life"), 0, 300)
	for _, level := range kernel.Levels() {
		t.Setenv("LIFE_CPU", level)
		p := newPool(t, "Life")
		if _, err := p.Census(&fuse{Context: t.Context(), asks: 20}, "other", 0, 100); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v, want a cancel", err)
		}
		var got Tally
		for _, batch := range [][2]int64{{201, 99}, {0, 1}, {1, 0}, {1, 200}} {
			got.Add(census(t, p, batch[0], batch[1]))
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the tallies differ", level)
		}
	}
}

// fuse is a context that ends once it has been asked some number of times.
type fuse struct {
	context.Context
	asks int
}

func (f *fuse) Err() error {
	if f.asks--; f.asks < 0 {
		return context.Canceled
	}
	return nil
}

func BenchmarkSoups(b *testing.B) {
	p := newPool(b, "Life")
	b.ResetTimer()
	census(b, p, 0, int64(b.N))
}
