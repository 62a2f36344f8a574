package pattern

import (
	"fmt"
	"image"
	"iter"
	"math/big"
	"strconv"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Life 1.05 and 1.06 share a reader, since files often bear the other's number.

// lifeVersion returns the format that a tidy line announces, if any.
func lifeVersion(text string) Format {
	if rest, ok := cutPrefixFold(text, "#Life"); ok {
		switch rest = strings.TrimLeft(rest, " "); {
		case strings.HasPrefix(rest, "1.05"):
			return Life105
		case strings.HasPrefix(rest, "1.06"):
			return Life106
		}
	}
	return ""
}

func isBlockLine(text string) bool {
	rest, ok := cutPrefixFold(text, "#P")
	return ok && (rest == "" || strings.IndexByte(" +-0123456789", rest[0]) >= 0)
}

type lifeReader struct {
	*decoder
	x, y    int64 // of the block's next row
	indent  int   // of the block's rows, or -1
	started bool  // so titles are over
	fields  []string
}

func readLife(d *decoder) error {
	l := lifeReader{decoder: d, indent: -1}
	if err := d.eachLine(l.readLine); err != nil {
		return err
	}
	d.takeBoard()
	return d.requireStart(l.started)
}

func (l *lifeReader) readLine(line, text string, number int) error {
	switch {
	case lifeVersion(text) != "":
		l.started = true
		return nil
	case isBlockLine(text):
		l.x, l.y, l.indent, l.started = 0, 0, -1, true
		if text = text[2:]; text == "" {
			return nil
		}
		var err error
		l.x, l.y, err = l.point(text, number)
		return err
	case isRemark(text):
		return l.readRemark(line, text)
	case !l.started && (isTitle(text) || isUnderline(text)):
		return l.addTitle(line, text, number)
	}
	l.started = true
	if !strings.ContainsAny(text, digits) {
		return l.readRow(line, text, number)
	}
	x, y, err := l.point(text, number)
	if err != nil {
		return err
	}
	l.cells.far.Set(x, y, 1)
	return l.checkMemory()
}

func (l *lifeReader) readRemark(line, text string) error {
	tag, value, _ := strings.Cut(text, " ")
	value = strings.TrimSpace(value)
	switch tag = strings.ToUpper(tag); {
	case tag == "#N" && value == "": // the normal rule
		return nil
	case tag == "#R":
		l.pattern.Rule = value
		return nil
	case strings.HasPrefix(tag, "#R") && strings.Contains(tag, "/"):
		l.pattern.Rule = text[2:]
		return nil
	case tag == "#D":
		return l.readDescription(afterMark(line, tag))
	}
	return l.readHashLine(line, text)
}

func (l *lifeReader) point(text string, number int) (x, y int64, err error) {
	if l.fields, err = l.split(l.fields, text, text); err != nil {
		return 0, 0, err
	}
	if l.fields = withoutBlanks(l.fields); len(l.fields) != 2 {
		return 0, 0, syntaxError(number, "%s is not a position, which is two whole numbers", quote(strings.TrimSpace(text)))
	}
	return parsePoint(l.fields[0], l.fields[1], number)
}

func (l *lifeReader) readRow(line, text string, number int) error {
	if _, indent := tidy(line); l.indent < 0 {
		l.indent = indent
	} else if indent != l.indent {
		return syntaxError(number, "blanks may stand for dead cells here, or for nothing: write each dead cell as .")
	}
	for i := range len(text) {
		if strings.IndexByte(liveMarks, text[i]) >= 0 {
			l.cells.far.Set(l.x+int64(i), l.y, 1)
			if err := l.checkMemory(); err != nil {
				return err
			}
		} else if strings.IndexByte(deadMarks, text[i]) < 0 {
			stray, _ := plainRune(text[i:])
			return syntaxError(number, "%s is neither a live cell (*) nor a dead one (.)", quote(stray))
		}
	}
	l.y++
	return nil
}

func writeLife106(e *encoder, p Pattern) error {
	return e.writeList(p, Life106, "#Life 1.06\n", ' ', false)
}

func writeLife105(e *encoder, p Pattern) error {
	const widestBlock, tallestBlock = 80, 1 << 10
	tree := quad.Tree(p.Board)
	bounds, err := e.listBounds(tree, Life105)
	if err != nil {
		return err
	}
	rule, err := headerRule(p)
	if err != nil {
		return err
	}
	// A bufio.Writer repeats its first error.
	_, _ = e.out.WriteString("#Life 1.05\n")
	e.writeRemarks(p, "#D Name: ", "#D Author: ", "#D ")
	if rule == (gameoflife.Rules{}).String() {
		_, _ = e.out.WriteString("#N\n")
	} else {
		_, _ = fmt.Fprintf(e.out, "#R %s\n", rule)
	}
	if bounds.Dx() <= widestBlock && bounds.Dy() <= tallestBlock {
		return e.writeBlock(bounds.Min.X, tree.Cells(bounds))
	}
	for band := range tree.Bands(bounds) {
		for _, leaf := range band.Leaves {
			square := quad.NewTree(leaf.Node, big.NewInt(int64(leaf.X)), big.NewInt(int64(band.Y)))
			if err := e.writeBlock(max(leaf.X, bounds.Min.X), square.Cells(bounds)); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeBlock writes cells, none of them left of the given column, as one block.
func (e *encoder) writeBlock(left int, cells iter.Seq2[image.Point, uint8]) error {
	out := e.out.AvailableBuffer()
	var next image.Point
	for at := range cells {
		if len(out) == 0 {
			out = strconv.AppendInt(append(out, "#P "...), int64(left), 10)
			out = append(strconv.AppendInt(append(out, ' '), int64(at.Y), 10), '\n')
			next = image.Pt(left, at.Y)
		}
		if at.Y > next.Y {
			out = append(append(out, '\n'), strings.Repeat(".\n", at.Y-next.Y-1)...)
			next = image.Pt(left, at.Y)
		}
		for ; next.X < at.X; next.X++ {
			out = append(out, '.')
		}
		out = append(out, '*')
		next.X++
	}
	if len(out) > 0 {
		out = append(out, '\n')
	}
	_, err := e.out.Write(out)
	return err
}
