package pattern

import (
	"bytes"
	"encoding/binary"
	"strings"

	"github.com/gameoflife/gameoflife/internal/format/runs"
)

// What the splitter can tell from the look of a line.

// kind is a group of formats that begin and end alike.
type kind int

const (
	none kind = iota
	runLengths
	coded
	drawn
	tabular
	blocks // Life 1.05 without its mark
	markedLife
	markedMacrocell
	markedMCell
)

// isMarked reports whether a pattern of this kind starts with a line that names its format.
func (k kind) isMarked() bool { return k >= markedLife }

// startsSurely returns the kind of pattern that a tidy line would start anywhere, if any.
func startsSurely(text string) kind {
	switch announced(text) {
	case Macrocell:
		return markedMacrocell
	case MCell:
		return markedMCell
	case Life105, Life106:
		return markedLife
	default:
	}
	if isRLEHeader(text) {
		return runLengths
	}
	if _, _, isCode := cutApgcode(text); isCode {
		return coded
	}
	return none
}

// starts returns the kind of pattern that a line would start here, if any.
func (s *splitter) starts(line, text string) kind {
	if text == "" {
		return none
	}
	if sure := startsSurely(text); sure != none {
		return sure
	}
	if s.kind == none || s.closed {
		return s.startsAfresh(line, text)
	}
	switch {
	case s.kind == runLengths, text[0] == '!':
	case strings.HasSuffix(text, "!") && isRLEBody(text):
		return runLengths
	case s.kind != drawn && s.gap.hasComment && (isRow(text) || isCursorLine(s.gap.above)):
		return drawn
	case s.kind != markedMacrocell && s.kind != markedMCell && isRow(text):
		if s.kind == tabular && s.gap.hasEmpty || s.gap.hasEmpty && s.kind != drawn && strings.Contains(text, "X ") {
			return drawn
		}
	case s.gap.hasEmpty && isRow(text):
		return drawn
	case (s.gap.hasEmpty || s.kind != tabular) && startsTable(line, text):
		return tabular
	}
	return none
}

// startsAfresh is starts for a line that no pattern above has a claim to.
// One line of stars, dashes or numbers may well be a rule or a date, so those take two.
func (s *splitter) startsAfresh(line, text string) kind {
	above := s.gap.above
	switch {
	case text[0] == '!', isCursorLine(text):
	case s.gap.hasComment && consistsOf(text, rowMarks+digits):
		return drawn
	case isRow(text) && s.gap.hasBlockLine:
		return blocks
	case isRLEBody(text):
		return runLengths
	case isRow(text):
		if strings.ContainsAny(text, "XxOo") || above != "" && isRow(above) {
			return drawn
		}
	case isHashRow(text):
		// One that starts with # is a comment, unless it has dead cells and lines up with a row above.
		blanks := strings.Count(text, " ")
		linesUp := len(above) == len(text) && (blanks == 0 || blanks == len(text)/2) && (isRow(above) || isHashRow(above)) && strings.Contains(above+text, ".")
		if text[0] != '#' || linesUp || s.gap.hasHeading {
			return drawn
		}
	case startsTable(line, text), isNumbers(text) && (isNumbers(above) || consistsOf(text, "01,") && len(text) > 2):
		return tabular
	case text[0] == '#':
	case s.kind == none && s.last == none: // titles; the reader judges them
		if isFaultyCode(text) {
			return coded
		}
	case strings.HasSuffix(text, "!") && share(text, "bo$!"+digits) > 0.5:
		return runLengths // with a fault
	case isFaultyCode(text):
		return coded
	case s.kind == coded || s.kind == none && s.last == coded:
		// In a list of codes, a lone word is a bad code and no title.
		if word, _, isPhrase := strings.Cut(text, " "); isFaultyCode(word) || !isPhrase && !isUnderline(text) && !strings.HasSuffix(text, ":") {
			return coded
		}
	}
	return none
}

// isBetween reports whether a tidy line below a pattern with no end mark may belong to the next.
func (s *splitter) isBetween(text string) bool {
	switch {
	case text == "":
		return true
	case s.kind == runLengths:
		_, isName := cutPrefixFold(text, nameMark)
		return text[0] == '#' || isName
	case text[0] == '!', isCursorLine(text):
		return true
	case text[0] != '#':
		return s.gap.hasEmpty && isTitle(text) && (!s.commented || !consistsOf(text, rowMarks+digits))
	case s.kind == drawn || s.kind == tabular:
		return isRemark(text) && isTitle(text)
	}
	tag, value, _ := strings.Cut(strings.ToUpper(text), " ")
	return tag == "#C" || tag == "#O" || tag == extensionMark || tag == "#N" && value != ""
}

func isFaultyCode(text string) bool {
	return len(text) > 2 && text[0] == 'x' && strings.IndexByte("spq", text[1]) >= 0 &&
		strings.IndexByte(digits, text[2]) >= 0 && !strings.ContainsAny(text, " .")
}

