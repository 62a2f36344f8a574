package pattern

import "github.com/gameoflife/gameoflife/internal/format/runs"

// rleBody reads the items of an RLE body, one byte at a time. That is the whole
// definition of the format; rle_fast.go only hurries over the commonest items.
type rleBody struct {
	*decoder
	head   *rleHead
	row    rowBuffer
	x      int64
	widest int64 // of the rows above

	count    int64
	counting bool // digits have come, and their symbol has not
	last     byte
	closed   bool // by a !
	ended    bool

	hasStates   bool // whether capitals are states; if not, B and O are b and o
	prefix      byte // from p to y, held until it is known whether a capital follows
	prefixCount int64

	// Evidence for letters that mean different things in different files.
	hasA, hasDot, hasO bool
	lineOfB            int
	oddLetter          error // about the first lower-case letter other than b and o
}

func (b *rleBody) read(fast bool) error {
	for !b.ended && (len(b.src.unread()) > 0 || b.src.fill()) {
		// The bytes that stopped the fast path, at least, are for the plain one.
		for plain := 0; (plain < runs.ChunkSize || b.counting) && !b.ended && len(b.src.unread()) > 0; plain++ {
			if err := b.step(); err != nil {
				return err
			}
		}
		if fast && !b.ended && !b.counting && b.prefix == 0 && !b.hasA {
			if err := b.hurry(); err != nil {
				return err
			}
		}
	}
	if err := b.releasePrefix(); err != nil {
		return err
	}
	switch {
	case b.counting && !b.closed:
		return syntaxError(b.src.lineNumber(), "the pattern breaks off after the count %d", b.count)
	case b.oddLetter != nil && !b.closed:
		return b.oddLetter
	case b.lineOfB != 0 && (b.hasA || b.hasDot && !b.hasO || b.factsOf(b.ruleInForce()).states > 2):
		return b.stateError(b.lineOfB, "B")
	}
	return b.row.finish()
}

// stopsShort reports whether a body that has been read lacks both its ! and a part of its header's box.
func (b *rleBody) stopsShort() bool {
	rows := b.row.y + min(b.x, 1)
	return !b.closed && (rows < b.head.height || max(b.widest, b.x) < b.head.width)
}

// step reads one character.
func (b *rleBody) step() error {
	c := b.src.unread()[0]
	if c > '~' || c < ' ' && c != '\n' {
		return b.stepOverTypography()
	}
	if c == '#' || c == '[' || c == '`' || c == '~' {
		return b.stepOverLine(c)
	}
	err := b.take(c)
	b.src.skip(1)
	return err
}

func (b *rleBody) stepOverTypography() error {
	if len(b.src.unread()) < longestRune {
		b.src.fill()
	}
	unread := b.src.unread()
	text, size := plainRune(string(unread[:min(len(unread), longestRune)]))
	for _, c := range []byte(text) {
		if c > '~' {
			return b.strayError(text)
		}
		if err := b.take(c); err != nil {
			return err
		}
	}
	b.src.skip(size)
	return nil
}

// stepOverLine reads a comment, or the code tag or fence that ends the body.
func (b *rleBody) stepOverLine(c byte) error {
	stray := b.strayError(string(c))
	line, _, _ := b.src.readLine()
	text, _ := tidy(line)
	switch {
	case text == "":
		b.ended = true
		return nil
	case c == '#' && (b.last == '\n' || b.last == ' '):
		b.last = '\n'
		return b.readHashLine(line, text)
	}
	return stray
}

