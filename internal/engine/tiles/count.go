package tiles

import (
	"math"
	"math/big"
	"math/bits"
	"runtime"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// Watch ticks one generation at a time, and tells see each new population, until
// it returns false. It is also told how many tiles the tick computed, and may call Tree.
func (e *Engine) Watch(see func(population int64, work int) bool) error {
	var counts [2][]uint16 // by buffer, then tile
	var totals [2]int64
	e.step = 0 // so that the first two passes count every tile
	going := true
	return e.advance(big.NewInt(math.MaxInt64), 1, func() bool { return going }, func() {
		now := &counts[e.current]
		*now = append(*now, make([]uint16, int(e.used)-len(*now))...)
		for _, j := range e.pass.awake {
			count := e.population(j.tile)
			totals[e.current] += int64(count) - int64((*now)[j.tile])
			(*now)[j.tile] = uint16(count)
		}
		going = see(totals[e.current], len(e.pass.awake))
	})
}

// Population returns the number of cells that are not dead.
func (e *Engine) Population() *big.Int {
	defer runtime.KeepAlive(e)
	var total int64
	for t := range e.used { // one that does not exist is empty
		total += int64(e.population(t))
	}
	return big.NewInt(total)
}

func (e *Engine) population(t id) (count int) {
	yield.Count()
	occupied := e.core(e.current, t, 0)
	if e.planes > 1 {
		occupied = new(kernel.Core)
		for p := range e.planes {
			for y, row := range e.core(e.current, t, p) {
				occupied[y] |= row
			}
		}
	}
	for y := 0; y < len(occupied); y += 4 {
		// A row is 48 bits, so four of them fit in three words.
		last := occupied[y+3] >> kernel.Halo
		count += bits.OnesCount64(occupied[y]<<kernel.Halo|last&0xFFFF) +
			bits.OnesCount64(occupied[y+1]<<kernel.Halo|last>>16&0xFFFF) +
			bits.OnesCount64(occupied[y+2]<<kernel.Halo|last>>32)
	}
	return count
}

// Spread returns a hash of how far the cells lie from their centre, which no move
// changes, and what finding it cost, in tiles. It is far cheaper than Tree.
func (e *Engine) Spread() (hash uint64, work int) {
	defer runtime.KeepAlive(e)
	// This is the variance of a mix of x and y, times n squared. That is exact even where the sums overflow.
	const mix, cellsPerTile = 0x9E3779B97F4A7C15, 32
	var n, sum, squares uint64
	for t := range e.used {
		yield.Count()
		tile := &e.tiles.Items[t]
		if !tile.exists {
			continue
		}
		work += e.planes
		for p := range e.planes {
			for y, row := range e.core(e.current, t, p) {
				for ; row != 0; row &= row - 1 {
					at := uint64(tile.y*side+int64(y))*mix + uint64(tile.x*side+int64(bits.TrailingZeros64(row)))
					n, sum, squares = n+1, sum+at, squares+at*at
				}
			}
		}
	}
	return n*squares - sum*sum, work/2 + int(n/cellsPerTile)
}
