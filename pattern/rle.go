package pattern

import (
	"image"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/limit"
)

const (
	// maxCoordinate bounds the width and height of an RLE body, so that no sum of two can overflow.
	maxCoordinate = 1<<62 - 1

	extensionMark = "#CXRLE"

	// stateLetters is the number of states that A to X stand for. Each prefix adds as many.
	stateLetters = 24
)

// These drop the blanks round the signs within a rule, and within the fields of #CXRLE.
var (
	closeSlashes = strings.NewReplacer(" / ", "/", " /", "/", "/ ", "/")
	closeFields  = strings.NewReplacer(" = ", "=", " =", "=", "= ", "=", " , ", ",", " ,", ",", ", ", ",")
)

// rleHead is what the lines above an RLE body say about it.
type rleHead struct {
	hasHeader, hasPosition bool
	width, height          int64
	x, y                   big.Int
}

func readRLE(d *decoder) error { return d.readRLE(true) }

// readRLE reads the body with the fast path or, for tests to compare, without.
func (d *decoder) readRLE(fast bool) error {
	var head rleHead
	if err := head.read(d); err != nil {
		return err
	}
	body := rleBody{decoder: d, head: &head, row: rowBuffer{decoder: d}, last: '\n'}
	body.hasStates = d.factsOf(d.ruleInForce()).states > 2 || d.factsOf(d.pattern.Rule).states > 2 || d.mayDefineStates()
	if err := body.read(fast); err != nil {
		return err
	}
	if body.stopsShort() {
		d.notice("the RLE may be cut short: it has no closing !, and does not fill its header's %d x %d cells", head.width, head.height)
	}
	if err := d.readPostscript(); err != nil {
		return err
	}
	if err := d.useDefinition(); err != nil {
		return err
	}
	if !head.hasPosition {
		x, y := d.defaultCorner(head.width, head.height)
		head.x.SetInt64(x)
		head.y.SetInt64(y)
	}
	d.pattern.Board = gameoflife.Board(d.cells.tree().Translate(&head.x, &head.y))
	d.pattern.Frame = head.frame()
	return nil
}

// read reads up to the first byte of the body.
func (h *rleHead) read(d *decoder) error {
	var (
		atTop   = true // no other # line has come, so #CXRLE counts
		suspect error  // about a title that may be part of a body
		missing error  // nil while the file is blank
	)
	for {
		line, ok := d.src.peekLine()
		if !ok {
			return missing
		}
		text, indent := tidy(line)
		if isRLEHeader(text) {
			length, err := h.readHeader(d, text)
			d.src.skipPlain(indent + length)
			return err
		}
		if isRLEBody(text) {
			d.src.skipPlain(indent)
			return suspect
		}
		line, number, _ := d.src.readLine()
		text, _ = tidy(line)
		if text != "" && missing == nil {
			missing = syntaxError(number, "no pattern here: the file has neither rows of cells nor RLE")
		}
		fields, isExtension := cutPrefixFold(text, extensionMark)
		var err error
		switch {
		case text == "":
		case isExtension && atTop:
			err = h.readExtension(d, fields, number)
		case text[0] == '#':
			// In a stream, the line may be the postscript of the pattern above.
			atTop, err = d.src.split.last != none, d.readHashLine(line, text)
		default:
			if suspect == nil && (strings.Contains(text, "$") || share(text, "0123456789bo.") > 0.5) {
				suspect = syntaxError(number, "%s is not plain RLE, and there is no header, such as x = 3, y = 3", quote(text))
			}
			err = d.addComment(strings.TrimSpace(afterMark(line, "")))
		}
		if err != nil {
			return err
		}
	}
}

// cutKey splits "Key = value..." into the key, in lower case, and the rest.
func cutKey(text string) (key, rest string, ok bool) {
	rest = strings.TrimLeftFunc(text, func(r rune) bool { return 'a' <= r|lowerCase && r|lowerCase <= 'z' || r == '_' })
	key = strings.ToLower(text[:len(text)-len(rest)])
	if rest, ok = strings.CutPrefix(strings.TrimLeft(rest, " "), "="); !ok || key == "" {
		return "", text, false
	}
	return key, strings.TrimLeft(rest, " "), true
}

// readHeader reads "x = 3, y = 3, rule = B3/S23", and returns its length: the body may share its line.
func (h *rleHead) readHeader(d *decoder, text string) (length int, err error) {
	h.hasHeader = true
	rest := text
	for {
		key, after, ok := cutKey(rest)
		if !ok {
			return len(text) - len(rest), nil
		}
		end := valueEnd(after, key == "rule")
		if key != "rule" && key != "x" && key != "y" {
			end = listEnd(after)
		}
		value := strings.TrimRight(after[:end], " ,;")
		rest = strings.TrimLeft(after[end:], " ,;")
		switch key {
		case "x":
			h.width, err = strconv.ParseInt(value, 10, 64)
		case "y":
			h.height, err = strconv.ParseInt(value, 10, 64)
		case "rule":
			if value != "" {
				d.pattern.Rule = closeSlashes.Replace(value)
			}
		}
		// A size that is out of range is only wrong, and sizes may be wrong.
		if err != nil && (value == "" || !consistsOf(value, "0123456789")) || strings.ContainsAny(value, "$!") {
			return 0, syntaxError(d.src.lineNumber(), "the header's %s cannot be %s", key, quote(value))
		}
		err = nil
	}
}

