package plot

import (
	"bytes"
	"fmt"
	"image/color"
	"io"

	"github.com/gameoflife/gameoflife/internal/colour"
	"github.com/gameoflife/gameoflife/internal/play/render"
)

// The size of a figure, in the units of its canvas.
const (
	figureWidth  = 800
	figureHeight = 450
)

// spot is a position on a canvas; y grows downward.
type spot struct{ x, y float64 }

// anchor is the part of a text that lies left of its spot.
type anchor float64

const (
	atStart  anchor = 0
	atMiddle anchor = 0.5
	atEnd    anchor = 1
)

// canvas is what SVG and PNG have in common.
type canvas interface {
	fill(outline []spot, c color.RGBA)
	stroke(path []spot, width float64, c color.RGBA)
	write(text string, at spot, size float64, a anchor, c color.RGBA)
}

func (p Plot) draw(on canvas, theme render.Theme) {
	const labelSize, digitWidth = 12, 7
	c := p.layOut(8, 7)
	left, right := 36+float64(c.y.widestLabel()*digitWidth), figureWidth-40.0
	top, bottom := 80.0, figureHeight-60.0
	at := func(x, y float64) spot { return spot{left + x*(right-left), bottom - y*(bottom-top)} }

	on.fill([]spot{{0, 0}, {figureWidth, 0}, {figureWidth, figureHeight}, {0, figureHeight}}, theme.Paper)
	on.write(shorten(p.Title, 72), spot{28, 36}, 18, atStart, theme.Ink)
	on.write(c.summary, spot{28, 57}, labelSize, atStart, theme.Muted)
	on.write(c.xName, spot{(left + right) / 2, bottom + 42}, labelSize, atMiddle, theme.Muted)

	var curve []spot
	for _, place := range thin(c.curve, 2*figureWidth) {
		curve = append(curve, at(place.x, place.y))
	}
	on.fill(append([]spot{{curve[len(curve)-1].x, bottom}, {curve[0].x, bottom}}, curve...), colour.Mix(theme.Paper, theme.Accent, 0.08))
	for _, t := range c.y.ticks {
		on.stroke([]spot{at(0, t.at), at(1, t.at)}, 1, theme.Line)
		on.write(t.label, spot{left - 8, at(0, t.at).y + 4}, labelSize, atEnd, theme.Muted)
	}
	for _, t := range c.x.ticks {
		x := at(t.at, 0).x
		on.stroke([]spot{{x, bottom}, {x, bottom + 5}}, 1, theme.Muted)
		on.write(t.label, spot{x, bottom + 20}, labelSize, atMiddle, theme.Muted)
	}
	on.stroke([]spot{at(0, 0), at(1, 0)}, 1, theme.Muted)
	on.stroke(curve, 1.5, theme.Accent)
}

// thin keeps, of the places in each column, the first, the extremes and the last.
func thin(curve []place, columns int) (kept []place) {
	for start, end := 0, 0; start < len(curve); start = end {
		low, high := start, start
		for ; end < len(curve) && nearest(curve[end].x, columns) == nearest(curve[start].x, columns); end++ {
			if curve[end].y < curve[low].y {
				low = end
			}
			if curve[end].y > curve[high].y {
				high = end
			}
		}
		previous := -1
		for _, i := range []int{start, min(low, high), max(low, high), end - 1} {
			if i != previous {
				kept, previous = append(kept, curve[i]), i
			}
		}
	}
	return kept
}

// SVG writes the plot as a figure.
func (p Plot) SVG(w io.Writer, theme render.Theme) error {
	var svg svgCanvas
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`font-family="system-ui, sans-serif" stroke-linejoin="round" stroke-linecap="round">`+"\n<title>%s</title>\n",
		figureWidth, figureHeight, render.Escape(p.Title))
	p.draw(&svg, theme)
	svg.WriteString("</svg>\n")
	_, err := svg.WriteTo(w)
	return err
}

type svgCanvas struct{ bytes.Buffer }

func (s *svgCanvas) fill(outline []spot, c color.RGBA) {
	fmt.Fprintf(s, `<polygon fill="%s"`, colour.Hex(c))
	s.points(outline)
}

func (s *svgCanvas) stroke(path []spot, width float64, c color.RGBA) {
	fmt.Fprintf(s, `<polyline fill="none" stroke="%s" stroke-width="%g"`, colour.Hex(c), width)
	s.points(path)
}

func (s *svgCanvas) points(path []spot) {
	s.WriteString(` points="`)
	for _, p := range path {
		fmt.Fprintf(s, "%.1f,%.1f ", p.x, p.y)
	}
	s.WriteString("\"/>\n")
}

func (s *svgCanvas) write(text string, at spot, size float64, a anchor, c color.RGBA) {
	fmt.Fprintf(s, `<text x="%.1f" y="%.1f" font-size="%g" text-anchor="%s" fill="%s">%s</text>`+"\n",
		at.x, at.y, size, map[anchor]string{atStart: "start", atMiddle: "middle", atEnd: "end"}[a], colour.Hex(c), render.Escape(text))
}
