package render

import (
	"image/color"

	"github.com/gameoflife/gameoflife/internal/colour"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// Theme is a set of colours for pictures and plots.
type Theme struct {
	Name        string
	Paper, Ink  color.RGBA // dead and live cells; a plot's ground and title
	Line, Muted color.RGBA // grid lines; outlines and labels
	Accent      color.RGBA // a plot's curve
	Dying       [3]color.RGBA
}

// Themes returns every theme, the default first.
func Themes() []Theme {
	rgb := colour.RGB
	theme := func(name string, c ...uint32) Theme {
		return Theme{name, rgb(c[0]), rgb(c[1]), rgb(c[2]), rgb(c[3]), rgb(c[4]), [3]color.RGBA{rgb(c[5]), rgb(c[6]), rgb(c[7])}}
	}
	return []Theme{
		theme("dark", 0x0f141c, 0x8ff5d2, 0x242d3a, 0x8b98a9, 0x4fdcb0, 0x38a3f1, 0x7a4fd6, 0x4a1f4d),
		theme("light", 0xffffff, 0x14304f, 0xe1e6ec, 0x5f6b7a, 0x1f6fd0, 0xe0503c, 0xf5a13b, 0xfbe7b0),
		theme("mono", 0xffffff, 0x000000, 0xd9d9d9, 0x555555, 0x000000, 0x777777, 0xaaaaaa, 0xdddddd),
	}
}

// The places in a palette. Those of cells start at firstInk.
const (
	paper uint8 = iota
	gridLine
	outside
	outline
	firstInk
)

const (
	shades    = 12   // of density: more would look no better, and pack worse
	faintest  = 0.36 // of the ink, so that a lone cell shows at any scale
	fullShade = 140  // the sample of a square three tenths full, about the most that lasts
)

// palette returns the colours of a picture, and the place among them of each sample.
// A bare picture has only paper and cells.
func (t Theme) palette(r rule.Rule, shaded, bare bool) (colours color.Palette, index [256]uint8) {
	colours = color.Palette{t.Paper, t.Line, colour.Mix(t.Paper, t.Line, 0.5), t.Muted}
	if shaded {
		for i := range shades {
			colours = append(colours, colour.Mix(t.Paper, t.Ink, faintest+(1-faintest)*float64(i)/(shades-1)))
		}
		for sample := 1; sample < len(index); sample++ {
			index[sample] = firstInk + uint8(min(sample*shades/fullShade, shades-1))
		}
		return colours, index
	}
	states := colour.Scheme{Dead: t.Paper, Live: t.Ink, Dying: t.Dying[:], Grey: t.Name == "mono"}.Of(r)
	colours[paper] = states[0]
	for state := 1; state < len(index); state++ {
		// A palette has 256 places, so the last three of 256 states have none to add.
		switch {
		case state >= len(states):
			index[state] = index[state-1]
		case len(colours) < len(index):
			index[state], colours = uint8(len(colours)), append(colours, states[state])
		case bare:
			index[state] = uint8(len(index) - state)
			colours[index[state]] = states[state]
		default:
			index[state] = firstInk + uint8(colours[firstInk:].Index(states[state]))
		}
	}
	return colours, index
}