func isNumbers(text string) bool {
	return consistsOf(text, digits+" ,;-") && strings.ContainsAny(text, digits)
}

func startsTable(line, text string) bool {
	return strings.EqualFold(text, matrixMark) || namesColumns(line, text)
}

func namesColumns(line, text string) bool {
	const longest = 100 // spares prose the work
	if len(text) > longest || text[0] == '#' {
		return false
	}
	fields := withoutBlanks(appendFields(nil, line, text))
	return len(fields) <= 3 && columnsOf(fields).named() && !strings.Contains(text, "=")
}

func endsInFence(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasSuffix(line, "```") || strings.HasSuffix(line, "[/code]")
}

// endOfRLE reports whether a line closes an RLE body, and how much of it is the body's.
// That is all of it, unless files that lack a last line end were joined.
func endOfRLE(line []byte) (length int, closed bool) {
	end := bytes.IndexByte(line, '!') + 1
	if end == 0 || bytes.IndexByte(line[:end], '#') >= 0 {
		return len(line), endsInFence(string(line[max(len(line)-32, 0):]))
	}
	// The start of the rest is enough to go by, and a line may hold thousands of patterns.
	const enough = 256
	rest, _ := tidy(strings.TrimSuffix(string(line[end:min(len(line), end+enough)]), "\n"))
	_, isName := cutPrefixFold(rest, nameMark)
	isBody := rest != "" && line[end] == ' ' && isRLEBody(rest) && strings.Contains(rest, "!")
	if rest != "" && (rest[0] == '#' && line[end] == '#' || isName || isBody || isRLEHeader(rest) || announced(rest) != "") {
		return end, true
	}
	return len(line), true
}

// block sums up rows that have no empty line between them.
type block struct {
	rows, width                int
	ragged, padded             bool // padded is for a row that ends in a dot
	hasDot, hasDash, hasLetter bool // hasLetter is for O and *
	hasHash                    bool
}

func (b *block) add(row []byte) {
	if len(row) == 0 {
		return
	}
	if b.rows++; b.rows == 1 {
		b.width = len(row)
	}
	b.ragged = b.ragged || len(row) != b.width
	b.padded = b.padded || row[len(row)-1] == '.'
	b.hasDot = b.hasDot || bytes.IndexByte(row, '.') >= 0
	b.hasDash = b.hasDash || bytes.IndexByte(row, '-') >= 0
	b.hasHash = b.hasHash || bytes.IndexByte(row, '#') >= 0
	if b.rows == 1 {
		b.hasLetter = bytes.ContainsAny(row, "Oo*")
	}
}

func (b *block) isPlaintext() bool { return !b.hasHash && (b.hasDot || b.hasLetter && !b.hasDash) }

// firstBlock sums up the rows at the start of text, and reports whether an empty line and more text follow.
func firstBlock(text []byte) (b block, more bool) {
	ended := false
	for line := range bytes.Lines(text) {
		switch row := bytes.TrimSpace(line); {
		case len(row) == 0:
			ended = true
		case ended:
			return b, true
		default:
			b.add(row)
		}
	}
	return b, false
}

// skim returns the length of the whole lines at the start of text that are
// plainly more of the pattern in hand. Nearly all of a large file goes this way.
func (s *splitter) skim(text []byte) int {
	switch s.kind {
	case runLengths:
		return bytes.LastIndexByte(text[:runs.BeforeSign(text)], '\n') + 1
	case markedMacrocell:
		return withoutEmptyEnd(text[:bytes.LastIndexByte(text[:beforeLetter(text)], '\n')+1])
	case none, coded, markedMCell:
		return 0
	default:
	}
	isPlain := func(c byte) bool {
		return c == '-' || s.kind != drawn && c-'0' < 10 || s.kind != tabular && (c == '.' || c == '*') || s.kind == drawn && (c == 'O' || c == 'X')
	}
	taken := 0
	for {
		line := text[taken:]
		end := bytes.IndexByte(line, '\n')
		if end < 1 || !isPlain(line[0]) || !isPlain(line[end-1]) {
			return taken
		}
		if !s.spaced && (s.kind == drawn || s.kind == tabular && s.top.rows < 2) {
			s.top.add(line[:end])
		}
		taken += end + 1
	}
}

// withoutEmptyEnd returns the length of lines, less an empty one at the end.
func withoutEmptyEnd(lines []byte) int {
	if len(lines) == 1 || bytes.HasSuffix(lines, []byte("\n\n")) {
		return len(lines) - 1
	}
	return len(lines)
}

// beforeLetter returns the length of text before the first byte from @ up, which no macrocell node has.
func beforeLetter(text []byte) int {
	const highBits = 0xC0C0C0C0C0C0C0C0
	word := func(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
	rest := text
	for len(rest) > 64 && (word(rest)|word(rest[8:])|word(rest[16:])|word(rest[24:])|
		word(rest[32:])|word(rest[40:])|word(rest[48:])|word(rest[56:]))&highBits == 0 {
		rest = rest[64:]
	}
	for len(rest) > 0 && rest[0] < '@' {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}
