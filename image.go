package gameoflife

import (
	"image"
	"image/color"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/colour"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Image returns the window as a picture with a pixel to a cell, for packages
// such as image/png. A pixel's index is its cell's state: dead is white, live
// is black, and higher states are grey. It holds no pixels, so it may be of any size.
func (b Board) Image(window image.Rectangle) image.PalettedImage {
	picture := &boardImage{window: window}
	if box := geometry.FromRectangle(window); !box.Empty() {
		level := max(bits.Len(uint(window.Dx())), bits.Len(uint(window.Dy())), quad.LeafLevel)
		picture.cells = b.tree().Crop(box).Square(box.X, box.Y, level)
	}
	greys := colour.Scheme{Dead: colour.RGB(0xffffff), Live: colour.RGB(0), Dying: []color.RGBA{colour.RGB(0x777777), colour.RGB(0xaaaaaa), colour.RGB(0xdddddd)}}
	for _, c := range greys.Ageing(max(int(b.tree().Root().MaxState())+1, 2)) {
		picture.palette = append(picture.palette, c)
	}
	return picture
}

type boardImage struct {
	window  image.Rectangle
	cells   *quad.Node // a square whose corner is the window's
	palette color.Palette
}

func (i *boardImage) Bounds() image.Rectangle { return i.window }
func (i *boardImage) ColorModel() color.Model { return i.palette }
func (i *boardImage) At(x, y int) color.Color { return i.palette[i.ColorIndexAt(x, y)] }

func (i *boardImage) ColorIndexAt(x, y int) uint8 {
	if !image.Pt(x, y).In(i.window) {
		return uint8(Dead)
	}
	return i.cells.At(uint(x-i.window.Min.X), uint(y-i.window.Min.Y))
}
