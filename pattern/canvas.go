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
	band        [quad.MaxPlanes][]quad.Plane // for each bit of the state
	upperPlanes int64                        // in the leaves, beyond the first of each
	bandY       int64                        // in leaves
	leaves      []quad.Placed
	far         quad.Builder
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
	if y/quad.LeafSize != c.bandY {
		c.finishBand()
		c.bandY = y / quad.LeafSize
	}
	first := int(x / quad.LeafSize)
	if missing := first + 2*len(words) - len(c.band[p]); missing > 0 {
		c.band[p] = append(c.band[p], make([]quad.Plane, missing)...)
	}
	planes, row := c.band[p][first:], y&(quad.LeafSize-1)
	for i, word := range words {
		planes[2*i][row] |= uint32(word)
		planes[2*i+1][row] |= uint32(word >> quad.LeafSize)
	}
}

func (c *canvas) finishBand() {
	width, depth := 0, 0
	for p, band := range &c.band {
		if len(band) > 0 {
			width, depth = max(width, len(band)), p+1
		}
	}
	var planes [quad.MaxPlanes]quad.Plane
	for x := range width {
		if leaf := quad.NewLeaf(c.column(x, planes[:depth])...); leaf != nil {
			c.leaves = append(c.leaves, quad.Placed{X: int64(x), Y: c.bandY, Node: leaf})
			c.upperPlanes += int64(len(leaf.Planes()) - 1)
		}
	}
	for p := range depth {
		c.band[p] = c.band[p][:0]
	}
}

// column returns the planes of the band's leaf x, gathering them in scratch if there are several.
func (c *canvas) column(x int, scratch []quad.Plane) []quad.Plane {
	if len(scratch) == 1 {
		return c.band[0][x : x+1]
	}
	clear(scratch)
	for p, band := range c.band[:len(scratch)] {
		if x < len(band) {
			scratch[p] = band[x]
		}
	}
	return scratch
}

// bytes estimates the memory that the canvas and its tree take.
func (c *canvas) bytes() int64 {
	return int64(len(c.leaves))*leafBytes + c.upperPlanes*quad.PlaneBytes + c.far.Bytes()
}

func (c *canvas) tree() quad.Tree {
	c.finishBand()
	return quad.Assemble(c.leaves).Overlay(c.far.Tree())
}
