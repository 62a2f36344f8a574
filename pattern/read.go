package pattern

import (
	"cmp"
	"errors"
	"io"
	"math"
	"math/big"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/format"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/rule"
)

const defaultInputLimit = 1 << 30

// Reader reads patterns within limits. The zero value is ready to use.
type Reader struct {
	// Format is the format to expect; "" tells it from the content.
	Format Format
	// Rule, unless it is "", stands in for the file's rule. It decides which states
	// exist, and where RLE with no position lies on a bounded grid.
	Rule string
	// FallbackRule is like Rule, but only for a file that names no rule. [Pattern.Rule] stays "".
	FallbackRule string
	// InputLimit is the most bytes to read, counted after decompression; 0 is 1 GiB.
	// See [ErrInputLimit].
	InputLimit int64
	// MemoryLimit is the most bytes that the pattern may take; 0 is the
	// default of a game. See [gameoflife.ErrMemoryLimit].
	MemoryLimit int64
	// RuleParser reads the rule. A table that the file or its zip bundle defines comes before
	// its Tables. Marks are kept unasked where the pattern would run differently without them.
	RuleParser gameoflife.RuleParser
	// Member names the pattern to read from a zip bundle that holds several.
	Member string
}

// Read reads a pattern in any format, within the default limits.
func Read(r io.Reader) (Pattern, error) { return Reader{}.Read(r) }

// Read reads r to its end, a piece at a time, and returns the pattern in it.
// It decompresses gzip, and opens a zip bundle. Of several patterns in a file it
// returns the first, with a notice; see [Reader.All].
func (reader Reader) Read(r io.Reader) (Pattern, error) {
	b, r, err := reader.openBundle(r)
	switch {
	case err != nil:
		return Pattern{}, err
	case b != nil:
		return b.read()
	}
	return reader.read(r, nil)
}

// read is Read for what is no bundle, though it may be in one that has tables.
func (reader Reader) read(r io.Reader, bundled rule.Lookup) (Pattern, error) {
	r, stop := unpacked(r)
	defer stop()
	src := reader.newSource(&limitedReader{stickyReader: stickyReader{r: r}, limit: cmp.Or(reader.InputLimit, defaultInputLimit)})
	src.bundled = bundled
	src.inputLimit = math.MaxInt64 // the limit is on all of r
	p, err := reader.readNext(src)
	if err == nil && src.err == nil {
		_, src.err = io.Copy(io.Discard, src.r) // a checksum comes last
	}
	if src.err != nil && !errors.Is(src.err, io.EOF) {
		err = src.err
	}
	if err != nil {
		return Pattern{}, err
	}
	if !src.split.hasText {
		p.Notices = append(p.Notices, "the file is empty, so the board is too")
	}
	if src.split.next != none {
		p.Notices = append(p.Notices, format.MorePatterns)
	} else if src.split.doubted {
		p.Notices = append(p.Notices, format.MaybeMorePatterns)
	}
	return p, nil
}

// readNext reads the pattern that src has come to.
func (reader Reader) readNext(src *source) (Pattern, error) {
	src.start()
	src.unquote()
	d := decoder{src: src, memoryLimit: src.memoryLimit, override: reader.Rule, fallback: reader.FallbackRule, parser: reader.RuleParser}
	d.cells.limit = d.memoryLimit
	err := d.decode(reader.Format)
	// Input that breaks off looks malformed too, but that is not the cause.
	if err := cmp.Or(src.failure(), d.cells.err, err); err != nil {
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
	override    string         // the caller's rule
	fallback    string         // the caller's, for a file with none
	stateLines  [allStates]int // where each state first occurs
	parser      gameoflife.RuleParser
	definition  definition
	defined     rule.Lookup // what the definition gives, once it is read
	noPattern   error       // to report if the file has nothing but titles
}

func (d *decoder) decode(format Format) (err error) {
	if err := refuseArchive(d.src.unread()); err != nil {
		return err
	}
	if split := d.src.split; split.kind == none && split.stage != undefined {
		return d.refuseLoneDefinition()
	}
	if format == "" && d.src.split.last != none {
		if format, err = d.formatOfLater(); err != nil {
			return err
		}
	}
	if format == "" {
		if format, err = d.detect(); err != nil {
			return err
		}
	}
	c, err := format.codec()
	if err != nil {
		return err
	}
	d.pattern.Format = format
	if err := c.read(d); err != nil {
		return err
	}
	return d.settle()
}

// eachLine calls take with each line that is not blank, as it came and tidy.
func (d *decoder) eachLine(take func(line, text string, number int) error) error {
	for {
		line, number, ok := d.src.readLine()
		if !ok {
			return nil
		}
		if text, _ := tidy(line); text != "" {
			if err := take(line, text, number); err != nil {
				return err
			}
		}
	}
}

// addTitle keeps a line of prose above the pattern as a comment.
func (d *decoder) addTitle(line, text string, number int) error {
	d.noteTitle(text, number)
	if isUnderline(text) {
		return nil
	}
	return d.addComment(strings.TrimSpace(afterMark(line, "")))
}

func (d *decoder) noteTitle(text string, number int) {
	if d.noPattern == nil {
		d.noPattern = syntaxError(number, "no pattern here: %s is not in the format %s", quote(text), d.pattern.Format)
	}
}

// requireStart refuses a file in which no pattern followed the titles.
func (d *decoder) requireStart(started bool) error {
	if started {
		return nil
	}
	return d.noPattern
}

// readDescription takes the text of a #D line.
func (d *decoder) readDescription(text string) error {
	if name, ok := cutPrefixFold(text, "Name:"); ok {
		return d.setOnce(&d.pattern.Name, strings.TrimSpace(name))
	}
	if author, ok := cutPrefixFold(text, "Author:"); ok {
		return d.setOnce(&d.pattern.Author, strings.TrimSpace(author))
	}
	return d.addComment(text)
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
