package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife/pattern"
)

func newPatterns(c *console) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "patterns",
		Short: "List the built-in patterns",
		Long: `List the built-in patterns. Any command takes one of these names as its seed.

The cells, discoverers and years are those of Stephen Silver's Life Lexicon.
A speed of c/4 is one cell in four generations.`,
		Example: `  life patterns
  life patterns --json
  life run gosper-glider-gun -n 30`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usagef("patterns takes no arguments; 'life info NAME' describes one pattern")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !asJSON {
				return c.printText(cmd.Context(), tabulate(pattern.Builtins()))
			}
			var list []classicJSON
			for _, classic := range pattern.Builtins() {
				list = append(list, classicJSON(classic))
			}
			return c.printJSON(cmd.Context(), list)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the list as one JSON array")
	return cmd
}

type classicJSON struct {
	Name        string `json:"name"`
	Kind        string `json:"kind"`
	Description string `json:"description"`
	Discoverer  string `json:"discoverer,omitempty"`
	Year        int    `json:"year,omitempty"`
}

// tabulate lists the classics under a heading for each kind, in columns that line up throughout.
func tabulate(classics []pattern.Classic) string {
	var nameWidth, descriptionWidth int
	for _, classic := range classics {
		nameWidth, descriptionWidth = max(nameWidth, len(classic.Name)), max(descriptionWidth, len(classic.Description))
	}
	var text strings.Builder
	for i, classic := range classics {
		if i == 0 || classic.Kind != classics[i-1].Kind {
			fmt.Fprintf(&text, "\n%s%ss\n", strings.ToUpper(classic.Kind[:1]), classic.Kind[1:])
		}
		credit := classic.Discoverer
		if classic.Year != 0 {
			credit += fmt.Sprintf(", %d", classic.Year)
		}
		row := fmt.Sprintf("  %-*s  %-*s  %s", nameWidth, classic.Name, descriptionWidth, classic.Description, credit)
		text.WriteString(strings.TrimRight(row, " ") + "\n")
	}
	return strings.TrimPrefix(text.String(), "\n")
}
