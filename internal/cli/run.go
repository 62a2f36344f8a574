package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"math/big"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/atomicfile"
	"github.com/gameoflife/gameoflife/internal/seed"
	"github.com/gameoflife/gameoflife/pattern"
)

type runCommand struct {
	console    *console
	seed       seedFlags
	span       spanFlags
	engine     engineFlags
	output     output
	every      *big.Int
	checkpoint time.Duration
	json       bool
}

func newRun(c *console) *cobra.Command {
	r := &runCommand{console: c}
	cmd := &cobra.Command{
		Use:   "run [SEED]",
		Short: "Advance a pattern and print the result",
		Long: `Advance a pattern and print the result, in the seed's format or else RLE.

` + seedHelp + `
Counts may be written 1000000, 1_000_000, 1,000,000, 1e6, 2^20 or 10^100.

If a run with -o NAME.EXT is interrupted or meets a limit, it saves its last
complete generation as NAME.partial.mc, and prints the command that resumes.`,
		Example: `  echo "X X X" | life run                tick a blinker once
  life run toad -n 4 --every 1           show each generation
  life run random:64x64 --seed 7 -n 100  run a random soup
  life run soup.rle -n 1e6 -o ash.rle    save the result
  life run ash.rle --to 2^21 --json      go on, and print only a summary
  life run gun.rle -n 10^100 -o far.mc   leap
  life run seed.rle --rule B36/S23       play by other rules
  life run many.rle --each -n 99 --json  run every pattern in a file`,
		RunE: func(cmd *cobra.Command, args []string) error { return r.run(cmd.Context(), args) },
	}
	takesSeed(cmd)
	r.span.add(cmd)
	addFlag(cmd, flag{name: "every", usage: "print the seed, every `N`th generation and the last"}, &r.every, parseStride)
	addOutputFlag(cmd, &r.output)
	addFlag(cmd, flag{name: "checkpoint", usage: "save the run beside -o at this `INTERVAL`, as in 10m", choices: []string{"1m", "10m", "1h"}},
		&r.checkpoint, parseInterval)
	addFormatFlag(cmd, &r.output.format)
	addJSONFlag(cmd, &r.json)
	r.seed.addEach(cmd)
	r.seed.add(cmd)
	r.engine.add(cmd)
	addQuietFlag(cmd, c)
	return cmd
}

func (r *runCommand) run(ctx context.Context, args []string) error {
	if err := r.check(); err != nil {
		return err
	}
	r.seed.spareMarks(r.output, args)
	if r.output.toFile() && !r.output.isStdout() {
		r.console.resultFile = r.output.file
	}
	q := question{threads: r.engine.threads, json: r.json, answer: func(ctx context.Context, c *console, s *input, threads int) error {
		one := *r
		one.console, one.engine.threads = c, threads
		return one.advance(ctx, s)
	}}
	if r.seed.each && r.output.toFile() {
		return r.gather(ctx, args, q)
	}
	return r.seed.ask(ctx, r.console, args, q)
}

// gather writes the results of --each to one file. It leaves the seed's own file alone if that would lose a pattern.
func (r *runCommand) gather(ctx context.Context, args []string, q question) error {
	var outcome error
	err := r.output.fill(ctx, func(w io.Writer) error {
		buffered := bufio.NewWriter(w)
		r.console.results = &stream{to: buffered, name: r.output.file}
		outcome = r.seed.ask(ctx, r.console, args, q)
		if failed, ok := errors.AsType[someFailed](outcome); outcome != nil && (!ok || failed.all || isSeedFile(r.output.file, args)) {
			return outcome
		}
		return buffered.Flush()
	})
	if err != nil && errors.Is(err, outcome) {
		return advise(outcome, r.output.file+" was not written.")
	}
	return cmp.Or(r.output.fileError(err), outcome)
}

func isSeedFile(name string, args []string) bool {
	source, _ := os.Stdin.Stat()
	if len(args) > 0 && args[0] != seed.Stdin {
		source, _ = os.Stat(args[0])
	}
	file, _ := os.Stat(name)
	return os.SameFile(file, source)
}

// advance runs one seed, and gives the result.
func (r *runCommand) advance(ctx context.Context, s *input) error {
	last, err := r.span.last(s)
	if err != nil {
		return err
	}
	if err := cmp.Or(s.prepare(r.console), r.output.spare(s)); err != nil {
		return err
	}
	r.output.settle(r.console, s, gameoflife.Cell(s.Rules.States()-1), r.output.toFile() || !r.json)
	g, err := s.start(r.engine, last)
	if err != nil {
		return err
	}
	kept := r.newPartial(s, last)
	if err := r.play(ctx, g, s, kept); err != nil {
		return r.rescue(ctx, g, kept, err)
	}
	result := r.dress(s, g.release(), last)
	if r.output.toFile() || !r.json {
		if err := r.output.write(ctx, r.console, result); err != nil {
			return r.rescue(ctx, g, kept, err)
		}
	}
	kept.discard()
	if r.json || r.every != nil && r.output.toFile() {
		return r.show(ctx, result, g.engine())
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
	if r.checkpoint > 0 && r.seed.each {
		return usagef("--checkpoint saves one pattern, so it does not go with --each")
	}
	if r.checkpoint > 0 && !r.canSave() {
		return usagef("--checkpoint needs -o with a file, beside which it saves NAME.partial.mc")
	}
	if err := r.output.check(); err != nil || !r.canSave() {
		return err
	}
	err := r.output.partial().check()
	if err != nil && r.checkpoint == 0 { // the run may well never need the file
		r.console.warnf("if this run stops early, it will not be saved: %v", err)
		return nil
	}
	return err
}

// canSave reports whether the run has a place for its partial file.
func (r *runCommand) canSave() bool {
	return r.output.toFile() && !r.seed.each && !atomicfile.IsStream(r.output.file)
}

// play runs the game to its end, showing the generations before it that --every asks for.
func (r *runCommand) play(ctx context.Context, g *game, s *input, kept *partial) error {
	defer r.console.begin(g.task())()
	for now := g.first; r.every != nil && !r.console.unheard && now.Cmp(g.last) < 0; now = nextMultiple(now, s.Began(), r.every) {
		if err := kept.advance(ctx, g, now); err != nil {
			return err
		}
		err := r.show(ctx, r.dress(s, g.board(), now), g.engine())
		if err == nil && !r.json {
			err = r.console.printText(ctx, "\n")
		}
		if err != nil {
			return err
		}
	}
	return kept.advance(ctx, g, g.last)
}

// nextMultiple returns the first generation after now that is a whole number of strides from start.
func nextMultiple(now, start, stride *big.Int) *big.Int {
	next := new(big.Int).Sub(now, start)
	next.Sub(stride, next.Mod(next, stride))
	return next.Add(next, now)
}

// dress gives a generation's cells all that the seed's file said about them.
func (r *runCommand) dress(s *input, board gameoflife.Board, generation *big.Int) pattern.Pattern {
	p := s.Pattern
	p.Board, p.Generation, p.Format = board, generation, r.output.format
	return p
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
