package raster

import (
	"fmt"
	"image"
	"math"
	"math/big"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/pattern"
)

func TestSamplesAreTheCellsUnderThem(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		tree := lifetest.Board(150).Draw(t, "board")
		c := Camera{Width: rapid.IntRange(1, 90).Draw(t, "width"), Height: rapid.IntRange(1, 90).Draw(t, "height")}
		c.Zoom = rapid.Float64Range(-8, MaxZoom).Draw(t, "zoom")
		c = c.Centre(tree.Box()).Pan(rapid.Float64Range(-50, 50).Draw(t, "dx"), rapid.Float64Range(-50, 50).Draw(t, "dy"))
		var f Frame
		f.Draw(gameoflife.Board(tree), c)

		halfCell := math.Exp2(c.Zoom) / 2
		x, y := c.CellAt(f.Left+halfCell, f.Top+halfCell)
		counts := make([]int, len(f.Samples))
		for p := range tree.Translate(x.Neg(x), y.Neg(y)).Cells(image.Rect(0, 0, f.Columns<<f.Shift, f.Rows<<f.Shift)) {
			counts[p.Y>>f.Shift*f.Columns+p.X>>f.Shift]++
		}
		for i, count := range counts {
			want := uint8(count)
			if f.Shift > 0 && count > 0 {
				want = shade(math.Ldexp(float64(count), -2*f.Shift))
			}
			if f.Samples[i] != want {
				t.Fatalf("sample (%d,%d) is %d, want %d", i%f.Columns, i/f.Columns, f.Samples[i], want)
			}
		}
		if pixels := f.Pixels(nil, c); len(pixels) != c.Width*c.Height {
			t.Fatalf("there are %d pixels", len(pixels))
		}
	})
}

func TestStatesAndPixels(t *testing.T) {
	b, err := gameoflife.FromGrid([][]gameoflife.Cell{{1, 0}, {200, 7}})
	if err != nil {
		t.Fatal(err)
	}
	c := Camera{Width: 4, Height: 4, Zoom: 1}.Centre(BoxOf(b))
	var f Frame
	f.Draw(b, c)
	if got, want := fmt.Sprintf("%d", f.Pixels(nil, c)), "[1 1 0 0 1 1 0 0 200 200 7 7 200 200 7 7]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCellsAnyDistanceApartAreBothSeen(t *testing.T) {
	cell, far := quad.Tree(gameoflife.NewBoard(image.Pt(0, 0))), new(big.Int).Lsh(big.NewInt(3), 4000)
	b := gameoflife.Board(cell.Overlay(cell.Translate(far, far)))
	x, y, w, h := b.Extent()
	c := Camera{Width: 40, Height: 30}.Centre(geometry.Box{X: x, Y: y, W: w, H: h})
	c.Zoom = c.ZoomToHold(geometry.Box{X: x, Y: y, W: w, H: h}) - 0.5
	var f Frame
	f.Draw(b, c)
	lit := 0
	for _, sample := range f.Samples {
		lit += int(sample)
	}
	if lit != 2 {
		t.Errorf("the samples add up to %d, want two of the faintest shade", lit)
	}
}

func TestZoomKeepsTheCellUnderThePointer(t *testing.T) {
	c := Camera{Width: 800, Height: 600, Zoom: 3}.Pan(1e9, -1e9)
	x, y := c.CellAt(100.5, 500.5)
	if gotX, gotY := c.ZoomAt(1.7, 100.5, 500.5).CellAt(100.5, 500.5); gotX.Cmp(x) != 0 || gotY.Cmp(y) != 0 {
		t.Errorf("the cell went from (%v,%v) to (%v,%v)", x, y, gotX, gotY)
	}
}

func BenchmarkMetapixelGalaxy(b *testing.B) {
	file, err := os.Open(lifetest.Golly(b, "Patterns/HashLife/metapixel-galaxy.mc.gz"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	p, err := pattern.Read(file)
	if err != nil {
		b.Fatal(err)
	}
	for zoom := -8.0; zoom <= 4; zoom++ {
		b.Run(fmt.Sprint("zoom ", zoom), func(b *testing.B) {
			c := Camera{Width: 1920, Height: 1080, Zoom: zoom}.Centre(BoxOf(p.Board))
			var f Frame
			var pixels []uint8
			for b.Loop() {
				f.Draw(p.Board, c)
				pixels = f.Pixels(pixels, c)
			}
		})
	}
}
