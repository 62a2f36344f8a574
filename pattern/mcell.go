package pattern

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
)

const mcellMark = "#MCell"

// Of the rules that MCell gives as a list of numbers, two are known.
const (
	lifeList        = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"
	lifeHistoryList = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
	lifeHistory     = "LifeHistory"
)

// mcellReader reads the files of Mirek's Cellebration.
type mcellReader struct {
	*decoder
	started       bool // so titles are over
	game          string
	rule, golly   string
	gollyFirst    bool
	width, height int64
	wraps         bool

	row        rowBuffer
	x, count   int64
	prefix     int // what a letter from a to j adds to the next state
	states     int // of the file's own rule; 0 before the first cell
	lowered    bool
	recoloured bool // the states are those of MCell's longer LifeHistory
	lastLine   int
}

func readMCell(d *decoder) error {
	m := mcellReader{decoder: d, row: rowBuffer{decoder: d}}
	if err := d.eachLine(m.readLine); err != nil {
		return err
	}
	if m.count != 0 || m.prefix != 0 {
		return syntaxError(m.lastLine, "the pattern breaks off before the state of its last cell")
	}
	if err := m.row.finish(); err != nil {
		return err
	}
	tree := d.cells.tree()
	d.pattern.Rule = m.ruleName()
	if m.width > 0 {
		if !strings.Contains(d.pattern.Rule, ":") {
			topology := 'P'
			if m.wraps {
				topology = 'T'
			}
			d.pattern.Rule = fmt.Sprintf("%s:%c%d,%d", orConway(d.pattern.Rule), topology, m.width, m.height)
		}
		_, _, w, h := tree.Extent()
		centred := func(side int64, length *big.Int) *big.Int {
			margin := (side + 1 - length.Int64()) / 2 // the spare cell, if any, comes before the pattern
			return big.NewInt(geometry.CentredStart(side) + margin)
		}
		tree = tree.Translate(centred(m.width, w), centred(m.height, h))
	}
	d.pattern.Board = gameoflife.Board(tree)
	if m.lowered {
		d.notice("cells in states that the file's rule does not have are taken as live")
	}
	return d.requireStart(m.started)
}

// ruleName returns the rule without its grid. That of another family is led by
// the family's name, so that it cannot be taken for one that runs.
func (m *mcellReader) ruleName() string {
	switch {
	case m.gollyFirst:
		return m.golly
	case m.rule == lifeList:
		return orConway("")
	case strings.HasPrefix(m.rule+",", lifeHistoryList+","):
		return lifeHistory
	case m.golly == "" && m.rule != "" && unicode.IsLetter(rune(m.rule[0])) && !strings.ContainsAny(m.rule, ",/"):
		return m.rule // a table's name
	}
	switch strings.ToLower(m.game) {
	case "", "life", "generations", "larger than life":
		return m.rule
	}
	return cmp.Or(m.golly, strings.TrimSpace("MCell "+m.game+" "+m.rule))
}

func (m *mcellReader) readLine(line, text string, number int) error {
	if text[0] != '#' {
		if !m.started {
			return m.addTitle(line, text, number)
		}
		return syntaxError(number, "%s is not MCell, whose lines start with #", quote(text))
	}
	tag, value, _ := strings.Cut(text, " ")
	value = strings.TrimSpace(value)
	switch tag = strings.ToUpper(tag); tag {
	case "#MCELL":
		m.started = true
	case "#GAME":
		m.game = strings.Join(strings.Fields(value), " ")
	case "#RULE":
		if m.rule == "" || strings.HasSuffix(m.rule, ",") && len(m.rule) < bufferSize {
			m.rule += value
		}
	case "#GOLLY":
		m.golly, m.gollyFirst = cmp.Or(m.golly, value), m.gollyFirst || m.rule == ""
	case "#BOARD":
		return m.readBoard(value, number)
	case "#WRAP":
		if m.wraps = value == "1"; !m.wraps && value != "0" {
			return syntaxError(number, "#WRAP must be 0 or 1, not %s", quote(value))
		}
	case "#L":
		m.started = true
		return m.readCells(value, number)
	case "#D":
		return m.readDescription(afterMark(line, tag))
	case "#SPEED", "#CCOLORS", "#COLORING", "#PALETTE":
	case "#DIV":
		if !strings.Contains(strings.ToLower(value), "act=0") && len(m.pattern.Notices) == 0 {
			m.notice("the file's diversities (#DIV), which add cells during a run, are dropped")
		}
	default:
		if strings.HasPrefix(tag, "#L") && strings.ContainsAny(tag, digits+".$") {
			return m.readCells(text[2:], number)
		}
		return m.addComment(afterMark(line, "#"))
	}
	return nil
}

func (m *mcellReader) readBoard(size string, number int) error {
	across, down, _ := strings.Cut(strings.ToLower(size), "x")
	width, err1 := strconv.ParseInt(strings.TrimSpace(across), 10, 32)
	height, err2 := strconv.ParseInt(strings.TrimSpace(down), 10, 32)
	if err1 != nil || err2 != nil || width < 0 || height < 0 || (width == 0) != (height == 0) {
		return syntaxError(number, "#BOARD must be a size such as 300x200, not %s", quote(size))
	}
	m.width, m.height = width, height
	return nil
}

// readCells reads RLE in which the prefixes are a to j.
func (m *mcellReader) readCells(text string, number int) error {
	if m.lastLine = number; m.states == 0 {
		m.states = m.factsOf(cmp.Or(m.ruleName(), m.override, m.fallback)).states
		m.recoloured = strings.HasPrefix(m.rule, lifeHistoryList+",") && !m.gollyFirst
	}
	for i, c := range []byte(text) {
		n := max(m.count, 1)
		switch {
		case n > maxCoordinate/10 || n > maxCoordinate-max(m.x, m.row.y):
			return syntaxError(number, "a count is too large: the pattern must be under 2^62 cells across")
		case c == ' ':
			continue
		case 'A' <= c && c <= 'X' && m.prefix+int(c-'A')+1 < allStates:
			state := m.prefix + int(c-'A') + 1
			if m.recoloured && state <= 8 {
				state = [...]int{0, 1, 2, 5, 4, 3, 6, 7, 4}[state]
			}
			if state >= m.states { // MCell colours live cells by their age
				state, m.lowered = 1, true
			}
			m.noteState(uint8(state), number)
			if err := m.row.paint(m.x, n, uint8(state)); err != nil {
				return err
			}
			m.x += n
		case m.prefix == 0 && 'a' <= c && c <= 'j':
			m.prefix = int(c-'a'+1) * stateLetters
			continue
		case m.prefix == 0 && '0' <= c && c <= '9' && (c != '0' || m.count > 0):
			m.count = m.count*10 + int64(c-'0')
			continue
		case m.prefix == 0 && c == '.':
			m.x += n
		case m.prefix == 0 && c == '$':
			if err := m.row.finish(); err != nil {
				return err
			}
			m.x, m.row.y = 0, m.row.y+n
		default:
			stray, _ := plainRune(text[i:])
			return syntaxError(number, "%s is out of place in MCell's cells, which have counts, . (dead), A to jO (states) and $ (next row)", quote(stray))
		}
		m.count, m.prefix = 0, 0
	}
	return nil
}