// valueEnd finds the end of a header's value: the next key, or else a blank.
// A rule may hold blanks ("B3 / S23", "Day & Night"), so it runs on to the body or a comment.
func valueEnd(text string, isRule bool) int {
	for i := range len(text) {
		if !strings.ContainsRune(" ,;", rune(text[i])) || i > 0 && text[i-1] == ' ' {
			continue
		}
		next := strings.TrimLeft(text[i+1:], " ")
		word, _, _ := strings.Cut(next, " ")
		if _, _, isKey := cutKey(next); isKey || !isRule {
			return i
		}
		startsBody := strings.ContainsAny(word, "$!#") || isRLEBody(word+"!")
		if text[i] == ' ' && startsBody && !strings.HasSuffix(text[:i], "/") {
			return i
		}
	}
	return len(text)
}

// listEnd is valueEnd for a key that is not known, whose value may be a list such as "(9, 9, 9)" or "red,green".
func listEnd(text string) int {
	end := 0
	if opening := strings.IndexAny(text, `([{"`); opening == 0 {
		closing := `)]}"`[strings.IndexByte(`([{"`, text[0])]
		end = strings.IndexByte(text[1:], closing) + 1
	}
	for {
		end += valueEnd(text[end:], false)
		next := strings.TrimLeft(text[end:], " ,;")
		word := next[:valueEnd(next, false)]
		_, _, isKey := cutKey(next)
		isLast := len(word) == len(next)
		if isKey || next == "" || !strings.Contains(text[end:len(text)-len(next)], ",") ||
			strings.ContainsAny(word, "$!") || isLast && isRLEBody(word+"!") {
			return end
		}
		end = len(text) - len(next)
	}
}

// readExtension reads the "Pos=-1,-1 Gen=40" of a #CXRLE line.
func (h *rleHead) readExtension(d *decoder, fields string, line int) error {
	fields = strings.Join(strings.Fields(fields), " ")
	fields = closeFields.Replace(fields)
	for field := range strings.FieldsSeq(fields) {
		switch key, value, _ := cutKey(field); key {
		case "pos":
			h.hasPosition = true
			if x, y, _ := strings.Cut(value, ","); !setNumber(&h.x, x) || !setNumber(&h.y, y) {
				return syntaxError(line, "the position must be two whole numbers of up to %d bits, the depth limit, not %s", limit.MaxLevel, quote(value))
			}
		case "gen":
			if err := d.setGeneration(value, line); err != nil {
				return err
			}
		}
	}
	return nil
}

func setNumber(n *big.Int, digits string) bool {
	if len(digits) > limit.MaxLevel { // spares the slow conversion
		return false
	}
	_, ok := n.SetString(digits, 10)
	return ok && n.BitLen() <= limit.MaxLevel
}

// frame returns the header's rectangle, if it has one that int can hold.
func (h *rleHead) frame() image.Rectangle {
	fits := func(start *big.Int, length int64) bool {
		return start.IsInt64() && 0 < length && length <= min(maxCoordinate, math.MaxInt) &&
			math.MinInt <= start.Int64() && start.Int64() <= math.MaxInt-length
	}
	if !fits(&h.x, h.width) || !fits(&h.y, h.height) {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, int(h.width), int(h.height)).Add(image.Pt(int(h.x.Int64()), int(h.y.Int64())))
}

// readHashLine takes a line whose tidy text starts with #.
func (d *decoder) readHashLine(line, text string) error {
	tag, value, _ := strings.Cut(text, " ")
	value = strings.TrimSpace(value)
	switch upper := strings.ToUpper(tag); {
	case upper == "#N":
		return d.setOnce(&d.pattern.Name, strings.TrimSpace(afterMark(line, tag)))
	case upper == "#O":
		return d.setOnce(&d.pattern.Author, strings.TrimSpace(afterMark(line, tag)))
	case upper == "#C", upper == "#D":
		return d.addComment(afterMark(line, tag))
	case upper == extensionMark, (upper == "#P" || upper == "#R") && consistsOf(value, "0123456789+- "):
		return nil // a position that Golly ignores too
	case upper == "#R", upper == "#RULE":
		value = strings.TrimLeft(value, "=: ")
	case strings.HasPrefix(tag, "#r") && strings.Contains(tag, "/") && consistsOf(tag[2:], "0123456789BSbs/"):
		value = tag[2:]
	default:
		return d.addComment(afterMark(line, "#"))
	}
	if d.pattern.Rule == "" {
		d.pattern.Rule = value
	}
	return nil
}

// readPostscript keeps what follows the body as comments, down to the rule's definition if there is one.
func (d *decoder) readPostscript() error {
	for {
		line, number, ok := d.src.readLine()
		if !ok {
			return nil
		}
		text, _ := tidy(line)
		if _, isHeading := definedName(text); isHeading || d.definition.line != 0 {
			if err := d.addDefinition(line, number); err != nil {
				return err
			}
			continue
		}
		if text == "" {
			continue
		}
		mark := ""
		if tag, _, _ := strings.Cut(text, " "); strings.EqualFold(tag, "#C") {
			mark = tag
		}
		if err := d.addComment(afterMark(line, mark)); err != nil {
			return err
		}
	}
}
