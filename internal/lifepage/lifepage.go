// Package lifepage writes life.html: the page of package page, with the editor
// and engines compiled to WebAssembly (compile.go), all in one file (page.go).
package lifepage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/atomicfile"
	"github.com/gameoflife/gameoflife/internal/library"
	"github.com/gameoflife/gameoflife/internal/seed"
	"github.com/gameoflife/gameoflife/pattern"
)

const usage = `Usage: lifepage [-o FILE] [SEED]

Write one web page that plays and edits Life, with no server. It starts at SEED:
a pattern file, - for standard input, a name, an apgcode or random:WxH. The
default is a glider gun. The page is compiled from source, so this needs Go.

  -o, --output FILE   write to FILE (default: life.html)
`

// Main runs the command, and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	flags := pflag.NewFlagSet("lifepage", pflag.ContinueOnError)
	flags.Usage = func() { fmt.Fprint(stdout, usage) }
	output := flags.StringP("output", "o", "life.html", "")
	err := flags.Parse(args)
	if errors.Is(err, pflag.ErrHelp) {
		return 0
	} else if err == nil && flags.NArg() > 1 {
		err = errors.New("a page takes one seed")
	}
	if err != nil {
		fmt.Fprintf(stderr, "lifepage: %v; see lifepage --help\n", err)
		return 2
	}
	first, err := load(flags.Args(), *output)
	if err == nil {
		for _, notice := range first.Notices {
			fmt.Fprintf(stderr, "lifepage: %s: %s\n", first.Source, notice)
		}
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		defer stop()
		if err = write(ctx, *output, first); err == nil {
			return 0
		} else if ctx.Err() != nil {
			return 130
		}
	}
	fmt.Fprintf(stderr, "lifepage: %v\n", err)
	if errors.As(err, new(seed.UsageError)) {
		return 2
	}
	return 1
}

// load returns the seed, if the page can play it.
func load(words []string, output string) (*seed.Seed, error) {
	if len(words) == 0 {
		welcome, err := library.ByName(seed.Welcome)
		return seed.Loader{}.Made(welcome, seed.Welcome), err
	}
	s, err := seed.Loader{Reader: pattern.Reader{RuleParser: gameoflife.RuleParser{Marks: true}}, MissingTable: "put it beside the pattern"}.Load(words[0])
	if err != nil {
		return nil, err
	}
	if existing, err := os.Stat(output); err == nil && s.File != nil && os.SameFile(existing, s.File) {
		return nil, fmt.Errorf("%s: the page would replace its own seed; -o chooses another file", output)
	}
	if notice := s.CutToGrid(); notice != "" {
		s.Notices = append(s.Notices, notice)
	}
	if err = s.RuleErr; err == nil {
		_, err = gameoflife.NewGame(s.Board, &gameoflife.Options{Rules: s.Rules, Generation: s.Generation})
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Source, err)
	}
	if s.Name == "" && s.File != nil && s.File.Mode().IsRegular() {
		s.Name = filepath.Base(s.Source)
	}
	return s, nil
}

func write(ctx context.Context, output string, first *seed.Seed) error {
	if err := atomicfile.Check(output); err != nil {
		return err
	}
	program, err := Compile(ctx)
	if err != nil {
		return err
	}
	html, err := program.Page(first.Pattern)
	if err != nil {
		return fmt.Errorf("%s: %w", first.Source, err)
	}
	return atomicfile.Write(ctx, output, func(w io.Writer) error {
		_, err := w.Write(html)
		return err
	})
}
