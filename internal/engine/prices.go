package engine

import (
	"math"

	"github.com/gameoflife/gameoflife/internal/engine/hashlife"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/engine/lookup"
	"github.com/gameoflife/gameoflife/internal/engine/tiles"
)

// What each kind of work costs, in seconds of one core with AVX2. Each was
// found by dividing the time of a fixed engine by its Work, over soups, machines
// and tables. It is their ratios that decide, and an error of a third does little harm.
const (
	// planeCost is gathering and committing one plane of a tile, and waking its neighbours.
	planeCost = 200e-9
	// circuitCost is a pass of Conway's circuit over a whole tile.
	circuitCost = 220e-9
	// lookupCost is unpacking a window for lookups, and packing it again.
	lookupCost = 2500e-9
	// cellCost is looking up one cell.
	cellCost = 15e-9
	// nodeCost is solving a node of HashLife, with its share of the store's upkeep.
	nodeCost = 400e-9
	// tilesPerWindow is a window of HashLife beside a whole tile: it makes twice the generations.
	tilesPerWindow = 1.85
	// smallWindowCost is a window of HashLife's small leaves, but for the cells that it looks up.
	smallWindowCost = 1100e-9
	// switchCost is moving a leaf to the other engine, and that engine's first step.
	switchCost = 3e-6
)

// prices turn the work that the engines count into seconds, for one rule.
type prices struct {
	planes  float64 // of a tile, in a pass
	circuit float64 // over a whole tile, in a pass
	window  float64 // of HashLife
	guess   float64 // a tick of tiles, for each leaf of a board that they have not run
	threads float64
}

func pricesOf(k *kernel.Kernel, threads int) prices {
	const colonyCells = 700 // looked up in a pass, for each leaf of a colony of loops
	p := prices{planes: float64(k.Planes()) * planeCost, circuit: k.Effort() * circuitCost, threads: float64(threads)}
	tile := p.planes + p.circuit
	p.window, p.guess = tilesPerWindow*tile, tile/kernel.Halo
	if k.LooksUp() {
		p.window = smallWindowCost
		if colony := (lookupCost + colonyCells*cellCost) / kernel.Halo; k.Effort() == 0 || colony < p.guess {
			p.guess = colony
		}
	}
	return p
}

func (p prices) ofTiles(w tiles.Work) float64 {
	const idleLanes = 1 // the last batch of a pass is seldom full
	if w.Tiles == 0 {
		return 0
	}
	// A halo is computed too, and comes to about one slab.
	height := float64(w.Slabs+w.Tiles) / float64(w.Tiles*(kernel.Slabs+1))
	byCircuit := 1 - float64(w.Lookup.Windows)/float64(w.Tiles)
	return float64(w.Tiles+idleLanes*w.Passes)*byCircuit*(p.planes+height*p.circuit) + ofLookups(w.Lookup)
}

func (p prices) ofHashLife(w hashlife.Work) float64 {
	return float64(w.Nodes)*nodeCost + float64(max(w.Windows-w.Lookup.Windows, 0))*p.window + ofLookups(w.Lookup)
}

func ofLookups(w lookup.Work) float64 {
	return float64(w.Windows)*lookupCost + float64(w.Cells)*cellCost
}

// sharing is how many times more tiles gain from threads than HashLife does, on a board of so many leaves.
// A second thread makes them about 1.8 and 1.5 times as fast, and each doubling is taken to do the same.
func (p prices) sharing(leaves float64) float64 {
	const leavesPerThread = 64 // with fewer, tiles use no more threads
	return math.Sqrt(math.Sqrt(max(1, min(p.threads, leaves/leavesPerThread))))
}
