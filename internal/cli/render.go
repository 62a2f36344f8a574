package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/play/raster"
	"github.com/gameoflife/gameoflife/internal/play/render"
	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/internal/rule"
)

const (
	stillSide, gifSide = 1280, 800 // the longest, unless the user sets a size
	gifTicks           = 120
	usualFrames        = 300
	mostFrames         = 100_000
	bytesPerPixel      = 6 // its sample, twice, and copies plain and packed
)

type renderCommand struct {
	pictureCommand

	size    render.Size
	painter render.Painter
	rate    float64
}

func newRender(c *console) *cobra.Command {
	r := &renderCommand{pictureCommand: pictureCommand{console: c, formats: []string{"png", "svg", "gif"}}, rate: 15}
	cmd := &cobra.Command{
		Use:   "render [SEED] -o FILE",
		Short: "Make a PNG, an SVG or an animated GIF",
		Long: `Make a PNG or an SVG of one generation, or a GIF of the run up to it.
Without -n, the GIF of an oscillator or a spaceship is a seamless loop.
The picture frames all the cells; where they outnumber the pixels, it shades by density.

` + seedHelp,
		Example: `  life render pulsar -o pulsar.svg --grid       the seed, with grid lines
  life render acorn -n 5206 -o ash.png          a later generation
  life render r-pentomino -n 300 -o run.gif     the run up to it
  life render lwss -o lwss.gif --grid           a seamless loop
  life render gosper -n 90 -o gun.gif --window -2,-2,50,30 --theme light`,
		RunE: func(cmd *cobra.Command, args []string) error { return r.run(cmd.Context(), args) },
	}
	r.add(cmd, fmt.Sprintf("0; for a GIF, one period or else %d", gifTicks), fmt.Sprintf("make a frame of every `N`th generation (default: for up to %d frames)", usualFrames))
	addFlag(cmd, flag{name: "fps", usage: "show `N` frames a second (default: 15)"}, &r.rate, parseFrameRate)
	addFlag(cmd, flag{name: "size", usage: "make the picture `WxH` pixels, as in 800x600", choices: []string{"800x600", "1920x1080"}},
		&r.size, func(s string) (size render.Size, err error) {
			size = r.size
			width, height, _ := strings.Cut(strings.ToLower(s), "x")
			if size.Width, err = parsePixels(width); err == nil {
				size.Height, err = parsePixels(height)
			}
			if err != nil {
				err = errors.New("write a width and a height in pixels, such as 800x600")
			}
			return size, err
		})
	addFlag(cmd, flag{name: "cell", usage: "make each cell `N` pixels wide"}, &r.size.Cell, parsePixels)
	addFlag(cmd, flag{name: "window", usage: "show only the cells in the box `X,Y,W,H`"}, &r.painter.Window, parseWindow)
	cmd.Flags().BoolVar(&r.painter.GridLines, "grid", false, "draw grid lines")
	r.addShared(cmd)
	return cmd
}

func (r *renderCommand) run(ctx context.Context, args []string) error {
	if r.output.file == "" && r.format == "" {
		return usagef("render needs -o with a file whose name ends in .png, .svg or .gif")
	}
	if err := r.check(); err != nil {
		return err
	}
	draw, ticks := r.still, int64(0)
	if r.size.Longest = stillSide; r.format == "gif" {
		draw, ticks, r.size.Longest = r.animate, gifTicks, gifSide
		if r.span == (spanFlags{}) {
			draw = r.loopOrAnimate
		}
	} else if r.every != nil {
		return usagef("--every chooses the frames of a GIF, but a %s shows one generation", strings.ToUpper(r.format))
	}
	s, last, err := r.load(ctx, args, ticks)
	if err != nil {
		return err
	}
	r.painter.Theme, r.painter.Rules = r.theme, s.Rules
	r.size.Hexagonal = rule.Rule(s.Rules).Hexagonal()
	if r.size.Width > 0 || r.painter.Window.W != nil {
		// The size is known already, so a refusal need not wait for the run.
		if _, err := r.frame(s, geometry.Box{}); err != nil {
			return err
		}
	}
	return draw(ctx, s, last)
}

