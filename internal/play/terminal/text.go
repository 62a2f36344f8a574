package terminal

import (
	"strings"
	"unicode"

	"github.com/clipperhouse/displaywidth"
	"github.com/gdamore/tcell/v3"
)

// write draws text from column x, cut short before column end, and returns the
// column after it. All text goes through here, so none acts as an escape.
func (v *viewer) write(x, y, end int, text string, style tcell.Style) int {
	text = printable(text, v.theme.ascii)
	if x+width(text) > end {
		text = displaywidth.TruncateString(text, max(end-x, 0), string(v.theme.glyphs("…", "~")))
	}
	for text != "" && x < end {
		rest, columns := v.screen.Put(x, y, text, style)
		if rest == text {
			break
		}
		text, x = rest, x+columns
	}
	return x
}

// printable replaces what a terminal would obey, or cannot show.
func printable(text string, ascii bool) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) || ascii && r > unicode.MaxASCII {
			return '?'
		}
		return r
	}, text)
}

func width(text string) int { return displaywidth.String(printable(text, false)) }

// wrap breaks text at spaces, into lines that fit where its words do.
func wrap(text string, columns int) []string {
	lines := []string{""}
	for word := range strings.FieldsSeq(text) {
		switch last := &lines[len(lines)-1]; {
		case *last == "":
			*last = word
		case width(*last)+1+width(word) <= columns:
			*last += " " + word
		default:
			lines = append(lines, word)
		}
	}
	return lines
}
