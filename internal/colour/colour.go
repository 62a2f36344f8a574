// Package colour says what colour each state of a rule has. Each player brings
// a Scheme that suits its ground, and all of them use it in the same way.
package colour

import (
	"fmt"
	"image/color"

	"github.com/gameoflife/gameoflife/internal/rule"
)

// Scheme is the colours of cells.
type Scheme struct {
	Dead, Live color.RGBA
	Dying      []color.RGBA // from just dead to nearly gone; at least two
	Grey       bool         // a rule's own colours lose their hues
}

// Of returns the colour of each state of a rule.
func (s Scheme) Of(r rule.Rule) []color.RGBA {
	if family, ok := rule.As[coloured](r); ok {
		return s.own(family.Colours(), r.States())
	}
	return s.Ageing(r.States())
}

// Ageing returns the colours of so many states, of which those past live are ever older.
func (s Scheme) Ageing(states int) []color.RGBA {
	colours := []color.RGBA{s.Dead, s.Live}
	dying, steps := states-2, len(s.Dying)-1
	for i := range dying {
		// A few states take the first colours as they are. More are spread over all of them.
		age := float64(i*steps) / float64(max(dying-1, steps))
		from := min(int(age), steps-1)
		colours = append(colours, Mix(s.Dying[from], s.Dying[from+1], age-float64(from)))
	}
	return colours
}

// RGB returns the colour that is written 0xRRGGBB.
func RGB(c uint32) color.RGBA { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff} }

// Mix returns the colour that lies a part of the way from a to b.
func Mix(a, b color.RGBA, part float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*part + 0.5) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
}

// Hex writes a colour as SVG and CSS want it.
func Hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
