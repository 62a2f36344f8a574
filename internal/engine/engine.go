// Package engine is what a Game knows of the ways to tick a board, and the choice between them.
package engine

import (
	"fmt"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/engine/classic"
	"github.com/gameoflife/gameoflife/internal/engine/hashlife"
	"github.com/gameoflife/gameoflife/internal/engine/tiles"
	"github.com/gameoflife/gameoflife/internal/kernel"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// Engine holds a board and ticks it. All engines give the same cells.
type Engine interface {
	// Advance runs until left is zero, taking from it each generation that it
	// completes. Unless it is nil, proceed is called every few milliseconds
	// or sooner, on the caller's goroutine; once it returns false, Advance
	// returns early. However it ends, the engine rests at a complete generation.
	Advance(left *big.Int, proceed func() bool) error
	// Tree returns the cells, sharing no memory that the engine will change.
	Tree() quad.Tree
	// Name returns the name of the engine that is doing the work.
	Name() string
	// Memory returns the number of bytes in use.
	Memory() int64
}

// Config is what an engine needs beside its seed.
type Config struct {
	Rule    rule.Rule
	Odd     bool // the seed's generation is odd
	Threads int
	Memory  int64
}

// New returns the engine of the given name; the empty name chooses one.
func New(name string, seed quad.Tree, c Config) (Engine, error) {
	if highest := seed.Root().MaxState(); int(highest) >= c.Rule.States() {
		return nil, fmt.Errorf("the seed has a cell in state %d, but rule %v has only states 0 to %d", highest, c.Rule, c.Rule.States()-1)
	}
	switch name {
	case "sweep":
		return classic.NewSweep(seed, c.Rule, c.Odd, c.Memory)
	case "rows":
		return classic.NewRows(seed, c.Rule, c.Odd, c.Memory)
	case "radial":
		return classic.NewRadial(seed, c.Rule, c.Odd, c.Memory)
	case "", "tiles", "hashlife":
		return newFast(name, seed, c)
	}
	return nil, fmt.Errorf("unknown engine %q: the engines are auto, tiles, hashlife, sweep, rows and radial", name)
}

func newFast(name string, seed quad.Tree, c Config) (Engine, error) {
	k, err := kernel.New(c.Rule)
	switch {
	case err != nil:
		return nil, err
	case name == "tiles":
		return tiles.New(seed, k, c.Odd, c.Threads, c.Memory)
	case name == "hashlife":
		return hashlife.New(seed, k, c.Odd, c.Threads, c.Memory)
	}
	return &auto{Config: c, kernel: k, cells: seed}, nil
}
