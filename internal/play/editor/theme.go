package editor

import (
	"image/color"

	"github.com/gameoflife/gameoflife/internal/colour"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// themes are the page's colours for cells. Dead is the --paper of its theme.css.
var themes = map[string]colour.Scheme{
	"light": {
		Dead: colour.RGB(0xf8f7f3), Live: colour.RGB(0x114e54),
		Dying: []color.RGBA{colour.RGB(0xe26a2c), colour.RGB(0xf0b450), colour.RGB(0xc4b0e2)},
	},
	"dark": {
		Dead: colour.RGB(0x0c1117), Live: colour.RGB(0x7df0db),
		Dying: []color.RGBA{colour.RGB(0xfbb040), colour.RGB(0xe25470), colour.RGB(0x4c368c)},
	},
}

// stateColours has, for each theme, the red, green and blue of each state.
type stateColours map[string][][3]uint8

func coloursOf(r rule.Rule) stateColours {
	colours := stateColours{}
	for name, scheme := range themes {
		for _, c := range scheme.Of(r) {
			colours[name] = append(colours[name], [3]uint8{c.R, c.G, c.B})
		}
	}
	return colours
}

// namesOf returns the name of each state, or nil if the rule gives none.
func namesOf(r rule.Rule) []string {
	if named, ok := rule.As[interface{ Names() []string }](r); ok {
		return named.Names()
	}
	return nil
}
