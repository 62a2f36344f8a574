package pattern

import (
	"bytes"
	"strings"
)

// detect tells the format from the buffered start of a file, and leaves it unread.
// What fits no format goes to the reader that can best say what is wrong with it.
func detect(src *source) (Format, error) {
	head := src.unread()
	if bytes.HasPrefix(head, []byte(gzipMark)) || bytes.HasPrefix(head, []byte("PK\x03\x04")) {
		return "", syntaxError(1, "the file is compressed; unpack it first")
	}
	var (
		number    int
		first     string // the first line that is not blank
		rows      strings.Builder
		blockLine int // of a #P, which places a block unless the file is RLE
	)
	for line := range strings.Lines(string(head)) {
		number++
		text, _ := tidy(strings.TrimSuffix(line, "\n"))
		if text == "" {
			continue
		}
		if first == "" {
			first = text
		}
		if _, ok := cutPrefixFold(text, macrocellMark); ok {
			return Macrocell, nil
		}
		if kind := foreignKind(text); kind != "" {
			return "", syntaxError(number, "this is %s, not a grid, RLE, plaintext or macrocell pattern", kind)
		}
		switch {
		case isRLEHeader(text), first[0] != '!' && rows.Len() == 0 && isRLEBody(text):
			return RLE, nil
		case isRow(text):
			rows.WriteString(text)
		case blockLine == 0 && (text == "#P" || strings.HasPrefix(text, "#P ")):
			blockLine = number
		}
	}
	marks := rows.String()
	switch {
	case blockLine != 0 && marks != "":
		return "", syntaxError(blockLine, "this is a Life 1.05 file, not a grid, RLE, plaintext or macrocell pattern")
	case strings.HasPrefix(first, "!"):
		return Cells, nil
	case strings.HasPrefix(first, "#") && marks == "":
		return RLE, nil
	case strings.Contains(marks, "."), !strings.Contains(marks, "-") && strings.ContainsAny(marks, "Oo*"):
		return Cells, nil
	}
	return Grid, nil
}

// foreignKind names the kind of file that a line gives away, if it is none that can be read.
func foreignKind(text string) string {
	for _, sign := range [...]struct{ prefix, kind string }{
		{"<!doctype", "a web page"},
		{"<html", "a web page"},
		{"<?xml", "an XML file"},
		{"{\\rtf", "a rich text file"},
		{"#Life 1.05", "a Life 1.05 file"},
		{"#Life 1.06", "a Life 1.06 file"},
		{"#MCell", "an MCell file"},
	} {
		if _, ok := cutPrefixFold(text, sign.prefix); ok {
			return sign.kind
		}
	}
	if strings.Contains(text, "\x00") {
		return "a binary file"
	}
	return ""
}

// isRow reports whether a tidy line has nothing but the marks of a drawing.
func isRow(text string) bool { return consistsOf(text, rowMarks) }

func isRLEHeader(text string) bool {
	key, _, _ := cutKey(text)
	return key == "x"
}

// isRLEBody reports whether a tidy line is RLE beyond doubt, with no header to say so.
func isRLEBody(text string) bool {
	const digits = "0123456789"
	body, _, closed := strings.Cut(text, "!")
	for _, letters := range [...]string{"bo", "BO", "A"} {
		if consistsOf(body, letters+digits+".$ ") && strings.ContainsAny(body, letters) {
			return closed || strings.ContainsAny(body, digits+"$")
		}
	}
	return false
}
