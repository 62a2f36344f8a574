package terminal

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/report"
)

const identifyTitle = "Identify"

func (v *viewer) identifying() bool { return v.panel != nil && v.panel.title == identifyTitle }

// identify opens or closes the panel that says what the board is.
func (v *viewer) identify() {
	if v.toggle(&panel{title: identifyTitle}); v.identifying() {
		v.session.Identify(v.session.State().Moment)
	}
}

// showFinding keeps the panel up to date, and closes it once its board has been replaced.
func (v *viewer) showFinding(f *playback.Finding) {
	switch {
	case !v.identifying():
	case f == nil:
		v.panel = nil
	default:
		v.panel.rows = findingRows(f)
	}
}

func findingRows(f *playback.Finding) []row {
	const mostDigits = 15
	rows := []row{{"generation", report.Compact(f.Generation, mostDigits)}}
	for _, l := range f.Identity {
		rows = append(rows, row{l.Label, l.Text})
	}
	text := f.Census
	if f.Working {
		text = "working..."
	} else if f.Err != nil {
		text = report.Error(f.Err)
	}
	if f.Identity == nil {
		rows = append(rows, row{"kind", text})
	} else if text != "" {
		rows = append(rows, row{}, row{"census", text})
	}
	for _, o := range f.Objects {
		rows = append(rows, row{fmt.Sprintf("%6s", report.Grouped(big.NewInt(o.Count))), cmp.Or(o.Name, o.Apgcode)})
	}
	return rows
}
