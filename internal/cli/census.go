package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/object"
)

type censusCommand struct{ analysisCommand }

func newCensus(c *console) *cobra.Command {
	census := &censusCommand{analysisCommand{console: c}}
	cmd := &cobra.Command{
		Use:   "census [SEED]",
		Short: "List the objects that a pattern settles into",
		Long: `Run a pattern until it settles, and count the objects that it leaves, escaping
spaceships included. Objects that merely sit close count as their parts.

` + seedHelp,
		Example: `  life census r-pentomino
  life census random:256x256 --seed 7 --json
  life census random:64x64 --rule B36/S23 --limit 1e5`,
		RunE: func(cmd *cobra.Command, args []string) error { return census.run(cmd.Context(), args) },
	}
	census.add(cmd)
	return cmd
}

func (c *censusCommand) run(ctx context.Context, args []string) error {
	s, err := c.load(ctx, args)
	if err != nil {
		return err
	}
	var ash object.Ash
	err = c.watch(s, func(opts *object.Options) (err error) {
		ash, err = object.Census(ctx, s.Board, opts)
		return err
	})
	if err != nil {
		return err
	}
	defer c.adviseOn(ash.Kind)
	if c.json {
		return c.console.printJSON(ctx, newAshJSON(ash, s.Rule))
	}
	text := report.Census(ash) + "\n"
	if len(ash.Objects) > 0 {
		text += "\n" + objectTable(ash.Objects, nil)
	}
	return c.console.printText(ctx, text)
}

// objectTable lists objects in the order given. The apgcode comes late, as it may be long.
// If samples is not nil, it gives a last column.
func objectTable(objects []object.Count, samples func(apgcode string) string) string {
	const widestAligned = 32 // one long apgcode must not push every row's samples off the screen
	rows := [][4]string{{"Count", "Name", "Apgcode", "Sample soups"}}
	for _, o := range objects {
		row := [4]string{report.Grouped(big.NewInt(o.Count)), cmp.Or(o.Name, "-"), o.Apgcode}
		if samples != nil {
			row[3] = samples(o.Apgcode)
		}
		rows = append(rows, row)
	}
	var countWidth, nameWidth, codeWidth int
	for _, row := range rows {
		countWidth, nameWidth = max(countWidth, len(row[0])), max(nameWidth, len(row[1]))
		if len(row[2]) <= widestAligned {
			codeWidth = max(codeWidth, len(row[2]))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		rest := row[2]
		if samples != nil {
			rest = fmt.Sprintf("%-*s  %s", codeWidth, row[2], row[3])
		}
		fmt.Fprintf(&text, "%*s  %-*s  %s\n", countWidth, row[0], nameWidth, row[1], rest)
	}
	return text.String()
}

type ashJSON struct {
	Kind      object.Kind `json:"kind"`
	Observed  bool        `json:"observed,omitempty"`
	Lifespan  *int64      `json:"lifespan,omitempty"`
	Objects   objectsJSON `json:"objects"`
	Unsettled *int64      `json:"unsettled,omitempty"`
	Ticks     int64       `json:"ticks"`
	Rule      string      `json:"rule"`
}

func newAshJSON(ash object.Ash, rule string) ashJSON {
	j := ashJSON{Kind: ash.Kind, Observed: ash.Kind == object.Grows, Objects: ash.Objects, Ticks: ash.Ticks, Rule: rule}
	if hasLifespan(ash.Kind) {
		j.Lifespan = &ash.Lifespan
	}
	if ash.Kind == object.Grows || ash.Kind == object.Unknown {
		j.Unsettled = &ash.Unsettled
	}
	return j
}

// objectsJSON maps apgcodes to counts. Unlike a Go map, it keeps their order.
type objectsJSON []object.Count

func (objects objectsJSON) MarshalJSON() ([]byte, error) {
	members := make([]string, len(objects))
	for i, o := range objects {
		code, err := json.Marshal(o.Apgcode)
		if err != nil {
			return nil, err
		}
		members[i] = fmt.Sprintf("%s:%d", code, o.Count)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}
