package cli

import (
	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/quad"
)

func newConvert(c *console) *cobra.Command {
	var flags seedFlags
	var out output
	cmd := &cobra.Command{
		Use:   "convert SEED OUT",
		Short: "Write a pattern in another format",
		Long: `Write a pattern in another format: that of --format, or else of OUT's extension.

` + seedHelp + `
OUT is a file, or - for standard output.`,
		Example: `  life convert acorn.rle acorn.cells
  life convert acorn - --format grid
  echo "X X X" | life convert - blinker.rle`,
		Args: func(_ *cobra.Command, args []string) error {
			// A lone argument could be either, and a wrong guess would overwrite the seed.
			if len(args) != 2 {
				return usagef("convert takes a seed and a file to write, as in 'life convert in.rle out.cells'; either may be -")
			}
			if args[1] == "" {
				return usagef("the name of the file to write is empty")
			}
			return nil
		},
		ValidArgsFunction: completeSeed(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			out.file = args[1]
			if err := out.check(); err != nil {
				return err
			}
			flags.spareMarks(out, args)
			s, err := flags.load(cmd.Context(), c, args[:1])
			if err != nil {
				return err
			}
			if err := out.spare(s); err != nil {
				return err
			}
			out.settle(c, s, gameoflife.Cell(quad.Tree(s.Board).Root().MaxState()), true)
			return out.write(cmd.Context(), c, s.Pattern)
		},
	}
	addFormatFlag(cmd, &out.format)
	flags.add(cmd)
	addQuietFlag(cmd, c)
	return cmd
}
