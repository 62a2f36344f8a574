package cli

import (
	"image"
	"maps"
	"math"
	"testing"

	"github.com/gameoflife/gameoflife"
)

// The values come from a separate program, written from the definition in docs/commands.md.
func TestSoupsNeverChange(t *testing.T) {
	for _, tt := range []struct {
		soup soup
		x, y int64
		want uint64
	}{
		{soup{density: 0.5, seed: 1}, 0, 0, 0x4e75fd0b9272793c},
		{soup{density: 0.3, seed: 7}, 64, 3, 0x0a02003011410340},
		{soup{density: 0.37, seed: math.MaxUint64}, 8128, 8191, 0x3c0cbc0264684c82},
	} {
		if got := tt.soup.cells(tt.x, tt.y); got != tt.want {
			t.Errorf("%+v at (%d, %d) is %#x, want %#x", tt.soup, tt.x, tt.y, got, tt.want)
		}
	}
}

func soupBoard(t testing.TB, s soup) gameoflife.Board {
	t.Helper()
	p, err := s.pattern(1 << 30)
	if err != nil {
		t.Fatal(err)
	}
	return p.Board
}

func TestSoupDensity(t *testing.T) {
	const width, height = 500, 300
	var thinner gameoflife.Board
	for _, density := range []float64{0, 0.001, 0.3, 0.5, 0.999, 1} {
		board := soupBoard(t, soup{width, height, density, 3})
		mean := width * height * density
		if got := float64(board.Population().Int64()); math.Abs(got-mean) > 4*math.Sqrt(mean*(1-density)) {
			t.Errorf("density %v gives %v cells, want about %v", density, got, mean)
		}
		if !board.Overlay(thinner).Equal(board) {
			t.Errorf("density %v lacks cells of a thinner soup", density)
		}
		thinner = board
	}
}

func TestSmallerSoupIsACorner(t *testing.T) {
	large := soupBoard(t, soup{200, 100, 0.4, 9})
	for _, width := range []int{1, 31, 32, 33, 63, 64, 65, 128, 161} {
		for _, height := range []int{1, 32, 33} {
			small := soupBoard(t, soup{int64(width), int64(height), 0.4, 9})
			if !maps.Equal(maps.Collect(small.Cells(image.Rect(-300, -300, 300, 300))), maps.Collect(large.Cells(image.Rect(0, 0, width, height)))) {
				t.Errorf("%dx%d is not a corner of the larger soup", width, height)
			}
		}
	}
}

func TestParseDensity(t *testing.T) {
	for text, want := range map[string]float64{"0.3": 0.3, ".3": 0.3, "0,3": 0.3, "30%": 0.3, "33.3 %": 0.333, "1": 1, "0%": 0} {
		if got, err := parseDensity(text); err != nil || *got != want {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "%", "30", "101%", "-0.1", "NaN", "half"} {
		if _, err := parseDensity(text); err == nil {
			t.Errorf("%q passed for a density", text)
		}
	}
}

func BenchmarkSoup(b *testing.B) {
	for b.Loop() {
		soupBoard(b, soup{8192, 8192, 0.37, 1})
	}
}
