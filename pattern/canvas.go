package pattern

import (
	"sync"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

const (
	// leafBytes is the least that a canvas counts for a leaf: itself, its place in
	// the list, and its share of the inner nodes.
	leafBytes = 3*quad.NodeBytes + quad.PlaneBytes

	// bandCells is the most columns that the band covers, which bounds the cost of sweeping it.
	bandCells = 1 << 16
)

// canvas gathers rows of cells, from the top down and from (0, 0) on, into a tree.
//
// Rows in that order need no search for their leaf: one band of planes collects
// 32 of them, and then turns into leaves. Only cells too far right for the band
// go through a builder, which takes several times as long for each.
// A wide band turns into leaves on another thread, while the next is read.
type canvas struct {
	band  *band
	far   quad.Builder
	sizes int64 // of the leaves of all finished bands

	limit int64 // bytes
	err   error // set if the tree did not fit in the limit

	finished *band // the band before, which belongs to cutting until that is done
	cutting  sync.WaitGroup
	leaves   []quad.Placed
}

// band is 32 rows of cells.
type band struct {
	planes [quad.MaxPlanes][]quad.Plane // for each bit of the state
	y      int64                        // in leaves
	leaves []quad.Placed
}

// orRow sets bit p of the states from (x, y) on, a bit for each; x is a multiple of 64.
func (c *canvas) orRow(x, y int64, p int, words []uint64) {
	// All the bits of a cell must go the same way.
	if near := max(bandCells-x, 0) / 64; near < int64(len(words)) {
		c.far.OrRow(x+64*near, y, p, words[near:]...)
		if words = words[:near]; near == 0 {
			return
		}
	}
	if c.band == nil {
		c.band, c.finished = &band{y: y / quad.LeafSize}, &band{}
	} else if y/quad.LeafSize != c.band.y {
		c.finishBand()
		c.band.y = y / quad.LeafSize
	}
	first := int(x / quad.LeafSize)
	if missing := first + 2*len(words) - len(c.band.planes[p]); missing > 0 {
		c.band.planes[p] = append(c.band.planes[p], make([]quad.Plane, missing)...)
	}
	planes, row := c.band.planes[p][first:], y&(quad.LeafSize-1)
	for i, word := range words {
		planes[2*i][row] |= uint32(word)
		planes[2*i+1][row] |= uint32(word >> quad.LeafSize)
	}
}

func (c *canvas) finishBand() {
	const worthAThread = 64 // leaves
	c.collect()
	c.band, c.finished = c.finished, c.band
	if len(c.finished.planes[0]) >= worthAThread {
		c.cutting.Go(c.finished.cut)
		return
	}
	c.finished.cut()
	c.collect()
}

// collect takes the leaves of the finished band.
func (c *canvas) collect() {
	c.cutting.Wait()
	for _, leaf := range c.finished.leaves {
		c.sizes += leafBytes + int64(len(leaf.Node.Planes())-1)*quad.PlaneBytes
	}
	c.leaves, c.finished.leaves = append(c.leaves, c.finished.leaves...), c.finished.leaves[:0]
}

// cut turns the planes into leaves.
func (b *band) cut() {
	width, depth := 0, 0
	for p, row := range &b.planes {
		if len(row) > 0 {
			width, depth = max(width, len(row)), p+1
		}
	}
	var planes [quad.MaxPlanes]quad.Plane
	for x := range width {
		if leaf := quad.NewLeaf(b.column(x, planes[:depth])...); leaf != nil {
			b.leaves = append(b.leaves, quad.Placed{X: int64(x), Y: b.y, Node: leaf})
		}
	}
	for p := range depth {
		b.planes[p] = b.planes[p][:0]
	}
}

// column returns the planes of the band's leaf x, gathering them in scratch if there are several.
func (b *band) column(x int, scratch []quad.Plane) []quad.Plane {
	if len(scratch) == 1 {
		return b.planes[0][x : x+1]
	}
	clear(scratch)
	for p, row := range b.planes[:len(scratch)] {
		if x < len(row) {
			scratch[p] = row[x]
		}
	}
	return scratch
}

// bytes estimates the memory that the canvas and its tree take, if the cells lie close together.
func (c *canvas) bytes() int64 {
	return c.sizes + c.far.Bytes()
}

// tree joins the leaves. If they lie so far apart that this would pass the limit, it sets err and returns no cells.
func (c *canvas) tree() quad.Tree {
	if c.band != nil {
		c.finishBand()
		c.collect()
	}
	room := c.limit - c.bytes()
	c.leaves = append(c.leaves, c.far.Leaves()...)
	// One inner node has been counted with each leaf. Any more count double, as
	// whatever goes on to use the tree must remember each node that it meets.
	if !quad.CanAssemble(c.leaves, max(room, 0)/2+int64(len(c.leaves))*quad.NodeBytes) {
		c.err = limit.MemoryError("the pattern", c.limit)
		return quad.Tree{}
	}
	return quad.Assemble(c.leaves)
}
