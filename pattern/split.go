package pattern

import (
	"bytes"
	"strings"
)

// splitter finds where one pattern of a stream ends and the next begins. It
// goes by the look of lines and parses nothing, so a fault in one pattern cannot
// move its neighbours' boundaries, and each reader sees what a file would hold.
//
// It passes text on once it knows whose it is. Comments, prose and empty lines
// are a gap, which it holds back: the gap goes to the pattern above if more of
// that follows or the input ends, and to the pattern below if one starts.
//
// Some boundaries are doubtful, such as an empty line between rows, which one
// pattern may have too. All cuts there; Read does not, and says so.
type splitter struct {
	cutsInDoubt bool
	hasty       bool // whether to end a pattern at its end mark, since to look further may block
	plaintext   bool // whether the caller has said that drawings are plaintext

	piece
	gap     gap
	ended   bool   // the pattern has been passed on whole
	next    kind   // of the pattern that starts below the gap, once ended
	last    kind   // of the pattern before; none for the first
	parted  bool   // an empty line has parted two patterns, so others will
	doubted bool   // a doubtful boundary was passed over
	spelt   string // the last rule that a header has named, and a family spells
	midLine bool   // the start of a very long line has been passed on
}

// piece is what is known of the pattern in hand.
type piece struct {
	kind      kind
	closed    bool // its end mark has come
	hasText   bool
	commented bool // a ! line stands above its rows
	named     bool // a header names its columns
	top       block
	spaced    bool // it has an empty line between rows

	mayBeTable bool  // its rule; only known when hasty
	stage      stage // of the definition below it
}

// gap sums up the lines that are held back.
type gap struct {
	length       int
	prose        int // where the first line of prose starts, if hasProse
	hasProse     bool
	hasEmpty     bool
	hasComment   bool // a ! line
	hasHeading   bool // a ! line that is a name, or is below an empty line
	hasBlockLine bool
	above        string // the last line
}

// advance goes on to the next pattern.
func (s *splitter) advance() {
	if s.kind != none {
		s.last = s.kind
	}
	s.piece, s.ended = piece{}, false
}

// take returns how many bytes at the start of text belong to the pattern in
// hand. The next call must start with the rest. Final says that no more will come.
func (s *splitter) take(text []byte, final bool) (taken int) {
	for !s.ended {
		if s.gap.length == 0 && !s.closed && !s.midLine {
			taken += s.skim(text[taken:])
		}
		if s.closed && s.hasty && !s.midLine && !s.awaitsDefinition(text[taken:]) {
			s.ended = true
			break
		}
		ahead := text[taken+s.gap.length:]
		full := len(text)-taken >= bufferSize
		length := bytes.IndexByte(ahead, '\n') + 1
		switch {
		case s.gap.length >= bufferSize, length == 0 && full && s.gap.length > 0:
			taken, s.gap.length, s.gap.hasProse = taken+s.gap.length, 0, false // too long to hold
			continue
		case final && len(ahead) == 0:
			return taken + s.finish()
		case length == 0 && !full && !final:
			return taken
		case length == 0:
			length = len(ahead)
		}
		n, ok := s.takeLine(ahead, length, final || full)
		if taken += n; !ok {
			break
		}
	}
	return taken
}

// finish ends the last pattern, and returns how much of the gap is its own.
func (s *splitter) finish() int {
	s.ended = true
	if s.last != none && s.kind != none && s.kind != runLengths && s.gap.hasProse {
		return s.cut(s.gap.prose, none) // only RLE's reader takes a postscript
	}
	return s.cut(s.gap.length, none)
}

// cut ends the pattern after n bytes of the gap.
func (s *splitter) cut(n int, next kind) int {
	s.ended, s.next = true, next
	s.gap.length, s.gap.hasProse = s.gap.length-n, false
	return n
}

// keep gives the gap, and n bytes after it, to the pattern in hand.
func (s *splitter) keep(n int) int {
	n += s.gap.length
	s.gap = gap{}
	return n
}

// takeLine places the line ahead[:length], and returns the bytes that the pattern
// gains. It reports false if it must see further ahead, which it never does when pressed.
func (s *splitter) takeLine(ahead []byte, length int, pressed bool) (taken int, ok bool) {
	raw := ahead[:length]
	if s.midLine {
		return s.takeBody(raw, ""), true
	}
	line := string(bytes.TrimSuffix(raw, []byte("\n")))
	text, _ := tidy(line)
	if _, isHeading := definedName(text); s.stage != undefined || isHeading && (s.kind == none || s.kind == runLengths && s.closed) {
		return s.takeDefinition(raw, text), true
	}
	starts := s.next
	if s.next = none; starts == none {
		starts = s.starts(line, text)
	}
	s.hasText = s.hasText || text != "" && s.kind == none
	isOpen := s.kind != none && !s.closed
	if starts == none && (!isOpen || s.isBetween(text)) {
		s.closed = s.closed || s.kind == runLengths && (endsInFence(line) || strings.HasPrefix(text, "!"))
		s.hold(text, length)
		if s.midLine = raw[length-1] != '\n' && length >= bufferSize; s.midLine {
			return s.keep(0), true
		}
		return 0, true
	}
	if s.kind != none {
		verdict := s.judge(starts, text, ahead, pressed)
		if verdict == unknown {
			return 0, false
		}
		if verdict == sure || verdict == doubtful && s.cutsInDoubt {
			return s.cutAbove(starts), true
		}
		s.doubted = s.doubted || verdict == doubtful
	}
	if starts != none {
		s.piece = piece{kind: starts, hasText: true, commented: s.gap.hasComment}
		if starts == runLengths && s.hasty {
			s.noteHeader(text)
		}
		s.named = starts == tabular && namesColumns(line, text)
		if above := s.gap.above; starts == drawn && above != "" && (isRow(above) || isHashRow(above)) || starts == tabular && isNumbers(above) {
			s.top.add([]byte(above))
		}
	}
	return s.takeBody(raw, text), true
}

