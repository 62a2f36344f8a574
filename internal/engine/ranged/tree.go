package ranged

import (
	"fmt"
	"image"
	"math"
	"math/big"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/yield"
)

const (
	leaf = quad.LeafSize

	// maxLevel keeps the seed's coordinates within int, and later ones within int64 however long a run lasts.
	maxLevel = bits.UintSize - 3
)

// ErrTooWide says that a seed's cells lie too far apart.
var ErrTooWide = fmt.Errorf("the board spans 2^%d cells or more, too many for the ranged engine; run its parts one by one", maxLevel)

// load copies the seed into the current buffer.
func (e *Engine) load(seed quad.Tree, grid rule.Grid) error {
	left, top := grid.Corner()
	e.x, e.y = big.NewInt(left), big.NewInt(top)
	if seed.Root() == nil {
		return nil
	}
	x, y, width, height := seed.Extent()
	if max(width.BitLen(), height.BitLen()) > maxLevel {
		return ErrTooWide
	}
	if grid.Topology == rule.Unbounded {
		// A small seed goes in the middle of a tile, so that it wakes no other for a while.
		margin := func(length *big.Int) *big.Int { return big.NewInt(max(int64(e.side)-length.Int64(), 0) / 2) }
		e.x, e.y = x.Sub(x, margin(width)), y.Sub(y, margin(height))
		e.x.Sub(e.x, big.NewInt(int64(e.x.Bit(0)^e.y.Bit(0))))
	}
	// A small tree can stand for more leaves than could be visited, let alone held.
	if across := float64(e.side/leaf + 1); seed.Root().Leaves() > across*across*float64(e.memory/e.tileBytes()) {
		return e.outgrown()
	}
	e.chains = seed.Root().ChainBytes()
	seed = seed.Translate(new(big.Int).Neg(e.x), new(big.Int).Neg(e.y))
	for band := range seed.Bands(image.Rect(0, 0, math.MaxInt, math.MaxInt)) {
		for _, placed := range band.Leaves {
			if err := e.loadLeaf(placed.Node, image.Pt(placed.X, band.Y)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *Engine) loadLeaf(n *quad.Node, corner image.Point) error {
	yield.Count()
	occupied := n.Occupied()
	var box image.Rectangle
	var columns uint32
	for y, row := range occupied {
		if columns |= row; columns == 0 {
			box.Min.Y = y + 1
		} else if row != 0 {
			box.Max.Y = y + 1
		}
	}
	box.Min.X, box.Max.X = bits.TrailingZeros32(columns), bits.Len32(columns)
	for p := range e.pieces(place{}, box.Add(corner)) {
		t, err := e.obtain(p.place)
		if err != nil {
			return err
		}
		if t.changed.Empty() {
			e.changed = append(e.changed, t)
		}
		t.changed = t.changed.Union(p.cells)
		from, mask := box.Min.Add(p.at), uint64(1)<<p.cells.Dx()-1
		for y := range p.cells.Dy() {
			put := func(plane int, row uint32) {
				cells, shift := uint64(row>>from.X)&mask, p.cells.Min.X%word
				to := t.cells[e.current][plane*e.planeWords+(p.cells.Min.Y+y)*e.rowWords+p.cells.Min.X/word:]
				if to[0] |= cells << shift; cells>>(word-shift) != 0 {
					to[1] |= cells >> (word - shift)
				}
			}
			live := occupied[from.Y+y]
			count := bits.OnesCount64(uint64(live>>from.X) & mask)
			t.population[e.current] += count
			e.population[e.current] += int64(count)
			for plane := 1; plane < len(n.Planes()); plane++ {
				put(plane, n.Planes()[plane][from.Y+y])
				live &^= n.Planes()[plane][from.Y+y]
			}
			if put(0, n.Planes()[0][from.Y+y]); e.live != 0 {
				put(e.live, live)
			}
		}
	}
	return nil
}

// Tree returns the cells.
func (e *Engine) Tree() quad.Tree {
	var leaves []quad.Placed
	var planes [quad.MaxPlanes]quad.Plane
	across := e.side / leaf
	for _, t := range e.tiles {
		yield.Count()
		for i := 0; i < across*across && t.population[e.current] > 0; i++ {
			x, y := i%across, i/across
			for p := range e.planes {
				rows := t.cells[e.current][p*e.planeWords+y*leaf*e.rowWords+x/2:]
				for row := range leaf {
					planes[p][row] = uint32(rows[row*e.rowWords] >> (x & 1 * leaf))
				}
			}
			if n := quad.NewLeaf(planes[:e.planes]...); n != nil {
				leaves = append(leaves, quad.Placed{X: t.x*int64(across) + int64(x), Y: t.y*int64(across) + int64(y), Node: n})
			}
		}
	}
	return quad.Assemble(leaves).Translate(e.x, e.y)
}
