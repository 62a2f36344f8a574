package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/colour"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/play/raster"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// honeycomb is a frame of hexagons whose samples are places in a palette. Marks
// cannot be rectangles here, so what they would hide is hidden sample by sample.
type honeycomb struct {
	*raster.Frame

	camera  raster.Camera
	colours color.Palette
	grid    image.Rectangle // the samples on the rule's grid
	shown   image.Rectangle // those in the window
	seam    uint8           // the colour between cells
	seamed  bool            // whether they have room for it
}

func (p *Painter) honeycomb(b gameoflife.Board, c raster.Camera) honeycomb {
	h := honeycomb{Frame: &p.frame, camera: c, colours: p.sample(b, c)}
	h.seam, h.seamed = p.seam()
	all := image.Rect(0, 0, h.Columns, h.Rows)
	h.grid, h.shown = all, all
	if grid := rule.Rule(p.Rules).Grid(); grid.Topology != rule.Unbounded {
		h.grid = h.samplesOf(grid.Box(geometry.Box{}))
		if grid.Width == 0 {
			h.grid.Min.X, h.grid.Max.X = 0, h.Columns
		}
		if grid.Height == 0 {
			h.grid.Min.Y, h.grid.Max.Y = 0, h.Rows
		}
	}
	if !p.Window.Empty() {
		h.shown = h.samplesOf(p.Window)
	}
	for i := range h.Samples {
		if at := h.point(i); !at.In(h.grid) || !at.In(h.shown) {
			h.Samples[i] = outside
		}
	}
	return h
}

func (h honeycomb) point(sample int) image.Point { return image.Pt(sample%h.Columns, sample/h.Columns) }

// samplesOf returns the samples that hold a box's cells, cut off a little beyond the frame.
func (h honeycomb) samplesOf(b geometry.Box) image.Rectangle {
	const slack = 1e-3 // for rounding
	upright := h.camera.Upright()
	left, top := upright.PixelOf(b.X, b.Y)
	right, bottom := upright.PixelOf(b.End())
	at := func(pixel, first float64) float64 { return min(max((pixel-first)/h.Scale, -2), 4*MaxSide) }
	return image.Rect(int(math.Floor(at(left, h.Left)+slack)), int(math.Floor(at(top, h.Top)+slack)),
		int(math.Ceil(at(right, h.Left)-slack)), int(math.Ceil(at(bottom, h.Top)-slack)))
}

// neighbours are the steps to a hexagon's neighbours, clockwise.
var neighbours = [...]image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}}

// borders reports whether a sample is in the window, and just off the grid.
func (h honeycomb) borders(sample int) bool {
	at := h.point(sample)
	return !at.In(h.grid) && at.In(h.shown) && slices.ContainsFunc(neighbours[:], func(step image.Point) bool { return at.Add(step).In(h.grid) })
}

// paint draws into the space of pixels.
func (h honeycomb) paint(pixels []uint8) *image.Paletted {
	c, plain := h.camera, len(h.colours)
	picture := &image.Paletted{Stride: c.Width, Rect: image.Rect(0, 0, c.Width, c.Height), Palette: h.colours}
	picture.Pix = append(pixels[:0], make([]uint8, c.Width*c.Height)...)

	// Slanting seams are smoothed by tints of each colour, as far as the palette has room.
	const mostTints = 4
	tints := min(256/plain, mostTints)
	for tint := 1; h.seamed && tint < tints; tint++ {
		for _, ink := range h.colours[:plain] {
			picture.Palette = append(picture.Palette, colour.Mix(rgba(ink), rgba(h.colours[h.seam]), float64(tint)/float64(tints)))
		}
	}
	onGrid := make([]bool, len(picture.Pix))
	var bordering []int
	h.Hexagons(c, func(pixel, sample int, depth float64) {
		ink := h.Samples[sample]
		if onGrid[pixel] = h.point(sample).In(h.grid); ink == outside && h.borders(sample) {
			bordering = append(bordering, pixel)
		}
		if h.seamed && ink != outside && depth < 1 {
			if tint := int(math.Round((1 - depth) * float64(tints))); tint < tints {
				ink += uint8(tint * plain)
			} else {
				ink = h.seam
			}
		}
		picture.Pix[pixel] = ink
	})
	for _, pixel := range bordering {
		x := pixel % c.Width
		if x > 0 && onGrid[pixel-1] || x+1 < c.Width && onGrid[pixel+1] ||
			pixel >= c.Width && onGrid[pixel-c.Width] || pixel+c.Width < len(onGrid) && onGrid[pixel+c.Width] {
			picture.Pix[pixel] = outline
		}
	}
	if h.Scale < 2 { // a row may fall between the middles of two pixels
		for sample, ink := range h.Samples {
			if ink >= firstInk {
				x, y := h.Middle(c, sample)
				picture.SetColorIndex(int(math.Floor(x)), int(math.Floor(y)), ink)
			}
		}
	}
	return picture
}

func rgba(c color.Color) color.RGBA {
	converted, _ := color.RGBAModel.Convert(c).(color.RGBA)
	return converted
}

// corner returns the way from the middle of a hexagon to the corner before the side that faces a neighbour.
func (h honeycomb) corner(side int) (x, y float64) {
	between := neighbours[side%6].Add(neighbours[(side+5)%6])
	return h.camera.Slant(float64(between.X)*h.Scale/3, float64(between.Y)*h.Scale/3)
}

// writeShapes writes the hexagons as SVG paths, unless they are too many or too small.
func (h honeycomb) writeShapes(svg *bytes.Buffer) bool {
	if h.Scale < SmallestGridCell {
		return false
	}
	background := paper
	if slices.Contains(h.Samples, outside) {
		background = outside
	}
	paths, count := make([][]byte, len(h.colours)), 0
	trace := func(path []byte, sample, firstSide, corners int) []byte {
		x, y := h.Middle(h.camera, sample)
		for i := range corners {
			dx, dy := h.corner(firstSide + i)
			path = fmt.Appendf(path, "%c%.1f %.1f", "ML"[min(i, 1)], x+dx, y+dy)
		}
		return path
	}
	for sample, ink := range h.Samples {
		x, y := h.Middle(h.camera, sample)
		if min(x, y, float64(h.camera.Width)-x, float64(h.camera.Height)-y) < -h.Scale {
			continue
		}
		if ink != background || ink == paper && h.seamed && h.seam != paper {
			paths[ink] = append(trace(paths[ink], sample, 0, len(neighbours)), 'z')
			if count++; count > mostShapes {
				return false
			}
		}
		for side, step := range neighbours {
			if h.borders(sample) && h.point(sample).Add(step).In(h.grid) {
				paths[outline] = trace(paths[outline], sample, side, 2)
			}
		}
	}
	hex := func(ink uint8) string { return colour.Hex(rgba(h.colours[ink])) }
	fmt.Fprintf(svg, "<path fill=\"%s\" d=\"M0 0h%dv%dH0z\"/>\n<g shape-rendering=\"geometricPrecision\">\n", hex(background), h.camera.Width, h.camera.Height)
	for ink, path := range paths {
		if stroke := "none"; len(path) > 0 && uint8(ink) != outline {
			if h.seamed {
				stroke = hex(h.seam)
			}
			fmt.Fprintf(svg, "<path fill=\"%s\" stroke=\"%s\" d=\"%s\"/>\n", hex(uint8(ink)), stroke, path)
		}
	}
	if len(paths[outline]) > 0 {
		fmt.Fprintf(svg, "<path stroke=\"%s\" d=\"%s\"/>\n", hex(outline), paths[outline])
	}
	svg.WriteString("</g>\n")
	return true
}
