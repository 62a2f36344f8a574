package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/interrupt"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/play/terminal"
)

type watchCommand struct {
	console *console
	seed    seedFlags
	engine  engineFlags
	paused  bool
}

func newWatch(c *console) *cobra.Command {
	w := &watchCommand{console: c, seed: seedFlags{marks: true}}
	cmd := &cobra.Command{
		Use:   "watch [SEED]",
		Short: "Play a pattern in the terminal",
		Long: `Play a pattern in the terminal, full screen.

` + seedHelp + `

Enter runs or pauses, Space steps, b steps back, + and - change the speed,
] and [ zoom, the arrows pan, f fits, t follows, r resets, g goes to a
generation, i identifies, ? lists all the keys, and q quits. The mouse pans
and zooms too.`,
		Example: `  life watch acorn                   play a built-in
  life watch random:512x512          play a random soup
  life watch gun.rle --paused        start still
  echo "X X X" | life watch          play what is piped in`,
		RunE: func(cmd *cobra.Command, args []string) error { return w.run(cmd.Context(), args) },
	}
	takesSeed(cmd)
	cmd.Flags().BoolVar(&w.paused, "paused", false, "start still")
	w.seed.add(cmd)
	w.engine.add(cmd)
	addQuietFlag(cmd, c)
	return cmd
}

func (w *watchCommand) run(ctx context.Context, args []string) error {
	const instead = "'life run --every 1' prints the generations as text"
	if !w.console.onScreen {
		return errors.New("watch needs a terminal, and standard output is not one; over SSH, use ssh -t; " + instead)
	}
	if os.Getenv("TERM") == "dumb" {
		return errors.New("watch needs a terminal that can move its cursor, and TERM is dumb; " + instead)
	}
	s, err := w.seed.load(ctx, w.console, args)
	if err != nil {
		return err
	}
	if err := s.prepare(w.console); err != nil {
		return err
	}
	session, err := playback.New(s.Board, playback.About{Name: cmp.Or(s.Name, filepath.Base(s.Source))}, gameoflife.Options{
		Rules:       s.Rules,
		Generation:  s.Generation,
		Engine:      w.engine.engine,
		Threads:     w.engine.threads,
		MemoryLimit: s.budget.limit,
		Progress:    s.budget.follow,
	})
	if err != nil {
		return fmt.Errorf("%s: %w", s.Source, err)
	}
	defer func() { _ = interrupt.WindDown(ctx, func() error { session.Close(); return nil }) }() // a stuck engine must not hold up a signal
	return terminal.Watch(ctx, session, !w.paused)
}

// follow takes a playback.Pool's reports, which come one at a time.
func (b *budget) follow(engines gameoflife.Stats) {
	if engines.Memory == 0 {
		b.engineDropped()
	} else {
		b.engineHolds(engines.Memory)
	}
}
