package pattern

import (
	"cmp"
	"math/big"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

const macrocellMark = "[M2]"

// macrocellCorner returns the top left cell of a file's root. Golly counts y
// upward inside, which leaves the root one row below the centre.
func macrocellCorner(level int) (x, y *big.Int) {
	x = new(big.Int).Lsh(big.NewInt(-1), uint(level-1))
	return x, new(big.Int).Add(x, big.NewInt(1))
}

// macrocellReader reads a file's nodes. Those smaller than a leaf of the tree
// stay as records; the others become the tree's own nodes as they come.
type macrocellReader struct {
	*decoder
	records   paged[record]     // by number
	squares   paged[*quad.Node] // a record from the leaf level up has its index here as its first part
	batch     quad.Batch
	bytes     int64
	hasStates bool   // whether a node of level 1 has come
	highest   uint16 // level so far
	planes    [quad.MaxPlanes]quad.Plane
	depth     int // planes from here on are blank
}

func readMacrocell(d *decoder) error {
	if err := d.readMacrocellMark(); err != nil {
		return err
	}
	m := macrocellReader{decoder: d}
	m.records.add(record{})
	m.squares.add(nil)
	for {
		if err := m.hurry(); err != nil {
			return err
		}
		if len(d.src.unread()) < len(lineWindow{}) && d.src.fill() {
			continue
		}
		if len(d.src.unread()) == 0 {
			d.pattern.Board = gameoflife.Board(m.tree())
			return nil
		}
		if err := m.readLine(); err != nil {
			return err
		}
	}
}

// readMacrocellMark reads up to the end of the [M2] line.
func (d *decoder) readMacrocellMark() error {
	for {
		line, number, ok := d.src.readLine()
		if !ok && len(d.pattern.Comments) == 0 {
			return nil
		}
		text, _ := tidy(line)
		if _, found := cutPrefixFold(text, macrocellMark); found {
			return nil
		}
		if text == "" && ok {
			continue
		}
		if !ok || !isTitle(text) {
			return syntaxError(number, "a macrocell file must start with %s", macrocellMark)
		}
		if err := d.addComment(strings.TrimSpace(afterMark(line, ""))); err != nil {
			return err
		}
	}
}

// hurry reads nodes straight from the buffer, for as long as they are spelt as programs write them.
func (m *macrocellReader) hurry() error {
	for {
		text := m.src.unread()
		if len(text) < len(lineWindow{}) {
			return nil
		}
		if text[0] == '\n' {
			m.src.skip(1)
			continue
		}
		var r record
		length := r.parse((*lineWindow)(text))
		if length == 0 {
			return nil
		}
		if err := m.add(&r, 0); err != nil {
			return err
		}
		m.src.skip(length)
	}
}

// readLine reads a line of any kind, however it was typed.
func (m *macrocellReader) readLine() error {
	line, number, _ := m.src.readLine()
	text, _ := tidy(line)
	switch {
	case text == "":
		return nil
	case text[0] == '#':
		return m.readRemark(line, text, number)
	}
	var window lineWindow
	if len(text) < bufferSize {
		clean := strings.Join(strings.Fields(text), " ")
		if strings.HasSuffix(clean, "$$") {
			clean = strings.TrimRight(clean, "$") + "$"
		}
		copy(window[:], clean+"\n")
	}
	var r record
	if r.parse(&window) == 0 {
		return syntaxError(number, "%s is not a macrocell node: a level and four numbers, or 8 rows of up to 8 of . and *, each ending in $", quote(text))
	}
	// Any start of a file is a valid file, but it does not end in its largest node.
	if unended := m.src.lineNumber() == number; unended && r.level < m.highest {
		return syntaxError(number, "the file breaks off before its last node")
	}
	return m.add(&r, number)
}

// readRemark takes a line whose tidy text starts with #.
func (m *macrocellReader) readRemark(line, text string, number int) error {
	tag, value, _ := strings.Cut(strings.ToUpper(text), " ")
	switch {
	case tag == "#FRAMES", tag == "#FRAME":
		return nil // a timeline, of which the last node is kept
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

// add checks a node and gives it the next number. A line of 0 is the source's current one.
func (m *macrocellReader) add(r *record, line int) error {
	fault := func(format string, args ...any) error {
		if line == 0 {
			line = m.src.lineNumber()
		}
		return syntaxError(line, format, args...)
	}
	var kids [4]*record
	switch {
	case r.isBitmap:
	case r.level > limit.MaxLevel:
		return limit.DepthError("the pattern")
	case r.level == 0:
		return fault("a node cannot have level 0")
	case r.level == 1:
		m.hasStates = true
		if state := max(r.parts[0], r.parts[1], r.parts[2], r.parts[3]); state >= 1<<quad.MaxPlanes {
			return fault("a cell cannot have state %d: the highest is %d", state, 1<<quad.MaxPlanes-1)
		}
		for _, state := range &r.parts {
			if m.stateLines[state] == 0 {
				m.noteState(uint8(state), cmp.Or(line, m.src.lineNumber()))
			}
		}
	default:
		for q, number := range &r.parts {
			if number >= m.records.length {
				return fault("node %d refers to node %d, which does not come before it", m.records.length, number)
			}
			kids[q] = m.records.at(number)
			if level := kids[q].level; level != r.level-1 && level != 0 {
				return fault("a node of level %d must be made of level %d, but node %d has level %d", r.level, r.level-1, number, level)
			}
		}
	}
	if r.level >= quad.LeafLevel {
		var n *quad.Node
		if r.level == quad.LeafLevel {
			n = m.leaf(r)
		} else {
			s := &m.squares
			n = m.batch.NewNode(*s.at(kids[0].parts[0]), *s.at(kids[1].parts[0]), *s.at(kids[2].parts[0]), *s.at(kids[3].parts[0]))
		}
		r.parts[0] = m.squares.add(n)
		m.bytes += n.Bytes() + pointerBytes
	}
	m.highest = max(m.highest, r.level)
	m.bytes += recordBytes
	if m.records.add(*r) == mostRecords {
		return fault("a macrocell file cannot have 2^30 nodes")
	}
	return m.checkFits(m.bytes + m.textBytes)
}

// leaf returns a leaf with a record's cells at its top left.
func (m *macrocellReader) leaf(r *record) *quad.Node {
	if r.level == quad.LeafLevel && !m.hasStates {
		m.paintBitmaps(r)
		return m.batch.NewLeaf(m.planes[:1]...)
	}
	clear(m.planes[:max(m.depth, 1)])
	m.depth = 1
	m.paint(r, 0, 0)
	return m.batch.NewLeaf(m.planes[:m.depth]...)
}

// paintBitmaps fills the first plane from a leaf's 16 bitmaps. It has no branch
// on which are empty, so that the waits for their memory overlap.
func (m *macrocellReader) paintBitmaps(r *record) {
	var bitmaps [4][4]uint64
	for q, number := range &r.parts {
		for k, number := range &m.records.at(number).parts {
			bitmaps[q&2|k>>1][q&1<<1|k&1] = m.records.at(number).rows()
		}
	}
	const evenBytes, evenPairs = 0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF
	for y := range bitmaps {
		b, rows := &bitmaps[y], (*[bitmapSize]uint32)(m.planes[0][y*bitmapSize:])
		for odd := range 2 {
			shift := odd * 8 & 8
			west := b[0]>>shift&evenBytes | b[1]>>shift&evenBytes<<8
			east := b[2]>>shift&evenBytes | b[3]>>shift&evenBytes<<8
			upper, lower := west&evenPairs|east&evenPairs<<16, west>>16&evenPairs|east&^evenPairs
			rows[odd], rows[odd+2], rows[odd+4], rows[odd+6] = uint32(upper), uint32(lower), uint32(upper>>32), uint32(lower>>32)
		}
	}
}

func (m *macrocellReader) paint(r *record, x, y uint) {
	switch {
	case r.isBitmap:
		for rows := r.rows(); rows != 0; rows, y = rows>>bitmapSize, y+1 {
			m.planes[0][y] |= uint32(uint8(rows)) << x
		}
	case r.level == 1:
		for q, state := range &r.parts {
			for p := 0; state != 0; p, state = p+1, state>>1 {
				m.planes[p][y+uint(q>>1)] |= state & 1 << (x + uint(q&1))
				m.depth = max(m.depth, p+1)
			}
		}
	default:
		half := uint(1) << (r.level - 1)
		for q, number := range &r.parts {
			if number != 0 {
				m.paint(m.records.at(number), x+uint(q&1)*half, y+uint(q>>1)*half)
			}
		}
	}
}

// tree returns the last node, in its place.
func (m *macrocellReader) tree() quad.Tree {
	root := m.records.at(m.records.length - 1)
	if root.level == 0 {
		return quad.Tree{}
	}
	x, y := macrocellCorner(int(root.level))
	if root.level < quad.LeafLevel {
		return quad.NewTree(m.leaf(root), x, y)
	}
	return quad.NewTree(*m.squares.at(root.parts[0]), x, y)
}
