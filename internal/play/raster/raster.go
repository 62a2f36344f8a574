// Package raster turns a board into pixels, for every player.
//
// A view is sampled on a grid about as fine as its pixels. A sample is one cell
// or, zoomed out, a square of the board's quadtree, whose population that tree
// already knows. So the cost follows the pixels, however many cells they show.
// Samples are made in blocks of 32x32, and a block that recurs is copied.
package raster

import (
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Frame is what a Camera sees. The zero value is ready for Draw, and one that
// is drawn again reuses its memory.
type Frame struct {
	// Coloured asks Draw for states even in squares of up to 4x4 cells. It is for
	// rules whose states have colours of their own, where density says little.
	Coloured bool

	// Samples holds Rows rows of Columns bytes, each for a square of 2^Shift cells
	// a side, and 0 if that is empty. Each is the state of one of its cells or, if
	// Shaded, a shade from 1 to 255, by the square root of its density.
	Samples       []uint8
	Columns, Rows int
	Shift         int
	Shaded        bool

	Scale     float64 // the side of a sample, in pixels: at least 1
	Left, Top float64 // the pixel position of the first sample: 0 or less

	blocks []block
	drawn  map[*quad.Node]int
}

// Draw samples a board. The frame's positions are those of the camera's Upright.
func (f *Frame) Draw(b gameoflife.Board, c Camera) {
	tree, c := quad.Tree(b), c.Upright()
	f.Shift = int(max(math.Ceil(-c.Zoom), 0))
	f.Shaded = f.Shift > mostStateShift || f.Shift > 0 && !f.Coloured
	f.Scale = math.Exp2(c.Zoom + float64(f.Shift))

	// Samples lie on the tree's own grid. Its root is this many samples from the first.
	originX, originY := tree.Origin()
	x, y := c.CellAt(0, 0)
	x.Sub(x, originX).Rsh(x, uint(f.Shift))
	y.Sub(y, originY).Rsh(y, uint(f.Shift))
	firstX, firstY := new(big.Int).Lsh(x, uint(f.Shift)), new(big.Int).Lsh(y, uint(f.Shift))
	f.Left, f.Top = c.PixelOf(firstX.Add(firstX, originX), firstY.Add(firstY, originY))
	f.Left, f.Top = min(f.Left, 0), min(f.Top, 0)

	f.Columns = int(math.Ceil((float64(c.Width) - f.Left) / f.Scale))
	f.Rows = int(math.Ceil((float64(c.Height) - f.Top) / f.Scale))
	f.Samples = append(f.Samples[:0], make([]uint8, f.Columns*f.Rows)...)
	if root := tree.Root(); root != nil {
		for root.Level() < f.Shift+blockLevel {
			root = quad.NewNode(root, nil, nil, nil)
		}
		f.blocks, f.drawn = f.blocks[:0], map[*quad.Node]int{}
		f.approach(root, x.Neg(x), y.Neg(y))
		f.drawn = nil
	}
}

// approach descends, with big coordinates, until those of a visible node fit in int.
func (f *Frame) approach(n *quad.Node, x, y *big.Int) {
	const smallLevel = 28
	if n == nil {
		return
	}
	level := n.Level() - f.Shift
	size := new(big.Int).Lsh(big.NewInt(1), uint(level))
	visible := func(start *big.Int, end int) bool {
		return start.Cmp(big.NewInt(int64(end))) < 0 && new(big.Int).Add(start, size).Sign() > 0
	}
	switch {
	case !visible(x, f.Columns) || !visible(y, f.Rows):
	case level <= smallLevel:
		f.place(n, int(x.Int64()), int(y.Int64()))
	default:
		size.Rsh(size, 1)
		xs, ys := [2]*big.Int{x, new(big.Int).Add(x, size)}, [2]*big.Int{y, new(big.Int).Add(y, size)}
		for q, kid := range n.Kids() {
			f.approach(kid, xs[q&1], ys[q>>1])
		}
	}
}

// place draws a node whose top left is sample (x, y).
func (f *Frame) place(n *quad.Node, x, y int) {
	if n == nil {
		return
	}
	size := 1 << (n.Level() - f.Shift)
	if x >= f.Columns || y >= f.Rows || x+size <= 0 || y+size <= 0 {
		return
	}
	if size > blockSize {
		for q, kid := range n.Kids() {
			f.place(kid, x+q&1*size/2, y+q>>1*size/2)
		}
		return
	}
	i, known := f.drawn[n]
	if !known {
		i, f.blocks = len(f.blocks), append(f.blocks, block{})
		f.drawn[n] = i
		f.blocks[i].fill(n, f.Shift, f.Shaded, 0, 0)
	}
	left, right := max(-x, 0), min(f.Columns-x, blockSize)
	for row := max(-y, 0); row < min(f.Rows-y, blockSize); row++ {
		copy(f.Samples[(y+row)*f.Columns+x+left:], f.blocks[i][row][left:right])
	}
}

// Pixels returns, in the space of pixels, the sample at the middle of each
// pixel of the camera that the frame was drawn for, whose cells must be square.
func (f *Frame) Pixels(pixels []uint8, c Camera) []uint8 {
	pixels = append(pixels[:0], make([]uint8, c.Width*c.Height)...)
	columns := make([]int, c.Width)
	for x := range columns {
		columns[x] = int((float64(x) + 0.5 - f.Left) / f.Scale)
	}
	for y, above := 0, -1; y < c.Height; y++ {
		line, row := pixels[y*c.Width:][:c.Width], int((float64(y)+0.5-f.Top)/f.Scale)
		if row == above {
			copy(line, pixels[(y-1)*c.Width:])
			continue
		}
		samples := f.Samples[row*f.Columns:][:f.Columns]
		for x, column := range columns {
			line[x] = samples[column]
		}
		above = row
	}
	return pixels
}
