package pattern

import (
	"bytes"
	"strings"

	"github.com/gameoflife/gameoflife/internal/format"
	"github.com/gameoflife/gameoflife/internal/format/macrocell"
)

// refuseArchive refuses what is packed in a way that Read does not undo.
func refuseArchive(head []byte) error {
	switch {
	case bytes.HasPrefix(head, []byte(gzipMark)):
		return syntaxError(1, "the file is compressed twice; unpack it first")
	case format.IsZip(head):
		return syntaxError(1, "this is a zip file within a compressed file; unpack it first")
	}
	return nil
}

// detect tells the format from the buffered start of a file, and leaves it unread.
// What fits no format goes to the reader that can best say what is wrong with it.
func (d *decoder) detect() (Format, error) {
	head := string(d.src.unread()[:min(len(d.src.unread()), bufferSize)])
	if end := strings.LastIndexByte(head, '\n'); end > len(head)/2 && len(head) == bufferSize {
		head = head[:end] // half a line may look like something else
	}
	var (
		number                       = d.src.lineNumber() - 1
		first                        string // the first line that is not blank
		rows                         strings.Builder
		fields                       []string
		drawn, tabled, hashed, lines int
		hasBlock, hasCode, hasHeader bool
	)
	for line := range strings.Lines(head) {
		number++
		line = strings.TrimSuffix(line, "\n")
		text, _ := tidy(line)
		if text == "" {
			continue
		}
		if lines++; first == "" {
			first = text
		}
		if format := announced(text); format != "" {
			return format, nil
		}
		if kind := foreignKind(text); kind != "" {
			return "", syntaxError(number, "this is %s, not a pattern", kind)
		}
		switch _, _, isCode := cutApgcode(text); {
		case rows.Len() == 0 && isCursorLine(text):
			return DBLife, nil
		case isRLEHeader(text), first[0] != '!' && rows.Len() == 0 && isRLEBody(text):
			return RLE, nil
		case isRow(text):
			rows.WriteString(text)
			drawn++
		case isHashRow(text):
			hashed++
		case isBlockLine(text):
			hasBlock = true
		case isCode:
			hasCode = true
		case !isRemark(text) && text[0] != '!':
			fields = withoutBlanks(appendFields(fields[:0], line, text))
			if isTableRow(line, text, fields) || hasHeader && strings.ContainsAny(text, digits) {
				tabled++
			}
			hasHeader = hasHeader || columnsOf(fields).named() && (len(fields) <= 3 || separatorOf(text) != 0 || isTabbed(line))
		}
	}
	marks := rows.String()
	switch {
	case hasBlock && marks != "":
		return Life105, nil
	case strings.HasPrefix(first, "!"):
		return Cells, nil
	case tabled > 0 && tabled >= drawn, hasHeader && marks == "":
		return tableFormat(head, d.src.lineNumber(), d.factsOf(d.ruleInForce()).states)
	case hasCode && consistsOf(marks, "-"):
		return Apgcode, nil
	case hashed > 0 && consistsOf(marks, deadMarks+" ") && (len(head) < bufferSize/2 || hashed+drawn > lines/2):
		return Grid, nil // but a long head of comments may have RLE below it
	case strings.HasPrefix(first, "#") && marks == "":
		return RLE, nil
	case strings.Contains(marks, "."), !strings.Contains(marks, "-") && strings.ContainsAny(marks, "Oo*"):
		return Cells, nil
	}
	return Grid, nil
}

// announced returns the format that a tidy line is the mark of, if any.
func announced(text string) Format {
	if _, ok := cutPrefixFold(text, macrocell.Mark); ok {
		return Macrocell
	}
	if _, ok := cutPrefixFold(text, mcellMark); ok {
		return MCell
	}
	return lifeVersion(text)
}

// foreignKind names the kind of file that a line gives away, if it is none that can be read.
func foreignKind(text string) string {
	for _, sign := range [...]struct{ prefix, kind string }{
		{"<!doctype", "a web page"},
		{"<html", "a web page"},
		{"<?xml", "an XML file"},
		{"{\\rtf", "a rich text file"},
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

// isHashRow reports whether a tidy line may be a row that draws live cells with #. It may be a comment too.
func isHashRow(text string) bool {
	return consistsOf(text, deadMarks+"# ") && strings.Contains(text, "#")
}

func isRLEHeader(text string) bool {
	key, _, _ := cutKey(text)
	return key == "x"
}

// isRLEBody reports whether a tidy line is RLE beyond doubt, with no header to say so.
func isRLEBody(text string) bool {
	body, _, closed := strings.Cut(text, "!")
	for _, letters := range [...]string{"bo", "BO", "A"} {
		if consistsOf(body, letters+digits+".$ ") && strings.ContainsAny(body, letters) {
			return closed || strings.ContainsAny(body, digits+"$")
		}
	}
	return false
}
