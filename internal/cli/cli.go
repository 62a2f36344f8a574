// Package cli is the life command.
//
// Each subcommand has a file of its own, and is built from shared parts: flags.go has the
// common flags, seed.go reads the seed, each.go goes through a stream of them,
// output.go writes patterns, and console.go and progress.go talk to the user.
// errors.go turns what went wrong into a message and an exit status.
// memory.go keeps the process within --memory, and partial.go and resume.go keep an unfinished run.
package cli

import (
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife/internal/interrupt"
)

// Main runs the command in os.Args, and returns its exit status.
func Main() int {
	ctx, c := interrupt.Context(), newConsole()
	root := newRoot(c)
	cmd := root
	err := interrupt.Guard(func() (err error) {
		cmd, err = root.ExecuteContextC(ctx)
		return err
	})
	c.progress.close()
	if err == nil {
		err = c.stdout.err // cobra drops the errors of its own writes
	}
	return c.report(err, cmd.CommandPath())
}

func newRoot(c *console) *cobra.Command {
	root := &cobra.Command{
		Use:   "life",
		Short: "Conway's Game of Life on an infinite board",
		Long: `Conway's Game of Life on an infinite board.

Each cell is live or dead, and has eight neighbours. In every tick:
  1. A live cell with fewer than two live neighbours dies.
  2. A live cell with two or three lives on.
  3. A live cell with more than three dies.
  4. A dead cell with exactly three comes to life.

A seed is a file or a pipe in any common format: RLE, macrocell, plaintext, Life
1.05 or 1.06, MCell, a table of numbers, or a grid of X for live and - for dead.
It may also be a built-in name, an apgcode or a random soup.`,
		Example: `  echo "X X X" | life run             tick a blinker once
  life run acorn -n 5206              print generation 5206 of a built-in
  life patterns                       list the built-in patterns
  life info gun.rle                   describe a pattern
  life identify pulsar                find its period, speed or lifespan
  life edit glider --add block@-8,-4  join two patterns
  life convert gun.rle gun.cells      change its format`,
		Version:                    version(),
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
	}
	root.SetOut(&c.stdout)
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return flagError(err) })
	root.AddCommand(newRun(c), newInfo(c), newConvert(c), newEdit(c), newFind(c), newPatterns(c), newIdentify(c), newCensus(c),
		newSearch(c), newWorker(c), newRender(c), newPlot(c), newWatch(c), newServe(c))
	root.Flags().Bool("version", false, "print the version")
	root.InitDefaultCompletionCmd()
	requireSubcommands(root)
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Args = func(_ *cobra.Command, args []string) error {
			if topic, _, _ := root.Find(args); topic == root {
				return root.ValidateArgs(args)
			}
			return nil
		}
	}
	return root
}

// requireSubcommands makes an unknown subcommand a usage error, at any depth.
func requireSubcommands(cmd *cobra.Command) {
	if !cmd.HasSubCommands() {
		return
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		hint := ""
		if _, err := os.Stat(args[0]); err == nil && !cmd.HasParent() {
			hint = fmt.Sprintf("; to run that file, use 'life run %s'", args[0])
		} else if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
			hint = fmt.Sprintf("; did you mean '%s %s'?", cmd.CommandPath(), near[0])
		}
		return usagef("unknown command %q%s", args[0], hint)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	for _, sub := range cmd.Commands() {
		requireSubcommands(sub)
	}
}

// version returns the tag or commit that the go command stamped into the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
