package pattern

import "github.com/gameoflife/gameoflife/internal/quad"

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
type canvas struct {
	band   []quad.Plane
	bandY  int64 // in leaves
	leaves []quad.Placed
	far    quad.Builder
}

// orRow makes cells live from (x, y) on, a bit for each; x is a multiple of 64.
func (c *canvas) orRow(x, y int64, words []uint64) {
	if x+64*int64(len(words)) > bandCells {
		c.far.OrRow(x, y, 0, words...)
		return
	}
	if y/quad.LeafSize != c.bandY {
		c.finishBand()
		c.bandY = y / quad.LeafSize
	}
	first := int(x / quad.LeafSize)
	if missing := first + 2*len(words) - len(c.band); missing > 0 {
		c.band = append(c.band, make([]quad.Plane, missing)...)
	}
	planes, row := c.band[first:], y&(quad.LeafSize-1)
	for i, word := range words {
		planes[2*i][row] |= uint32(word)
		planes[2*i+1][row] |= uint32(word >> quad.LeafSize)
	}
}

func (c *canvas) finishBand() {
	for x := range c.band {
		if leaf := quad.NewLeaf(c.band[x : x+1]...); leaf != nil {
			c.leaves = append(c.leaves, quad.Placed{X: int64(x), Y: c.bandY, Node: leaf})
		}
	}
	c.band = c.band[:0]
}

// bytes estimates the memory that the canvas and its tree take.
func (c *canvas) bytes() int64 { return int64(len(c.leaves))*leafBytes + c.far.Bytes() }

func (c *canvas) tree() quad.Tree {
	c.finishBand()
	return quad.Assemble(c.leaves).Overlay(c.far.Tree())
}
