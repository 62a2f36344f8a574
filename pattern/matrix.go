package pattern

import (
	"bufio"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/gameoflife/gameoflife"
)

// matrixReader reads rows of states. A sheet may leave its dead cells blank, but then all of them.
type matrixReader struct {
	table
	row         rowBuffer
	labels      int // how many fields of each row are not cells
	numbersLine int // of a header that numbers the columns

	rows, width            int
	firstCount, firstWidth int // of row 1: its fields, and those up to the last that is not blank
	left                   int // the blank fields with which every row starts
	blankRows              int // since the last row, with separators alone
	hasZero                bool
	blankLine, raggedLine  int
}

func readMatrix(d *decoder) error {
	m := matrixReader{table: table{decoder: d}, row: rowBuffer{decoder: d}, left: math.MaxInt}
	if err := m.read(m.readRow); err != nil {
		return err
	}
	switch {
	case d.noPattern != nil && m.rows == 1 && m.width == 1: // prose, and the number of its page
		return d.noPattern
	case m.numbersLine != 0 && m.rows == 0:
		return syntaxError(m.numbersLine, "these numbers are not the states of cells, and no matrix stands below them")
	case m.raggedLine != 0:
		return syntaxError(m.raggedLine, "the matrix is not a filled rectangle: this row is not as long as the first, which has %d cells", m.firstWidth)
	case m.hasZero && m.blankLine != 0:
		return syntaxError(m.blankLine, "a value is missing: write every dead cell as 0, or leave every one blank")
	}
	left := min(m.left, m.width)
	tree := d.cells.tree().Translate(big.NewInt(int64(-left)), new(big.Int))
	d.takeFramed(tree, m.width-left, m.rows)
	return nil
}

func (m *matrixReader) readRow(fields []string, line int) error {
	count := len(fields)
	if fields = withoutBlankEnd(fields); len(fields) == 0 {
		if count > 1 {
			m.blankRows++
		}
		return nil
	}
	if m.rows == 0 && m.readHeader(fields) {
		m.numbersLine = line
		return nil
	}
	if len(fields) == 1 && len(fields[0]) > 1 && consistsOf(fields[0], "01") { // with no separators
		fields = strings.Split(fields[0], "")
		count = len(fields)
	}
	fields = fields[min(m.labels, len(fields)):]
	if m.rows == 0 {
		m.firstCount, m.firstWidth = count, len(fields)
	} else if !m.hasZero && !slices.Contains(fields, "0") {
		m.rows += m.blankRows
		note(&m.blankLine, line, m.blankRows > 0)
	}
	m.blankRows = 0
	left := max(slices.IndexFunc(fields, func(field string) bool { return field != "" }), 0)
	note(&m.raggedLine, line, count != m.firstCount && len(fields) != m.firstWidth)
	note(&m.blankLine, line, len(fields) != m.firstWidth || m.rows > 0 && left != m.left)
	m.left, m.width, m.row.y = min(m.left, left), max(m.width, len(fields)), int64(m.rows)
	m.rows++
	for x := left; x < len(fields); x++ {
		if fields[x] == "" {
			note(&m.blankLine, line, true)
			continue
		}
		state, err := m.parseState(fields[x], line)
		if err == nil {
			err = m.row.paint(int64(x), 1, state)
		}
		if err != nil {
			return err
		}
		m.hasZero = m.hasZero || state == 0
	}
	return m.row.finish()
}

// readHeader looks at the first row, and reports whether it only numbers the columns.
func (m *matrixReader) readHeader(fields []string) bool {
	if m.numbersLine != 0 {
		return false
	}
	numbers := fields
	if isLabel(fields[0]) {
		numbers = fields[1:]
	}
	if countsUp(numbers) && len(numbers) > m.factsOf(m.ruleInForce()).states {
		m.labels = len(fields) - len(numbers)
		return true
	}
	if len(m.header) == len(fields) && len(fields) > 1 && isLabel(m.header[0]) && fields[0] != "" {
		m.labels = 1
	}
	return false
}

func writeMatrix(e *encoder, p Pattern) error {
	pen := pen{format: Matrix, live: '1', dead: '0', gap: ","}
	_, size, err := pen.place(p)
	if err != nil {
		return err
	}
	head := ""
	if size.X <= 3 && size.Y <= 4 { // any larger has too many columns for a list, or repeats a cell
		var text strings.Builder
		trial := encoder{out: bufio.NewWriter(&text), memoryLimit: e.memoryLimit}
		if err := pen.draw(&trial, p, func() {}); err != nil {
			return err
		}
		_ = trial.out.Flush() // a strings.Builder cannot fail
		if _, err := tableFormat(text.String(), 1, gameoflife.Rules{}.States()); err != nil {
			head = matrixMark + "\n"
		}
	}
	return pen.draw(e, p, func() { _, _ = e.out.WriteString(head) })
}
