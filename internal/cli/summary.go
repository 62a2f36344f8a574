package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/pattern"
)

// summary is what --json prints. Numbers are strings, since they outgrow 64 bits.
type summary struct {
	Generation string `json:"generation"`
	Population string `json:"population"`
	boxJSON
	Rule   string            `json:"rule"`
	Format pattern.Format    `json:"format"`
	Engine gameoflife.Engine `json:"engine,omitempty"`
}

type boxJSON struct {
	X      string `json:"x"`
	Y      string `json:"y"`
	Width  string `json:"width"`
	Height string `json:"height"`
}

func newBoxJSON(x, y, w, h *big.Int) boxJSON {
	return boxJSON{x.String(), y.String(), w.String(), h.String()}
}

func summarise(p pattern.Pattern) summary {
	return summary{
		Generation: p.Generation.String(),
		Population: p.Board.Population().String(),
		boxJSON:    newBoxJSON(p.Board.Extent()),
		Rule:       printable(p.Rule), // JSON lets some control characters through
		Format:     p.Format,
	}
}

// printJSON sends value to standard output, on one line. Under --each it must be an object, and gains an index.
func (c *console) printJSON(ctx context.Context, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if c.index != nil {
		text = fmt.Appendf(nil, `{"index":%d,%s`, *c.index, text[1:])
	}
	return c.printText(ctx, string(text)+"\n")
}
