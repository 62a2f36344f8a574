package cli

import (
	"context"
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
			return flags.ask(cmd.Context(), c, args, question{json: asJSON, heading: true, answer: func(ctx context.Context, c *console, s *input, _ int) error {
				switch {
				case s.RuleErr != nil && flags.each: // a notice would be lost among the answers
					return s.RuleErr
				case s.RuleErr != nil:
					c.noticef("%s cannot be run without --rule: %v", s.Source, s.RuleErr)
				}
				if asJSON {
					return c.printJSON(ctx, summarise(s.Pattern))
				}
				if s.Origin != nil {
					s.Comments = append(s.Comments, s.Origin.String())
				}
				return c.printText(ctx, describe(s.Pattern))
			}})
		},
	}
	takesSeed(cmd)
	addJSONFlag(cmd, &asJSON)
	flags.addEach(cmd)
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
