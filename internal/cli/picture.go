package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/atomicfile"
	"github.com/gameoflife/gameoflife/internal/play/render"
	"github.com/gameoflife/gameoflife/internal/report"
)

// pictureCommand is what render and plot share.
type pictureCommand struct {
	console *console
	seed    seedFlags
	span    spanFlags
	engine  engineFlags
	output  output
	every   *big.Int
	formats []string
	format  string
	theme   render.Theme
}

// add gives cmd the flags that come first in its help.
func (p *pictureCommand) add(cmd *cobra.Command, defaultTicks, everyUsage string) {
	takesSeed(cmd)
	p.span.add(cmd)
	cmd.Flags().Lookup("ticks").Usage = "advance by `N` generations (default: " + defaultTicks + ")"
	addFlag(cmd, flag{name: "every", usage: everyUsage}, &p.every, parseStride)
	addFlag(cmd, flag{name: "output", short: "o", usage: "write to `FILE`", files: true}, &p.output.file, parseText)
	addFlag(cmd, flag{name: "format", usage: "write this `FORMAT`: " + listChoices(p.formats) + " (default: by the name of -o)", choices: p.formats},
		&p.format, func(s string) (string, error) {
			if s = strings.ToLower(s); !slices.Contains(p.formats, s) {
				return "", errors.New("the formats are " + listChoices(p.formats))
			}
			return s, nil
		})
	themes := render.Themes()
	var names []string
	for _, theme := range themes {
		names = append(names, theme.Name)
	}
	p.theme = themes[0]
	addFlag(cmd, flag{name: "theme", usage: "use this `THEME`: " + listChoices(names) + " (default: " + names[0] + ")", choices: names},
		&p.theme, func(s string) (render.Theme, error) {
			if i := slices.Index(names, strings.ToLower(s)); i >= 0 {
				return themes[i], nil
			}
			return render.Theme{}, errors.New("the themes are " + listChoices(names))
		})
}

// addShared gives cmd the flags that come last in its help.
func (p *pictureCommand) addShared(cmd *cobra.Command) {
	p.seed.add(cmd)
	p.engine.add(cmd)
	addQuietFlag(cmd, p.console)
}

// check settles the format, and finds the faults that need no seed to be read.
func (p *pictureCommand) check() error {
	if err := p.span.check(); err != nil {
		return err
	}
	p.format = cmp.Or(p.format, strings.ToLower(strings.TrimPrefix(filepath.Ext(p.output.file), ".")))
	if p.format == "txt" {
		p.format = "text"
	}
	switch {
	case !slices.Contains(p.formats, p.format):
		return usagef("the name %s gives no format; end it in one of these, or use --format: %s", p.output.file, listChoices(p.formats))
	case p.output.toFile():
		return p.output.fileError(atomicfile.Check(p.output.file))
	case p.console.onScreen && (p.format == "png" || p.format == "gif"):
		return usagef("a terminal cannot show a %s; name a file with -o", strings.ToUpper(p.format))
	}
	return nil
}

// load reads the seed, and returns it with the generation at which to stop.
func (p *pictureCommand) load(ctx context.Context, args []string, defaultTicks int64) (s *input, last *big.Int, err error) {
	if s, err = p.seed.load(ctx, p.console, args); err != nil {
		return nil, nil, err
	}
	if info, err := os.Stat(p.output.file); err == nil && info.Mode().IsRegular() && os.SameFile(info, s.File) {
		return nil, nil, p.output.fileError(errors.New("it is the seed; name another file"))
	}
	p.span.ticks = cmp.Or(p.span.ticks, big.NewInt(defaultTicks))
	if last, err = p.span.last(s); err != nil {
		return nil, nil, err
	}
	return s, last, s.prepare(p.console)
}

// stepsOf returns the ticks to each generation after the seed, for visit. It fails if they make more than most.
func stepsOf(stride, span *big.Int, most int64, what string) (next func(*big.Int) *big.Int, err error) {
	if span.Cmp(new(big.Int).Mul(stride, big.NewInt(most))) > 0 {
		return nil, errors.New("that makes more than " + report.Grouped(big.NewInt(most)) + " " + what + ", which is the limit; raise --every, or leave it out")
	}
	return func(ticks *big.Int) *big.Int { return new(big.Int).Add(ticks, stride) }, nil
}

// visit plays a game, and shows see the seed, each count of ticks that next gives, and the last generation.
// Like seed.start, it takes the seed's board away.
func (p *pictureCommand) visit(ctx context.Context, s *input, last *big.Int, stage string,
	next func(ticks *big.Int) *big.Int, see func(generation *big.Int, b gameoflife.Board) error,
) error {
	g, err := s.start(p.engine, last)
	if err != nil {
		return err
	}
	defer p.console.begin(func() (string, float64) {
		label, done := g.task()()
		return stage + label, done
	})()
	for ticks := new(big.Int); ; ticks = next(ticks) {
		now := new(big.Int).Add(g.first, ticks)
		if now.Cmp(last) >= 0 {
			break
		}
		if err := g.advanceTo(ctx, now); err != nil {
			return err
		}
		if err := see(now, g.board()); err != nil {
			return err
		}
	}
	if err := g.advanceTo(ctx, last); err != nil {
		return err
	}
	return see(last, g.release())
}

// write sends a result to the file, or to standard output if there is none.
func (p *pictureCommand) write(ctx context.Context, fill func(io.Writer) error) error {
	if !p.output.toFile() {
		return p.console.print(ctx, fill)
	}
	err := atomicfile.Write(ctx, p.output.file, fill)
	if errors.As(err, new(*stoppedError)) {
		return err // the game's fault, not the file's
	}
	return p.output.fileError(err)
}

// caption names a seed in one line that is safe to show.
func (s *input) caption() string {
	return printable(strings.Join(strings.Fields(cmp.Or(s.Name, filepath.Base(s.Source))), " "))
}
