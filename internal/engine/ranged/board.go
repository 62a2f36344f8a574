package ranged

import (
	"image"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/ranged"
	"github.com/gameoflife/gameoflife/internal/yield"
)

const (
	word = 64 // cells

	// A tile's side is six ranges or more, within these bounds. Below the first
	// the calls cost more than the sums; above the second the tables leave the cache.
	smallestSide, largestSide = 256, 1024

	// tileOverhead is about what a tile takes beside its cells: itself, and its places in the map and the lists.
	tileOverhead = 400
)

// place is a position counted in tiles.
type place struct{ x, y int64 }

type tile struct {
	place
	// cells has two buffers, each of planes, each of rows. Cell x of a row is bit x%64 of word x/64.
	cells      [2][]uint64
	population [2]int

	changed  image.Rectangle // holds all that differs from two ticks ago
	due      image.Rectangle // holds all that the next tick must compute
	changing image.Rectangle // what that tick has changed so far
}

type board struct {
	tiles      map[place]*tile
	current    int // buffer
	population [2]int64

	side, rowWords, planeWords int
	states, planes             int
	// live is the plane of the cells in state 1. With more than two states it is an extra one, after the rest.
	live int

	width, height int64 // 0 if unbounded
	wraps         bool

	used, memory int64 // bytes
	chains       int64 // of the memory, for joining scattered leaves into a tree
}

func newBoard(r ranged.Rule, grid rule.Grid, memory int64) board {
	side := min(max(1<<bits.Len(uint(6*r.Range())), smallestSide), largestSide)
	b := board{
		tiles: map[place]*tile{}, side: side, rowWords: side / word, planeWords: side * side / word,
		states: r.States(), planes: bits.Len(uint(r.States() - 1)),
		width: grid.Width, height: grid.Height, wraps: grid.Topology == rule.Torus, memory: memory,
	}
	if b.planes > 1 {
		b.live = b.planes
	}
	return b
}

func (b *board) bufferWords() int { return (b.live + 1) * b.planeWords }

func (b *board) tileBytes() int64 { return int64(2*8*b.bufferWords() + tileOverhead) }

func (b *board) outgrown() error { return limit.MemoryError("the pattern", b.memory) }

// obtain returns the tile at a place, which it makes if need be.
func (b *board) obtain(at place) (*tile, error) {
	if t := b.tiles[at]; t != nil {
		return t, nil
	}
	if b.used+b.tileBytes()+b.chains > b.memory {
		return nil, b.outgrown()
	}
	yield.Count()
	words := b.bufferWords()
	cells := make([]uint64, 2*words)
	t := &tile{place: at, cells: [2][]uint64{cells[:words], cells[words:]}}
	b.tiles[at] = t
	b.used += b.tileBytes()
	return t, nil
}

func (b *board) remove(t *tile) {
	delete(b.tiles, t.place)
	b.used -= b.tileBytes()
}

// piece is the part of a box that lies in one tile.
type piece struct {
	place place
	cells image.Rectangle // in the tile
	at    image.Point     // in the box
}

// pieces cuts a box, counted from a tile's corner, at the edges of tiles. It leaves out what
// lies beyond a plane, and follows a torus round, more than once if the box is that large.
func (b *board) pieces(from place, box image.Rectangle) func(yield func(piece) bool) {
	return func(yield func(piece) bool) {
		left, top := from.x*int64(b.side)+int64(box.Min.X), from.y*int64(b.side)+int64(box.Min.Y)
		for y := 0; y < box.Dy(); {
			row, v, height, inside := b.stretch(top+int64(y), box.Dy()-y, b.height)
			for x := 0; inside && x < box.Dx(); {
				column, u, width, inside := b.stretch(left+int64(x), box.Dx()-x, b.width)
				if inside && !yield(piece{place{column, row}, image.Rect(u, v, u+width, v+height), image.Pt(x, y)}) {
					return
				}
				x += width
			}
			y += height
		}
	}
}

// stretch finds, along one axis of a given size, how many of the cells from a coordinate on
// lie in one tile, and where. If they are outside the grid, it says only how many.
func (b *board) stretch(at int64, most int, size int64) (tile int64, offset, length int, inside bool) {
	switch {
	case size == 0:
	case b.wraps:
		at = (at%size + size) % size
		most = int(min(int64(most), size-at))
	case at < 0:
		return 0, 0, int(min(int64(most), -at)), false
	case at >= size:
		return 0, 0, most, false
	default:
		most = int(min(int64(most), size-at))
	}
	offset = int(at & int64(b.side-1))
	return at >> bits.TrailingZeros(uint(b.side)), offset, min(most, b.side-offset), true
}

// gather copies one plane of a box, whose width is whole words, from the current buffers.
func (b *board) gather(window []uint64, from place, box image.Rectangle, plane int) {
	clear(window)
	stride := box.Dx() / word
	for p := range b.pieces(from, box) {
		t := b.tiles[p.place]
		if t == nil || t.population[b.current] == 0 {
			continue
		}
		rows := t.cells[b.current][plane*b.planeWords:][p.cells.Min.Y*b.rowWords : p.cells.Max.Y*b.rowWords]
		// Each turn fills one column of the window's words, from one or two of the tile's.
		for x, to := p.cells.Min.X, p.at.X; x < p.cells.Max.X; {
			n := min(p.cells.Max.X-x, word-to%word)
			copyColumn(window[p.at.Y*stride+to/word:], stride, uint(to%word), rows[x/word:], b.rowWords, uint(x%word), uint(n))
			x, to = x+n, to+n
		}
	}
}

// copyColumn adds n bits of each row of from to a row of to.
func copyColumn(to []uint64, toStride int, toBit uint, from []uint64, fromStride int, fromBit, n uint) {
	mask := ^uint64(0) >> (word - n)
	if fromBit+n <= word {
		for i, j := 0, 0; i < len(from); i, j = i+fromStride, j+toStride {
			to[j] |= from[i] >> (fromBit % word) & mask << (toBit % word)
		}
		return
	}
	for i, j := 1, 0; i < len(from); i, j = i+fromStride, j+toStride {
		to[j] |= (from[i-1]>>(fromBit%word) | from[i]<<(-fromBit%word)) & mask << (toBit % word)
	}
}
