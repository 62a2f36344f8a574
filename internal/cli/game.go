package cli

import (
	"context"
	"fmt"
	"math/big"
	"sync/atomic"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/report"
)

// game is a game that a command runs up to a last generation.
type game struct {
	running *gameoflife.Game   // nil once released
	cells   gameoflife.Board   // only while released
	options gameoflife.Options // for the next engine
	budget  *budget

	source      string
	first, last *big.Int
	stats       atomic.Pointer[gameoflife.Stats] // the progress bar reads it from its own goroutine
	watch       func(gameoflife.Stats)           // if set, sees each report
}

// checkRule fails if the seed's rule cannot be run.
func (s *input) checkRule() error {
	if s.RuleErr != nil {
		return fmt.Errorf("%s: %w; --rule runs it by another rule", s.Source, s.RuleErr)
	}
	return nil
}

// prepare makes sure that the seed can run: its rule is known, and it lies within its grid.
func (s *input) prepare(c *console) error {
	if notice := s.CutToGrid(); notice != "" {
		c.noticef("%s: %s", s.Source, notice)
	}
	return s.checkRule()
}

// start begins a game from the seed, and takes its Board away, so that the memory can be reused.
func (s *input) start(f engineFlags, last *big.Int) (*game, error) {
	if err := s.checkRule(); err != nil {
		return nil, err
	}
	g := &game{cells: s.Board, budget: s.budget, source: s.Source, first: s.Generation, last: last}
	s.Board = gameoflife.Board{}
	g.options = gameoflife.Options{
		Rules:       s.Rules,
		Generation:  s.Generation,
		Engine:      f.engine,
		Threads:     f.threads,
		MemoryLimit: s.budget.limit,
		Progress:    g.report,
	}
	g.stats.Store(&gameoflife.Stats{Generation: s.Generation})
	if err := g.load(); err != nil {
		return nil, fmt.Errorf("%s: %w", s.Source, err)
	}
	return g, nil
}

// load hands the cells to a new engine.
func (g *game) load() error {
	g.budget.tidy()
	running, err := gameoflife.NewGame(g.cells, &g.options)
	if err != nil {
		return err
	}
	g.running, g.cells = running, gameoflife.Board{}
	g.budget.tidy()
	return nil
}

// release drops the engine, to make room for writing, and returns the cells. A later advance starts a new one.
func (g *game) release() gameoflife.Board {
	if g.running != nil {
		g.budget.tidy()
		g.cells, g.options.Generation = g.running.Board(), g.running.Generation()
		g.running = nil
		g.budget.engineDropped()
	}
	return g.cells
}

func (g *game) report(now gameoflife.Stats) {
	g.stats.Store(&now)
	g.budget.engineHolds(now.Memory)
	if g.watch != nil {
		g.watch(now)
	}
}

// board returns the cells of the current generation.
func (g *game) board() gameoflife.Board {
	if g.running == nil {
		return g.cells
	}
	return g.running.Board()
}

// generation returns the last one that is complete. The caller must not change it.
func (g *game) generation() *big.Int {
	if g.running == nil {
		return g.options.Generation
	}
	return g.running.Generation()
}

// engine returns the engine that made the latest advance.
func (g *game) engine() gameoflife.Engine { return g.stats.Load().Engine }

// advanceTo is AdvanceTo, with errors that say where the game stopped.
func (g *game) advanceTo(ctx context.Context, generation *big.Int) (err error) {
	if g.running == nil {
		err = g.load()
	}
	if err == nil {
		err = g.running.AdvanceTo(ctx, generation)
	}
	if err != nil {
		return &stoppedError{g.source, g.generation(), err}
	}
	return nil
}

// task describes the game to the progress bar.
func (g *game) task() task {
	return func() (string, float64) { return describeRun(*g.stats.Load(), g.first, g.last) }
}

// describeRun returns a label, and the part of the generations from first to last that is done.
func describeRun(now gameoflife.Stats, first, last *big.Int) (label string, done float64) {
	label = "generation " + report.Brief(now.Generation)
	span := new(big.Int).Sub(last, first)
	switch {
	case span.Sign() == 0:
		done = 1
	case !span.IsInt64():
		// Only ever longer leaps get this far, so a bar would stay empty until the last moment.
		label, done = label+" of "+report.Brief(last), -1
	default:
		done, _ = new(big.Rat).SetFrac(new(big.Int).Sub(now.Generation, first), span).Float64()
	}
	if now.Engine != gameoflife.Auto {
		label += fmt.Sprintf(", %s, %s", now.Engine, limit.Size(now.Memory))
	}
	return label, done
}

// stoppedError says why a game rests short of its goal.
type stoppedError struct {
	source     string
	generation *big.Int
	cause      error
}

func (e *stoppedError) Error() string {
	return fmt.Sprintf("%s: stopped at generation %v: %v", e.source, e.generation, e.cause)
}

func (e *stoppedError) Unwrap() error { return e.cause }