// take reads one ASCII character, which is still the next in the source.
func (b *rleBody) take(c byte) error {
	last := b.last
	b.last = c
	if b.prefix != 0 && c != '\n' && c != ' ' {
		if prefix := b.prefix; 'A' <= c && c <= 'X' {
			b.prefix = 0
			return b.putState(int(prefix-'p'+1)*stateLetters+int(c-'A'+1), b.prefixCount)
		}
		if err := b.releasePrefix(); err != nil {
			return err
		}
	}
	switch {
	case '0' <= c && c <= '9':
		if b.count > maxCoordinate/10 {
			return b.sizeError()
		}
		b.count, b.counting = b.count*10+int64(c-'0'), true
		return nil
	case c == '\n', c == ' ':
		return nil // even within an item, where wrapping or pasting can put them
	case c == '!':
		b.closed, b.ended = true, true
		return nil
	}
	n := int64(1)
	if b.counting {
		if n, b.count, b.counting = b.count, 0, false; n == 0 {
			return syntaxError(b.src.lineNumber(), "a count cannot be 0")
		}
	}
	if c == '$' {
		if n >= maxCoordinate-b.row.y {
			return b.sizeError()
		}
		err := b.row.finish()
		b.widest, b.x, b.row.y = max(b.widest, b.x), 0, b.row.y+n
		return err
	}
	if n > maxCoordinate-b.x {
		return b.sizeError()
	}
	b.x += n
	if b.hasStates && 'A' <= c && c <= 'X' {
		return b.putState(int(c-'A'+1), n)
	}
	if b.hasStates && 'p' <= c && c <= 'y' {
		b.prefix, b.prefixCount = c, n
		return nil
	}
	live := c == 'o'
	if !live && c != 'b' {
		var err error
		if live, err = b.isLive(last, c); err != nil {
			return err
		}
	}
	if live {
		return b.row.addRun(b.x-n, n)
	}
	return nil
}

// putState gives a state to the n cells before column b.x.
func (b *rleBody) putState(state int, n int64) error {
	if state >= allStates {
		return syntaxError(b.src.lineNumber(), "a cell cannot have state %d: the highest is %d", state, allStates-1)
	}
	if b.hasA = true; b.stateLines[state] == 0 {
		b.noteState(uint8(state), b.src.lineNumber())
	}
	return b.row.paint(b.x-n, n, uint8(state))
}

// releasePrefix takes a letter that no capital followed for a live cell.
func (b *rleBody) releasePrefix() error {
	if b.prefix == 0 {
		return nil
	}
	letter := b.prefix
	b.prefix = 0
	if _, err := b.isLive(0, letter); err != nil {
		return err
	}
	return b.row.addRun(b.x-b.prefixCount, b.prefixCount)
}

// isLive decides on a symbol other than b and o.
func (b *rleBody) isLive(last, c byte) (bool, error) {
	switch {
	case c == '.':
		b.hasDot = true
		return false, nil
	case 'A' <= c && c <= 'X' && 'p' <= last && last <= 'y':
		return false, b.stateError(b.src.lineNumber(), string([]byte{last, c}))
	case c == 'A':
		b.hasA = true
		return true, nil
	case c == 'B':
		if b.lineOfB == 0 {
			b.lineOfB = b.src.lineNumber()
		}
		return false, nil
	case c == 'O':
		b.hasO = true
		return true, nil
	case 'A' <= c && c <= 'X':
		return false, b.stateError(b.src.lineNumber(), string(c))
	case 'a' <= c && c <= 'z':
		// Old collections colour live cells with other letters. So that prose is
		// not taken for such cells, they must lie in the header's box, before a !.
		h := b.head
		if !h.hasHeader || h.width > 0 && b.x > h.width || h.height > 0 && b.row.y >= h.height {
			return false, b.strayError(string(c))
		}
		if b.oddLetter == nil {
			b.oddLetter = b.strayError(string(c))
		}
		return true, nil
	}
	return false, b.strayError(string(c))
}

func (b *rleBody) stateError(line int, symbol string) error {
	if name := b.ruleInForce(); b.factsOf(name).states == 2 {
		return syntaxError(line, "%s is a state that the rule %s does not have", quote(symbol), quote(orConway(name)))
	}
	return syntaxError(line, "%s is a state, so the rule must come above it", quote(symbol))
}

func (b *rleBody) strayError(symbol string) error {
	return syntaxError(b.src.lineNumber(), "%s is not RLE, which has counts, b (dead), o (live), $ (next row) and ! (end)", quote(symbol))
}

func (b *rleBody) sizeError() error {
	return syntaxError(b.src.lineNumber(), "a count is too large: RLE must be under 2^62 cells across")
}
