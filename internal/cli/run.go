package cli

import (
	"context"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/pattern"
)

type runCommand struct {
	console *console
	seed    seedFlags
	span    spanFlags
	engine  engineFlags
	output  output
	every   *big.Int
	json    bool
}

func newRun(c *console) *cobra.Command {
	r := &runCommand{console: c}
	cmd := &cobra.Command{
		Use:   "run [SEED]",
		Short: "Advance a pattern and print the result",
		Long: `Advance a pattern and print the result, in the seed's format.

SEED is a pattern file, or - or nothing for piped input.
Counts may be written 1000000, 1_000_000, 1,000,000, 1e6 or 2^20.`,
		Example: `  echo "X X X" | life run                tick a blinker once
  life run toad.txt -n 4 --every 1       show each generation
  life run soup.rle -n 1e6 -o ash.rle    save the result
  life run ash.rle --to 2^21 --json      go on, and print only a summary
  life run seed.rle --rule B36/S23       play by other rules`,
		RunE: func(cmd *cobra.Command, args []string) error { return r.run(cmd.Context(), args) },
	}
	takesSeed(cmd)
	r.span.add(cmd)
	addFlag(cmd, flag{name: "every", usage: "print the seed, every `N`th generation and the last"}, &r.every, parseStride)
	addFlag(cmd, flag{name: "output", short: "o", usage: "write the result to `FILE`", files: true}, &r.output.file, parseText)
	addFormatFlag(cmd, &r.output.format)
	addJSONFlag(cmd, &r.json)
	r.seed.add(cmd)
	r.engine.add(cmd)
	addQuietFlag(cmd, c)
	return cmd
}

func (r *runCommand) run(ctx context.Context, args []string) error {
	if err := r.check(); err != nil {
		return err
	}
	s, err := r.seed.load(ctx, r.console, args)
	if err != nil {
		return err
	}
	last, err := r.span.last(s)
	if err != nil {
		return err
	}
	g, err := s.start(r.engine, last)
	if err != nil {
		return err
	}
	r.output.settle(r.console, s)
	if r.output.toFile() || !r.json {
		r.output.warnOfLoss(r.console, s)
	}
	result, engine, err := r.play(ctx, g, s.Pattern)
	if err != nil {
		return err
	}
	if r.output.toFile() || !r.json {
		if err := r.output.write(ctx, r.console, result); err != nil {
			return err
		}
	}
	if r.json || r.every != nil && r.output.toFile() {
		return r.show(ctx, result, engine)
	}
	return nil
}

// check finds the faults that need no seed to be read.
func (r *runCommand) check() error {
	if r.every != nil && r.span == (spanFlags{}) && r.every.Cmp(big.NewInt(1)) > 0 {
		return usagef("--every needs -n or --to, to say where to stop")
	}
	if err := r.span.check(); err != nil {
		return err
	}
	return r.output.check()
}

// play runs the game to its end, showing the generations before it that --every asks for.
// It returns p with the last generation's cells, and the engine that got there.
func (r *runCommand) play(ctx context.Context, g *game, p pattern.Pattern) (pattern.Pattern, gameoflife.Engine, error) {
	defer r.console.begin(g.task())()
	p.Format = r.output.format
	for next := g.first; ; next = new(big.Int).Add(next, r.every) {
		atEnd := r.every == nil || next.Cmp(g.last) >= 0
		if atEnd {
			next = g.last
		}
		if err := g.advanceTo(ctx, next); err != nil {
			return p, "", err
		}
		now := p
		now.Board, now.Generation = g.Board(), next
		if atEnd {
			return now, g.engine(), nil
		}
		err := r.show(ctx, now, g.engine())
		if err == nil && !r.json {
			err = r.console.printText(ctx, "\n")
		}
		if err != nil {
			return p, "", err
		}
	}
}

// show prints one generation.
func (r *runCommand) show(ctx context.Context, p pattern.Pattern, engine gameoflife.Engine) error {
	if !r.json {
		return r.output.print(ctx, r.console, p)
	}
	s := summarise(p)
	s.Engine = engine
	return r.console.printJSON(ctx, s)
}
