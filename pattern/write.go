package pattern

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"math/big"
	"strings"
	"unicode"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Writer writes patterns within limits. The zero value is ready to use.
type Writer struct {
	// MemoryLimit is the most bytes that the board and the work of writing it may
	// take; 0 is the default of a game. See [gameoflife.ErrMemoryLimit].
	MemoryLimit int64
	// Tables is where the file's reader will look for rule tables; nil is nowhere.
	// RLE and macrocell carry the definition of a table unless the same one is there.
	Tables fs.FS
}

// Write writes a pattern within the default limits. See [Writer.Write].
func Write(w io.Writer, p Pattern, f Format) error { return Writer{}.Write(w, p, f) }

// Write writes p to w in the format f. If f cannot hold every cell of p, or a
// limit is passed, it fails before it writes a byte. Whatever else f has no
// place for is left out; see [Format.Omits].
func (writer Writer) Write(w io.Writer, p Pattern, f Format) error {
	c, err := f.codec()
	if err != nil {
		return err
	}
	switch state := int(quad.Tree(p.Board).Root().MaxState()); {
	case c.write == nil:
		return fmt.Errorf("the format %s can be read but not written: write RLE instead", f)
	case state > 1 && !c.holdsStates:
		return fmt.Errorf("%s output holds only live and dead cells, but the board has a cell in state %d: write RLE or macrocell (.mc) instead", f, state)
	case state > 1 && c.holdsRule && state >= statesOf(p):
		return fmt.Errorf("the board has a cell in state %d, which the rule %s does not run", state, quote(orConway(p.Rule)))
	}
	e := encoder{out: bufio.NewWriterSize(w, bufferSize), memoryLimit: writer.MemoryLimit, tables: writer.Tables}
	if e.memoryLimit == 0 {
		e.memoryLimit = limit.DefaultMemory()
	}
	if err := c.write(&e, p); err != nil {
		return err
	}
	return e.out.Flush()
}

const useMacrocell = "write macrocell (.mc) instead"

// encoder is what the writer of any format works on.
type encoder struct {
	out         *bufio.Writer
	memoryLimit int64
	tables      fs.FS
}

// statesOf returns how many states a pattern's rule has. One that cannot run may have any.
func statesOf(p Pattern) int {
	if rules, err := p.Rules(); err == nil {
		return rules.States()
	}
	return allStates
}

func (e *encoder) checkFits(bytes int64) error {
	if bytes > e.memoryLimit {
		return limit.MemoryError("writing the pattern", e.memoryLimit)
	}
	return nil
}

// checkRowsFit fails unless there is the memory to go through a tree row by row.
func (e *encoder) checkRowsFit(tree quad.Tree) error {
	bytes := tree.Bytes()
	if err := e.checkFits(bytes); err != nil || tree.BandsFit(e.memoryLimit-bytes) {
		return err
	}
	return fmt.Errorf("%w: %s", limit.MemoryError("writing rows this long", e.memoryLimit), useMacrocell)
}

// generationToWrite returns the generation of p, if a file can hold it.
func generationToWrite(p Pattern) (*big.Int, error) {
	generation := cmp.Or(p.Generation, new(big.Int))
	switch {
	case generation.Sign() < 0:
		return nil, fmt.Errorf("the generation is negative: %s", roughly(generation))
	case generation.BitLen() > limit.MaxLevel:
		return nil, limit.DepthError("the generation")
	}
	return generation, nil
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

// writeRemarks writes the name, the author and the comments, each after its prefix.
func (e *encoder) writeRemarks(p Pattern, name, author, comment string) {
	write := func(prefix, text string) {
		_, _ = e.out.Write(appendRemark(e.out.AvailableBuffer(), prefix, text)) // a bufio.Writer repeats its first error
	}
	if p.Name != "" {
		write(name, p.Name)
	}
	if p.Author != "" {
		write(author, p.Author)
	}
	for _, text := range p.Comments {
		write(comment, text)
	}
}
