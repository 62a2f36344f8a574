package tiles

import (
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
)

// queue is tiles that need the same number of slabs, or fewer.
type queue struct {
	jobs [kernel.MaxLanes]job
	size int
}

// batch is a queue made ready for the kernel.
type batch struct {
	kernel.Batch
	jobs [kernel.MaxLanes]job
}

// spans holds, for each set of slabs, the first and how many reach from there to the last.
// On amd64 that is quicker than to scan for the bits.
var spans = func() (spans [1 << 8]struct{ first, height uint8 }) {
	for slabs := uint8(1); slabs <= allSlabs; slabs++ {
		first := bits.TrailingZeros8(slabs)
		spans[slabs].first, spans[slabs].height = uint8(first), uint8(bits.Len8(slabs)-first)
	}
	return spans
}()

// enqueue computes each tile once enough of its height have come to fill the kernel's lanes.
func (w *worker) enqueue(jobs []job) {
	lanes, tiles := w.stepper.Lanes(), w.tiles.Items
	for _, j := range jobs {
		slabs := int(spans[j.slabs].height)
		if tiles[j.tile].atEdge {
			slabs = atEdge
		}
		q := &w.queues[slabs]
		q.jobs[q.size] = j
		if q.size++; q.size == lanes {
			w.submit(slabs)
		}
	}
}

// atEdge is the queue of the tiles at the edge of the grid, which are computed whole.
const atEdge = 0

// submit empties a queue. Its cells come into the cache while the batch before is computed.
func (w *worker) submit(slabs int) {
	q, b := &w.queues[slabs], &w.batches[w.waiting^1]
	b.jobs, b.Size, b.Slabs, q.size = q.jobs, q.size, slabs, 0
	if slabs == atEdge {
		b.Slabs = kernel.Slabs
	}
	tiles, planes := w.tiles.Items, w.planes
	for lane, j := range b.jobs[:b.Size] {
		b.Pieces[lane].Aim(&tiles[j.tile].around, planes, min(int(spans[j.slabs].first), kernel.Slabs-b.Slabs), b.Slabs)
	}
	if slabs == atEdge {
		w.runAtEdge(b)
		w.spread(b)
		return
	}
	if w.batches[w.waiting].Size > 0 {
		w.computeWaiting()
	}
	w.waiting ^= 1
}

// flush computes the queues that did not fill, shorter tiles along with taller ones.
func (w *worker) flush() {
	if w.queues[atEdge].size > 0 {
		w.submit(atEdge)
	}
	for tall := kernel.Slabs; tall > 0; tall-- {
		q := &w.queues[tall]
		if q.size == 0 {
			continue
		}
		for short := tall - 1; short > 0; short-- {
			for other := &w.queues[short]; other.size > 0 && q.size < w.stepper.Lanes(); q.size++ {
				other.size--
				q.jobs[q.size] = other.jobs[other.size]
			}
		}
		w.submit(tall)
	}
	if w.batches[w.waiting].Size > 0 {
		w.computeWaiting()
	}
}

func (w *worker) computeWaiting() {
	b := &w.batches[w.waiting]
	w.stepper.RunBatch(&b.Batch, &w.batches[w.waiting^1].Batch, w.buffers[w.current].Items, w.buffers[w.current^1].Items, w.step, w.odd)
	w.spread(b)
}

// spread acts on the changes of a batch that has been computed, and empties it.
func (w *worker) spread(b *batch) {
	for lane, j := range b.jobs[:b.Size] {
		if changes := b.Pieces[lane].Changes; changes != 0 {
			w.wake(j.tile, changes)
		} else {
			w.unchanged = append(w.unchanged, j.tile)
		}
	}
	b.Size = 0
}

// sift finds the unchanged tiles that are empty. Most have been woken again, and need no look yet.
func (w *worker) sift() {
	for _, t := range w.unchanged {
		if !w.awake.has(t) && w.isEmpty(0, t) && w.isEmpty(1, t) {
			w.emptied = append(w.emptied, t)
		}
	}
	w.unchanged = w.unchanged[:0]
}

// wake marks, for the next pass, every slab within a halo of a change to t.
// The changes are in the form of a kernel.Piece's.
func (w *worker) wake(t id, changes uint64) {
	above, level, below := kernel.Reach(changes)
	tile, awake := &w.tiles.Items[t], &w.awake
	awake.addAround(&tile.around, above, level, below)
	if !awake.has(void) {
		return
	}
	awake.slabs[void] = 0
	rows := [3]uint32{above, level, below}
	for missing := tile.missing; missing != 0; missing &= missing - 1 {
		direction := bits.TrailingZeros16(missing)
		if slabs := uint8(rows[direction/3] >> (direction % 3 * 8)); slabs != 0 {
			w.births = append(w.births, birth{tile.towards(direction), slabs})
		}
	}
}
