package pattern

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"golang.org/x/text/encoding/unicode"

	"github.com/gameoflife/gameoflife/internal/limit"
)

// bufferSize is also how far ahead a format can be detected.
const bufferSize = 64 << 10

// source is the text of a file, however it was saved: UTF-16 is decoded, the
// byte order mark is gone, and every line ends in LF. With text.go, which
// deals with how it was typed, it holds the tolerance that all formats share.
//
// A reader takes whole lines, or works on the buffer itself. Plain ASCII with
// LF passes through at the cost of two vectorised scans.
type source struct {
	r           io.Reader
	err         error  // why r has ended
	buffer      []byte // buffer[next:] is unread
	next        int
	heldCRs     int // read but kept out of the buffer, until it is known whether an LF follows
	line        int // that of buffer[counted]
	counted     int
	memoryLimit int64
}

func newSource(r io.Reader, inputLimit, memoryLimit int64) *source {
	s := &source{
		r:           decoded(&limitedReader{stickyReader: stickyReader{r: r}, limit: inputLimit}),
		buffer:      make([]byte, 0, bufferSize),
		line:        1,
		memoryLimit: memoryLimit,
	}
	s.fill()
	if mark := []byte("\uFEFF"); bytes.HasPrefix(s.buffer, mark) {
		s.skip(len(mark))
	}
	return s
}

// limitedReader fails past its limit, and repeats its first error for ever.
type limitedReader struct {
	stickyReader
	read, limit int64
}

func (l *limitedReader) Read(p []byte) (int, error) {
	n, _ := l.stickyReader.Read(p)
	if l.read += int64(n); l.read > l.limit {
		l.err = fmt.Errorf("%w: the input is longer than %s", ErrInputLimit, limit.Size(l.limit))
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

// failure returns what ended the input early, if anything did.
func (s *source) failure() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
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

// fill tops the buffer up, and reports whether that added anything.
func (s *source) fill() bool {
	const mostHeld = 2
	if s.err != nil {
		return false
	}
	s.lineNumber()
	kept := copy(s.buffer, s.unread())
	s.buffer, s.next, s.counted = s.buffer[:kept], 0, 0
	fresh := s.buffer[kept:cap(s.buffer)]
	if len(fresh) <= mostHeld {
		return false
	}
	n := copy(fresh, "\r\r"[:s.heldCRs])
	for n < len(fresh) && s.err == nil {
		var read int
		read, s.err = s.r.Read(fresh[n:])
		n += read
	}
	for s.heldCRs = 0; s.err == nil && s.heldCRs < mostHeld && fresh[n-1] == '\r'; s.heldCRs++ {
		n--
	}
	s.buffer = s.buffer[:kept+len(unifyLineEnds(fresh[:n]))]
	return len(s.buffer) > kept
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
			s.err = limit.MemoryError(fmt.Sprintf("line %d", number), s.memoryLimit)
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
