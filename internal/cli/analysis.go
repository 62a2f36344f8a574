package cli

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/object"
)

// analysisCommand is what identify and census share.
type analysisCommand struct {
	console *console
	seed    seedFlags
	limit   int64
	threads int
	json    bool
}

func (a *analysisCommand) add(cmd *cobra.Command) {
	takesSeed(cmd)
	addFlag(cmd, flag{name: "limit", usage: "give up after `N` generations (default: 1e6, or fewer on a large board)"}, &a.limit, parseLimit)
	addJSONFlag(cmd, &a.json)
	a.seed.addEach(cmd)
	a.seed.add(cmd)
	addThreadsFlag(cmd, &a.threads)
	addQuietFlag(cmd, a.console)
}

// ask answers for each seed, with a command that has that seed's console and threads.
func (a *analysisCommand) ask(ctx context.Context, args []string, answer func(context.Context, *analysisCommand, *input) error) error {
	return a.seed.ask(ctx, a.console, args, question{threads: a.threads, json: a.json, heading: true,
		answer: func(ctx context.Context, c *console, s *input, threads int) error {
			if err := s.prepare(c); err != nil {
				return err
			}
			one := *a
			one.console, one.threads = c, threads
			return answer(ctx, &one, s)
		}})
}

// analyse runs some work of package object under a progress bar. last is the most ticks that it takes, or nil if that is not known.
func (s *input) analyse(c *console, opts object.Options, last *big.Int, work func(*object.Options) error) error {
	var stats atomic.Pointer[gameoflife.Stats]
	stats.Store(&gameoflife.Stats{Generation: new(big.Int)})
	opts.Rules, opts.MemoryLimit = s.Rules, s.budget.limit
	opts.Progress = func(now gameoflife.Stats) {
		stats.Store(&now)
		s.budget.engineHolds(now.Memory)
	}
	defer c.begin(func() (string, float64) {
		now := *stats.Load()
		if last != nil {
			return describeRun(now, new(big.Int), last)
		}
		label, _ := describeRun(now, now.Generation, now.Generation)
		return label, -1
	})()
	s.budget.tidy()
	if err := work(&opts); err != nil {
		return fmt.Errorf("%s: %w", s.Source, err)
	}
	return nil
}

// watch is analyse within --limit.
func (a *analysisCommand) watch(s *input, work func(*object.Options) error) error {
	var last *big.Int
	if a.limit > 0 {
		last = big.NewInt(a.limit)
	}
	return s.analyse(a.console, object.Options{Limit: a.limit, Threads: a.threads}, last, work)
}

// adviseOn names the way out of an answer that is none.
func (a *analysisCommand) adviseOn(kind object.Kind) {
	if kind == object.Unknown {
		a.console.noticef("a higher --limit runs the pattern for longer")
	}
}

// labelled sets lines in two columns, as life info does.
func labelled(lines []report.Line) string {
	width := 0
	for _, line := range lines {
		width = max(width, len(line.Label))
	}
	var text strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&text, "%-*s %s\n", width+1, strings.ToUpper(line.Label[:1])+line.Label[1:]+":", line.Text)
	}
	return text.String()
}

func parseLimit(s string) (int64, error) {
	n, err := parseStride(s)
	if err != nil {
		return 0, err
	}
	if !n.IsInt64() {
		return 0, errors.New("it must be below 2^63, as every generation is looked at")
	}
	return n.Int64(), nil
}
