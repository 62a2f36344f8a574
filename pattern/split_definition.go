package pattern

import (
	"bytes"
	"strings"

	"github.com/gameoflife/gameoflife/internal/rule"
	ruletable "github.com/gameoflife/gameoflife/internal/rule/table"
)

// How the splitter keeps a rule's definition with the RLE above it.

// stage says how far a definition has come.
type stage int

const (
	undefined stage = iota
	inPreface       // free prose, which may well quote a pattern
	inSections
)

// takeDefinition is takeLine for a line that starts a definition, or may be more of one.
func (s *splitter) takeDefinition(raw []byte, text string) int {
	if s.stage == inSections {
		if starts := s.startsBelowDefinition(text); starts != none {
			return s.cut(0, starts)
		}
		tag, _, _ := strings.Cut(text, " ")
		if raw[len(raw)-1] == '\n' && (text == "" || text[0] == '!' || isCursorLine(text) || tag == "#C" || tag == "#N" || tag == "#O" || tag == extensionMark) {
			s.hold(text, len(raw))
			return 0
		}
	}
	s.stage = max(s.stage, inPreface)
	for _, heading := range [...]string{"@TABLE", "@TREE"} {
		if _, found := cutPrefixFold(text, heading); found {
			s.stage = inSections
		}
	}
	return s.takeBody(raw, text)
}

// startsBelowDefinition takes only what no table could hold for the start of a pattern.
func (s *splitter) startsBelowDefinition(text string) kind {
	if starts := startsSurely(text); starts != none {
		return starts
	}
	if text != "" && s.gap.hasComment && (isRow(text) || isCursorLine(s.gap.above)) {
		return drawn
	}
	return none
}

// awaitsDefinition reports whether it is worth a wait to see if a definition follows the
// RLE that has just closed: its rule may be a table, or one has begun to arrive.
func (s *splitter) awaitsDefinition(arrived []byte) bool {
	arrived = bytes.TrimLeft(arrived, " \t\n")
	return s.kind == runLengths && (s.stage != undefined || bytes.HasPrefix(arrived, []byte("@")) || s.mayBeTable)
}

// noteHeader sees whether an RLE header names a rule that no family spells.
func (s *splitter) noteHeader(text string) {
	at := strings.Index(strings.ToLower(text), "rule")
	if at < 0 || at >= len(text) {
		return
	}
	_, value, _ := cutKey(text[at:])
	if name := strings.TrimRight(value[:valueEnd(value, true)], " ,;"); name != "" && name != s.spelt {
		r, err := rule.Parse(name)
		_, isTable := rule.As[ruletable.Rule](r)
		if s.mayBeTable = isTable || err != nil; !s.mayBeTable {
			s.spelt = name
		}
	}
}
