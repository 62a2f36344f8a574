package tiles

import (
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
)

// batch is tiles that need the same number of slabs, or fewer.
type batch struct {
	jobs [kernel.MaxLanes]job
	size int
}

// enqueue computes a tile once enough of its height have come to fill the kernel's lanes.
func (w *worker) enqueue(j job) {
	if len(w.edges) > 0 && w.tiles.Items[j.tile].atEdge {
		w.add(&w.edgeBatch, j, kernel.Slabs)
		return
	}
	first := bits.TrailingZeros8(j.slabs)
	slabs := bits.Len8(j.slabs) - first
	w.core(w.current, j.tile, 0).Prefetch(first, slabs)
	w.core(w.current^1, j.tile, 0).Prefetch(first, slabs)
	w.add(&w.batches[slabs], j, slabs)
}

func (w *worker) add(b *batch, j job, slabs int) {
	b.jobs[b.size] = j
	if b.size++; b.size == w.stepper.Lanes() {
		w.compute(b, slabs)
	}
}

// flush computes the batches that did not fill, shorter tiles along with taller ones.
func (w *worker) flush() {
	if w.edgeBatch.size > 0 {
		w.compute(&w.edgeBatch, kernel.Slabs)
	}
	for tall := kernel.Slabs; tall > 0; tall-- {
		b := &w.batches[tall]
		for short := tall - 1; short > 0 && b.size > 0; short-- {
			for other := &w.batches[short]; other.size > 0 && b.size > 0; {
				other.size--
				w.add(b, other.jobs[other.size], tall)
			}
		}
		if b.size > 0 {
			w.compute(b, tall)
		}
	}
}

// compute advances the tiles of a batch, and empties it.
func (w *worker) compute(b *batch, slabs int) {
	s, tiles, planes := w.stepper, w.tiles.Items, w.planes
	from, to := w.buffers[w.current].Items, w.buffers[w.current^1].Items
	jobs := b.jobs[:b.size]
	b.size = 0
	first := func(j job) int { return min(bits.TrailingZeros8(j.slabs), kernel.Slabs-slabs) }
	for lane, j := range jobs {
		for p := range planes {
			s.Gather(s.Window(lane, p), from[p:], &tiles[j.tile].around, planes, first(j), slabs)
		}
	}
	if b == &w.edgeBatch {
		w.runAtEdge(jobs)
	} else {
		s.Run(len(jobs), w.step, kernel.Margin(slabs), w.odd)
	}
	var changes [kernel.MaxLanes]uint64
	for lane, j := range jobs {
		for p := range planes {
			changes[lane] |= s.Commit(&to[int(j.tile)*planes+p], s.Window(lane, p), first(j), slabs)
		}
	}
	for lane, j := range jobs {
		if changes[lane] != 0 {
			if w.wake(j.tile, changes[lane]); b == &w.edgeBatch {
				w.wakeAcross(w.edges[j.tile])
			}
		} else if w.isEmpty(0, j.tile) && w.isEmpty(1, j.tile) {
			w.emptied = append(w.emptied, j.tile)
		}
	}
}

// wake marks, for the next pass, every slab within a halo of a change to t.
// The changes are as the kernel's Commit gives them.
func (w *worker) wake(t id, changes uint64) {
	var rows [3]uint32
	rows[0], rows[1], rows[2] = kernel.Reach(changes)
	tile, awake := &w.tiles.Items[t], w.awake
	for y := range rows {
		around, slabs := (*[3]id)(tile.around[3*y:]), rows[y]
		awake.add(around[0], uint8(slabs))
		awake.add(around[1], uint8(slabs>>8))
		awake.add(around[2], uint8(slabs>>16))
	}
	if !awake.has(void) {
		return
	}
	awake.slabs[void] = 0
	for missing := tile.missing; missing != 0; missing &= missing - 1 {
		direction := bits.TrailingZeros16(missing)
		if slabs := uint8(rows[direction/3] >> (direction % 3 * 8)); slabs != 0 {
			w.births = append(w.births, birth{tile.towards(direction), slabs})
		}
	}
}
