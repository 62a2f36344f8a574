package pattern

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/gameoflife/gameoflife/internal/quad"
)

// Write writes p to w in the format f. If f cannot hold every cell of p, it
// fails before it writes a byte. Whatever else f has no place for is left out;
// see [Format.HoldsRule].
func Write(w io.Writer, p Pattern, f Format) error {
	c, err := f.codec()
	if err != nil {
		return err
	}
	if state := quad.Tree(p.Board).Root().MaxState(); state > 1 {
		return fmt.Errorf("%s output holds only live and dead cells, but the board has a cell in state %d", f, state)
	}
	out := bufio.NewWriterSize(w, bufferSize)
	if err := c.write(out, p); err != nil {
		return err
	}
	return out.Flush()
}

// appendRemark appends text as lines that each start with the prefix, so that
// no reader can take any of it for cells and no terminal for a command.
func appendRemark(out []byte, prefix, text string) []byte {
	const longestLine = 4000 // Golly would read the tail of a far longer line as cells
	for line := range strings.SplitSeq(string(unifyLineEnds([]byte(text))), "\n") {
		start := len(out)
		out = append(out, prefix...)
		if line == "" {
			out = out[:start+len(strings.TrimSpace(prefix))]
		}
		for _, r := range line {
			if len(out)-start >= longestLine {
				start = len(out) + 1
				out = append(append(out, '\n'), prefix...)
			}
			if unicode.IsControl(r) && r != '\t' {
				r = ' '
			}
			out = append(out, string(r)...)
		}
		out = append(out, '\n')
	}
	return out
}

// appendRemarks appends the name, the author and the comments, each after its prefix.
func appendRemarks(out []byte, p Pattern, name, author, comment string) []byte {
	if p.Name != "" {
		out = appendRemark(out, name, p.Name)
	}
	if p.Author != "" {
		out = appendRemark(out, author, p.Author)
	}
	for _, text := range p.Comments {
		out = appendRemark(out, comment, text)
	}
	return out
}
