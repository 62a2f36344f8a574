package editor

import (
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// status is the part of a frame that is not samples. The page's link.js describes its fields.
type status struct {
	Serial      int64        `json:"serial"`
	Generation  string       `json:"generation"`
	Population  string       `json:"population"`
	Goal        string       `json:"goal,omitempty"`
	Seeking     *seeking     `json:"seeking,omitempty"`
	Transferred int64        `json:"transferred,omitempty"`
	Rule        string       `json:"rule"`
	States      int          `json:"states"`
	Speed       string       `json:"speed"`
	Running     bool         `json:"running"`
	Following   bool         `json:"following"`
	CanUndo     bool         `json:"canUndo"`
	CanRedo     bool         `json:"canRedo"`
	Graph       []float64    `json:"graph"`
	Chart       chart        `json:"chart"`
	Stopped     string       `json:"stopped,omitempty"`
	Notices     []string     `json:"notices,omitempty"`
	About       *about       `json:"about,omitempty"`
	Finding     *finding     `json:"finding,omitempty"`
	Colours     stateColours `json:"colours,omitempty"`
	Names       []string     `json:"names,omitempty"`
	Tables      []string     `json:"tables,omitempty"`
	Keeping     *keeping     `json:"keeping,omitempty"`
	Words       words        `json:"words"`

	Aim       edges       `json:"aim"`
	Frame     int64       `json:"frame"`
	Lost      bool        `json:"lost,omitempty"`
	Slant     *[6]float64 `json:"slant,omitempty"`
	Zoom      float64     `json:"zoom"`
	Shaded    bool        `json:"shaded"`
	Packed    bool        `json:"packed"`
	Scale     float64     `json:"scale"`
	Left      float64     `json:"left"`
	Top       float64     `json:"top"`
	Columns   int         `json:"columns"`
	Rows      int         `json:"rows"`
	Grid      *edges      `json:"grid,omitempty"`
	Selection *edges      `json:"selection,omitempty"`
	Selected  *[2]string  `json:"selected,omitempty"`
}

type about struct {
	Name     string   `json:"name"`
	Author   string   `json:"author"`
	Comments []string `json:"comments,omitempty"`
}

// words are a status's figures as the page shows them.
type words struct {
	Generation string `json:"generation"`
	Population string `json:"population"`
	Zoom       string `json:"zoom"`
	Selected   string `json:"selected"`
}

// count writes a number to fit the page's panel.
func count(n *big.Int) string {
	const mostDigits = 9
	return report.Compact(n, mostDigits)
}

// describe returns the part of a status that needs neither the samples nor the frame before.
func describe(now snapshot) status {
	state, view := now.state, now.view
	samples := state.Samples[max(len(state.Samples)-chartPoints, 0):]
	population := samples[len(samples)-1].Population
	s := status{
		Serial:      now.serial,
		Generation:  state.Generation.String(),
		Population:  population.String(),
		Rule:        state.Rules.String(),
		States:      state.Rules.States(),
		Speed:       state.Speed.String(),
		Running:     state.Running,
		Transferred: now.transferred,
		CanUndo:     state.CanUndo,
		CanRedo:     state.CanRedo,
		Notices:     now.notices,
		Tables:      now.tables,
		Following:   view.Following(),
		Lost:        view.Lost(),
		Frame:       now.frame,
		Slant:       slantOf(view.Camera),
		Zoom:        view.Zoom,
		Words:       words{Generation: count(state.Generation), Population: count(population), Zoom: report.Zoom(view.Zoom - math.Log2(now.density))},
	}
	x, y := view.CellAt(float64(view.Width)/2, float64(view.Height)/2)
	s.Aim = edgesOf(geometry.Between(x, y, x, y), view.Camera)
	if now.selection != nil {
		box := now.selection.box
		s.Selection, s.Selected = new(edgesOf(box, view.Camera)), &[2]string{box.W.String(), box.H.String()}
		s.Words.Selected = count(box.W) + " × " + count(box.H)
	}
	if grid := rule.Rule(state.Rules).Grid(); grid.Topology != rule.Unbounded {
		x0, y0 := view.Upright().CellAt(-offScreen, -offScreen)
		x1, y1 := view.Upright().CellAt(offScreen, offScreen)
		s.Grid = new(edgesOf(grid.Box(geometry.Between(x0, y0, x1, y1)), view.Camera))
	}
	if state.Goal != nil {
		s.Goal, s.Seeking = state.Goal.String(), describeSeek(state)
	}
	if state.Err != nil {
		s.Stopped = now.remedies.Explain(state.Err)
	}
	s.Graph, s.Chart = proportions(samples), chartOf(samples)
	return s
}
