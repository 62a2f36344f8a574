package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/pattern"
)

func newInfo(c *console) *cobra.Command {
	var flags seedFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "info [SEED]",
		Short: "Describe a pattern",
		Long: `Describe a pattern: its name, rule, generation, population, size and place.

` + seedHelp,
		Example: `  life info acorn.rle
  life info xq4_153 --json
  life run acorn -n 5206 | life info`,
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := flags.load(cmd.Context(), c, args)
			if err != nil {
				return err
			}
			if s.ruleErr != nil {
				c.noticef("%s cannot be run without --rule: %v", s.source, s.ruleErr)
			}
			if asJSON {
				return c.printJSON(cmd.Context(), summarise(s.Pattern))
			}
			if s.origin != nil {
				s.Comments = append(s.Comments, s.origin.String())
			}
			return c.printText(cmd.Context(), describe(s.Pattern))
		},
	}
	takesSeed(cmd)
	addJSONFlag(cmd, &asJSON)
	flags.add(cmd)
	addQuietFlag(cmd, c)
	return cmd
}

// describe lists what is known of a pattern, a line for each fact.
func describe(p pattern.Pattern) string {
	var text strings.Builder
	line := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&text, "%-12s%s\n", label, printable(value))
		}
	}
	line("Name:", p.Name)
	line("Author:", p.Author)
	line("Format:", string(p.Format))
	line("Rule:", p.Rule)
	line("Generation:", report.Grouped(p.Generation))
	line("Population:", report.Grouped(p.Board.Population()))
	if x, y, w, h := p.Board.Extent(); w.Sign() > 0 {
		line("Size:", report.Grouped(w)+" x "+report.Grouped(h))
		line("Top left:", fmt.Sprintf("(%v, %v)", x, y))
	}
	if len(p.Comments) > 0 {
		text.WriteString("\n")
	}
	for _, comment := range p.Comments {
		text.WriteString(printable(comment) + "\n")
	}
	return text.String()
}
