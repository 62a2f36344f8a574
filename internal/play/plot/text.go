package plot

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"golang.org/x/text/width"
)

// Screen describes where a plot is shown as text.
type Screen struct {
	Columns, Rows int
	Fancy         bool // braille and box drawing, in place of ASCII
	Colour        bool
}

// Text draws the plot in characters. The title must be safe to print.
func (p Plot) Text(s Screen) string {
	const otherRows = 6 // the headings, the lower axis and a prompt
	columns, rows := max(s.Columns, 20), min(max(s.Rows-otherRows, 5), 17)
	c := p.layOut(max(columns/12, 2), max(rows/3, 2))
	margin := c.y.widestLabel()
	inner := max(columns-margin-2, 2)

	upright, upTick, corner, level, levelTick := "|", "+", "+", "-", "+"
	if s.Fancy {
		upright, upTick, corner, level, levelTick = "│", "┤", "└", "─", "┬"
	}
	var out strings.Builder
	fmt.Fprintln(&out, shorten(p.Title, columns))
	if len(c.summary) > columns {
		c.summary = strings.Replace(c.summary, "; ", "\n", 1)
	}
	for line := range strings.SplitSeq(c.summary, "\n") {
		fmt.Fprintln(&out, shorten(line, columns))
	}
	labels := map[int]string{}
	for _, t := range c.y.ticks {
		labels[nearest(1-t.at, rows)] = t.label
	}
	for row, line := range trace(c.curve, inner, rows, s.Fancy) {
		edge := upright
		if labels[row] != "" {
			edge = upTick
		}
		if s.Colour && line != "" {
			line = "\x1b[36m" + line + "\x1b[0m"
		}
		fmt.Fprintf(&out, "%*s %s%s\n", margin, labels[row], edge, line)
	}

	rule, below := bytes.Repeat([]byte("-"), inner), ""
	for _, t := range c.x.ticks {
		column := nearest(t.at, inner)
		if start := min(margin+2+column-len(t.label)/2, columns-len(t.label)); start > len(below) {
			rule[column], below = '+', fmt.Sprintf("%-*s%s", start, below, t.label)
		}
	}
	fmt.Fprintf(&out, "%*s %s%s\n%s\n", margin, "", corner, strings.NewReplacer("-", level, "+", levelTick).Replace(string(rule)), below)
	fmt.Fprintf(&out, "%*s\n", min(margin+2+(inner+len(c.xName))/2, columns), shorten(c.xName, columns))
	return out.String()
}

// nearest returns which of some evenly spread positions is at a place.
func nearest(at float64, positions int) int { return int(math.Round(at * float64(positions-1))) }

// trace draws a curve in rows of characters.
func trace(curve []place, columns, rows int, braille bool) []string {
	across, down := 1, 1 // dots in a character
	if braille {
		across, down = 2, 4
	}
	dotBits := [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}
	dots := make([]rune, columns*rows)
	for i, to := range curve[1:] {
		from := curve[i]
		steps := 1 + math.Ceil(max(math.Abs(to.x-from.x)*float64(columns*across), math.Abs(to.y-from.y)*float64(rows*down)))
		for step := 0.0; step <= steps; step++ {
			x := nearest(from.x+(to.x-from.x)*step/steps, columns*across)
			y := nearest(1-from.y-(to.y-from.y)*step/steps, rows*down)
			dots[y/down*columns+x/across] |= dotBits[y%down][x%across]
		}
	}
	for i, bits := range dots {
		switch {
		case bits == 0:
			dots[i] = ' '
		case braille:
			dots[i] = 0x2800 + bits
		default:
			dots[i] = '*'
		}
	}
	lines := make([]string, rows)
	for row := range lines {
		lines[row] = strings.TrimRight(string(dots[row*columns:][:columns]), " ")
	}
	return lines
}

// shorten cuts text to some columns.
func shorten(text string, columns int) string {
	used, cut := 0, 0
	for i, r := range text {
		if used <= columns-len("...") {
			cut = i
		}
		used++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			used++
		}
		if used > columns {
			return text[:cut] + "..."
		}
	}
	return text
}
