package terminal

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/gdamore/tcell/v3"

	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/report"
)

// item is one part of the status line.
type item struct {
	label, text string
	style       tcell.Style
	rank        int // the highest is the first to make way
}

func (v *viewer) drawStatus(state playback.State) {
	_, height := v.screen.Size()
	y := height - 1
	v.screen.FillArea(0, y, v.field.X, 1, ' ', v.theme.bar)
	if v.prompt != nil {
		v.drawPrompt(y)
	} else {
		v.drawItems(y, state)
	}
	message := v.notice
	switch {
	case v.prompt != nil && v.prompt.fault != "":
		message = v.prompt.fault
	case state.Err != nil:
		message = "stopped: " + report.Error(state.Err)
	}
	if message == "" {
		return
	}
	// The status line grows upward, so that the whole cause is read.
	lines := wrap(message, v.field.X-2)
	for i, line := range lines {
		v.screen.FillArea(0, y-len(lines)+i, v.field.X, 1, ' ', v.theme.fault)
		v.write(1, y-len(lines)+i, v.field.X, line, v.theme.fault)
	}
}

func (v *viewer) drawPrompt(y int) {
	const hint = "1000, 1e6, 2^40, +50 or -50; Esc cancels "
	t, typed := &v.theme, v.prompt.typed
	x := v.write(0, y, v.field.X, " Go to ", t.paused) + 1
	typed = typed[max(len(typed)-max(v.field.X-x-1, 0), 0):]
	x = v.write(x, y, v.field.X, string(typed), t.value)
	v.screen.ShowCursor(x, y)
	if start := v.field.X - len(hint); start > x+1 {
		v.write(start, y, v.field.X, hint, t.label)
	}
}

func (v *viewer) drawItems(y int, state playback.State) {
	const help = "? help "
	t, end := &v.theme, v.field.X
	mode, style := "Paused", t.paused
	if state.Running {
		mode, style = "Running", t.running
	} else if isSeeking(state) {
		mode = "Seeking"
	}
	mode, gap := fmt.Sprintf(" %-7s ", mode), 2
	if end < 100 {
		mode = " " + string(t.glyphs("‖", "=")) + " "
		if state.Running || isSeeking(state) {
			mode = " " + string(t.glyphs("►", ">")) + " "
		}
	}
	if end < 60 {
		gap = 1
	}
	x := v.write(0, y, end, mode, style) + 1
	hint := help
	if end < 80 {
		hint = "? "
	}
	if end >= 30 {
		end -= len(hint)
		v.write(end, y, v.field.X, hint, t.label)
	}
	for _, it := range fitItems(v.items(state), end-x, gap) {
		x = v.write(x, y, end, it.label, t.label)
		x = v.write(x, y, end, it.text, it.style) + gap
	}
	if end-x >= 8 {
		name := state.About.Name
		v.write(max(end-gap-width(name), x), y, end-gap, name, t.bar)
	}
}

// isSeeking leaves out single steps, which would only make the status flicker.
func isSeeking(state playback.State) bool {
	return state.Goal != nil && new(big.Int).Sub(state.Goal, state.Generation).BitLen() > 2
}

func (v *viewer) items(state playback.State) []item {
	t := &v.theme
	digits, graph, ruleWidth := 12, 16, 28
	if v.field.X < 60 {
		digits, graph, ruleWidth = 4, 5, 14
	} else if v.field.X < 120 {
		digits, graph, ruleWidth = 7, 8, 20
	}
	// Padding to the recent peak keeps the line still while the population wavers.
	population, peak := report.Compact(state.Board.Population(), digits), 0
	for _, s := range state.Samples[max(len(state.Samples)-64, 0):] {
		peak = max(peak, len(report.Compact(s.Population, digits)))
	}
	rules := state.Rules.String()
	if len(rules) > ruleWidth {
		rules = rules[:ruleWidth-1] + string(t.glyphs("…", "~"))
	}
	pace := item{"", state.Speed.String(), t.bar, 2}
	if isSeeking(state) {
		pace = item{"to ", report.Compact(state.Goal, digits), t.value, 2}
	}
	items := []item{
		{"Gen ", report.Compact(state.Generation, digits), t.value, 0},
		{"Pop ", fmt.Sprintf("%-*s", peak, population), t.value, 1},
		{"", sparkline(state.Samples, graph, t.glyphs("▁▂▃▄▅▆▇█", "_.-=*#")), t.graph, 6},
		{"", rules, t.bar, 4},
		pace,
		{"", report.Zoom(v.view.Zoom), t.bar, 5},
	}
	if v.view.Following() {
		items = append(items, item{"", "follow", t.graph, 3})
	}
	return items
}

// fitItems drops the least important items until the rest fit.
func fitItems(items []item, columns, gap int) []item {
	for len(items) > 1 {
		need, last := 1-gap, 0
		for i, it := range items {
			need += len(it.label) + width(it.text) + gap
			if it.rank > items[last].rank {
				last = i
			}
		}
		if need <= columns {
			break
		}
		items = slices.Delete(items, last, last+1)
	}
	return items
}

// sparkline draws the latest populations, from the least of them to the greatest.
func sparkline(samples []playback.Sample, columns int, bars []rune) string {
	line := slices.Repeat([]rune{' '}, columns)
	samples = samples[max(len(samples)-columns, 0):]
	if len(samples) == 0 {
		return string(line)
	}
	byPopulation := func(a, b playback.Sample) int { return a.Population.Cmp(b.Population) }
	low := slices.MinFunc(samples, byPopulation).Population
	span := new(big.Int).Sub(slices.MaxFunc(samples, byPopulation).Population, low)
	for i, s := range samples {
		level := new(big.Int).Sub(s.Population, low)
		if span.Sign() > 0 {
			level.Mul(level, big.NewInt(int64(len(bars)-1))).Div(level, span)
		}
		line[i] = bars[level.Int64()]
	}
	return string(line)
}
