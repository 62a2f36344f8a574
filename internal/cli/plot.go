package cli

import (
	"cmp"
	"context"
	"io"
	"math/big"
	"os"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/play/plot"
	"github.com/gameoflife/gameoflife/internal/report"
)

const (
	plotTicks   = 1000
	wholeSpan   = 10_000 // a run up to this long is not sampled
	usualPoints = 2000
	mostPoints  = 1_000_000
)

type plotCommand struct {
	pictureCommand

	log bool
}

func newPlot(c *console) *cobra.Command {
	p := &plotCommand{pictureCommand: pictureCommand{console: c, formats: []string{"text", "svg", "png", "csv"}}}
	cmd := &cobra.Command{
		Use:   "plot [SEED]",
		Short: "Plot the population over time",
		Long: `Plot the population over time, in the terminal, or with -o as SVG, PNG or CSV.

` + seedHelp,
		Example: `  life plot r-pentomino -n 1200           in the terminal
  life plot acorn -n 6000 -o acorn.svg    as a figure
  life plot acorn -n 100 --format csv     as exact numbers
  life plot gosper -n 10^100 --log        on logarithmic axes`,
		RunE: func(cmd *cobra.Command, args []string) error { return p.run(cmd.Context(), args) },
	}
	p.add(cmd, strconv.Itoa(plotTicks), "count every `N`th generation (default: all, or samples of a long run)")
	cmd.Flags().BoolVar(&p.log, "log", false, "use logarithmic axes, and ever longer steps")
	p.addShared(cmd)
	return cmd
}

func (p *plotCommand) run(ctx context.Context, args []string) error {
	if !p.output.toFile() {
		p.format = cmp.Or(p.format, "text")
	}
	if err := p.check(); err != nil {
		return err
	}
	s, last, err := p.load(ctx, args, plotTicks)
	if err != nil {
		return err
	}
	next, err := p.steps(new(big.Int).Sub(last, s.Generation))
	if err != nil {
		return err
	}
	figure := plot.Plot{Title: s.caption() + " (" + s.Rule + ")", Log: p.log}
	err = p.visit(ctx, s, last, "", next, func(now *big.Int, b gameoflife.Board) error {
		// The engine may take the whole limit, so the points get a part of what lies beyond it.
		if figure.Points.Add(now, b.Population()); figure.Points.Bytes() > s.budget.slack()/4 {
			return limit.MemoryError("a plot of so many points (--every makes fewer)", s.budget.limit)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return p.write(ctx, func(w io.Writer) error {
		switch p.format {
		case "svg":
			return figure.SVG(w, p.theme)
		case "png":
			return figure.PNG(w, p.theme)
		case "csv":
			return figure.CSV(w)
		}
		_, err := io.WriteString(w, figure.Text(p.screen()))
		return err
	})
}

// steps chooses the generations to count.
func (p *plotCommand) steps(span *big.Int) (next func(*big.Int) *big.Int, err error) {
	stride := big.NewInt(1)
	switch {
	case p.every != nil:
		stride = p.every
	case p.log:
		return func(ticks *big.Int) *big.Int { return plot.NextLog(ticks, span) }, nil
	case span.Cmp(big.NewInt(wholeSpan)) > 0:
		if stride = plot.RoundStep(span, usualPoints); p.format == "csv" {
			p.console.noticef("the rows are %s generations apart; --every chooses another step", report.Brief(stride))
		}
	}
	return stepsOf(stride, span, mostPoints, "points")
}

// screen describes where text goes.
func (p *plotCommand) screen() plot.Screen {
	s := plot.Screen{Columns: 80, Rows: 24}
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		s.Columns = min(columns, 1000)
	}
	if p.console.onScreen && !p.output.toFile() {
		if columns, rows, err := term.GetSize(int(os.Stdout.Fd())); err == nil && columns > 0 {
			s.Columns, s.Rows = columns, rows
		}
		s.Fancy, s.Colour = os.Getenv("TERM") != "dumb", p.console.colour
	}
	return s
}
