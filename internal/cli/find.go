package cli

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/object"
)

type findCommand struct {
	console *console
	seed    seedFlags
	json    bool
}

func newFind(c *console) *cobra.Command {
	f := &findCommand{console: c}
	cmd := &cobra.Command{
		Use:   "find TARGET [SEED]",
		Short: "List where an object stands in a pattern",
		Long: `List where TARGET stands in a pattern with no other cell touching it, in any
orientation and, if it is periodic, any phase. TARGET is written as a seed is.

` + seedHelp,
		Example: `  life run acorn -n 5206 | life find glider
  life find pulsar ash.rle --json
  life find part.rle machine.mc`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 || len(args) > 2 {
				return usagef("find takes what to look for and where, as in 'life find glider ash.rle'")
			}
			return nil
		},
		ValidArgsFunction: completeSeed(2, 2),
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), args[0], args[1:]) },
	}
	addJSONFlag(cmd, &f.json)
	f.seed.add(cmd)
	addQuietFlag(cmd, c)
	return cmd
}

func (f *findCommand) run(ctx context.Context, targetWord string, args []string) error {
	s, err := f.seed.load(ctx, f.console, args, targetWord)
	if err != nil {
		return err
	}
	if err := s.checkRule(); err != nil {
		return err
	}
	target, err := f.seed.loadBeside(ctx, f.console, targetWord, s)
	if err != nil {
		return err
	}
	var matches []object.Match
	err = s.analyse(f.console, object.Options{}, nil, func(opts *object.Options) (err error) {
		opts.MemoryLimit = min(opts.MemoryLimit, s.room())
		matches, err = object.Find(ctx, s.Board, target.Board, opts)
		return err
	})
	if err != nil {
		return err
	}
	if f.json {
		list := make([]matchJSON, len(matches))
		for i, m := range matches {
			list[i] = matchJSON{newBoxJSON(m.Board.Extent()), m.Flipped, m.QuarterTurns, m.Phase}
		}
		return f.console.printJSON(ctx, struct {
			Matches []matchJSON `json:"matches"`
			Rule    string      `json:"rule"`
		}{list, s.Rule})
	}
	return f.console.printText(ctx, describeMatches(matches))
}

type matchJSON struct {
	boxJSON

	Flipped      bool `json:"flipped"`
	QuarterTurns int  `json:"quarter_turns"`
	Phase        int  `json:"phase"`
}

func describeMatches(matches []object.Match) string {
	if len(matches) == 0 {
		return "It is not there.\n"
	}
	rows := [][]string{{"X", "Y", "Width", "Height", "Phase", "Flipped", "Turned"}}
	for _, m := range matches {
		box, flipped := newBoxJSON(m.Board.Extent()), "no"
		if m.Flipped {
			flipped = "yes"
		}
		rows = append(rows, []string{box.X, box.Y, box.Width, box.Height, strconv.Itoa(m.Phase), flipped, strconv.Itoa(90 * m.QuarterTurns)})
	}
	return "It stands in " + report.Counted(int64(len(matches)), "place") + ".\n\n" + table(rows, len(rows[0]))
}

// table lines up the first columns of some rows on the right. Any others follow as they are.
func table(rows [][]string, aligned int) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, text := range row[:aligned] {
			widths[i] = max(widths[i], len(text))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			text.WriteString(strings.Repeat(" ", max(widths[i]-len(cell), 0)+2*min(i, 1)))
			text.WriteString(cell)
		}
		text.WriteByte('\n')
	}
	return text.String()
}
