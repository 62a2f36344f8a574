package terminal

import (
	"fmt"
	"math/big"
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

// compact writes a count in full if it has at most so many digits, and else as
// 1.23M or 1.23e45, rounded down.
func compact(n *big.Int, mostDigits int) string {
	if n.Sign() < 0 {
		return "-" + compact(new(big.Int).Neg(n), mostDigits)
	}
	digits := n.String()
	exponent := len(digits) - 1
	switch {
	case len(digits) <= max(mostDigits, 3):
		for i := len(digits) - 3; i > 0; i -= 3 {
			digits = digits[:i] + "," + digits[i:]
		}
		return digits
	case exponent < 15:
		whole := exponent%3 + 1
		return strings.TrimSuffix(digits[:whole]+"."+digits[whole:3], ".") + string(" kMGT"[exponent/3])
	}
	return fmt.Sprintf("%s.%se%d", digits[:1], digits[1:3], exponent)
}
