package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife/internal/field"
	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/object"
)

type censusCommand struct {
	analysisCommand

	places bool
}

func newCensus(c *console) *cobra.Command {
	census := &censusCommand{analysisCommand: analysisCommand{console: c}}
	cmd := &cobra.Command{
		Use:   "census [SEED]",
		Short: "List the objects that a pattern settles into",
		Long: `Run a pattern until it settles, and count the objects that it leaves, escaping
spaceships included. Objects that merely sit close count as their parts.

` + seedHelp,
		Example: `  life census r-pentomino
  life census acorn --places
  life census random:256x256 --seed 7 --json
  life census random:64x64 --rule B36/S23 --limit 1e5`,
		RunE: func(cmd *cobra.Command, args []string) error { return census.ask(cmd.Context(), args, census.count) },
	}
	cmd.Flags().BoolVar(&census.places, "places", false, "also list where each object is")
	census.add(cmd)
	return cmd
}

func (c *censusCommand) count(ctx context.Context, a *analysisCommand, s *input) error {
	// With too little memory for a field, a census ends after other ticks. The threads must not decide that.
	if s.budget.isShare && s.budget.limit < field.Bytes {
		return errAlone
	}
	var ash object.Ash
	err := a.watch(s, func(opts *object.Options) (err error) {
		ash, err = object.Census(ctx, s.Board, opts)
		return err
	})
	if err != nil {
		return err
	}
	defer a.adviseOn(ash.Kind)
	if c.json {
		j := newAshJSON(ash, s.Rule)
		if c.places {
			j.Places = newPlacesJSON(ash.Places)
		}
		return a.console.printJSON(ctx, j)
	}
	text := report.Census(ash) + "\n"
	if len(ash.Objects) > 0 {
		text += "\n" + objectTable(ash.Objects, nil)
		if c.places {
			text += "\nAfter " + report.Counted(ash.Ticks, "generation") + ":\n\n" + placeTable(ash)
		}
	}
	return a.console.printText(ctx, text)
}

func placeTable(ash object.Ash) string {
	names := map[string]string{}
	for _, o := range ash.Objects {
		names[o.Apgcode] = cmp.Or(o.Name, o.Apgcode)
	}
	rows := [][]string{{"X", "Y", "Width", "Height", "Period", "Move", "Object"}}
	for _, p := range newPlacesJSON(ash.Places) {
		rows = append(rows, []string{p.X, p.Y, p.Width, p.Height, fmt.Sprint(p.Period), fmt.Sprint(p.DX, ",", p.DY), names[p.Apgcode]})
	}
	return table(rows, len(rows[0])-1)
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
	Places    []placeJSON `json:"places,omitzero"`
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

type placeJSON struct {
	Apgcode string `json:"apgcode"`
	boxJSON
	Period int64 `json:"period"`
	DX     int64 `json:"dx"`
	DY     int64 `json:"dy"`
}

func newPlacesJSON(places []object.Place) []placeJSON {
	list := make([]placeJSON, len(places))
	for i, p := range places {
		list[i] = placeJSON{p.Apgcode, newBoxJSON(p.X, p.Y, big.NewInt(p.Width), big.NewInt(p.Height)), p.Period, p.DX, p.DY}
	}
	return list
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
