// Package engine is what a Game knows of the ways to tick a board, and the choice between them.
package engine

import (
	"fmt"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/engine/classic"
	"github.com/gameoflife/gameoflife/internal/engine/hashlife"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/engine/tiles"
	"github.com/gameoflife/gameoflife/internal/geometry"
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
	// Population returns the number of cells that are not dead.
	Population() *big.Int
	// Name returns the name of the engine that is doing the work.
	Name() string
	// Memory returns the number of bytes in use.
	Memory() int64
	// Free gives the memory back at once, though dropping the engine does so too. It must not be used again.
	Free()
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
		return nil, fmt.Errorf("the pattern has a cell in state %d, but rule %v has only states 0 to %d", highest, c.Rule, c.Rule.States()-1)
	}
	if err := checkGrid(seed, c.Rule); err != nil {
		return nil, err
	}
	switch name {
	case "sweep":
		return classic.NewSweep(seed, c.Rule, c.Odd, c.Memory)
	case "rows":
		return classic.NewRows(seed, c.Rule, c.Odd, c.Memory)
	case "radial":
		return classic.NewRadial(seed, c.Rule, c.Odd, c.Memory)
	case "", "tiles", "hashlife", "ranged":
		if name == "ranged" || isRanged(c.Rule) {
			return newRanged(name, seed, c)
		}
		return newFast(name, seed, c)
	}
	return nil, fmt.Errorf("unknown engine %q: the engines are auto, tiles, hashlife, ranged, sweep, rows and radial", name)
}

// checkGrid refuses a seed that has cells outside the rule's grid.
func checkGrid(seed quad.Tree, r rule.Rule) error {
	if err := r.CheckGrid(); err != nil {
		return fmt.Errorf("rule %.140v: %w", r, err)
	}
	g := r.Grid()
	if g.Topology == rule.Unbounded || seed.Root() == nil {
		return nil
	}
	cells := seed.Box()
	grid := g.Box(cells)
	if grid.Holds(cells) {
		return nil
	}
	axis := "x"
	if both := grid.Union(cells); both.W.Cmp(grid.W) == 0 {
		axis, cells, grid = "y", cells.Oriented(geometry.Transpose), grid.Oriented(geometry.Transpose)
	}
	span := func(b geometry.Box) string {
		end, _ := b.End()
		return fmt.Sprintf("from %v to %v", b.X, end.Sub(end, big.NewInt(1)))
	}
	return fmt.Errorf("the pattern has cells outside the grid of rule %v: their %s runs %s, and the grid's %s; move them, or use a larger grid",
		r, axis, span(cells), span(grid))
}

func newFast(name string, seed quad.Tree, c Config) (Engine, error) {
	k, err := kernel.New(c.Rule)
	bounded := c.Rule.Grid().Topology != rule.Unbounded
	switch {
	case err != nil:
		return nil, err
	case name == "hashlife" && bounded:
		return nil, fmt.Errorf("the hashlife engine cannot run the bounded grid of rule %v; the tiles engine can", c.Rule)
	case bounded:
		e, err := tiles.New(seed, k, c.Odd, c.Threads, c.Memory)
		return cycling{e}, err
	case name == "tiles":
		return tiles.New(seed, k, c.Odd, c.Threads, c.Memory)
	case name == "hashlife":
		return hashlife.New(seed, k, c.Odd, c.Threads, c.Memory)
	}
	return &auto{Config: c, kernel: k, cells: seed, judge: newJudge(k, c.Threads)}, nil
}
