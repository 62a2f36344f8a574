package pattern

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"golang.org/x/text/encoding/unicode"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// bufferSize is also how far ahead a format can be detected.
const bufferSize = 64 << 10

const mostHeldCRs = 2

// source is the text of a file, however it was saved: UTF-16 is decoded, the
// byte order mark is gone, and every line ends in LF. With text.go, which
// deals with how it was typed, it holds the tolerance that all formats share.
//
// A reader takes whole lines, or works on the buffer itself. It sees one pattern,
// as if that were the whole file: the splitter says how far the buffer may reach.
// Plain ASCII with LF passes through at the cost of a few vectorised scans.
type source struct {
	r        io.Reader
	err      error  // why r has ended
	buffer   []byte // buffer[next:] is unread
	next     int
	held     int // bytes after the end of buffer that have been read, and may be another pattern's
	heldCRs  int // read but kept out of those, until it is known whether an LF follows
	line     int // that of buffer[counted]
	counted  int
	split    splitter
	unquoted bool // the start has been searched for a quoted pattern
	starved  bool // the splitter has needed more than r gave

	rules   map[string]ruleFacts // that the stream has named of late
	bundled rule.Lookup          // the tables of the bundle that it is in, if any

	length                  int64 // of the pattern so far
	fault                   error // a limit that the pattern has passed
	inputLimit, memoryLimit int64
}

func (reader Reader) newSource(r io.Reader) *source {
	return &source{
		r: decoded(r),
		// Under bufferSize is unread before a read, and under bufferSize is held.
		buffer:      make([]byte, 0, 2*bufferSize+2*mostHeldCRs),
		line:        1,
		rules:       map[string]ruleFacts{},
		split:       splitter{plaintext: reader.Format == Cells},
		inputLimit:  cmp.Or(reader.InputLimit, defaultInputLimit),
		memoryLimit: cmp.Or(reader.MemoryLimit, limit.DefaultMemory()),
	}
}

// start buffers the start of a pattern.
func (s *source) start() {
	s.length, s.fault = 0, nil
	s.fill()
	if mark := []byte("\uFEFF"); bytes.HasPrefix(s.unread(), mark) {
		s.skip(len(mark))
	}
}

// nextPattern skips what is left of a pattern, and reports whether there may be another.
func (s *source) nextPattern() bool {
	for s.next = len(s.buffer); !s.split.ended && !s.brokeOff(); s.next = len(s.buffer) {
		s.extend()
	}
	if s.brokeOff() || s.held == 0 && errors.Is(s.err, io.EOF) {
		return false
	}
	s.split.advance()
	return true
}

func inputLimitError(bytes int64) error {
	return fmt.Errorf("%w: the input is longer than %s", ErrInputLimit, limit.Size(bytes))
}

// limitedReader fails past its limit, and repeats its first error for ever.
type limitedReader struct {
	stickyReader
	read, limit int64
}

func (l *limitedReader) Read(p []byte) (int, error) {
	n, _ := l.stickyReader.Read(p)
	if l.read += int64(n); l.read > l.limit {
		l.err = inputLimitError(l.limit)
	}
	return n, l.err
}

// decoded turns UTF-16 into UTF-8. It knows it by the byte order mark, or else
// by the zero half of an ASCII character.
func decoded(r io.Reader) io.Reader {
	peeker := bufio.NewReaderSize(r, 16)
	start, err := peeker.Peek(2)
	var order unicode.Endianness
	switch {
	case err != nil:
		return peeker
	case string(start) == "\xff\xfe", start[0] != 0 && start[1] == 0:
		order = unicode.LittleEndian
	case string(start) == "\xfe\xff", start[0] == 0 && start[1] != 0:
		order = unicode.BigEndian
	default:
		return peeker
	}
	return unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Reader(peeker)
}

// unifyLineEnds turns into LF each CR, each CRLF, and the CR CR LF that
// converting a file twice leaves. It works in place.
func unifyLineEnds(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	out := text[:0]
	for {
		line, rest, found := bytes.Cut(text, []byte("\r"))
		out, text = append(out, line...), rest
		if !found {
			return out
		}
		if !bytes.HasPrefix(rest, []byte("\n")) && !bytes.HasPrefix(rest, []byte("\r\n")) {
			out = append(out, '\n')
		}
	}
}

