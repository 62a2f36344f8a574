package web

import (
	"strconv"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// finding is a playback.Finding for the page, whose link.js describes its fields.
type finding struct {
	Generation string      `json:"generation"`
	Working    bool        `json:"working"`
	Identity   [][2]string `json:"identity,omitempty"`
	Census     string      `json:"census"`
	Objects    [][3]string `json:"objects,omitempty"`
	Error      string      `json:"error"`
}

// identify asks what the selection is, or the whole pattern if there is none.
func (g *game) identify() {
	subject := g.session.State().Moment
	if g.selection != nil {
		subject.Board = gameoflife.Board(g.selection.on(quad.Tree(subject.Board)).piece)
	}
	g.session.Identify(subject)
}

func describeFinding(f *playback.Finding) *finding {
	if f == nil {
		return nil
	}
	d := &finding{Generation: f.Generation.String(), Working: f.Working, Census: f.Census}
	for _, l := range f.Identity {
		d.Identity = append(d.Identity, [2]string{l.Label, l.Text})
	}
	for _, o := range f.Objects {
		d.Objects = append(d.Objects, [3]string{strconv.FormatInt(o.Count, 10), o.Name, o.Apgcode})
	}
	if f.Err != nil {
		d.Error = explain(f.Err)
	}
	return d
}
