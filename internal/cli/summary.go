package cli

import (
	"context"
	"encoding/json"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/pattern"
)

// summary is what --json prints. Numbers are strings, since they outgrow 64 bits.
type summary struct {
	Generation string            `json:"generation"`
	Population string            `json:"population"`
	X          string            `json:"x"`
	Y          string            `json:"y"`
	Width      string            `json:"width"`
	Height     string            `json:"height"`
	Rule       string            `json:"rule"`
	Format     pattern.Format    `json:"format"`
	Engine     gameoflife.Engine `json:"engine,omitempty"`
}

func summarise(p pattern.Pattern) summary {
	x, y, w, h := p.Board.Extent()
	return summary{
		Generation: p.Generation.String(),
		Population: p.Board.Population().String(),
		X:          x.String(),
		Y:          y.String(),
		Width:      w.String(),
		Height:     h.String(),
		Rule:       printable(p.Rule), // JSON lets some control characters through
		Format:     p.Format,
	}
}

// printJSON sends value to standard output, on one line.
func (c *console) printJSON(ctx context.Context, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return c.printText(ctx, string(text)+"\n")
}
