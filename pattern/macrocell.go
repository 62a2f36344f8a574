package pattern

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/format/macrocell"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// macrocellReader reads what stands round a file's nodes, and words their faults.
type macrocellReader struct {
	*decoder
	nodes      *macrocell.Decoder
	line       int  // that is being read whole, or else 0
	isTimeline bool // so it has a top node for each frame
	unended    bool // the last line that was read whole had no line end
}

func readMacrocell(d *decoder) error {
	m := macrocellReader{decoder: d, nodes: macrocell.NewDecoder(d.memoryLimit)}
	if err := m.readMark(); err != nil {
		return err
	}
	m.nodes.NewState = func(state uint8, offset int) { d.noteState(state, m.lineAt(offset)) }
	for {
		m.line, m.nodes.OtherBytes = 0, d.textBytes
		read, err := m.nodes.Hurry(d.src.unread())
		if d.src.skip(read); err != nil {
			return m.located(err)
		}
		if len(d.src.unread()) < macrocell.Window && d.src.fill() {
			continue
		}
		if len(d.src.unread()) == 0 {
			d.pattern.Board = gameoflife.Board(m.nodes.Tree())
			m.noteCut()
			return d.useDefinition()
		}
		if err := m.readLine(); err != nil {
			return err
		}
	}
}

// noteCut gives a notice if the file ends as no whole one does.
func (m *macrocellReader) noteCut() {
	switch {
	case m.nodes.StopsShort() && !m.isTimeline:
		m.notice("the macrocell file may be cut short: its last node, which is the pattern, leaves out nodes above it")
	case m.unended && quad.Tree(m.pattern.Board).Root() == nil:
		m.notice("the macrocell file may be cut short: it stops in mid-line, before any cell")
	}
}

// lineAt returns the line of a node, given its offset in the text that the decoder has.
func (m *macrocellReader) lineAt(offset int) int {
	return cmp.Or(m.line, m.src.lineNumber()+bytes.Count(m.src.unread()[:offset], []byte("\n")))
}

// located gives a fault its line.
func (m *macrocellReader) located(err error) error {
	if fault, ok := errors.AsType[macrocell.Fault](err); ok {
		return syntaxError(m.lineAt(0), "%v", fault)
	}
	return err
}

// readMark reads up to the end of the [M2] line.
func (m *macrocellReader) readMark() error {
	for {
		line, number, ok := m.src.readLine()
		if !ok && len(m.pattern.Comments) == 0 {
			return nil
		}
		text, _ := tidy(line)
		if _, found := cutPrefixFold(text, macrocell.Mark); found {
			m.unended = m.src.lineNumber() == number
			return nil
		}
		if text == "" && ok {
			continue
		}
		if !ok || !isTitle(text) {
			return syntaxError(number, "a macrocell file must start with %s", macrocell.Mark)
		}
		if err := m.addComment(strings.TrimSpace(afterMark(line, ""))); err != nil {
			return err
		}
	}
}

// readLine reads a line of any kind, however it was typed.
func (m *macrocellReader) readLine() error {
	line, number, _ := m.src.readLine()
	text, _ := tidy(line)
	m.unended = m.src.lineNumber() == number
	switch {
	case text == "":
		return nil
	case text[0] == '#':
		return m.readRemark(line, text, number)
	}
	m.line = number
	err := m.nodes.Line(text, m.unended)
	if errors.Is(err, macrocell.ErrNotNode) {
		return syntaxError(number, "%s is %v", quote(text), err)
	}
	return m.located(err)
}

// readRemark takes a line whose tidy text starts with #.
func (m *macrocellReader) readRemark(line, text string, number int) error {
	tag, value, _ := strings.Cut(strings.ToUpper(text), " ")
	switch {
	case tag == definitionMark && (m.definition.line != 0 || strings.HasPrefix(value, ruleHeading+" ")), tag == continuedMark && m.definition.line != 0:
		return m.readMarkedDefinition(line, tag, number)
	case tag == "#FRAMES", tag == "#FRAME":
		m.isTimeline = true
		return nil // the last frame is kept
	case tag == "#G":
		return m.setGeneration(strings.TrimSpace(value), number)
	case strings.HasPrefix(tag, "#G") && consistsOf(tag[2:], "0123456789,"):
		return m.setGeneration(tag[2:], number)
	case strings.HasPrefix(text, "#R") && tag != "#RULE" && (tag == "#R" || strings.Contains(tag, "/")):
		m.pattern.Rule = strings.TrimSpace(text[2:])
		return nil
	}
	return m.readHashLine(line, text)
}

func writeMacrocell(e *encoder, p Pattern) error {
	rule, err := headerRule(p)
	if err != nil {
		return err
	}
	generation, err := generationToWrite(p)
	if err != nil {
		return err
	}
	nodes, err := macrocell.Fit(quad.Tree(p.Board), takesStateLayout(p), e.memoryLimit)
	if err != nil {
		return err
	}
	head := fmt.Appendf(nil, "%s (life)\n#R %s\n", macrocell.Mark, rule)
	if generation.Sign() > 0 {
		head = fmt.Appendf(head, "#G %v\n", generation)
	}
	_, _ = e.out.Write(head) // a bufio.Writer repeats its first error
	e.writeRemarks(p, "#N ", "#O ", "#C ")
	e.writeMarkedDefinition(e.definitionOf(p))
	return nodes.Write(e.out)
}

// takesStateLayout reports whether Golly runs a rule on an algorithm for many
// states, which cannot read bitmaps. Rules that are not known here are told by
// their shape: Generations have two slashes, and the name of a table has none.
func takesStateLayout(p Pattern) bool {
	if rules, err := p.Rules(); err == nil {
		return rules.States() > 2 || isTable(rules)
	}
	rule, _, _ := strings.Cut(p.Rule, ":")
	isWolfram := strings.HasPrefix(rule, "W") && consistsOf(rule[1:], "0123456789")
	return strings.Count(rule, "/") != 1 && !isWolfram && !strings.HasPrefix(rule, "MAP")
}
