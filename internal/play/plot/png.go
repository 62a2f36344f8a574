package plot

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/gameoflife/gameoflife/internal/play/render"
)

// density is the pixels to a unit of the canvas, enough for a fine screen.
const density = 2

// PNG writes the plot as a figure.
func (p Plot) PNG(w io.Writer, theme render.Theme) error {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return err
	}
	on := pngCanvas{picture: image.NewRGBA(image.Rect(0, 0, figureWidth*density, figureHeight*density)), typeface: typeface}
	if p.draw(&on, theme); on.err != nil {
		return on.err
	}
	return png.Encode(w, on.picture)
}

type pngCanvas struct {
	picture  *image.RGBA
	typeface *opentype.Font
	shape    vector.Rasterizer
	err      error
}

// paint fills some polygons as one shape.
func (p *pngCanvas) paint(c color.RGBA, polygons ...[]spot) {
	var box image.Rectangle
	for _, polygon := range polygons {
		for _, s := range polygon {
			x, y := int(s.x*density), int(s.y*density)
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	box = box.Intersect(p.picture.Rect)
	p.shape.Reset(box.Dx(), box.Dy())
	within := func(s spot) (x, y float32) {
		return float32(s.x*density) - float32(box.Min.X), float32(s.y*density) - float32(box.Min.Y)
	}
	for _, polygon := range polygons {
		p.shape.MoveTo(within(polygon[0]))
		for _, s := range polygon[1:] {
			p.shape.LineTo(within(s))
		}
		p.shape.ClosePath()
	}
	p.shape.Draw(p.picture, box, image.NewUniform(c), image.Point{})
}

func (p *pngCanvas) fill(outline []spot, c color.RGBA) { p.paint(c, outline) }

func (p *pngCanvas) stroke(path []spot, width float64, c color.RGBA) {
	var segments [][]spot
	for i, to := range path[1:] {
		from := path[i]
		// Each segment has pointed ends, which fill the joints.
		dy, dx := math.Sincos(math.Atan2(to.y-from.y, to.x-from.x))
		dx, dy = dx*width/2, dy*width/2
		segments = append(segments, []spot{
			{from.x + dy, from.y - dx}, {from.x - dx, from.y - dy}, {from.x - dy, from.y + dx},
			{to.x - dy, to.y + dx}, {to.x + dx, to.y + dy}, {to.x + dy, to.y - dx},
		})
	}
	p.paint(c, segments...)
}

func (p *pngCanvas) write(text string, at spot, size float64, a anchor, c color.RGBA) {
	face, err := opentype.NewFace(p.typeface, &opentype.FaceOptions{Size: size, DPI: 72 * density})
	if err != nil {
		p.err = err
		return
	}
	pen := font.Drawer{Dst: p.picture, Src: image.NewUniform(c), Face: face, Dot: fixed.P(int(at.x*density), int(at.y*density))}
	pen.Dot.X -= fixed.Int26_6(float64(pen.MeasureString(text)) * float64(a))
	pen.DrawString(text)
}
