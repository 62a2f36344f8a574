package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/atomicfile"
	"github.com/gameoflife/gameoflife/internal/format"
	"github.com/gameoflife/gameoflife/internal/seed"
	"github.com/gameoflife/gameoflife/pattern"
)

// output is where a command's pattern goes, and in which format.
type output struct {
	file    string         // "" or "-" is standard output
	format  pattern.Format // "" until settled, unless --format gave it
	unasked bool           // the user has named no format, by flag or by extension
	tables  fs.FS          // those that need no definition in the file
	memory  int64          // the limit for writing
	warned  []string       // what the user has been told that the format drops
}

func (o *output) toFile() bool { return o.file != "" && o.file != "-" }

// isStdout reports whether the file is standard output by another name, such as /dev/stdout.
func (o *output) isStdout() bool {
	file, _ := os.Stat(o.file)
	stdout, _ := os.Stdout.Stat()
	return os.SameFile(file, stdout)
}

// nameParts splits the file's name, as into "runs/ash", ".rle" and ".gz".
func (o *output) nameParts() (name, extension, compression string) {
	if last := filepath.Ext(o.file); strings.EqualFold(last, ".gz") {
		compression = last
	}
	name = strings.TrimSuffix(o.file, compression)
	if extension = filepath.Ext(name); extension == filepath.Base(name) {
		extension = "" // the dot only hides the file
	}
	return strings.TrimSuffix(name, extension), extension, compression
}

// check finds out before any long work whether the file can be written.
func (o *output) check() error {
	if !o.toFile() {
		return nil
	}
	if byName, known := pattern.FormatForFile(o.file); known && o.format == "" && !byName.Writable() {
		return o.fileError(fmt.Errorf("the %s format can only be read; name the file .rle, or choose a --format", byName))
	}
	return o.fileError(atomicfile.Check(o.file))
}

// spare refuses to replace the seed's own file by only a part of what is in it.
func (o *output) spare(s *input) error {
	switch there, err := os.Stat(o.file); {
	case err != nil || !os.SameFile(there, s.File):
	case s.Bundled:
		return o.fileError(errors.New("the rest of the zip bundle would be lost; name another file"))
	case s.Cut:
		return o.fileError(errors.New("its cells outside the grid would be lost; name another file"))
	case slices.Contains(s.Notices, format.MorePatterns):
		return o.fileError(errors.New("its other patterns would be lost; name another file"))
	}
	return nil
}

// settle chooses the format: by --format, else the file's extension, else the seed's, else RLE.
// The cells to be written have states up to highest. If none will be written, it gives no notice.
func (o *output) settle(c *console, s *input, highest gameoflife.Cell, writes bool) {
	o.memory, o.tables = s.budget.limit, seed.InstalledTables()
	own := s.Format
	if s.Origin != nil {
		own = s.Origin.Format
	}
	switch byName, known := pattern.FormatForFile(o.file); {
	case o.format != "":
	case known && sharesExtension(byName, own) && holdsState(own, highest):
		o.format = own
	case known:
		o.format = byName
	default:
		o.unasked = true
		if o.format = own; !holdsState(own, highest) {
			o.format = pattern.RLE
			if own.Writable() && writes {
				c.noticef("the %s format does not hold %d states, so the result is written as rle", own, int(highest)+1)
			}
		}
		if _, extension, _ := o.nameParts(); extension != "" {
			c.noticef("%s names no format, so %s is written as %s; --format chooses another", extension, o.file, o.format)
		}
	}
	if writes {
		ruleAlone := s.Pattern // the rest is not known until the work is done
		ruleAlone.Board, ruleAlone.Generation = gameoflife.Board{}, nil
		o.warnOfLoss(c, ruleAlone)
	}
}

// sharesExtension reports whether files of two formats are named alike: .lif, or .csv.
func sharesExtension(a, b pattern.Format) bool {
	both := func(formats ...pattern.Format) bool {
		return slices.Contains(formats, a) && slices.Contains(formats, b)
	}
	return both(pattern.Life105, pattern.Life106) || both(pattern.Pairs, pattern.Matrix)
}

// holdsState reports whether a cell in the given state can be written in a format.
func holdsState(format pattern.Format, state gameoflife.Cell) bool {
	if state <= gameoflife.Live {
		return format.Writable()
	}
	cell, err := gameoflife.FromGrid([][]gameoflife.Cell{{state}})
	return err == nil && pattern.Write(io.Discard, pattern.Pattern{Board: cell, Rule: "B2/S/C256"}, format) == nil
}

// warnOfLoss gives notice, once, of each thing that the format drops and the future of p depends on.
func (o *output) warnOfLoss(c *console, p pattern.Pattern) {
	vital, _ := o.format.Omits(p)
	if vital = slices.DeleteFunc(vital, func(thing string) bool { return slices.Contains(o.warned, thing) }); len(vital) > 0 {
		c.noticef("%s", format.Omission(string(o.format), vital))
		o.warned = slices.Concat(o.warned, vital)
	}
}

// write sends p to the file, or to standard output if there is none.
func (o *output) write(ctx context.Context, c *console, p pattern.Pattern) error {
	o.warnOfLoss(c, p)
	defer c.begin(func() (string, float64) { return "writing", -1 })()
	switch {
	case !o.toFile():
		return o.print(ctx, c, p)
	case c.results != nil:
		return o.encode(c.results, p)
	}
	return o.fileError(o.fill(ctx, func(w io.Writer) error { return o.encode(w, p) }))
}

// fill replaces the file by what write gives it, compressed if its name says so.
func (o *output) fill(ctx context.Context, write func(io.Writer) error) error {
	return atomicfile.Write(ctx, o.file, func(w io.Writer) error {
		if _, _, compression := o.nameParts(); compression == "" {
			return write(w)
		}
		packed := gzip.NewWriter(w)
		if err := write(packed); err != nil {
			return err
		}
		return packed.Close()
	})
}

// print sends p to standard output. A result that has outgrown an RLE seed's
// format goes as macrocell, since the user asked for an answer and not for RLE.
func (o *output) print(ctx context.Context, c *console, p pattern.Pattern) error {
	encode := func(w io.Writer) error { return o.encode(w, p) }
	err := c.print(ctx, encode)
	if _, refused := errors.AsType[formatError](err); refused && o.unasked && o.format == pattern.RLE {
		c.noticef("the result is too large for rle, so it is printed as macrocell")
		o.format = pattern.Macrocell
		return c.print(ctx, encode)
	}
	return err
}

func (o *output) encode(w io.Writer, p pattern.Pattern) error {
	watched := watchedWriter{Writer: w}
	err := pattern.Writer{MemoryLimit: o.memory, Tables: o.tables}.Write(&watched, p, o.format)
	if err != nil && !watched.used && !errors.Is(err, gameoflife.ErrMemoryLimit) {
		return formatError{err}
	}
	return err
}

// formatError says that a format cannot hold a pattern, wherever it is written.
type formatError struct{ error }

func (e formatError) Unwrap() error { return e.error }

// watchedWriter tells a refusal, which comes before the first byte, from a failed write.
type watchedWriter struct {
	io.Writer

	used bool
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	w.used = true
	return w.Writer.Write(p)
}

func (o *output) fileError(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", o.file, withoutPath(err))
	}
	return nil
}
