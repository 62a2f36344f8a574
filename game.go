package gameoflife

import (
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/gameoflife/gameoflife/internal/engine"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// Game ticks a board by its rules. Each generation follows from the one before alone.
//
// After any error a Game rests at a complete generation and stays usable.
// It needs no closing, and must not be used by two goroutines at once.
type Game struct {
	engine     engine.Engine
	options    Options // for SetBoard; its generation is that below
	generation big.Int
	left       big.Int // ticks that the current call has yet to make
}

// NewGame returns a game that starts from seed. If opts is nil, it plays by
// Conway's rules from generation 0.
func NewGame(seed Board, opts *Options) (*Game, error) {
	g := &Game{}
	if opts != nil {
		g.options = *opts
	}
	if g.options.Generation != nil {
		g.generation.Set(g.options.Generation)
	}
	g.options.Generation = &g.generation
	if err := g.SetBoard(seed); err != nil {
		return nil, err
	}
	return g, nil
}

// SetBoard replaces the cells, and keeps the generation. If it fails, nothing has changed.
func (g *Game) SetBoard(b Board) error {
	config, err := g.options.config()
	if err != nil {
		return err
	}
	next, err := engine.New(string(g.options.Engine), b.tree(), config)
	if err != nil {
		return err
	}
	if g.engine != nil {
		g.engine.Free()
	}
	g.engine = next
	return nil
}

// Board returns the cells of the current generation.
func (g *Game) Board() Board { return Board(g.engine.Tree()) }

// Population returns the number of cells that are not dead, for less than [Game.Board] costs.
func (g *Game) Population() *big.Int { return g.engine.Population() }

// Generation returns the number of the current generation.
func (g *Game) Generation() *big.Int { return new(big.Int).Set(&g.generation) }

// Tick moves the game on by one generation.
func (g *Game) Tick() error {
	g.left.SetInt64(1)
	return g.run(nil)
}

// Advance moves the game on by some generations, far faster than a loop of
// [Game.Tick]. If ctx ends first, it returns ctx's error.
func (g *Game) Advance(ctx context.Context, ticks int64) error {
	return g.AdvanceTo(ctx, new(big.Int).Add(&g.generation, big.NewInt(ticks)))
}

// AdvanceTo runs the game until it reaches the given generation. If ctx ends
// first, it returns ctx's error, and the same call made again goes on from there.
func (g *Game) AdvanceTo(ctx context.Context, generation *big.Int) error {
	if generation == nil || generation.Cmp(&g.generation) < 0 {
		return fmt.Errorf("cannot go to generation %v: the game is at generation %v, and only runs forward",
			generation, &g.generation)
	}
	if generation.BitLen() > limit.MaxLevel {
		return fmt.Errorf("%w: a generation must be less than 2^%d", limit.ErrDepth, limit.MaxLevel)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	g.left.Sub(generation, &g.generation)
	target, reported := new(big.Int).Set(generation), time.Now()
	report := func() {
		if g.options.Progress != nil {
			g.options.Progress(Stats{new(big.Int).Sub(target, &g.left), Engine(g.engine.Name()), g.engine.Memory()})
		}
	}
	err := g.run(func() bool {
		if g.options.Progress != nil && time.Since(reported) >= 50*time.Millisecond {
			report()
			reported = time.Now()
		}
		yield.Poll()
		return ctx.Err() == nil
	})
	report()
	if err == nil && g.left.Sign() > 0 {
		return ctx.Err()
	}
	return err
}

// run makes the ticks that are left, or as many as the engine gets to.
func (g *Game) run(proceed func() bool) error {
	g.generation.Add(&g.generation, &g.left)
	err := g.engine.Advance(&g.left, proceed)
	g.generation.Sub(&g.generation, &g.left)
	return err
}