// brokeOff reports whether r has failed, and all that came before has been passed on.
func (s *source) brokeOff() bool { return s.starved && !errors.Is(s.err, io.EOF) }

// failure returns what ended the pattern early, if anything did.
func (s *source) failure() error {
	if s.brokeOff() {
		return s.err
	}
	return s.fault
}

// unread returns the buffered text. It is valid until the next fill.
func (s *source) unread() []byte { return s.buffer[s.next:] }

func (s *source) skip(n int) { s.next += n }

// lineNumber returns the line of the next unread byte.
func (s *source) lineNumber() int {
	s.line += min(bytes.Count(s.buffer[s.counted:s.next], []byte("\n")), math.MaxInt-s.line)
	s.counted = s.next
	return s.line
}

// fill tops the buffer up, as far as the pattern goes, and reports whether that added anything.
func (s *source) fill() bool {
	before := len(s.unread())
	for len(s.unread()) < bufferSize && !s.split.ended && s.failure() == nil {
		if s.length += int64(s.extend()); s.length > s.inputLimit {
			s.fault = inputLimitError(s.inputLimit)
		}
	}
	return len(s.unread()) > before
}

// extend adds what the splitter passes on, and returns its length. It reads only if that is nothing.
func (s *source) extend() int {
	end := len(s.buffer)
	n := s.split.take(s.buffer[end:end+s.held], errors.Is(s.err, io.EOF))
	s.buffer, s.held = s.buffer[:end+n], s.held-n
	switch {
	case n > 0 || s.split.ended:
	case s.err == nil:
		s.read()
	case s.split.closed: // the failure is the next pattern's
		s.split.ended = true
	default:
		s.starved = true
	}
	return n
}

// read reads from r once, since a second time may mean a wait.
func (s *source) read() {
	if s.next > 0 {
		s.lineNumber()
		copy(s.buffer[:cap(s.buffer)], s.buffer[s.next:len(s.buffer)+s.held])
		s.buffer, s.next, s.counted = s.buffer[:len(s.buffer)-s.next], 0, 0
	}
	end := len(s.buffer) + s.held
	fresh := s.buffer[end:min(end+bufferSize, cap(s.buffer))]
	n := copy(fresh, "\r\r"[:s.heldCRs])
	read, err := s.r.Read(fresh[n:])
	n, s.err = n+read, err
	for s.heldCRs = 0; err == nil && s.heldCRs < mostHeldCRs && n > 0 && fresh[n-1] == '\r'; s.heldCRs++ {
		n--
	}
	s.held += len(unifyLineEnds(fresh[:n]))
}

// peekLine returns the rest of the line, or as much of it as the buffer holds,
// and leaves it unread. It reports false at the end of the input.
func (s *source) peekLine() (string, bool) {
	if bytes.IndexByte(s.unread(), '\n') < 0 {
		s.fill()
	}
	line, _, _ := bytes.Cut(s.unread(), []byte("\n"))
	return string(line), len(s.unread()) > 0
}

// readLine returns the rest of the line, without its LF, and its number.
// It reports false at the end of the input.
func (s *source) readLine() (text string, number int, ok bool) {
	const copies = 8 // of a line, at most, while it is gathered and tidied
	number = s.lineNumber()
	var line []byte
	for len(s.unread()) > 0 || s.fill() {
		part, _, ended := bytes.Cut(s.unread(), []byte("\n"))
		line = append(line, part...)
		s.skip(len(part))
		if ended {
			s.skip(1)
			return string(line), number, true
		}
		if int64(len(line)) > max(s.memoryLimit/copies, bufferSize) {
			s.fault = limit.MemoryError(fmt.Sprintf("line %d", number), s.memoryLimit)
			return "", number, false
		}
	}
	return string(line), number, len(line) > 0
}

// skipPlain skips the text that plain turns into its first n bytes.
func (s *source) skipPlain(n int) {
	for n > 0 {
		text, size := plainRune(string(s.unread()[:min(len(s.unread()), longestRune)]))
		s.skip(size)
		n -= len(text)
	}
}