// cutAbove ends the pattern above a line that starts another: of the given kind, or else of the same.
func (s *splitter) cutAbove(starts kind) int {
	switch {
	case starts == none:
		s.parted = s.gap.hasEmpty && !s.gap.hasComment
		return s.cut(0, s.kind)
	case !starts.isMarked() || s.closed:
		return s.cut(0, starts)
	case s.gap.hasProse:
		return s.cut(s.gap.prose, starts)
	}
	return s.cut(s.gap.length, starts) // its comments come below its mark
}

// hold adds a line to the gap.
func (s *splitter) hold(text string, length int) {
	g := &s.gap
	switch {
	case text == "":
		g.hasEmpty = true
	case text[0] == '!':
		_, isName := cutPrefixFold(text, nameMark)
		g.hasComment, g.hasHeading = true, g.hasHeading || isName || g.hasEmpty && !g.hasComment
	case isCursorLine(text):
		g.hasComment, g.hasHeading = true, true
	case text[0] == '#':
		g.hasBlockLine = g.hasBlockLine || isBlockLine(text)
	case !g.hasProse:
		g.hasProse, g.prose = true, g.length
	}
	g.length, g.above = g.length+length, text
}

// takeBody keeps a line of the pattern itself, or as much as comes before the next pattern.
// The tidy text is "" for a later part of a very long line.
func (s *splitter) takeBody(raw []byte, text string) int {
	length := len(raw)
	switch {
	case s.kind == coded:
		s.closed = true
	case s.kind == runLengths && !s.closed:
		length, s.closed = endOfRLE(raw)
	case s.kind != drawn && s.kind != tabular, s.midLine:
	case s.top.rows > 0 && s.gap.hasEmpty:
		s.spaced = true
	case !s.spaced && (!isRemark(text) || s.kind == drawn):
		s.top.add([]byte(text))
	}
	s.midLine = length == len(raw) && raw[length-1] != '\n'
	return s.keep(length)
}

// verdict says whether a line starts another pattern.
type verdict int

const (
	same verdict = iota
	doubtful
	sure
	unknown // until more has been read
)

// judge decides on a line below a pattern, given the kind that the line would start.
func (s *splitter) judge(starts kind, text string, ahead []byte, pressed bool) verdict {
	isBare := s.kind == coded || s.kind == tabular || s.kind == drawn && !s.commented
	switch {
	case starts != none && starts != s.kind && isBare && (starts == runLengths || !s.gap.hasEmpty):
		return doubtful // what stands above may only be a title or a picture
	case starts == tabular && s.kind == tabular:
		if s.gap.hasEmpty {
			return doubtful
		}
		return same // two lists joined into one
	case starts != none, s.kind == drawn && s.gap.hasHeading:
		return sure
	case s.kind != drawn && s.kind != tabular:
		return same
	case s.kind == drawn && s.gap.hasComment, s.gap.hasProse:
		return doubtful
	case !s.gap.hasEmpty || s.spaced || s.commented || s.named || s.top.rows == 0 || text == "":
		return same
	case s.parted:
		return doubtful
	}
	return s.judgeEmptyLine(ahead, pressed)
}

// judgeEmptyLine decides on the first empty line between rows. Pasting may put one
// under every row, a table may have a stray one, and in plaintext it is a dead row.
func (s *splitter) judgeEmptyLine(ahead []byte, pressed bool) verdict {
	isGrid := s.kind == drawn && !s.plaintext && !s.top.isPlaintext()
	if isGrid && s.top.rows > 1 {
		return doubtful
	}
	below, hasThird := firstBlock(ahead)
	if !hasThird && !pressed {
		return unknown
	}
	parts := max(s.top.rows, below.rows) > 1
	switch {
	case s.kind == tabular:
		parts = parts && hasThird || min(s.top.rows, below.rows) > 1
	case !isGrid || below.hasDot && !below.hasHash:
		// Whoever writes out the dead cells at the ends of rows would write out a dead row too.
		parts = parts && hasThird && !s.top.ragged && !below.ragged && (s.top.padded || below.padded)
	}
	if parts {
		return doubtful
	}
	return same
}
