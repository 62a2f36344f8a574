package cli

import (
	"context"
	"fmt"
	"math/big"
	"sync/atomic"

	"github.com/gameoflife/gameoflife"
)

// game is a game that a command runs up to a last generation.
type game struct {
	*gameoflife.Game

	source      string
	first, last *big.Int
	stats       *atomic.Pointer[gameoflife.Stats] // apart, so that the progress bar does not keep the cells alive
}

// start begins a game from the seed, and takes its Board away, so that the memory can be reused.
func (s *seed) start(f engineFlags, last *big.Int) (*game, error) {
	if s.ruleErr != nil {
		return nil, fmt.Errorf("%s: %w; --rule runs it by another rule", s.source, s.ruleErr)
	}
	stats := new(atomic.Pointer[gameoflife.Stats])
	stats.Store(&gameoflife.Stats{Generation: s.Generation})
	board := s.Board
	s.Board = gameoflife.Board{}
	started, err := gameoflife.NewGame(board, &gameoflife.Options{
		Rules:       s.rules,
		Generation:  s.Generation,
		Engine:      f.engine,
		Threads:     f.threads,
		MemoryLimit: s.memory,
		Progress:    func(now gameoflife.Stats) { stats.Store(&now) },
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.source, err)
	}
	return &game{Game: started, source: s.source, first: s.Generation, last: last, stats: stats}, nil
}

// engine returns the engine that made the latest advance.
func (g *game) engine() gameoflife.Engine { return g.stats.Load().Engine }

// advanceTo is AdvanceTo, with errors that say where the game stopped.
func (g *game) advanceTo(ctx context.Context, generation *big.Int) error {
	if err := g.AdvanceTo(ctx, generation); err != nil {
		return &stoppedError{g.source, g.Generation(), err}
	}
	return nil
}

// task describes the game to the progress bar.
func (g *game) task() task {
	stats, first, last := g.stats, g.first, g.last
	return func() (string, float64) {
		now, done := stats.Load().Generation, 1.0
		if span := new(big.Int).Sub(last, first); span.Sign() > 0 {
			done, _ = new(big.Rat).SetFrac(new(big.Int).Sub(now, first), span).Float64()
		}
		return "generation " + brief(now), done
	}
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
