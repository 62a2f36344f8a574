package tiles

import (
	"math"
	"sync"

	"github.com/gameoflife/gameoflife/internal/engine/arena"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// id numbers a tile.
type id = uint32

// void stands in for every tile that does not exist. Its cells stay dead.
const void id = 0

// place is a position, counted in tiles.
type place struct{ x, y int64 }

// A direction is an index into the 3x3 tiles around one, in reading order; 8-d is its opposite.
const itself = 4

func (p place) towards(direction int) place {
	return place{p.x + int64(direction%3-1), p.y + int64(direction/3-1)}
}

type tile struct {
	place
	around  [9]id
	missing uint16 // a bit for each direction in which around has the void
	exists  bool
	atEdge  bool
}

func (t *tile) link(direction int, neighbour id) {
	t.around[direction] = neighbour
	if t.missing &^= 1 << direction; neighbour == void {
		t.missing |= 1 << direction
	}
}

// arrays are the memory of a board.
type arrays struct {
	tiles   arena.Array[tile]
	buffers [2]arena.Array[kernel.Core] // by tile, then plane
	index   []id
}

// firstTiles is the room that a board starts with.
const firstTiles = 16

// firstArrays keeps the arrays of boards that never outgrew them. To allocate
// those takes as long as a short run of a small pattern does.
var firstArrays = sync.Pool{New: func() any { return new(arrays) }}

// board is the set of tiles and their links.
type board struct {
	*arrays
	current int
	planes  int

	used  id   // no tile has this id or a higher one
	spare []id // ids below that which are free

	grid  rule.Grid
	reach int          // the longest step
	edges map[id]*edge // for the tiles that are atEdge

	memory   int64
	reserved int64 // of the memory, for the kernel
	chains   int64 // of the memory, for joining scattered leaves into a tree
}

func (b *board) init(k *kernel.Kernel, memory int64) {
	b.planes, b.memory, b.used = k.Planes(), memory, void+1
	b.grid, b.reach, b.edges = k.Rule().Grid(), longestStep(k), map[id]*edge{}
	b.arrays = firstArrays.Get().(*arrays)
	b.reserve(firstTiles)
}

func (b *board) core(buffer int, t id, plane int) *kernel.Core {
	return &b.buffers[buffer].Items[int(t)*b.planes+plane]
}

// tileBytes is the memory of one tile: its buffers, its links and its entry in the index.
func (b *board) tileBytes() int64 { return int64(b.planes)*2*kernel.CoreSize*8 + 56 + 48 }

const leavesPerTile = float64(side*side) / (leaf * leaf)

// capacity is the most tiles that fit in the memory limit, with room for a tree of their cells.
func (b *board) capacity() int {
	tree := int64(leavesPerTile * float64(b.planes*quad.PlaneBytes+2*quad.NodeBytes))
	return int(min(max(b.memory-b.reserved-b.chains, 0)/(b.tileBytes()+tree), math.MaxInt32))
}

func (b *board) reserve(tiles int) {
	tiles = max(tiles, len(b.tiles.Items))
	b.tiles.Resize(tiles)
	b.growIndex(tiles)
	for i := range b.buffers {
		b.buffers[i].Resize(tiles * b.planes)
	}
}

// Count returns the number of tiles.
func (b *board) Count() int { return int(b.used) - 1 - len(b.spare) }

func (b *board) free() {
	a := b.arrays
	if b.arrays = nil; len(a.tiles.Items) > firstTiles || b.planes > 1 {
		a.tiles.Free()
		a.buffers[0].Free()
		a.buffers[1].Free()
		return
	}
	clear(a.tiles.Items)
	clear(a.buffers[0].Items[:b.used])
	clear(a.buffers[1].Items[:b.used])
	clear(a.index)
	firstArrays.Put(a)
}

// obtain returns the tile at a place, which it makes if need be.
func (b *board) obtain(at place) (id, error) {
	t := b.find(at)
	if t != void {
		return t, nil
	}
	const tilesPerEdge = 4 // in memory, at most
	if b.Count()+tilesPerEdge*len(b.edges) >= b.capacity() {
		return void, limit.MemoryError("the pattern", b.memory)
	}
	if last := len(b.spare) - 1; last >= 0 {
		t, b.spare = b.spare[last], b.spare[:last]
	} else {
		t = b.used
		if b.used++; int(t) == len(b.tiles.Items) {
			b.reserve(min(int(t+t/2), b.capacity()+1))
		}
	}
	b.index[b.slot(at)] = t
	tiles := b.tiles.Items
	tiles[t] = tile{place: at, exists: true}
	if e := b.planEdge(at); e != nil {
		b.edges[t], tiles[t].atEdge = e, true
	}
	around := b.findAround(at)
	around[itself] = t
	for direction, neighbour := range around {
		if tiles[t].link(direction, neighbour); neighbour != void {
			tiles[neighbour].link(8-direction, t)
		}
	}
	return t, nil
}

func (b *board) isEmpty(buffer int, t id) bool {
	for p := range b.planes {
		if *b.core(buffer, t, p) != (kernel.Core{}) {
			return false
		}
	}
	return true
}

// remove frees a tile that is empty in both buffers.
func (b *board) remove(t id) {
	tiles := b.tiles.Items
	for direction, neighbour := range tiles[t].around {
		tiles[neighbour].link(8-direction, void)
	}
	b.unindex(tiles[t].place)
	delete(b.edges, t)
	tiles[t].exists = false
	b.spare = append(b.spare, t)
}
