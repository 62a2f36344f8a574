package pattern

import (
	"strings"
)

// A drawing shows each cell as one mark. Grids and plaintext are both drawings.
const (
	liveMarks = "XxOo*"
	deadMarks = "-."
	rowMarks  = liveMarks + deadMarks + " "

	// maxDrawingBytes lets whatever is written be read back within the default limit.
	maxDrawingBytes = defaultInputLimit
)

// drawing reads the lines of a grid or of plaintext.
type drawing struct {
	*decoder
	row    rowBuffer
	counts bool // whether a number may stand before a mark

	rows, width int
	firstLine   int // of the first row
	firstWidth  int
	titleLine   int // of the first title
	title       string
	underline   int // the line below the latest title

	// What may show that the marks or blanks do not mean what they seem to.
	hasDead               bool
	liveMark              byte
	indent, gap           int // of the first row; between the first two marks, or -1
	mixedLine, unevenLine int // where live marks, or blanks, first differ
	raggedLine            int // of the first row that is not as wide as row 1
	raggedRow, raggedSize int
	hashLine              int // of the first # that is taken for a cell
	remarkLine            int // of the first comment below a row
	lastLine              int // of a row
}

// read reads every line. Before each row it calls place, with the row's line and
// the number of empty lines above it, to learn how many empty rows those make.
func (g *drawing) read(place func(line, empties int) (int, error)) error {
	g.row.decoder, g.gap = g.decoder, -1
	empties, underComment := 0, false
	for {
		line, number, ok := g.src.readLine()
		if !ok {
			return g.finish()
		}
		text, indent := tidy(line)
		var err error
		switch {
		case text == "":
			if g.rows > 0 || underComment && strings.TrimSpace(line) == "" {
				empties++
			}
		case text[0] == '!':
			err = g.readComment(line, text)
			if g.rows == 0 {
				empties, underComment, g.counts = 0, true, true
			}
		case g.firstLine == 0 && g.pattern.Format == DBLife && isCursorLine(text):
			g.rows, empties = 1, 0
		case g.isProse(text, number):
			if g.rows == 0 {
				empties, underComment = 0, false
			}
			note(&g.remarkLine, number, g.rows > 0)
			err = g.readTitle(line, text, number)
		default:
			if empties, err = place(number, empties); err == nil {
				g.rows += empties
				empties, err = 0, g.readRow(text, indent, number)
			}
		}
		if err != nil {
			return err
		}
	}
}

func (g *drawing) isProse(text string, number int) bool {
	if g.rows > 0 {
		return text[0] == '#' && isTitle(text)
	}
	if g.underline == number && len(text) > 2 && consistsOf(text, "-") {
		// Dashes under a title underline it, unless a row just like them follows.
		line, _ := g.src.peekLine()
		below, _ := tidy(line)
		return below == "" || strings.Contains(below, " ") || strings.Contains(below, ".")
	}
	return isTitle(text) && (!g.counts || !consistsOf(text, rowMarks+"0123456789"))
}

func (g *drawing) readTitle(line, text string, number int) error {
	if g.title == "" {
		g.titleLine, g.title = number, text
	}
	if text[0] == '#' {
		return g.readHashLine(line, text)
	}
	if consistsOf(text, "-=") {
		return nil
	}
	g.underline = number + 1
	return g.addComment(strings.TrimSpace(afterMark(line, "")))
}

func (g *drawing) readRow(text string, indent, number int) error {
	g.row.y, g.lastLine = int64(g.rows), number
	var x, count int64
	gap := 0
	for i := range len(text) {
		mark := text[i]
		switch mark {
		case ' ':
			gap++
			continue
		case '-', '.':
			g.hasDead = true
		case 'X', 'x', 'O', 'o', '*', '#':
			note(&g.hashLine, number, mark == '#')
			if err := g.row.addRun(x, max(count, 1)); err != nil {
				return err
			}
			if g.liveMark == 0 {
				g.liveMark = mark | lowerCase
			}
			note(&g.mixedLine, number, mark|lowerCase != g.liveMark)
		default:
			if !g.counts || mark < '0' || mark > '9' || mark == '0' && count == 0 || i == len(text)-1 {
				stray, _ := plainRune(text[i:])
				return syntaxError(number, "%s is neither a live cell (X, O, * or #) nor a dead one (- or .)", quote(stray))
			}
			if count = count*10 + int64(mark-'0'); x+count > maxDrawingBytes {
				return syntaxError(number, "the row is more than %d cells long", maxDrawingBytes)
			}
			continue
		}
		if x > 0 && g.gap < 0 {
			g.gap = gap
		}
		note(&g.unevenLine, number, x > 0 && gap != g.gap)
		x, count, gap = x+max(count, 1), 0, 0
	}
	if g.firstLine == 0 {
		g.firstLine, g.firstWidth, g.indent = number, int(x), indent
	}
	note(&g.unevenLine, number, indent != g.indent)
	if g.raggedLine == 0 && int(x) != g.firstWidth {
		g.raggedLine, g.raggedRow, g.raggedSize = number, g.rows+1, int(x)
	}
	g.rows, g.width = g.rows+1, max(g.width, int(x))
	return g.row.flush()
}

// lowerCase is the bit that tells the cases of an ASCII letter apart.
const lowerCase = 'a' - 'A'

// note keeps the first line on which something is so.
func note(first *int, line int, so bool) {
	if so && *first == 0 {
		*first = line
	}
}

// finish refuses a drawing that can be understood in two ways.
func (g *drawing) finish() error {
	const blanks = "blanks may stand for dead cells here, or for nothing: write each dead cell as . or -"
	switch {
	case g.title != "" && g.liveMark == 0 && g.rows < 2:
		return notAPattern(g.titleLine, g.title)
	case g.hashLine != 0 && g.hashMayBeComment():
		return syntaxError(g.hashLine, `"#" may be a live cell here, or start a comment: a grid of # and . must be a filled rectangle with no other marks`)
	case g.mixedLine != 0 && !g.hasDead:
		return syntaxError(g.mixedLine, "X, O and * all mean a live cell: write each dead cell as . or -")
	case g.pattern.Format == Grid && g.raggedLine != 0:
		return g.raggedError()
	case g.unevenLine != 0 && (g.raggedLine != 0 || !g.hasDead && g.pattern.Format != Grid):
		return syntaxError(g.unevenLine, blanks)
	case g.gap > 0 && g.raggedLine != 0 && !g.hasDead:
		return syntaxError(g.raggedLine, blanks)
	}
	g.takeFramed(g.cells.tree(), g.width, g.rows)
	return nil
}

// hashMayBeComment reports whether rows with # may be the rules and empty lines of a block of comments.
func (g *drawing) hashMayBeComment() bool {
	return g.mixedLine != 0 || g.unevenLine != 0 || g.raggedLine != 0 && g.pattern.Format != Grid ||
		g.remarkLine != 0 && g.remarkLine < g.lastLine || !g.hasDead && (g.remarkLine != 0 || strings.HasPrefix(g.title, "#"))
}

func notAPattern(line int, text string) error {
	return syntaxError(line, "no pattern here: %s is neither a row of cells nor RLE", quote(text))
}
