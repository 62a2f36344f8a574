package pattern

import (
	"bytes"
	"fmt"
	"image"
	"math/big"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// pen is how a format draws: the marks, and what stands between them.
type pen struct {
	format     Format
	live, dead byte
	gap        string
}

// draw writes the head, then the smallest rectangle that holds the frame and the live cells.
func (pen pen) draw(e *encoder, p Pattern, writeHead func()) error {
	tree, size, err := pen.place(p)
	if err != nil {
		return err
	}
	if err := e.checkRowsFit(tree); err != nil {
		return err
	}
	writeHead()
	// Rows are drawn a piece at a time, since one may be as long as the whole output.
	const piece = 1 << 14
	stride := 1 + len(pen.gap)
	blank := bytes.Repeat(append([]byte{pen.dead}, pen.gap...), min(size.X, piece))
	text := make([]byte, 0, len(blank)+1)
	drawRow := func(leaves []quad.PlacedLeaf, row int) error {
		for left := 0; left < size.X; left += piece {
			width := min(size.X-left, piece)
			text = append(text[:0], blank[:width*stride]...)
			for len(leaves) > 0 && leaves[0].X+quad.LeafSize <= left {
				leaves = leaves[1:]
			}
			for i := 0; i < len(leaves) && leaves[i].X < left+width; i++ {
				for cells := leaves[i].Planes()[0][row]; cells != 0; cells &= cells - 1 {
					if x := leaves[i].X + bits.TrailingZeros32(cells) - left; 0 <= x && x < width {
						text[x*stride] = pen.live
					}
				}
			}
			if left+width == size.X {
				text = append(text[:len(text)-len(pen.gap)], '\n')
			}
			if _, err := e.out.Write(text); err != nil {
				return err
			}
		}
		return nil
	}
	y := 0
	for band := range tree.Bands(image.Rectangle{Max: size}) {
		for ; y < band.Y+band.End && err == nil; y++ {
			if y < band.Y {
				err = drawRow(nil, 0)
			} else {
				err = drawRow(band.Leaves, y-band.Y)
			}
		}
	}
	for ; y < size.Y && err == nil; y++ {
		err = drawRow(nil, 0)
	}
	return err
}

// place returns the size of the drawing, and the cells moved so that it starts at (0, 0).
func (pen pen) place(p Pattern) (quad.Tree, image.Point, error) {
	tree := quad.Tree(p.Board)
	box := tree.Box().Union(geometry.FromRectangle(p.Frame))
	if box.Empty() {
		// No bytes would look like a failure to the next in a pipe, and one row like a title's underline.
		return tree, image.Pt(2, 2), nil
	}
	w, h := box.W, box.H
	length := new(big.Int).Mul(w, h)
	if pen.gap == "" {
		length.Add(length, h)
	} else {
		length.Lsh(length, 1)
	}
	if length.Cmp(big.NewInt(maxDrawingBytes)) > 0 {
		return tree, image.Point{}, fmt.Errorf("%s x %s cells are too large for %s output, whose limit is %s: write RLE or macrocell (.mc) instead",
			roughly(w), roughly(h), pen.format, limit.Size(maxDrawingBytes))
	}
	return tree.Translate(new(big.Int).Neg(box.X), new(big.Int).Neg(box.Y)), image.Pt(int(w.Int64()), int(h.Int64())), nil
}

// roughly writes a number for a message: in full, unless it is astronomical.
func roughly(n *big.Int) string {
	if n.IsInt64() {
		return n.String()
	}
	return new(big.Float).SetInt(n).Text('g', 3)
}
