package pattern

import "strings"

// readDBLife reads David Bell's format: plaintext with counts, below a line that moves
// his editor's cursor. As in Golly, that line is an empty row, and its moves are ignored.
func readDBLife(d *decoder) error {
	g := drawing{decoder: d, counts: true}
	return g.read(func(_, empties int) (int, error) { return empties, nil })
}

// isCursorLine reports whether a tidy line is like "7k12h@!".
func isCursorLine(text string) bool {
	moves, found := strings.CutSuffix(text, "@!")
	return found && consistsOf(moves, digits+"hjkl ")
}
