package tiles

import (
	"math/bits"
	"slices"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// On a bounded grid, tile (0, 0) starts at the grid's corner, and no tile holds a
// cell outside the grid. A tile whose window reaches outside has an edge: a plan
// for filling that part with the cells that the grid's topology shows there.
//
// Where the grid unrolls into a pattern that fills the plane, as a torus does,
// those copies follow the same rule as their originals, and a pass keeps its
// full step. Elsewhere they are right for one generation only.

// edge is what a tile at the edge of the grid needs beyond its neighbours.
type edge struct {
	fence   kernel.Fence // the part of the window that lies in the grid
	sources []place      // the tiles that it copies from, which are also those that copy from it
	patches []patch
}

// patch copies a rectangle from a core to a window.
type patch struct {
	source   int
	from, to int // the first row of each
	rows     int
	down     int // from one source row to the next: 1 or -1
	mirrored bool
	turn     int    // rotates a source row, after any mirroring, into place
	columns  uint64 // of the window
}

// longestStep returns the most generations that one pass can make under a rule.
func longestStep(k *kernel.Kernel) int {
	g := k.Rule().Grid()
	if g.Topology == rule.Cross || g.Topology == rule.Sphere || g.TwistX && !k.Keeps(geometry.FlipX) || g.TwistY && !k.Keeps(geometry.FlipY) {
		return 1
	}
	return kernel.Halo
}

// inGrid reports whether a tile has any cell in the grid.
func (b *board) inGrid(at place) bool { return b.grid.Holds(at.x*side, at.y*side) }

// inside returns the lines of a tile's window, on one axis, that lie in the grid.
func inside(tile, gridSide int64) (first, end int) {
	if gridSide == 0 {
		return 0, kernel.Size
	}
	start := tile*side - kernel.Halo
	return int(max(-start, 0)), int(min(gridSide-start, kernel.Size))
}

// planEdge returns nil for a tile whose window lies wholly in the grid.
func (b *board) planEdge(at place) *edge {
	left, right := inside(at.x, b.grid.Width)
	top, bottom := inside(at.y, b.grid.Height)
	if right-left == kernel.Size && bottom-top == kernel.Size {
		return nil
	}
	e := &edge{fence: kernel.Fence{Columns: (1<<(right-left) - 1) << left, Top: top, Bottom: bottom}}
	// Only what can reach the tile's own cells within a pass matters.
	first, end := kernel.Halo-b.reach, kernel.Size-kernel.Halo+b.reach
	for y := first; y < min(bottom+b.reach, end); y++ {
		for x := first; x < min(right+b.reach, end); x++ {
			if top <= y && y < bottom && left <= x && x < right {
				x = right - 1
			} else if u, v, ok := b.grid.Seen(at.x*side+int64(x-kernel.Halo), at.y*side+int64(y-kernel.Halo)); ok {
				e.copyCell(x, y, u, v, b.grid.TwistX && (y < top || y >= bottom))
			}
		}
	}
	e.mergeRows()
	return e
}

// copyCell plans to put the grid's cell (u, v) at (x, y) of the window.
func (e *edge) copyCell(x, y int, u, v int64, mirrored bool) {
	from := place{floorDivide(u, side), floorDivide(v, side)}
	source := slices.Index(e.sources, from)
	if source < 0 {
		source, e.sources = len(e.sources), append(e.sources, from)
	}
	column := int(u-from.x*side) + kernel.Halo
	if mirrored {
		column = kernel.Size - 1 - column
	}
	p := patch{source: source, from: int(v - from.y*side), to: y, rows: 1, mirrored: mirrored, turn: x - column}
	if last := len(e.patches) - 1; last >= 0 {
		if p.columns = e.patches[last].columns; p == e.patches[last] {
			e.patches[last].columns |= 1 << x
			return
		}
	}
	p.columns = 1 << x
	e.patches = append(e.patches, p)
}

// mergeRows joins each patch of one row to a patch that ends just above it.
func (e *edge) mergeRows() {
	var merged []patch
	for _, p := range e.patches {
		i := slices.IndexFunc(merged, func(m patch) bool {
			next := p.from - m.from
			return m.source == p.source && m.columns == p.columns && m.turn == p.turn && m.mirrored == p.mirrored &&
				m.to+m.rows == p.to && (m.rows == 1 && next*next == 1 || m.rows > 1 && next == m.rows*m.down)
		})
		if i < 0 {
			merged = append(merged, p)
			continue
		}
		merged[i].down = (p.from - merged[i].from) / merged[i].rows
		merged[i].rows++
	}
	e.patches = merged
}

func (p *patch) apply(w *kernel.Window, core *kernel.Core) {
	rows, from := w[p.to:][:p.rows], p.from
	for y := range rows {
		row := core[from]
		if p.mirrored {
			row = bits.Reverse64(row)
		}
		rows[y] |= bits.RotateLeft64(row, p.turn) & p.columns
		from += p.down
	}
}

// runAtEdge advances whole tiles, keeps them within the grid, and wakes those that see them across its edge.
func (w *worker) runAtEdge(b *batch) {
	var fences [kernel.MaxLanes]kernel.Fence
	s, jobs := w.stepper, b.jobs[:b.Size]
	s.Gather(&b.Batch, w.buffers[w.current].Items)
	for lane, j := range jobs {
		e := w.edges[j.tile]
		fences[lane] = e.fence
		w.patchWindows(lane, e)
	}
	if w.grid.Topology == rule.Plane {
		s.RunFenced(fences[:len(jobs)], w.step, kernel.Halo, w.odd)
	} else {
		s.Run(len(jobs), w.step, kernel.Halo, w.odd)
		for lane := range jobs {
			for p := range w.planes {
				fences[lane].Clear(s.Window(lane, p))
			}
		}
	}
	s.Commit(&b.Batch, w.buffers[w.current^1].Items)
	for lane, j := range jobs {
		if b.Pieces[lane].Changes != 0 {
			w.wakeAcross(w.edges[j.tile])
		}
	}
}

// patchWindows fills the part of a lane's windows that lies outside the grid.
func (w *worker) patchWindows(lane int, e *edge) {
	w.sources = w.sources[:0]
	for _, at := range e.sources {
		w.sources = append(w.sources, w.find(at))
	}
	for p := range w.planes {
		for i := range e.patches {
			patch := &e.patches[i]
			patch.apply(w.stepper.Window(lane, p), w.core(w.current, w.sources[patch.source], p))
		}
	}
}

// wakeAcross wakes the tiles that see a changed tile across the grid's edge.
func (w *worker) wakeAcross(e *edge) {
	for _, at := range e.sources {
		w.births = append(w.births, birth{at, allSlabs})
	}
}
