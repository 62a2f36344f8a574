package render

import (
	"bytes"
	"compress/lzw"
	"errors"
	"image"
	"io"
	"math"
	"math/bits"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/play/raster"
)

// The range of frame rates. Browsers slow down any GIF that asks for more.
const (
	MinRate = 0.01
	MaxRate = 50
)

// GIF writes an animation that loops for ever. Unlike image/gif it writes each frame
// as it comes, so its memory does not grow, and writes only what has changed.
type GIF struct {
	w       io.Writer
	painter *Painter
	rate    float64

	first  raster.Camera
	frames int
	depth  int     // bits in a colour's index
	shown  []uint8 // the pixels of the last frame
	packed bytes.Buffer
}

// NewGIF starts an animation at some frames a second.
func NewGIF(w io.Writer, p *Painter, rate float64) *GIF { return &GIF{w: w, painter: p, rate: rate} }

// Add writes a frame. The camera may move between frames, but must keep its size and zoom.
func (g *GIF) Add(b gameoflife.Board, c raster.Camera) error {
	picture := g.painter.paint(b, c)
	var out []byte
	changed := picture.Rect
	switch {
	case g.frames == 0:
		g.first, g.depth = c, bits.Len(uint(len(picture.Palette)-1))
		out = g.header(picture)
	case c.Width != g.first.Width || c.Height != g.first.Height || c.Zoom != g.first.Zoom:
		return errors.New("the frames of a GIF must have one size and zoom")
	default:
		changed = difference(g.shown, picture)
	}
	g.shown = append(g.shown[:0], picture.Pix...)

	// Delays are whole hundredths of a second, so they vary to keep the rate on average.
	at := func(frame int) int { return int(math.Round(float64(frame) * 100 / g.rate)) }
	const keepBeneath = 1 << 2
	out = words(append(out, 0x21, 0xf9, 4, keepBeneath), at(g.frames+1)-at(g.frames), 0)
	out = words(append(out, 0x2c), changed.Min.X, changed.Min.Y, changed.Dx(), changed.Dy())
	out = append(out, 0, byte(g.depth))
	g.frames++

	g.packed.Reset()
	packer := lzw.NewWriter(&g.packed, lzw.LSB, g.depth)
	for y := changed.Min.Y; y < changed.Max.Y; y++ {
		if _, err := packer.Write(picture.Pix[picture.PixOffset(changed.Min.X, y):][:changed.Dx()]); err != nil {
			return err
		}
	}
	if err := packer.Close(); err != nil {
		return err
	}
	for block := range slices.Chunk(g.packed.Bytes(), 255) {
		out = append(append(out, byte(len(block))), block...)
	}
	_, err := g.w.Write(append(out, 0))
	return err
}

// Close ends an animation of at least one frame.
func (g *GIF) Close() error {
	_, err := g.w.Write([]byte{0x3b})
	return err
}

func (g *GIF) header(picture *image.Paletted) []byte {
	const hasPalette, fullColour = 0x80, 0x70
	out := words([]byte("GIF89a"), picture.Rect.Dx(), picture.Rect.Dy())
	out = append(out, hasPalette|fullColour|byte(g.depth-1), paper, 0)
	for i := range 1 << g.depth {
		red, green, blue, _ := picture.Palette[min(i, len(picture.Palette)-1)].RGBA()
		out = append(out, byte(red>>8), byte(green>>8), byte(blue>>8))
	}
	const loopForEver = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	return append(out, loopForEver...)
}

// words appends numbers of 16 bits, low byte first.
func words(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		out = append(out, byte(n), byte(n>>8))
	}
	return out
}

// difference returns the box of the pixels that have changed; one pixel if none has.
func difference(before []uint8, picture *image.Paletted) (changed image.Rectangle) {
	width := picture.Stride
	for y := range picture.Rect.Dy() {
		old, now := before[y*width:][:width], picture.Pix[y*width:][:width]
		if bytes.Equal(old, now) {
			continue
		}
		left, right := 0, width
		for old[left] == now[left] {
			left++
		}
		for old[right-1] == now[right-1] {
			right--
		}
		changed = changed.Union(image.Rect(left, y, right, y+1))
	}
	if changed.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return changed
}
