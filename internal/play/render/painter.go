// Package render makes pictures of boards: PNG, SVG and animated GIF.
//
// A Size frames a box of cells with a camera. A Painter colours what the rasteriser
// samples through that camera, and lays marks over it: grid lines, and the edge of a
// bounded grid. All three formats are written from that one picture. Hexagons have a
// painter of their own (hexagons.go).
package render

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"math"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/colour"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/play/raster"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// Cells narrower than these, in pixels, have no room for grid lines, or for a gap between them.
const (
	SmallestGridCell = 3
	smallestGapCell  = 6
)

// Painter draws boards. It reuses its memory from one picture to the next.
type Painter struct {
	Theme     Theme
	Rules     gameoflife.Rules
	GridLines bool
	Window    geometry.Box // if not empty, what lies beyond it is hidden

	frame  raster.Frame
	pixels []uint8
}

// mark is a rectangle of one colour, laid over the cells.
type mark struct {
	image.Rectangle

	colour uint8
}

// PNG writes a picture of a board.
func (p *Painter) PNG(w io.Writer, b gameoflife.Board, c raster.Camera) error {
	return png.Encode(w, p.paint(b, c))
}

// paint returns a picture that lasts until the next.
func (p *Painter) paint(b gameoflife.Board, c raster.Camera) *image.Paletted {
	if c.Hexagonal {
		picture := p.honeycomb(b, c).paint(p.pixels)
		p.pixels = picture.Pix
		return picture
	}
	picture := p.cells(b, c)
	for _, m := range p.marks(c) {
		for y := m.Min.Y; y < m.Max.Y; y++ {
			row := picture.Pix[picture.PixOffset(m.Min.X, y):][:m.Dx()]
			for x := range row {
				row[x] = m.colour
			}
		}
	}
	return picture
}

// sample draws the frame, and turns its samples into places in the palette that it returns.
func (p *Painter) sample(b gameoflife.Board, c raster.Camera) color.Palette {
	r := rule.Rule(p.Rules)
	p.frame.Coloured = colour.Own(r)
	p.frame.Draw(b, c)
	bare := !p.GridLines && !c.Hexagonal && p.Window.Empty() && r.Grid().Topology == rule.Unbounded
	colours, index := p.Theme.palette(r, p.frame.Shaded, bare)
	for i, sample := range p.frame.Samples {
		p.frame.Samples[i] = index[sample]
	}
	return colours
}

// seam returns the colour between the cells just drawn, and whether they have room for it.
func (p *Painter) seam() (colour uint8, room bool) {
	side := int(math.Round(p.frame.Scale))
	if p.GridLines {
		return gridLine, side >= SmallestGridCell
	}
	return paper, side >= smallestGapCell
}

// cells returns a picture of square cells, without its marks.
func (p *Painter) cells(b gameoflife.Board, c raster.Camera) *image.Paletted {
	colours := p.sample(b, c)
	p.pixels = p.frame.Pixels(p.pixels, c)
	return &image.Paletted{Pix: p.pixels, Stride: c.Width, Rect: image.Rect(0, 0, c.Width, c.Height), Palette: colours}
}

// marks returns what lies over the cells just drawn, lowest first.
func (p *Painter) marks(c raster.Camera) (marks []mark) {
	all := image.Rect(0, 0, c.Width, c.Height)
	add := func(colour uint8, r image.Rectangle) {
		if r = r.Intersect(all); !r.Empty() {
			marks = append(marks, mark{r, colour})
		}
	}
	surround := func(colour uint8, inner, outer image.Rectangle) {
		add(colour, image.Rectangle{outer.Min, image.Pt(outer.Max.X, inner.Min.Y)})
		add(colour, image.Rectangle{outer.Min, image.Pt(inner.Min.X, outer.Max.Y)})
		add(colour, image.Rectangle{image.Pt(outer.Min.X, inner.Max.Y), outer.Max})
		add(colour, image.Rectangle{image.Pt(inner.Max.X, outer.Min.Y), outer.Max})
	}

	if colour, room := p.seam(); room {
		f := &p.frame
		for column := range f.Columns + 1 {
			x := int(math.Round(f.Left + float64(column)*f.Scale))
			add(colour, image.Rect(x, 0, x+1, c.Height))
		}
		for row := range f.Rows + 1 {
			y := int(math.Round(f.Top + float64(row)*f.Scale))
			add(colour, image.Rect(0, y, c.Width, y+1))
		}
	}
	if grid := rule.Rule(p.Rules).Grid(); grid.Topology != rule.Unbounded {
		inner := pixelsOf(grid.Box(geometry.Box{}), c)
		if grid.Width == 0 {
			inner.Min.X, inner.Max.X = -1, c.Width+1
		}
		if grid.Height == 0 {
			inner.Min.Y, inner.Max.Y = -1, c.Height+1
		}
		surround(outside, inner, all)
		surround(outline, inner, inner.Inset(-1))
	}
	if !p.Window.Empty() {
		surround(outside, pixelsOf(p.Window, c), all)
	}
	return marks
}

// pixelsOf returns the pixels that may show a box's cells, cut off a little beyond the picture.
func pixelsOf(b geometry.Box, c raster.Camera) image.Rectangle {
	left, top := c.PixelOf(b.X, b.Y)
	right, bottom := c.PixelOf(b.End())
	whole := func(at float64) int { return int(math.Round(min(max(at, -2), MaxSide+2))) }
	r := image.Rect(whole(left), whole(top), whole(right), whole(bottom))
	if c.Zoom < 0 {
		return r.Inset(-1) // a square of cells may straddle the edge
	}
	return r
}
