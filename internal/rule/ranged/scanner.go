package ranged

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// scanner reads a spelling from the left, and keeps its first error.
type scanner struct {
	rest    string
	example string // of the spelling being read
	err     error
}

func (s *scanner) miss(what string) {
	switch {
	case s.err != nil:
	case s.rest == "":
		s.err = fmt.Errorf("expected %s at its end; write %s", what, s.example)
	default:
		s.err = fmt.Errorf("expected %s at %.12q; write %s", what, s.rest, s.example)
	}
}

func (s *scanner) skip(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

func (s *scanner) expect(prefix string) {
	if !s.skip(prefix) {
		s.miss(strconv.Quote(prefix))
	}
}

// take reads as many characters of a set as there are.
func (s *scanner) take(set string) (taken string) {
	end := len(s.rest) - len(strings.TrimLeft(s.rest, set))
	taken, s.rest = s.rest[:end], s.rest[end:]
	return taken
}

// atNumber reports whether a prefix and a digit come next.
func (s *scanner) atNumber(prefix string) bool {
	rest, found := strings.CutPrefix(s.rest, prefix)
	return found && rest != "" && strings.Contains(digits, rest[:1])
}

func (s *scanner) skipNumber(prefix string) bool {
	return s.atNumber(prefix) && s.skip(prefix) && s.take(digits) != ""
}

func (s *scanner) number(prefix string) int {
	s.expect(prefix)
	before := s.rest
	n, err := strconv.ParseInt(s.take(digits), 10, 32)
	if errors.Is(err, strconv.ErrRange) {
		s.rest = before
		s.miss("a smaller number")
	} else if err != nil {
		s.miss("a number")
	}
	return int(n)
}

func (s *scanner) span(prefix, between string) Counts {
	return Counts{{s.number(prefix), s.number(between)}}
}

// list reads counts such as 2,4-5.
func (s *scanner) list(prefix string) (spans Counts) {
	s.expect(prefix)
	for comma := ""; s.err == nil && s.atNumber(comma); comma = "," {
		low := s.number(comma)
		high := low
		if strings.HasPrefix(s.rest, "-") {
			high = s.number("-")
		}
		spans = append(spans, Span{low, high})
	}
	return spans
}

// hex returns the values of the hexadecimal digits that come next.
func (s *scanner) hex() []uint8 {
	values := []uint8(s.take(hexDigits))
	for i, digit := range values {
		values[i] = uint8(strings.IndexByte(hexDigits, digit))
	}
	return values
}