func (r *renderCommand) still(ctx context.Context, s *input, last *big.Int) error {
	board := s.Board
	if span := new(big.Int).Sub(last, s.Generation); span.Sign() > 0 {
		board = gameoflife.Board{}
		err := r.visit(ctx, s, last, "", func(*big.Int) *big.Int { return span }, func(now *big.Int, b gameoflife.Board) error {
			if now.Cmp(last) == 0 {
				board = b
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	camera, err := r.frame(s, raster.BoxOf(board))
	if err != nil {
		return err
	}
	r.noteGrid(camera)
	defer r.console.begin(func() (string, float64) { return "drawing", -1 })()
	return r.write(ctx, func(w io.Writer) error {
		if r.format == "png" {
			return r.painter.PNG(w, board, camera)
		}
		return r.painter.SVG(w, board, camera, s.caption()+", generation "+report.Brief(last), strings.Join(s.Comments, "\n"))
	})
}

// animate plays the run twice, to frame it and then to draw it, since its boards may not fit in memory together.
func (r *renderCommand) animate(ctx context.Context, s *input, last *big.Int) error {
	span := new(big.Int).Sub(last, s.Generation)
	next, err := stepsOf(cmp.Or(r.every, frameStride(span)), span, mostFrames, "frames")
	if err != nil {
		return err
	}
	var cells geometry.Box
	if r.painter.Window.W == nil {
		rehearsal := s.copy()
		err := r.visit(ctx, rehearsal, last, "framing ", next, func(_ *big.Int, b gameoflife.Board) error {
			cells = cells.Union(raster.BoxOf(b))
			return nil
		})
		if err != nil {
			return err
		}
	}
	camera, err := r.frame(s, cells)
	if err != nil {
		return err
	}
	r.noteGrid(camera)
	return r.write(ctx, func(w io.Writer) error {
		gif := render.NewGIF(w, &r.painter, r.rate)
		if err := r.visit(ctx, s, last, "drawing ", next, func(_ *big.Int, b gameoflife.Board) error { return gif.Add(b, camera) }); err != nil {
			return err
		}
		return gif.Close()
	})
}

// frameStride returns a stride for a GIF of the usual length. It is odd, so that blinkers still blink.
func frameStride(span *big.Int) *big.Int {
	stride := new(big.Int).Add(span, big.NewInt(usualFrames-1))
	return stride.SetBit(stride.Quo(stride, big.NewInt(usualFrames)), 0, 1)
}

// frame returns the camera for a picture of some cells.
func (r *renderCommand) frame(s *input, cells geometry.Box) (raster.Camera, error) {
	box := r.painter.Window
	if box.W == nil {
		// A grid too large to show cell by cell would only hide the pattern.
		grid, side := rule.Rule(s.Rules).Grid().Box(cells), big.NewInt(int64(r.size.Longest))
		if grid.W.Cmp(side) <= 0 && grid.H.Cmp(side) <= 0 {
			cells = cells.Union(grid)
		}
		box = render.Padded(cells)
	}
	camera, err := r.size.Camera(box)
	if err != nil {
		return camera, fmt.Errorf("%w; choose a smaller --size or --cell, or a part with --window", err)
	}
	if sampled := camera.Upright(); int64(sampled.Width*sampled.Height)*bytesPerPixel > max(s.budget.limit, s.budget.slack()) {
		return camera, limit.MemoryError(fmt.Sprintf("a picture of --size %dx%d", camera.Width, camera.Height), s.budget.limit)
	}
	return camera, nil
}

func (r *renderCommand) noteGrid(c raster.Camera) {
	if r.painter.GridLines && math.Round(math.Exp2(c.Zoom)) < render.SmallestGridCell {
		r.console.noticef("cells under %d pixels wide have no room for grid lines; --cell or --window makes them larger", render.SmallestGridCell)
	}
}

func parsePixels(s string) (int, error) {
	n, err := strconv.ParseInt(strings.TrimSpace(s), 10, 32)
	if err != nil || n < 1 {
		return 0, errors.New("write a whole number of pixels, at least 1")
	}
	return int(n), nil
}

func parseFrameRate(s string) (float64, error) {
	if rate, err := strconv.ParseFloat(strings.TrimSpace(s), 64); err == nil && rate >= render.MinRate && rate <= render.MaxRate {
		return rate, nil
	}
	return 0, fmt.Errorf("a GIF shows from %v to %v frames a second; --every makes it faster", render.MinRate, render.MaxRate)
}
