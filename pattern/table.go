package pattern

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Pairs and matrices are both tables: titles, perhaps a header, and rows of numbers.

// matrixMark is written above the few matrices that could be read as pairs.
const matrixMark = "# matrix"

// table sorts lines into rows and the rest.
type table struct {
	*decoder
	fields  []string
	header  []string // the last line above the rows, if it may name the columns
	columns columns  // that the header names
	started bool
}

// columns are the places of a list's fields, counted from 1; 0 is none.
type columns struct{ x, y, state int }

func (c columns) named() bool { return c.x != 0 && c.y != 0 }

// columnName reduces a header's field, such as "Cell X", to what matters.
func columnName(field string) string {
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, field)
	for _, padding := range [...]string{"cell", "coordinate", "coord", "position", "pos"} {
		name = strings.TrimSuffix(strings.TrimPrefix(name, padding), padding)
	}
	return name
}

func columnsOf(header []string) (c columns) {
	for i, field := range header {
		switch columnName(field) {
		case "x":
			c.x = i + 1
		case "y":
			c.y = i + 1
		case "col", "column":
			note(&c.x, i+1, true)
		case "row":
			note(&c.y, i+1, true)
		case "state", "value", "alive", "live":
			note(&c.state, i+1, true)
		}
	}
	return c
}

// isLabel reports whether a header's field stands above the numbers or names of the rows.
func isLabel(field string) bool {
	return slices.Contains([]string{"", "id", "index", "row", "y", "yx", "xy"}, columnName(field))
}

// isTableRow reports whether a line is meant as a row. One with a slip in it is: to skip it would lose cells.
func isTableRow(line, text string, fields []string) bool {
	numbers, filled := 0, 0
	for _, field := range fields {
		if field != "" {
			filled++
		}
		if isNumeric(field) {
			numbers++
		}
	}
	isSentence := 2*numbers == filled && separatorOf(text) == 0 && !isTabbed(line) && isTitle(text) &&
		!isNumeric(fields[0])
	return numbers > 0 && 2*numbers >= filled && !isSentence
}

// take returns the fields of a line that is a row, or is blank and below a row, and otherwise nil.
func (t *table) take(line string, number int) (fields []string, err error) {
	text, _ := tidy(line)
	if strings.EqualFold(text, matrixMark) {
		return nil, nil
	}
	remark, content := isRemark(text), text
	if remark {
		content = text[1:] // perhaps a header, as NumPy writes it
	}
	if t.fields, err = t.split(t.fields, line, content); err != nil {
		return nil, err
	}
	filled := withoutBlankEnd(t.fields)
	switch {
	case remark && (t.started || len(filled) > 3 || !columnsOf(filled).named()):
		return nil, t.readHashLine(line, text)
	case t.started && t.header != nil && slices.Equal(filled, t.header):
		return nil, nil // where two files were joined
	case t.started:
		return t.fields, nil
	case len(filled) == 0, isUnderline(text):
		return nil, nil
	case isTableRow(line, text, filled), t.columns.named() && slices.ContainsFunc(filled, isNumeric) && len(filled) == len(t.header), isRow(text):
		t.started = true
		return t.fields, nil
	}
	t.header, t.columns = slices.Clone(filled), columnsOf(filled)
	if separatorOf(text) == 0 && !isTabbed(line) && len(filled) > 3 {
		t.header, t.columns = nil, columns{} // a sentence, though it may speak of x and y
	}
	if t.columns.named() || !isTitle(text) || separatorOf(text) != 0 && len(withoutBlanks(filled)) > 1 {
		t.noteTitle(text, number)
		return nil, nil
	}
	return nil, t.addTitle(line, text, number)
}

// read calls row with the fields that take returns.
func (t *table) read(row func(fields []string, line int) error) error {
	for {
		line, number, ok := t.src.readLine()
		if !ok {
			return t.requireStart(t.started || t.columns.named())
		}
		fields, err := t.take(line, number)
		if err == nil && fields != nil {
			err = row(fields, number)
		}
		if err != nil {
			return err
		}
	}
}

// tableFormat tells pairs from a matrix by the start of the text. A matrix
// holds only states, and a list names no cell twice and, without a header, none that is dead.
func tableFormat(head string, startLine, states int) (Format, error) {
	t := table{decoder: &decoder{memoryLimit: 1 << 30}}
	var (
		number                 = startLine - 1
		rows, firstLine, width int
		seen                   = map[[2]int64]bool{}
		fitsMatrix, fitsPairs  = true, true
	)
	for line := range strings.Lines(head) {
		number++
		line = strings.TrimSuffix(line, "\n")
		if text, _ := tidy(line); strings.EqualFold(text, matrixMark) {
			return Matrix, nil
		}
		fields, _ := t.take(line, number) // the reader reports faults
		if t.started && t.columns.named() {
			break
		}
		fields = withoutBlanks(fields)
		if len(fields) == 0 {
			continue
		}
		if firstLine == 0 {
			firstLine, width = number, len(fields)
			if width != 2 && width != 3 {
				return Matrix, nil
			}
			if width == 3 && states == 2 && countsUp(fields) {
				return Matrix, nil
			}
		}
		var values [3]int64
		for i, field := range fields[:min(len(fields), len(values))] {
			if n, ok := wholeNumber(field); ok {
				values[i] = n
			} else {
				fitsPairs = false // either reader will name the field
			}
			fitsMatrix = fitsMatrix && 0 <= values[i] && values[i] < int64(states)
		}
		point := [2]int64(values[:2])
		fitsPairs = fitsPairs && len(fields) == width && !seen[point] && (width == 2 || values[2] > 0)
		seen[point] = true
		rows++
	}
	switch {
	case t.columns.named(), !fitsMatrix:
		return Pairs, nil
	case !fitsPairs, width == 3 && rows == 1, rows == 0:
		return Matrix, nil
	}
	return "", fmt.Errorf("line %d: %w: these numbers may be the coordinates of cells (%s) or rows of cells (%s)", firstLine, ErrAmbiguous, Pairs, Matrix)
}

// countsUp reports whether fields number the columns, from 0 or 1 to at least 2.
func countsUp(fields []string) bool {
	if len(fields) < 3 {
		return false
	}
	first, _ := wholeNumber(fields[0])
	for i, field := range fields {
		if n, ok := wholeNumber(field); !ok || n != first+int64(i) {
			return false
		}
	}
	return first == 0 || first == 1
}
