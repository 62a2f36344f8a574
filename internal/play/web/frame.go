package web

import (
	"encoding/binary"
	"encoding/json"
	"image"
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/play/raster"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// status is the part of a frame that is not samples. The page's link.js describes its fields.
type status struct {
	Serial     int64     `json:"serial"`
	Generation string    `json:"generation"`
	Population string    `json:"population"`
	Goal       string    `json:"goal,omitempty"`
	Rule       string    `json:"rule"`
	States     int       `json:"states"`
	Speed      string    `json:"speed"`
	Running    bool      `json:"running"`
	Following  bool      `json:"following"`
	CanUndo    bool      `json:"canUndo"`
	CanRedo    bool      `json:"canRedo"`
	Graph      []float64 `json:"graph"`
	Stopped    string    `json:"stopped,omitempty"`
	About      *about    `json:"about,omitempty"`
	Finding    *finding  `json:"finding,omitempty"`

	Zoom      float64    `json:"zoom"`
	Shaded    bool       `json:"shaded"`
	Packed    bool       `json:"packed"`
	Scale     float64    `json:"scale"`
	Left      float64    `json:"left"`
	Top       float64    `json:"top"`
	Columns   int        `json:"columns"`
	Rows      int        `json:"rows"`
	Grid      *edges     `json:"grid,omitempty"`
	Selection *edges     `json:"selection,omitempty"`
	Selected  *[2]string `json:"selected,omitempty"`
}

type about struct {
	Name     string   `json:"name"`
	Author   string   `json:"author"`
	Comments []string `json:"comments,omitempty"`
}

// edges are a box's left, top, right and bottom, in pixels.
type edges [4]float64

// offScreen stands in for distances that floating point or a canvas cannot hold.
const offScreen = 1 << 20

func edgesOf(b box, c raster.Camera) (e edges) {
	e[0], e[1] = c.PixelOf(b.x, b.y)
	e[2], e[3] = c.PixelOf(add(b.x, b.w), add(b.y, b.h))
	for i := range e {
		e[i] = min(max(e[i], -offScreen), offScreen)
	}
	return e
}

// painter makes one connection's frames: the length of a status, the status as JSON, and the samples.
type painter struct {
	frame   raster.Frame
	message []byte
	about   *playback.About   // the last that was sent
	finding *playback.Finding // likewise
}

func (p *painter) paint(serial int64, state playback.State, view playback.View, selected *selection) ([]byte, error) {
	s := describe(state)
	s.Serial, s.Following, s.Zoom = serial, view.Following, view.Zoom
	if p.about != state.About {
		p.about, s.About = state.About, (*about)(state.About)
	}
	if p.finding != state.Finding {
		p.finding, s.Finding = state.Finding, describeFinding(state.Finding)
	}
	if selected != nil {
		s.Selection, s.Selected = new(edgesOf(selected.box, view.Camera)), &[2]string{selected.w.String(), selected.h.String()}
	}
	if rule.Rule(state.Rules).Grid().Topology != rule.Unbounded {
		x0, y0 := view.CellAt(-offScreen, -offScreen)
		x1, y1 := view.CellAt(offScreen, offScreen)
		s.Grid = new(edgesOf(gridOf(state.Rules, boxBetween(x0, y0, x1, y1)), view.Camera))
	}

	f := &p.frame
	f.Draw(state.Board, view.Camera)
	crop := p.samplesWithin(edgesOf(boxOf(quad.Tree(state.Board)), view.Camera))
	s.Shaded, s.Scale, s.Columns, s.Rows = f.Shift > 0, f.Scale, crop.Dx(), crop.Dy()
	s.Left, s.Top = f.Left+float64(crop.Min.X)*f.Scale, f.Top+float64(crop.Min.Y)*f.Scale

	s.Packed = !s.Shaded && s.States == 2

	text, err := json.Marshal(s)
	p.message = append(binary.LittleEndian.AppendUint32(p.message[:0], uint32(len(text))), text...)
	for y := crop.Min.Y; y < crop.Max.Y; y++ {
		p.message = append(p.message, f.Samples[y*f.Columns:][crop.Min.X:crop.Max.X]...)
	}
	if first := 4 + len(text); s.Packed {
		p.message = append(p.message[:first], pack(p.message[first:])...)
	}
	return p.message, err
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
func (p *painter) samplesWithin(e edges) image.Rectangle {
	f := &p.frame
	at := func(pixel, first float64) int { return int(math.Floor((pixel - first) / f.Scale)) }
	crop := image.Rect(at(e[0], f.Left), at(e[1], f.Top), at(e[2], f.Left), at(e[3], f.Top))
	return crop.Inset(-2).Intersect(image.Rect(0, 0, f.Columns, f.Rows))
}

func describe(state playback.State) status {
	const graphPoints = 200
	s := status{
		Generation: state.Generation.String(),
		Population: state.Samples[len(state.Samples)-1].Population.String(),
		Rule:       state.Rules.String(),
		States:     state.Rules.States(),
		Speed:      state.Speed.String(),
		Running:    state.Running,
		CanUndo:    state.CanUndo,
		CanRedo:    state.CanRedo,
	}
	if state.Goal != nil {
		s.Goal = state.Goal.String()
	}
	if state.Err != nil {
		s.Stopped = explain(state.Err)
	}
	// The graph has no axis, so populations too large for floating point are scaled down together.
	samples, excess := state.Samples[max(len(state.Samples)-graphPoints, 0):], 0
	for _, sample := range samples {
		excess = max(excess, sample.Population.BitLen()-53)
	}
	for _, sample := range samples {
		s.Graph = append(s.Graph, float64(new(big.Int).Rsh(sample.Population, uint(excess)).Int64()))
	}
	return s
}
