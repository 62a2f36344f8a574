package pattern

// readGrid reads rows of X and -, which must make a filled rectangle.
func readGrid(d *decoder) error {
	g := drawing{decoder: d}
	spacing := 0
	return g.read(func(line, empties int) (int, error) {
		// Pasting may put an empty line under every row. Under only some, it
		// might be an empty row, or the gap between two grids.
		switch {
		case g.raggedLine != 0:
			return 0, g.raggedError()
		case g.rows == 1:
			spacing = empties
		case g.rows > 1 && empties != spacing:
			return 0, syntaxError(line, "an empty line splits the grid above this row: remove it, or fill it with -")
		}
		return 0, nil
	})
}

func (g *drawing) raggedError() error {
	return syntaxError(g.raggedLine, "the grid is not a filled rectangle: row %d has width %d, but row 1 has width %d",
		g.raggedRow, g.raggedSize, g.firstWidth)
}

func writeGrid(e *encoder, p Pattern) error {
	return pen{format: Grid, live: 'X', dead: '-', gap: " "}.draw(e, p, func() {})
}
