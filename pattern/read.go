package pattern

import (
	"cmp"
	"io"
	"math/big"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/limit"
)

const defaultInputLimit = 1 << 30

// Reader reads patterns within limits. The zero value is ready to use.
type Reader struct {
	// Format is the format to expect; "" tells it from the content.
	Format Format
	// Rule, unless it is "", stands in for the file's rule. It decides which states
	// exist, and where RLE with no position lies on a bounded grid.
	Rule string
	// InputLimit is the most bytes to read, counted after decompression; 0 is 1 GiB.
	// See [ErrInputLimit].
	InputLimit int64
	// MemoryLimit is the most bytes that the pattern may take; 0 is the
	// default of a game. See [gameoflife.ErrMemoryLimit].
	MemoryLimit int64
}

// Read reads a pattern in any format, within the default limits.
func Read(r io.Reader) (Pattern, error) { return Reader{}.Read(r) }

// Read reads r to its end, a piece at a time, and returns the pattern in it.
// It decompresses gzip.
func (reader Reader) Read(r io.Reader) (Pattern, error) {
	d := decoder{memoryLimit: reader.MemoryLimit}
	if d.memoryLimit == 0 {
		d.memoryLimit = limit.DefaultMemory()
	}
	r, stop := unpacked(r)
	defer stop()
	d.src = newSource(r, cmp.Or(reader.InputLimit, defaultInputLimit), d.memoryLimit)
	err := d.decode(reader.Format)
	// Input that breaks off looks malformed too, but that is not the cause.
	if err := cmp.Or(d.src.failure(), err); err != nil {
		return Pattern{}, err
	}
	return d.pattern, nil
}

// decoder is what the reader of any format works on.
type decoder struct {
	src         *source
	pattern     Pattern
	cells       canvas
	textBytes   int64 // held in comments
	memoryLimit int64
}

func (d *decoder) decode(format Format) (err error) {
	if format == "" {
		if format, err = detect(d.src); err != nil {
			return err
		}
	}
	c, err := format.codec()
	if err != nil {
		return err
	}
	d.pattern.Format = format
	return c.read(d)
}

// takeBoard moves the cells gathered so far into the pattern.
func (d *decoder) takeBoard() { d.pattern.Board = gameoflife.Board(d.cells.tree()) }

// checkMemory fails once the pattern has outgrown the limit.
func (d *decoder) checkMemory() error { return d.checkFits(d.cells.bytes() + d.textBytes) }

func (d *decoder) checkFits(bytes int64) error {
	if bytes > d.memoryLimit {
		return limit.MemoryError("the pattern", d.memoryLimit)
	}
	return nil
}

func (d *decoder) addComment(text string) error {
	const overhead = 64 // a string header, in a slice that grows by copying
	d.pattern.Comments = append(d.pattern.Comments, text)
	d.textBytes += int64(len(text)) + overhead
	return d.checkMemory()
}

// setGeneration takes a count as a file spells it.
func (d *decoder) setGeneration(digits string, line int) error {
	generation := new(big.Int)
	if !setNumber(generation, strings.ReplaceAll(digits, ",", "")) || generation.Sign() < 0 {
		return syntaxError(line, "the generation must be a count of up to %d bits, the depth limit, not %s", limit.MaxLevel, quote(digits))
	}
	d.pattern.Generation = generation
	return nil
}

// setOnce fills the name or the author. A second one becomes a comment.
func (d *decoder) setOnce(field *string, text string) error {
	if *field != "" {
		return d.addComment(text)
	}
	*field = text
	return nil
}
