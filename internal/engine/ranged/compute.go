package ranged

import (
	"image"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/engine/arena"
)

const (
	// bandBytes is about how much of a table is made at once, so that it stays in the first cache from step to step.
	bandBytes = 12 << 10
	// guard comes before the first table, where a diagonal sum steps back from its first row.
	guard = 64
)

// worker is what one thread needs to compute a job.
type worker struct {
	*Engine
	leads    bool        // it runs on the caller's goroutine
	room     image.Point // the size of the largest job that fits
	unlooked int         // work since the last look at whether to stop

	cells   []uint64 // the window, in the planes that count
	tables  arena.Array[byte]
	sums    []byte
	lives   [3][]uint64 // whether each cell would live, if in state 0 or 1; and a spare
	offsets []int       // of every term, in bytes

	// The layout of the job in hand. All tables have the window's width.
	window             image.Point
	stride, tableBytes int
}

func wholeWords(cells int) int { return (cells + word - 1) &^ (word - 1) }

// window returns the size of all that a box reads.
func (p *plan) window(size image.Point) image.Point {
	return image.Pt(wholeWords(wholeWords(size.X)+2*(p.reach+margin)), size.Y+2*p.reach+margin)
}

func (p *plan) tableBytes(window image.Point) int {
	stride := window.X * p.lanes.size
	if p.slides {
		return bandBytes + stride // a band, and the row before it
	}
	return stride * window.Y
}

// countedPlanes returns how many planes decide what a cell adds to a sum.
func (e *Engine) countedPlanes() int {
	if e.plan.worths == nil {
		return 1
	}
	return e.planes
}

func (e *Engine) workerBytes(room image.Point) int64 {
	window := e.plan.window(room)
	return int64(e.plan.tables*e.plan.tableBytes(window)) + int64(window.X*window.Y/8*e.countedPlanes()) + int64(8*e.plan.terms) + 2*bandBytes
}

func (e *Engine) newWorker(room image.Point, leads bool) *worker {
	window := e.plan.window(room)
	w := &worker{
		Engine: e, leads: leads, room: room,
		cells:   make([]uint64, window.X*window.Y/word*e.countedPlanes()),
		sums:    make([]byte, bandBytes),
		offsets: make([]int, 0, e.plan.terms),
	}
	for i := range w.lives {
		w.lives[i] = make([]uint64, bandBytes/word)
	}
	w.tables.Resize(guard + e.plan.tables*e.plan.tableBytes(window))
	return w
}

// compute makes the tables band by band, and the rows of the job as soon as all that they read is there.
func (w *worker) compute(j *job) {
	w.layOut(j)
	band := bandBytes / w.stride
	var columns [largestSide / word]uint64 // that changed
	// Rows are counted as the job's, each of which needs the window's down to so many lower.
	lower := 2*w.plan.reach + margin
	// No sum need hold in the window's row 0, so whatever lies there will do: it cancels out.
	first := 1 - lower
	if w.plan.slides {
		first = 0
		w.startSliding()
	}
	for ; first < j.box.Dy() && w.goesOn(bandBytes*(3+2*len(w.plan.steps))); first += band {
		start, end, tables := max(first, 0), min(first+band, j.box.Dy()), w.tables.Items[guard:]
		if w.plan.slides {
			w.slide(first, end)
		} else {
			w.makeTables(first+lower, end+lower)
			tables = tables[start*w.stride:]
		}
		if end > 0 && w.decide(j, tables, start, end) {
			w.store(j, start, end, &columns)
		}
	}
	j.changed.Min.X = w.side
	for i, changed := range columns {
		if left := j.box.Min.X + i*word; changed != 0 {
			j.changed.Min.X = min(j.changed.Min.X, left+bits.TrailingZeros64(changed))
			j.changed.Max.X = left + bits.Len64(changed)
		}
	}
}

// layOut gathers the job's window, and finds the terms in tables of that shape.
func (w *worker) layOut(j *job) {
	p := w.plan
	w.window = p.window(j.box.Size())
	w.stride = w.window.X * p.lanes.size
	w.tableBytes = p.tableBytes(w.window)

	halo := p.reach + margin
	box := image.Rectangle{Max: w.window}.Add(j.box.Min.Sub(image.Pt(halo, halo)))
	words := w.window.X * w.window.Y / word
	if p.worths == nil {
		w.gather(w.cells[:words], j.tile.place, box, w.live)
	} else {
		for plane := range w.planes {
			w.gather(w.cells[plane*words:][:words], j.tile.place, box, plane)
		}
	}
	w.offsets = w.offsets[:0]
	for _, groups := range p.sums {
		for _, g := range groups {
			for _, t := range g.terms {
				w.offsets = append(w.offsets, int(t.table)*w.tableBytes+(halo+int(t.y))*w.stride+(halo+int(t.x))*p.lanes.size)
			}
		}
	}
}

// decide fills lives for some rows of the job, given the tables from the first of them, unless the pass is stopped first.
func (w *worker) decide(j *job, tables []byte, first, end int) bool {
	p, l := w.plan, &w.plan.lanes
	rowWords := wholeWords(j.box.Dx()) / word
	words := rowWords * (end - first)
	sums, offsets := w.sums[:words*word*l.size], w.offsets
	for parity, groups := range p.sums {
		clear(sums)
		for _, g := range groups {
			for range g.doublings {
				l.add(sums, sums, sums)
			}
			l.sum(sums, end-first, tables, w.stride, offsets[:len(g.terms)], g.added)
			if offsets = offsets[len(g.terms):]; !w.goesOn(len(sums) * len(g.terms)) {
				return false
			}
		}
		for state, v := range w.verdicts() {
			if parity == 0 {
				p.judge(w.lives[state][:words], sums, v)
			} else {
				p.judge(w.lives[2][:words], sums, v)
				takeOdd(w.lives[state][:words], w.lives[2], rowWords, j.box.Min.Y+first)
			}
			if !w.goesOn(len(sums) * min(len(v.sums), mostTerms)) {
				return false
			}
		}
	}
	return true
}

func (e *Engine) verdicts() *[2]verdict {
	if e.odd {
		return &e.plan.lives[1]
	}
	return &e.plan.lives[0]
}

// takeOdd copies the cells whose x + y is odd, in rows from y on.
func takeOdd(to, from []uint64, rowWords, y int) {
	for i := range to {
		odd := uint64(0xAAAA_AAAA_AAAA_AAAA) >> ((y + i/rowWords) % 2)
		to[i] = to[i]&^odd | from[i]&odd
	}
}
