package colour

import (
	"image/color"
	"math"

	"github.com/gameoflife/gameoflife/internal/rule"
)

// coloured is a family whose states are kinds of cell, and not ages.
type coloured interface {
	// Colours goes by state. It may be nil, and a transparent colour is none.
	Colours() []color.RGBA
}

// Own reports whether a rule's states have colours of their own, rather than fading with age.
func Own(r rule.Rule) bool {
	_, ok := rule.As[coloured](r)
	return ok
}

// own suits a rule's colours to the scheme's ground, which state 0 always is, and makes up any that are missing.
func (s Scheme) own(given []color.RGBA, states int) []color.RGBA {
	colours := make([]color.RGBA, states)
	copy(colours, given)
	ground := colours[0]
	colours[0] = s.Dead
	for state := 1; state < states; state++ {
		switch c := colours[state]; {
		case c.A == 0 && state == 1:
			colours[state] = s.Live
		case c.A == 0:
			colours[state] = s.legible(distinct(state))
		case c == ground: // its author meant it to pass for empty space
			const faint = 0.12
			colours[state] = Mix(s.Dead, s.Live, faint)
		default:
			colours[state] = s.legible(c)
		}
		if s.Grey {
			colours[state] = Mix(black, white, lightness(colours[state]))
		}
	}
	return colours
}

var black, white = RGB(0), RGB(0xffffff)

// lightness is a colour's luma, from 0 to 1.
func lightness(c color.RGBA) float64 {
	return (0.299*float64(c.R) + 0.587*float64(c.G) + 0.114*float64(c.B)) / 255
}

// legible keeps a colour clear of the ground. It squeezes the range of lightness
// on the ground's side, rather than cut it off, so that colours stay apart. Hues do not change.
func (s Scheme) legible(c color.RGBA) color.RGBA {
	const darkest, middle, lightest = 0.2, 0.35, 0.7
	switch y, onLight := lightness(c), lightness(s.Dead) > 0.5; {
	case onLight && y > middle:
		return Mix(black, c, (middle+(y-middle)*(lightest-middle)/(1-middle))/y)
	case !onLight && y < middle:
		return Mix(white, c, (1-darkest-y*(middle-darkest)/middle)/(1-y))
	}
	return c
}

// distinct returns a colour for a state from 2 up. Steps of irrational parts of
// their ranges keep hues, and then shades, far from those of the states nearby.
func distinct(state int) color.RGBA {
	step := func(part float64) float64 { return math.Mod(float64(state-2)*part, 1) }
	const orange = 0.08 // far from every scheme's live colour
	hue, top := orange+step(math.Phi-1), 1-0.35*step(math.Sqrt2-1)
	depth := 0.85 - 0.4*step(math.Sqrt(3)-1)
	channel := func(peak float64) uint8 {
		away := math.Abs(math.Remainder(hue-peak, 1))
		return uint8(255 * top * (1 - depth*min(max(6*away-1, 0), 1)))
	}
	return color.RGBA{channel(0), channel(1.0 / 3), channel(2.0 / 3), 0xff}
}
