package pattern

import (
	"bytes"
	"io"
	"strings"
)

// A pattern may be quoted: with > before each line, as in a reply, or in backticks
// within a sentence. It is taken only if the text round it has no pattern of its own.

// unquote makes the source give what is quoted in its buffered start, if that is where the pattern is.
func (s *source) unquote() {
	if s.unquoted || s.failure() != nil {
		return
	}
	s.unquoted = true
	if head := s.unread(); bytes.IndexByte(head, '>') >= 0 && isReply(string(head)) {
		s.restart(&replyReader{r: s.rest(string(head))})
	}
	if head := s.unread(); s.split.ended && bytes.IndexByte(head, '`') >= 0 {
		if code, ok := codeSpans(string(head)); ok {
			s.restart(s.rest(code))
		}
	}
}

// rest returns head, followed by all that lies beyond the unread text.
func (s *source) rest(head string) io.Reader {
	held := s.buffer[len(s.buffer) : len(s.buffer)+s.held]
	return io.MultiReader(strings.NewReader(head+string(held)+"\r\r"[:s.heldCRs]), &stickyReader{r: s.r, err: s.err})
}

// restart begins again, with another text.
func (s *source) restart(r io.Reader) {
	s.r, s.err, s.starved = r, nil, false
	s.buffer, s.next, s.counted, s.held, s.heldCRs, s.line = s.buffer[:0], 0, 0, 0, 0, 1
	s.split = splitter{cutsInDoubt: s.split.cutsInDoubt, hasty: s.split.hasty, plaintext: s.split.plaintext}
	s.start()
}

// firstPiece returns what the splitter makes of the first pattern in a text.
func firstPiece(text string) piece {
	var s splitter
	s.take([]byte(text), true)
	return s.piece
}

// isReply reports whether the only pattern in a text is in its lines that start with >.
func isReply(head string) bool {
	var quoted, own strings.Builder
	inRLE := false // a mailer may wrap a long line, and leave the rest of it bare
	for line := range strings.Lines(head) {
		inner := strings.TrimLeft(line, "> \t")
		text, _ := tidy(strings.TrimSuffix(inner, "\n"))
		if strings.Contains(line[:len(line)-len(inner)], ">") || inRLE && startsSurely(text) == none {
			quoted.WriteString(inner)
			inRLE = isRLEBody(text) && !strings.Contains(text, "!")
		} else {
			own.WriteString(line)
			inRLE = false
		}
	}
	if quoted.Len() == 0 || firstPiece(own.String()).kind != none {
		return false
	}
	_, hasCode := codeSpans(quoted.String())
	return hasCode || firstPiece(quoted.String()).kind != none || strings.TrimSpace(own.String()) == ""
}

// replyReader gives quoted lines without their marks, and leaves the others empty.
// It keeps those that follow a quoted line directly, since they may be the rest of it.
type replyReader struct {
	r       io.Reader
	inQuote bool // the last line that had text, or this one, is kept
	marked  bool // this line has had a >
	inText  bool // it is past its marks
	last    byte
}

func (q *replyReader) Read(p []byte) (kept int, err error) {
	for kept == 0 && err == nil && len(p) > 0 {
		var n int
		n, err = q.r.Read(p)
		for _, c := range p[:n] {
			if q.keeps(c) {
				p[kept] = c
				kept++
			}
			q.last = c
		}
	}
	return kept, err
}

func (q *replyReader) keeps(c byte) bool {
	switch {
	case c == '\n' && q.last == '\r':
		return true
	case c == '\n', c == '\r':
		q.inQuote, q.marked, q.inText = q.inQuote && (q.marked || q.inText), false, false
		return true
	case q.inText:
	case c == '>':
		q.inQuote, q.marked = true, true
		return false
	case c == ' ', c == '\t':
		// Blanks beyond the one after a mark may be a drawing's. Those before a further mark are a harmless indent.
		return q.marked && (q.last != '>' || c == '\t')
	}
	q.inText = true
	return q.inQuote
}

// codeSpans returns the patterns that stand in backticks, each on lines of its own, if the prose has no other.
func codeSpans(head string) (code string, ok bool) {
	const shortest, fence = 3, 3 // `x` is a word; a fence round whole lines is for tidy
	var spans, prose strings.Builder
	for head != "" {
		line, _, _ := strings.Cut(head, "\n")
		start := strings.IndexByte(line, '`')
		if start < 0 || (prose.Len() == 0 || strings.HasSuffix(prose.String(), "\n")) && strings.IndexAny(line, "#!") == 0 {
			end := min(len(line)+1, len(head))
			prose.WriteString(head[:end])
			spans.WriteString(head[len(line):end])
			head = head[end:]
			continue
		}
		inner := strings.TrimLeft(head[start:], "`")
		ticks := head[start : len(head)-len(inner)]
		span, after, closed := strings.Cut(inner, ticks)
		if !closed || len(ticks) >= fence && strings.Contains(span, "\n") {
			return "", false
		}
		if prose.WriteString(head[:start]); len(span) >= shortest && firstPiece(span).kind != none {
			if spans.Len() > 0 && !strings.HasSuffix(spans.String(), "\n") {
				spans.WriteByte('\n')
			}
			spans.WriteString(span)
		} else {
			prose.WriteString(ticks + span + ticks)
		}
		head = after
	}
	first := firstPiece(spans.String())
	return spans.String(), first.kind != none && (first.kind != runLengths || first.closed) && firstPiece(prose.String()).kind == none
}
