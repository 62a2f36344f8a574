package tiles

import (
	"fmt"
	"image"
	"math"
	"math/big"
	"math/bits"
	"runtime"
	"slices"
	"sync"

	"github.com/gameoflife/gameoflife/internal/crash"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

const (
	side = kernel.CoreSize
	leaf = quad.LeafSize

	// maxLevel keeps the seed's coordinates within int, and later ones within int64 however long a run lasts.
	maxLevel = bits.UintSize - 3
)

// load copies the seed into the current buffer.
func (e *Engine) load(seed quad.Tree) error {
	left, top := e.grid.Corner()
	e.x, e.y = big.NewInt(left), big.NewInt(top)
	root := seed.Root()
	if root == nil {
		return nil
	}
	x, y, width, height := seed.Extent()
	if max(width.BitLen(), height.BitLen()) > maxLevel {
		return fmt.Errorf("the board spans 2^%d cells or more, too many for the tiles engine; the hashlife engine can run it", maxLevel)
	}
	// A small seed goes in the middle of a tile, so that it wakes no other for a while.
	margin := func(length *big.Int) *big.Int { return big.NewInt(max(side-length.Int64(), 0) / 2) }
	if e.grid.Width == 0 {
		e.x = x.Sub(x, margin(width))
	}
	if e.grid.Height == 0 {
		e.y = y.Sub(y, margin(height))
	}
	const mostLeavesPerTile = 9
	if root.Leaves() > mostLeavesPerTile*float64(e.capacity()) {
		return limit.MemoryError("the pattern", e.memory)
	}
	e.chains = root.ChainBytes()
	expected := min(int(root.Leaves()*leaf*leaf/(side*side)*1.1), e.capacity())
	e.reserve(expected)
	l := loader{Engine: e}
	// Tiles made in row order lie in row order, and a pass then streams through memory.
	seed = seed.Translate(new(big.Int).Neg(e.x), new(big.Int).Neg(e.y))
	for band := range seed.Bands(image.Rect(0, 0, math.MaxInt, math.MaxInt)) {
		for _, placed := range band.Leaves {
			if err := l.loadLeaf(placed.Node, int64(placed.X), int64(band.Y)); err != nil {
				return err
			}
		}
	}
	return nil
}

type loader struct {
	*Engine
	last id
}

func floorDivide(v, by int64) int64 { return (v - (v%by+by)%by) / by }

func (l *loader) loadLeaf(n *quad.Node, x, y int64) error {
	for ty := floorDivide(y, side); ty*side < y+leaf; ty++ {
		down := int(y - ty*side)
		top, bottom := max(-down, 0), min(side-down, leaf)
		for tx := floorDivide(x, side); tx*side < x+leaf; tx++ {
			across := int(x-tx*side) + kernel.Halo
			left, right := uint(max(across, 0))&63, uint(max(-across, 0))&63
			for p := range n.Planes() {
				rows := n.Planes()[p][top:bottom]
				columns := uint32(uint64(kernel.CoreColumns) >> left << right)
				if !slices.ContainsFunc(rows, func(row uint32) bool { return row&columns != 0 }) {
					continue
				}
				t, err := l.tileAt(place{tx, ty})
				if err != nil {
					return err
				}
				core := l.core(l.current, t, p)[top+down:][:len(rows)]
				for i, row := range rows {
					core[i] |= uint64(row&columns) << left >> right
				}
			}
		}
	}
	return nil
}

// tileAt is obtain, by way of the links where the last tile is near.
func (l *loader) tileAt(at place) (t id, err error) {
	last := &l.tiles.Items[l.last]
	if dx, dy := uint64(at.x-last.x+1), uint64(at.y-last.y+1); dx < 3 && dy < 3 {
		t = last.around[3*dy+dx]
	}
	if t == void {
		t, err = l.obtain(at)
	}
	l.last = t
	return t, err
}

// Tree returns the cells.
func (e *Engine) Tree() quad.Tree {
	defer runtime.KeepAlive(e)
	const tilesPerThread = 1024
	parts := make([][]quad.Placed, max(1, min(e.threads, int(e.used)/tilesPerThread)))
	cut := func(part int) {
		first, end := id(int(e.used)*part/len(parts)), id(int(e.used)*(part+1)/len(parts))
		leaves := make([]quad.Placed, 0, int(float64(end-first)*leavesPerTile))
		for t := first; t < end; t++ {
			leaves = e.cutLeaves(leaves, t)
		}
		parts[part] = leaves
	}
	var others sync.WaitGroup
	for part := 1; part < len(parts); part++ {
		others.Go(func() {
			defer crash.Watch()
			cut(part)
		})
	}
	cut(0)
	others.Wait()
	return quad.Assemble(slices.Concat(parts...)).Translate(e.x, e.y)
}

// cutLeaves adds the leaves of t's group, if t is the first of the group to
// exist. A group is 2x2 tiles, which cover exactly 3x3 leaves.
func (e *Engine) cutLeaves(leaves []quad.Placed, t id) []quad.Placed {
	tile := &e.tiles.Items[t]
	if !tile.exists {
		return leaves
	}
	corner := itself - int(tile.x&1) - 3*int(tile.y&1)
	group := [4]id{tile.around[corner], tile.around[corner+1], tile.around[corner+3], tile.around[corner+4]}
	if group[slices.IndexFunc(group[:], func(member id) bool { return member != void })] != t {
		return leaves
	}
	var planes [quad.MaxPlanes]quad.Plane
	for down := range 3 {
		for across := range 3 {
			// The west tile gives the first one and a half leaves, the east tile the rest.
			right, left := uint(kernel.Halo+across*leaf), uint(side-across*leaf-kernel.Halo)
			for p := range e.planes {
				for y := 0; y < leaf; y += side - leaf {
					row := down*leaf + y
					west := e.core(e.current, group[row/side*2], p)[row%side:][:side-leaf]
					east := e.core(e.current, group[row/side*2+1], p)[row%side:][:side-leaf]
					rows := planes[p][y:][:side-leaf]
					for i := range rows {
						if across == 2 {
							rows[i] = uint32(east[i] >> (kernel.Halo + 2*leaf - side))
						} else {
							rows[i] = uint32(west[i]>>(right&63) | east[i]<<(left&63))
						}
					}
				}
			}
			if n := quad.NewLeaf(planes[:e.planes]...); n != nil {
				leaves = append(leaves, quad.Placed{X: tile.x>>1*3 + int64(across), Y: tile.y>>1*3 + int64(down), Node: n})
			}
		}
	}
	return leaves
}
