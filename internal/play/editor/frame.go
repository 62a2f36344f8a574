package editor

import (
	"encoding/binary"
	"encoding/json"
	"image"
	"math"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/colour"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/play/raster"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// edges are a box's left, top, right and bottom, in the pixels of the upright camera.
type edges [4]float64

// offScreen stands in for distances that floating point or a canvas cannot hold.
const offScreen = 1 << 20

func edgesOf(b geometry.Box, c raster.Camera) (e edges) {
	c = c.Upright()
	e[0], e[1] = c.PixelOf(b.X, b.Y)
	e[2], e[3] = c.PixelOf(b.End())
	for i := range e {
		e[i] = min(max(e[i], -offScreen), offScreen)
	}
	return e
}

// frameEncoder makes one connection's frames: the length of a status, the status as JSON, and the samples.
type frameEncoder struct {
	frame   raster.Frame
	message []byte
	about   *playback.About   // the last that was sent
	finding *playback.Finding // likewise
	rules   *gameoflife.Rules // likewise, as their colours
	keeping *keeping          // for the next frame
}

func (enc *frameEncoder) encode(now snapshot) ([]byte, error) {
	s, state, view := describe(now), now.state, now.view
	s.Keeping = enc.keeping
	if enc.about != state.About {
		enc.about, s.About = state.About, (*about)(state.About)
	}
	if enc.finding != state.Finding {
		enc.finding, s.Finding = state.Finding, describeFinding(state.Finding, now.remedies)
	}
	if enc.rules == nil || *enc.rules != state.Rules {
		enc.rules, s.Colours = new(state.Rules), coloursOf(rule.Rule(state.Rules))
		s.Names = namesOf(rule.Rule(state.Rules))
	}

	f := &enc.frame
	f.Coloured = colour.Own(rule.Rule(state.Rules))
	f.Draw(state.Board, view.Camera)
	crop := enc.samplesWithin(edgesOf(raster.BoxOf(state.Board), view.Camera))
	s.Shaded, s.Scale, s.Columns, s.Rows = f.Shaded, f.Scale, crop.Dx(), crop.Dy()
	s.Left, s.Top = f.Left+float64(crop.Min.X)*f.Scale, f.Top+float64(crop.Min.Y)*f.Scale

	s.Packed = !s.Shaded && s.States == 2

	text, err := json.Marshal(s)
	enc.message = append(binary.LittleEndian.AppendUint32(enc.message[:0], uint32(len(text))), text...)
	for y := crop.Min.Y; y < crop.Max.Y; y++ {
		enc.message = append(enc.message, f.Samples[y*f.Columns:][crop.Min.X:crop.Max.X]...)
	}
	if first := 4 + len(text); s.Packed {
		enc.message = append(enc.message[:first], pack(enc.message[first:])...)
	}
	return enc.message, err
}

// pack turns samples of 0 and 1 into bits, lowest first. It overwrites them.
func pack(samples []byte) []byte {
	samples = append(samples, make([]byte, -len(samples)&7)...)
	for i := range len(samples) / 8 {
		samples[i] = byte(binary.LittleEndian.Uint64(samples[8*i:]) * 0x0102040810204080 >> 56)
	}
	return samples[:len(samples)/8]
}

// samplesWithin spares the page the empty space around the pattern.
func (enc *frameEncoder) samplesWithin(e edges) image.Rectangle {
	f := &enc.frame
	at := func(pixel, first float64) int { return int(math.Floor((pixel - first) / f.Scale)) }
	crop := image.Rect(at(e[0], f.Left), at(e[1], f.Top), at(e[2], f.Left), at(e[3], f.Top))
	return crop.Inset(-2).Intersect(image.Rect(0, 0, f.Columns, f.Rows))
}
