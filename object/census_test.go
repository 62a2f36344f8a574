package object_test

import (
	"image"
	"math/big"
	"reflect"
	"strconv"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/object"
	"github.com/gameoflife/gameoflife/pattern"
)

func soups(t testing.TB, count int) (boards []gameoflife.Board) {
	t.Helper()
	for number := range count {
		b, err := pattern.Soup("test"+strconv.Itoa(number), "C1")
		if err != nil {
			t.Fatal(err)
		}
		boards = append(boards, b)
	}
	return boards
}

// Little effort keeps a seed from the search's engine.
func TestSmallSeedsGetTheWatchersCensus(t *testing.T) {
	count := 150
	if testing.Short() {
		count = 10
	}
	for number, seed := range soups(t, count) {
		seed = seed.Translate(image.Pt(1e9, -77))
		got, err := object.Census(t.Context(), seed, nil)
		want, wantErr := object.Census(t.Context(), seed, &object.Options{Effort: 0.5})
		if err != nil || wantErr != nil {
			t.Fatal(err, wantErr)
		}
		if got.Kind != want.Kind || got.Lifespan != want.Lifespan || !reflect.DeepEqual(got.Objects, want.Objects) {
			t.Errorf("soup %d: got %v after %d, %v; want %v after %d, %v", number, got.Kind, got.Lifespan, got.Objects, want.Kind, want.Lifespan, want.Objects)
		}
		if len(got.Places) == 0 {
			continue
		}
		later, _ := gameoflife.Evolve(t.Context(), seed, got.Ticks, nil)
		bounds, _ := later.Bounds()
		if top := got.Places[0].Y; top.Cmp(big.NewInt(int64(bounds.Min.Y))) != 0 {
			t.Errorf("soup %d: the first place is in row %v, and the board starts in %d", number, top, bounds.Min.Y)
		}
	}
}

func BenchmarkSmallSoups(b *testing.B) {
	boards := soups(b, b.N)
	b.ResetTimer()
	for _, seed := range boards {
		if _, err := object.Census(b.Context(), seed, nil); err != nil {
			b.Fatal(err)
		}
	}
}
