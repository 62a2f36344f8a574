package pattern

import "strings"

const (
	nameMark   = "!Name:"
	authorMark = "!Author:"
)

// readCells reads plaintext, in which rows may be short and an empty line is an empty row.
func readCells(d *decoder) error {
	g := drawing{decoder: d}
	return g.read(func(_, empties int) (int, error) { return empties, nil })
}

// readComment takes a line whose tidy text starts with !.
func (d *decoder) readComment(line, text string) error {
	if _, ok := cutPrefixFold(text, nameMark); ok {
		return d.setOnce(&d.pattern.Name, strings.TrimSpace(afterMark(line, nameMark)))
	}
	if _, ok := cutPrefixFold(text, authorMark); ok {
		return d.setOnce(&d.pattern.Author, strings.TrimSpace(afterMark(line, authorMark)))
	}
	return d.addComment(afterMark(line, "!"))
}

func writeCells(e *encoder, p Pattern) error {
	head := func() { e.writeRemarks(p, nameMark+" ", authorMark+" ", "! ") }
	return pen{format: Cells, live: 'O', dead: '.'}.draw(e, p, head)
}
