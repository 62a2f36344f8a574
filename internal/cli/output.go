package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/atomicfile"
	"github.com/gameoflife/gameoflife/pattern"
)

// output is where a command's pattern goes, and in which format.
type output struct {
	file   string         // "" or "-" is standard output
	format pattern.Format // "" until settled, unless --format gave it
}

func (o *output) toFile() bool { return o.file != "" && o.file != "-" }

// check finds out before any long work whether the file can be written.
func (o *output) check() error {
	if !o.toFile() {
		return nil
	}
	return o.fileError(atomicfile.Check(o.file))
}

// settle chooses the format: by --format, else the file's extension, else the seed's.
func (o *output) settle(c *console, s *seed) {
	byName, known := pattern.FormatForFile(o.file)
	if known {
		o.format = cmp.Or(o.format, byName)
	} else if o.format == "" {
		o.format = s.Format
		if extension := filepath.Ext(o.file); extension != "" {
			c.noticef("%s names no format, so %s is written as %s; --format chooses another", extension, o.file, o.format)
		}
	}
}

// warnOfLoss gives notice if the seed's rule will be dropped, and with it the pattern's meaning.
func (o *output) warnOfLoss(c *console, s *seed) {
	if conway := s.ruleErr == nil && s.rules == (gameoflife.Rules{}); !conway && !o.format.HoldsRule() {
		c.noticef("the %s format does not hold the rule %.80s; --format rle keeps it", o.format, s.Rule)
	}
}

// write sends p to the file, or to standard output if there is none.
func (o *output) write(ctx context.Context, c *console, p pattern.Pattern) error {
	defer c.begin(func() (string, float64) { return "writing", -1 })()
	if !o.toFile() {
		return o.print(ctx, c, p)
	}
	return o.fileError(atomicfile.Write(ctx, o.file, func(w io.Writer) error { return pattern.Write(w, p, o.format) }))
}

// print sends p to standard output.
func (o *output) print(ctx context.Context, c *console, p pattern.Pattern) error {
	return c.print(ctx, func(w io.Writer) error { return pattern.Write(w, p, o.format) })
}

func (o *output) fileError(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", o.file, withoutPath(err))
	}
	return nil
}
