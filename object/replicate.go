package object

import (
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// testReplicators concludes that the pattern grows, if a line of replicators has escaped from it.
// The population of such a line rises and falls for ever, so it follows no trend.
func (w *watcher) testReplicators() {
	// Few methuselahs last until the first test, and no line needs so many cells to escape.
	const firstTest, mostCells = 1024, 1 << 15
	now := w.now()
	if now < max(w.nextReplicatorTest, firstTest) || !w.splits() || w.populations[now] > mostCells {
		return
	}
	w.nextReplicatorTest = now + now/4
	// A line that is no longer than the seed may be the body of a spaceship.
	seed, _ := quad.Tree(w.seed).Normalize().Bounds()
	for front := range w.resolver.Fronts(w.cells(w.engine.Tree()), 2*max(seed.Dx(), seed.Dy()), 2*now) {
		if w.replicates(front) {
			w.found.Kind = Grows
			return
		}
	}
}

// replicates runs a front alone, to see whether it turns into the copies that it should.
func (w *watcher) replicates(f ash.Front) bool {
	var cells quad.Builder
	for _, c := range f.Cells {
		cells.Set(int64(c.X), int64(c.Y), c.State)
	}
	options := w.Options
	options.MemoryLimit, options.Progress = w.MemoryLimit/2, nil
	board := gameoflife.Board(cells.Tree())
	var shapes [2]ash.Shape
	for i, ticks := range [2]int{f.Warmup, f.Ticks} {
		if w.err == nil {
			board, w.err = options.advance(w.ctx, board, big.NewInt(int64(ticks)))
		}
		if !w.fitsInMemory(board.Population().Int64() * ash.CellBytes) {
			return false
		}
		shapes[i] = ash.ShapeOf(quad.Tree(board), everywhere)
	}
	return slices.Equal(ash.Copies(shapes[0], shapes[1]), f.Offsets)
}
