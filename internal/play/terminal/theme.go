package terminal

import (
	"strings"

	"github.com/gdamore/tcell/v3"
	"github.com/gdamore/tcell/v3/color"

	"github.com/gameoflife/gameoflife/internal/colour"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// theme is how things look, given what the terminal can show.
type theme struct {
	ascii, mono bool
	rich        bool // 256 colours or more

	cells            colour.Scheme // tcell finds the nearest that the terminal has
	background, live color.Color
	density          []color.Color // sparse to dense

	field, guide, outline    tcell.Style
	bar, label, value, graph tcell.Style
	running, paused, fault   tcell.Style
}

func newTheme(colours int, charset string) theme {
	t := theme{ascii: !strings.EqualFold(strings.ReplaceAll(charset, "-", ""), "utf8"), mono: colours < 8, rich: colours >= 256}
	on := func(ink, paper color.Color) tcell.Style { return tcell.StyleDefault.Foreground(ink).Background(paper) }
	switch {
	case t.mono:
		t.bar = tcell.StyleDefault.Reverse(true)
		t.label, t.value, t.graph, t.fault = t.bar, t.bar.Bold(true), t.bar, t.bar.Bold(true)
		t.running, t.paused = t.value, t.value
		return t
	case t.rich:
		rgb := color.NewHexColor
		if colours == 256 {
			// Chosen from the palette, where the nearest match to a blend would be grey or garish.
			t.density = palette(24, 25, 31, 32, 38, 44, 80, 86, 122, 158)
			t.setCells(0x121212, 0x87ffd7, 0xffd75f, 0xff5f5f, 0xaf5f87, 0x5f5f87)
		} else {
			t.density = gradient(0x28508c, 0x2476b4, 0x22a8c4, 0x52dcbc, 0xc0ffdc, 0xffffff)
			t.setCells(0x121212, 0x87ffd7, 0xffcf5f, 0xf5704f, 0xb03f88, 0x4a3580)
		}
		paper, grey := rgb(0x262626), rgb(0x949494)
		t.guide, t.outline = on(rgb(0x444444), t.background), on(rgb(0x5f87af), t.background)
		t.bar, t.label, t.graph = on(rgb(0xdadada), paper), on(grey, paper), on(rgb(0x5fd7d7), paper)
		t.value = t.bar.Bold(true)
		t.running, t.paused, t.fault = on(t.background, t.live), on(t.background, rgb(0xffd75f)), on(rgb(0xffffff), rgb(0xaf0000))
	default:
		if colours >= 16 {
			t.density = palette(4, 12, 6, 14, 15)
			t.setCells(0x000000, 0x00ffff, 0xffff00, 0xff0000, 0x800080, 0x000080) // black, aqua; yellow, red, purple, navy
		} else {
			t.density = palette(4, 6, 6, 7, 7)
			t.setCells(0x000000, 0xc0c0c0, 0x808000, 0x800000, 0x800080, 0x000080) // black, silver; olive, maroon, purple, navy
		}
		t.outline = on(color.Teal, t.background)
		t.bar = on(color.Black, color.Silver)
		t.label, t.graph, t.value = t.bar, on(color.Navy, color.Silver), t.bar // bold black is often grey
		t.running, t.paused, t.fault = on(color.Black, color.Green), on(color.Black, color.Olive), on(color.Silver, color.Maroon)
	}
	t.field = on(t.live, t.background)
	return t
}

func (t *theme) setCells(dead, live uint32, dying ...uint32) {
	t.cells = colour.Scheme{Dead: colour.RGB(dead), Live: colour.RGB(live)}
	for _, c := range dying {
		t.cells.Dying = append(t.cells.Dying, colour.RGB(c))
	}
	t.background, t.live = color.FromImageColor(t.cells.Dead), color.FromImageColor(t.cells.Live)
}

func palette(indices ...int) (colours []color.Color) {
	for _, i := range indices {
		colours = append(colours, color.PaletteColor(i))
	}
	return colours
}

// gradient blends between stops. Its steps are few, so that a small change of density sends nothing.
func gradient(stops ...int32) (colours []color.Color) {
	const steps = 5
	for i, to := range stops[1:] {
		for step := range int32(steps) {
			blend := func(shift int) int32 { return (stops[i]>>shift&0xff*(steps-step) + to>>shift&0xff*step) / steps }
			colours = append(colours, color.NewRGBColor(blend(16), blend(8), blend(0)))
		}
	}
	return colours
}

// inks returns the colour of each sample: of a shade if zoomed out, and else of a state.
func (t *theme) inks(zoomedOut bool, r rule.Rule) (inks [256]color.Color) {
	if t.mono {
		return inks
	}
	if !zoomedOut {
		for state, c := range t.cells.Of(r) {
			inks[state] = color.FromImageColor(c)
			if state > 0 && !t.rich && max(c.R, c.G, c.B) < 0x70 { // the nearest of so few colours may be black
				inks[state] = color.Navy
			}
		}
		return inks
	}
	inks[0] = t.background
	for shade := 1; shade < len(inks); shade++ {
		inks[shade] = byShade(t.density, uint8(shade))
	}
	return inks
}

// halfFull is the shade at which every scale ends, as Life is seldom fuller.
const halfFull = 190

// byShade picks from a scale.
func byShade[T any](scale []T, shade uint8) T {
	return scale[min(int(shade)*len(scale)/halfFull, len(scale)-1)]
}

// glyphs returns the first string's characters, or the second's if only ASCII will do.
func (t *theme) glyphs(unicode, ascii string) []rune {
	if t.ascii {
		return []rune(ascii)
	}
	return []rune(unicode)
}
