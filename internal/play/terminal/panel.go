package terminal

import (
	"slices"

	"github.com/gdamore/tcell/v3"
)

// panel is a titled table over the middle of the field. The game and its keys
// go on beneath it. It wraps to a narrow screen, and scrolls on a short one.
type panel struct {
	title string
	rows  []row

	scrolled, hidden int // lines above the first shown; lines that did not fit
}

// row is a line of a panel. The zero value is a gap.
type row struct{ label, text string }

// toggle opens a panel, or closes it if one of that title is open.
func (v *viewer) toggle(p *panel) {
	if v.panel != nil && v.panel.title == p.title {
		p = nil
	}
	v.closePanel()
	v.panel = p
}

func (v *viewer) closePanel() {
	if v.identifying() {
		v.session.Dismiss()
	}
	v.panel = nil
}

// panelKey reports whether the open panel had a use for a key.
func (v *viewer) panelKey(event *tcell.EventKey) bool {
	switch p, key := v.panel, event.Key(); {
	case key == tcell.KeyEscape:
		v.closePanel()
	case key == tcell.KeyUp && p.hidden > 0:
		p.scrolled = max(p.scrolled-1, 0)
	case key == tcell.KeyDown && p.hidden > 0:
		p.scrolled = min(p.scrolled+1, p.hidden)
	default:
		return false
	}
	return true
}

// box returns the characters of a box, for boxIndex.
func (t *theme) box() []rune { return t.glyphs(" ││─╭╮─╰╯", " ||-++-++") }

// boxIndex finds the character for a place that lies on the given sides of a box.
func boxIndex(left, right, top, bottom bool) (i int) {
	if left {
		i = 1
	} else if right {
		i = 2
	}
	if top {
		i += 3
	} else if bottom {
		i += 6
	}
	return i
}

func (v *viewer) drawPanel(p *panel) {
	const margin, gutter = 3, 2 // the margin includes the border
	const prose = 48            // the longest line of several words
	labels, texts := 0, width(p.title)
	for _, r := range p.rows {
		labels = max(labels, width(r.label)+gutter)
		for _, line := range wrap(r.text, prose) {
			texts = max(texts, width(line))
		}
	}
	w := min(labels+texts+2*margin, v.field.X)
	var lines []row
	for _, r := range p.rows {
		for _, text := range wrap(r.text, w-labels-2*margin) {
			lines, r.label = append(lines, row{r.label, text}), ""
		}
	}
	if len(lines)+2 > v.field.Y {
		lines = slices.DeleteFunc(lines, func(r row) bool { return r == row{} })
	}
	h := max(min(len(lines)+2, v.field.Y), 2)
	p.hidden = len(lines) - (h - 2)
	p.scrolled = min(p.scrolled, p.hidden)

	t, box := &v.theme, v.theme.box()
	border, label, text := t.label, t.graph.Bold(t.rich), t.bar
	if t.mono {
		border, label, text = t.field, t.field.Bold(true), t.field
	}
	left, top := (v.field.X-w)/2, max(v.field.Y-h, 0)/2
	for y := range h {
		for x := range w {
			v.screen.Put(left+x, top+y, string(box[boxIndex(x == 0, x == w-1, y == 0, y == h-1)]), border)
		}
	}
	end := left + w - 1
	v.write(left+margin-1, top, end, " "+p.title+" ", label)
	for y, r := range lines[p.scrolled:][:h-2] {
		v.write(left+margin, top+1+y, end, r.label, label)
		v.write(left+margin+labels, top+1+y, end, r.text, text)
	}
	if p.hidden > 0 {
		v.write(left+margin-1, top+h-1, end, " arrows scroll ", border)
	}
}
