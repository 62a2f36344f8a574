package editor

import (
	"math/big"
	"strconv"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/report"
)

// finding is a playback.Finding for the page, whose link.js describes its fields.
type finding struct {
	Generation string      `json:"generation"`
	Working    bool        `json:"working"`
	Identity   [][2]string `json:"identity,omitempty"`
	Census     string      `json:"census"`
	Objects    [][3]string `json:"objects,omitempty"`
	Error      string      `json:"error"`
	Words      struct {
		Generation string   `json:"generation"`
		Counts     []string `json:"counts,omitempty"` // of the objects
	} `json:"words"`
}

// identify asks what the selection is, or the whole pattern if there is none.
func (e *Editor) identify() {
	subject := e.session.State().Moment
	if e.selection != nil {
		subject.Board = gameoflife.Board(e.selection.on(quad.Tree(subject.Board)).piece)
	}
	e.session.Identify(subject)
}

func describeFinding(f *playback.Finding, remedies report.Remedies) *finding {
	if f == nil {
		return nil
	}
	d := &finding{Generation: f.Generation.String(), Working: f.Working, Census: f.Census}
	d.Words.Generation = report.Grouped(f.Generation)
	for _, l := range f.Identity {
		d.Identity = append(d.Identity, [2]string{l.Label, l.Text})
	}
	for _, o := range f.Objects {
		d.Objects = append(d.Objects, [3]string{strconv.FormatInt(o.Count, 10), o.Name, o.Apgcode})
		d.Words.Counts = append(d.Words.Counts, report.Grouped(big.NewInt(o.Count)))
	}
	if f.Err != nil {
		d.Error = remedies.Explain(f.Err)
	}
	return d
}
