package render

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/png"
	"io"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/colour"
	"github.com/gameoflife/gameoflife/internal/play/raster"
)

// mostShapes is the number of rectangles or hexagons beyond which an SVG holds a PNG instead, to stay small.
const mostShapes = 30_000

// stripPixels bounds each PNG, as viewers built on libxml2 refuse an attribute of over 10 MB.
const stripPixels = 1 << 20

// stripGap is the number of blanks between strips. libxml2 also refuses to hold 10 MB of input, and is sure
// to drop what it has parsed only if one of its reads, of 4,000 bytes, ends outside a tag.
const stripGap = 8 << 10

// SVG writes a picture of a board, with a title and a description that may be any text.
func (p *Painter) SVG(w io.Writer, b gameoflife.Board, c raster.Camera, title, description string) error {
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" shape-rendering="crispEdges">`+"\n",
		c.Width, c.Height)
	if title != "" {
		fmt.Fprintf(&svg, "<title>%s</title>\n", Escape(title))
	}
	if description != "" {
		fmt.Fprintf(&svg, "<desc>%s</desc>\n", Escape(description))
	}
	if !p.writeShapes(&svg, b, c) {
		if err := writeStrips(&svg, p.paint(b, c)); err != nil {
			return err
		}
	}
	svg.WriteString("</svg>\n")
	_, err := svg.WriteTo(w)
	return err
}

// writeStrips embeds a picture as PNGs, one below another. Each reaches a row into the next, so that no seam shows when it is scaled.
func writeStrips(svg *bytes.Buffer, picture *image.Paletted) error {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	rows := max(stripPixels/width, 1)
	for top := 0; top < height; top += rows {
		if top > 0 {
			svg.WriteString(strings.Repeat(" ", stripGap) + "\n")
		}
		strip := picture.SubImage(image.Rect(0, top, width, top+rows+1))
		var packed bytes.Buffer
		if err := png.Encode(&packed, strip); err != nil {
			return err
		}
		fmt.Fprintf(svg, `<image y="%d" width="%d" height="%d" style="image-rendering:pixelated" href="data:image/png;base64,%s"/>`+"\n",
			top, width, strip.Bounds().Dy(), base64.StdEncoding.EncodeToString(packed.Bytes()))
	}
	return nil
}

// writeShapes writes the picture as paths, and reports false if they would be too many.
func (p *Painter) writeShapes(svg *bytes.Buffer, b gameoflife.Board, c raster.Camera) bool {
	if c.Hexagonal {
		return p.honeycomb(b, c).writeShapes(svg)
	}
	picture := p.cells(b, c)
	shapes, few := shapesOf(picture)
	if !few {
		return false
	}
	shapes = append(shapes, p.marks(c)...)
	fmt.Fprintf(svg, `<path fill="%s" d="M0 0h%dv%dH0z`, colour.Hex(p.Theme.Paper), c.Width, c.Height)
	for i, m := range shapes {
		if i == 0 || m.colour != shapes[i-1].colour {
			fmt.Fprintf(svg, "\"/>\n<path fill=\"%s\" d=\"", colour.Hex(picture.Palette[m.colour]))
		}
		fmt.Fprintf(svg, "M%d %dh%dv%dh-%[3]dz", m.Min.X, m.Min.Y, m.Dx(), m.Dy())
	}
	svg.WriteString("\"/>\n")
	return true
}

// shapesOf covers all but the paper with rectangles, grouped by colour. It gives up if they are too many.
func shapesOf(picture *image.Paletted) (shapes []mark, few bool) {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	row := func(y int) []uint8 { return picture.Pix[y*width:][:width] }
	byColour, count := make([][]mark, len(picture.Palette)), 0
	for top, bottom := 0, 0; top < height; top = bottom {
		line := row(top)
		for bottom < height && bytes.Equal(row(bottom), line) {
			bottom++
		}
		for left, right := 0, 0; left < width; left = right {
			index := line[left]
			for right < width && line[right] == index {
				right++
			}
			if index != paper {
				byColour[index] = append(byColour[index], mark{image.Rect(left, top, right, bottom), index})
				count++
			}
		}
		if count > mostShapes {
			return nil, false
		}
	}
	for _, marks := range byColour {
		shapes = append(shapes, marks...)
	}
	return shapes, true
}

// Escape makes any text safe between SVG tags.
func Escape(text string) string {
	var safe strings.Builder
	_ = xml.EscapeText(&safe, []byte(text)) // a Builder takes every write
	return safe.String()
}
