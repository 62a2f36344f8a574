package random

import (
	"image"
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife/internal/quad"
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

func soupTree(t testing.TB, width, height int64, density float64, seed uint64) quad.Tree {
	t.Helper()
	tree, err := Tree(width, height, density, seed, 1<<30)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestSoupDensity(t *testing.T) {
	const width, height = 500, 300
	var thinner quad.Tree
	for _, density := range []float64{0, 0.001, 0.3, 0.5, 0.999, 1} {
		board := soupTree(t, width, height, density, 3)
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
	large := soupTree(t, 200, 100, 0.4, 9)
	for _, width := range []int{1, 31, 32, 33, 63, 64, 65, 128, 161} {
		for _, height := range []int{1, 32, 33} {
			small := soupTree(t, int64(width), int64(height), 0.4, 9)
			if !maps.Equal(maps.Collect(small.Cells(image.Rect(-300, -300, 300, 300))), maps.Collect(large.Cells(image.Rect(0, 0, width, height)))) {
				t.Errorf("%dx%d is not a corner of the larger soup", width, height)
			}
		}
	}
}

func BenchmarkSoup(b *testing.B) {
	for b.Loop() {
		soupTree(b, 8192, 8192, 0.37, 1)
	}
}

func TestRefusals(t *testing.T) {
	for _, tt := range []struct {
		width, height int64
		density       float64
		cause         string
	}{
		{0, 1, 0.5, "width"},
		{1, -1, 0.5, "height"},
		{1 << 31, 1, 0.5, "width"},
		{1, 1, math.NaN(), "density"},
		{1, 1, -0.1, "density"},
		{1, 1, 30, "density"},
		{math.MaxInt32, math.MaxInt32, 0.5, "memory limit"},
	} {
		if _, err := Tree(tt.width, tt.height, tt.density, 1, 1<<30); err == nil || !strings.Contains(err.Error(), tt.cause) {
			t.Errorf("%+v: got %v", tt, err)
		}
	}
}
