package pattern

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// The tolerance for tables: how a line falls into fields, and how a number may be spelt.

const digits = "0123456789"

// split returns the fields of a line, reusing a slice. Blank ones keep their places.
func (d *decoder) split(fields []string, line, text string) ([]string, error) {
	const fieldBytes = 32 // a string header, in a slice that grows by copying
	if err := d.checkFits(int64(len(line)) * fieldBytes); err != nil {
		return nil, err
	}
	return appendFields(fields[:0], line, text), nil
}

// appendFields takes a line as it came, for its tabs, and tidy.
func appendFields(fields []string, line, text string) []string {
	if len(text) > 0 && strings.IndexByte("([{])}", text[0]) >= 0 { // a row of a program's list
		text = strings.TrimRight(strings.TrimLeft(text, "([{ "), ")]}, ")
		line = text
	}
	switch separator := separatorOf(text); {
	case separator != 0:
		start, quoted := 0, false
		for i := range len(text) {
			if text[i] == '"' {
				quoted = !quoted
			} else if text[i] == separator && !quoted {
				fields, start = append(fields, unquoted(text[start:i])), i+1
			}
		}
		return append(fields, unquoted(text[start:]))
	case isTabbed(line):
		for field := range strings.SplitSeq(line, "\t") {
			field, _ = tidy(field)
			fields = append(fields, unquoted(field))
		}
		return fields
	}
	for field := range strings.FieldsSeq(text) {
		fields = append(fields, unquoted(field))
	}
	return fields
}

// separatorOf returns the semicolon or else the comma, if one stands outside quotes.
func separatorOf(text string) (separator byte) {
	quoted := false
	for _, c := range []byte(text) {
		switch {
		case c == '"':
			quoted = !quoted
		case c == ';' && !quoted:
			return c
		case c == ',' && !quoted:
			separator = c
		}
	}
	return separator
}

// isTabbed reports whether tabs part a line's fields, and do not just stand round ones that blanks part.
func isTabbed(line string) bool {
	inner := strings.TrimSpace(line)
	return strings.Contains(inner, "\t") || strings.Contains(line, "\t") && !strings.Contains(plain(inner), " ")
}

func unquoted(field string) string {
	if len(field) == 1 && field[0] >= '0' {
		return field
	}
	return strings.Trim(field, ` "'“”‘’`)
}

func withoutBlanks(fields []string) []string {
	return slices.DeleteFunc(fields, func(field string) bool { return field == "" })
}

// withoutBlankEnd drops what trailing separators leave.
func withoutBlankEnd(fields []string) []string {
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}

// isNumeric reports whether a field is meant as a value, though it may be a bad one.
func isNumeric(field string) bool {
	if strings.ContainsAny(field, digits) && consistsOf(field, digits+"+-.,eE ") {
		return field[0]|lowerCase != 'e'
	}
	switch strings.ToLower(field) {
	case "true", "false", "na", "n/a", "nan", "inf", "-inf", "null":
		return true
	}
	return isSheetError(field)
}

// isSheetError spots what a spreadsheet shows in place of a value, such as #REF!. It is no comment.
func isSheetError(field string) bool {
	return field == "#N/A" || len(field) > 4 && field[0] == '#' &&
		strings.ContainsAny(field[len(field)-1:], "!?") && consistsOf(field[1:len(field)-1], "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0")
}

// isRemark reports whether a tidy line of a table is a # line.
func isRemark(text string) bool {
	if end := strings.IndexAny(text, " ,;"); end >= 0 {
		text = text[:end]
	}
	return strings.HasPrefix(text, "#") && !isSheetError(text)
}

// wholeNumber reads an integer, also as programs write one that they hold as a float or a truth value.
func wholeNumber(field string) (int64, bool) {
	if len(field) == 1 {
		return int64(field[0] - '0'), field[0]-'0' < 10
	}
	if n, err := strconv.ParseInt(field, 10, 64); err == nil {
		return n, true
	}
	switch {
	case strings.EqualFold(field, "true"):
		return 1, true
	case strings.EqualFold(field, "false"):
		return 0, true
	case !isNumeric(field):
		return 0, false
	}
	const exact = 1 << 53
	f, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64)
	return int64(f), err == nil && f == math.Trunc(f) && math.Abs(f) < exact
}

func parsePoint(xField, yField string, line int) (x, y int64, err error) {
	if x, err = parseCoordinate(xField, line); err == nil {
		y, err = parseCoordinate(yField, line)
	}
	return x, y, err
}

func parseCoordinate(field string, line int) (int64, error) {
	if point := len(field) - 4; point > 0 && strings.IndexByte(".,", field[point]) >= 0 && field[point+1:] == "000" && !consistsOf(field, "0.,-") {
		return 0, syntaxError(line, "%s may have decimals or thousands: write the coordinate in digits alone", quote(field))
	}
	n, ok := wholeNumber(field)
	if !ok || n < -maxCoordinate || n > maxCoordinate {
		return 0, syntaxError(line, "%s is not a coordinate, which is a whole number under 2^62", quote(field))
	}
	return n, nil
}

func (d *decoder) parseState(field string, line int) (uint8, error) {
	n, ok := wholeNumber(field)
	if !ok || n < 0 || n >= allStates {
		return 0, syntaxError(line, "%s is not the state of a cell, such as 0 (dead) or 1 (live)", quote(field))
	}
	d.noteState(uint8(n), line)
	return uint8(n), nil
}
