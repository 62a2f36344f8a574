package cli

import (
	"context"
	"errors"
	"image"
	"math/big"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

type editCommand struct {
	console *console
	seed    seedFlags
	output  output
	json    bool
	steps   []editStep // in the order typed
	added   []string   // the seeds of --add
}

type editStep func(context.Context, *input) error

func newEdit(c *console) *cobra.Command {
	e := &editCommand{console: c}
	cmd := &cobra.Command{
		Use:   "edit [SEED]",
		Short: "Cut, turn, move and join patterns",
		Long: `Cut, turn, move and join patterns. The steps apply in the order typed, and each
may be given many times. x grows rightward and y downward; turns and flips are
about cell (0,0).

` + seedHelp,
		Example: `  life edit gosper --rotate 90 --origin             turn it, and put it back at (0,0)
  life edit glider --add block@-8,-4 | life census  see what a collision leaves
  life edit ash.rle --window 0,0,100,100 -o part.rle`,
		RunE: func(cmd *cobra.Command, args []string) error { return e.run(cmd.Context(), args) },
	}
	takesSeed(cmd)
	addStep(e, cmd, flag{name: "window", usage: "keep only the cells in the box `X,Y,W,H`"}, parseWindow,
		func(s *input, box geometry.Box) error {
			s.Crop(box)
			return nil
		})
	addStep(e, cmd, flag{name: "erase", usage: "erase the cells in the box `X,Y,W,H`"}, parseWindow,
		func(s *input, box geometry.Box) error {
			s.Board = gameoflife.Board(quad.Tree(s.Board).Outside(box))
			return nil
		})
	addStep(e, cmd, flag{name: "rotate", usage: "turn clockwise by `DEGREES`, a multiple of 90", choices: []string{"90", "180", "270"}}, parseTurn, e.orient)
	addStep(e, cmd, flag{name: "flip", usage: "negate this `COORDINATE`: x or y", choices: []string{"x", "y"}}, parseFlip, e.orient)
	addStep(e, cmd, flag{name: "move", usage: "move by `DX,DY`"}, parsePoint, func(s *input, by []*big.Int) error {
		s.Translate(by[0], by[1])
		return nil
	})
	cmd.Flags().BoolFunc("origin", "move the top left of the cells to (0,0)", func(value string) error {
		wanted, err := strconv.ParseBool(value)
		if wanted {
			e.steps = append(e.steps, toOrigin)
		}
		return err
	})
	addFlag(cmd, flag{name: "add", usage: "lay `SEED@X,Y` over it, with its top left at X,Y", files: true}, &e.steps, e.parseAddition)
	addOutputFlag(cmd, &e.output)
	addFormatFlag(cmd, &e.output.format)
	addJSONFlag(cmd, &e.json)
	e.seed.add(cmd)
	addQuietFlag(cmd, c)
	return cmd
}

// addStep gives cmd a flag that adds a step each time that it is typed.
func addStep[T any](e *editCommand, cmd *cobra.Command, f flag, parse func(string) (T, error), apply func(*input, T) error) {
	addFlag(cmd, f, &e.steps, func(text string) ([]editStep, error) {
		value, err := parse(text)
		return append(e.steps, func(_ context.Context, s *input) error { return apply(s, value) }), err
	})
}

func (e *editCommand) run(ctx context.Context, args []string) error {
	if err := e.output.check(); err != nil {
		return err
	}
	e.seed.spareMarks(e.output, args)
	s, err := e.seed.load(ctx, e.console, args, e.added...)
	if err != nil {
		return err
	}
	if err := e.output.spare(s); err != nil {
		return err
	}
	for _, step := range e.steps {
		if err := step(ctx, s); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	cells := quad.Tree(s.Board)
	if grid := rule.GridOf(s.Rule); grid.Topology != rule.Unbounded && !grid.Box(cells.Box()).Holds(cells.Box()) {
		e.console.noticef("the result has cells outside the grid of rule %.80s, so it cannot be run as it is", s.Rule)
	}
	writes := e.output.toFile() || !e.json
	e.output.settle(e.console, s, gameoflife.Cell(cells.Root().MaxState()), writes)
	s.Format = e.output.format
	if writes {
		if err := e.output.write(ctx, e.console, s.Pattern); err != nil {
			return err
		}
	}
	if e.json {
		return e.console.printJSON(ctx, summarise(s.Pattern))
	}
	return nil
}

func (e *editCommand) orient(s *input, o geometry.Orientation) error {
	// The old cells and the new, and a list of which is which.
	if quad.Tree(s.Board).RoughBytes(s.budget.limit/4)*5/2 > s.budget.limit+s.budget.slack()/2 {
		return limit.MemoryError("turning or flipping the pattern", s.budget.limit)
	}
	if r, err := rule.Rule(s.Rules).LifeLike(); err == nil && !r.Keeps(o) {
		e.console.noticef("rule %.80s lacks that symmetry, so the pattern may now run differently", s.Rule)
	}
	s.Orient(o)
	return nil
}

// toOrigin drops the frame, so that a format without positions starts at (0, 0) too.
func toOrigin(_ context.Context, s *input) error {
	s.Board, s.Frame = s.Board.Normalize(), image.Rectangle{}
	return nil
}

func (e *editCommand) parseAddition(text string) ([]editStep, error) {
	at := strings.LastIndexByte(text, '@')
	if at <= 0 {
		return nil, errors.New("write a seed and a place, such as glider@10,-5")
	}
	word := text[:at]
	place, err := parsePoint(text[at+1:])
	e.added = append(e.added, word)
	return append(e.steps, func(ctx context.Context, s *input) error {
		top, err := e.seed.loadBeside(ctx, e.console, word, s)
		if err != nil {
			return err
		}
		added := quad.Tree(top.Board).Normalize().Translate(place[0], place[1])
		both, ok := quad.Tree(s.Board).OverlayWithin(added, s.room()-added.RoughBytes(s.budget.limit/16))
		if !ok {
			return limit.MemoryError("joining the patterns", s.budget.limit)
		}
		s.Board = gameoflife.Board(both)
		return nil
	}), err
}

func parseTurn(text string) (geometry.Orientation, error) {
	degrees, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSpace(text), "°"))
	if err != nil || degrees%90 != 0 {
		return 0, errors.New("write 90, 180, 270 or -90")
	}
	return geometry.Turned(false, degrees/90), nil
}

func parseFlip(text string) (geometry.Orientation, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "x":
		return geometry.FlipX, nil
	case "y":
		return geometry.FlipY, nil
	}
	return 0, errors.New("write x to swap left and right, or y to swap top and bottom")
}
