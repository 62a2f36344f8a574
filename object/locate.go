package object

import (
	"image"
	"math/big"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/quad"
)

// The places where a piece lies on the board are themselves a tree, with a cell
// at the piece's top left for each. A piece is no larger than a leaf, so which
// places lie in a square depends only on a 2x2 block of the board's squares of
// that size. Each distinct block is looked at once, and the tree of places
// shares its nodes as the board does: it can be counted without being listed.
//
// One pass over the board places the first piece of every form. Each further
// piece takes a pass that visits only the places that are left, and keeps those
// from which that piece lies at the right offset.

// locate returns, for each form, a cell at the top left of each place where it stands alone.
func (f *finder) locate(forms []form) []quad.Tree {
	root := f.board.Root()
	if root == nil || f.err != nil {
		return nil
	}
	// A piece may start above or to the left of the root, so the places take a square of twice its side.
	level := root.Level() + 1
	x, y := f.board.Origin()
	half := new(big.Int).Lsh(big.NewInt(1), uint(root.Level()))
	x, y = x.Sub(x, half), y.Sub(y, half)
	run := func(among *quad.Node, offset image.Point, pieces ...piece) []*quad.Node {
		p := f.newPass(pieces, offset, among == nil)
		var block [4]*quad.Node
		for q := range block {
			start := func(origin *big.Int, offset, step int) *big.Int {
				squares := big.NewInt(int64(offset>>level + step))
				return squares.Add(squares.Lsh(squares, uint(level)), origin)
			}
			block[q] = f.board.Square(start(x, offset.X, q&1), start(y, offset.Y, q>>1), level)
		}
		found := p.visit(level, among, block)
		f.used -= p.scratchBytes
		return found
	}
	firsts := make([]piece, len(forms))
	for i := range forms {
		firsts[i] = forms[i].pieces[0]
	}
	corners := make([]quad.Tree, len(forms))
	for i, places := range run(nil, image.Point{}, firsts...) {
		usedBefore := f.used
		for _, next := range forms[i].pieces[1:] {
			if places == nil {
				break
			}
			f.used = usedBefore // each pass's places replace those of the last
			kept := run(places, next.at.Sub(firsts[i].at), next)
			if places = nil; kept != nil {
				places = kept[0]
			}
		}
		corners[i] = quad.NewTree(places, plus(x, -firsts[i].at.X), plus(y, -firsts[i].at.Y))
	}
	return corners
}

// pass looks for some pieces, each at one offset from its place.
type pass struct {
	*finder
	tests      [][]cellTest // by piece
	offset     image.Point  // a multiple of a leaf's side
	anywhere   bool         // no earlier pass has narrowed the places
	needsCells bool         // the pieces are not all neighbours
	planes     int          // of states, that the tests read

	known        map[[5]*quad.Node][]*quad.Node // by block and the places left
	scratchBytes int64

	// A block of leaves: the cells that are not dead, and then each plane.
	rows [(1 + quad.MaxPlanes) * blockSide]uint64
}

const blockSide = 2 * quad.LeafSize

// cellTest asks for one bit of one cell of a piece, at 32 places in a row at once.
type cellTest struct {
	row    uint16 // in pass.rows, for places in the top row
	column uint8
	invert uint32 // all ones if the bit must be clear
}

func (f *finder) newPass(pieces []piece, offset image.Point, anywhere bool) *pass {
	p := &pass{finder: f, offset: offset, anywhere: anywhere, known: map[[5]*quad.Node][]*quad.Node{}}
	highest := f.board.Root().MaxState()
	for _, piece := range pieces {
		highest, p.needsCells = max(highest, piece.cells.MaxState()), p.needsCells || piece.cells != nil
	}
	if highest > 1 {
		p.planes = bits.Len8(highest)
	}
	for _, piece := range pieces {
		// Boards are mostly empty, so the cells that must be there rule out the most.
		var present, rest []cellTest
		for y, row := range piece.near.Occupied() {
			for ; row != 0; row &= row - 1 {
				x := bits.TrailingZeros32(row)
				state := piece.cells.State(x, y)
				if state == 0 {
					rest = append(rest, cellTest{uint16(y), uint8(x), ^uint32(0)})
					continue
				}
				present = append(present, cellTest{uint16(y), uint8(x), 0})
				for plane := range p.planes {
					rest = append(rest, cellTest{uint16((1+plane)*blockSide + y), uint8(x), uint32(state>>plane&1) - 1})
				}
			}
		}
		p.tests = append(p.tests, append(present, rest...))
		p.spendScratch(16 * int64(len(present)+len(rest)))
	}
	return p
}

// spendScratch is spend for memory that is free again after the pass.
func (p *pass) spendScratch(bytes int64) bool {
	p.scratchBytes += bytes
	return p.spend(bytes)
}

// visit returns, by piece, its places in one square, or nil if none has any. The
// square, moved by the offset, starts within block[NW].
func (p *pass) visit(level int, among *quad.Node, block [4]*quad.Node) []*quad.Node {
	isEmpty := block == [4]*quad.Node{}
	if among == nil && !p.anywhere || isEmpty && p.needsCells || p.err != nil {
		return nil
	}
	if isEmpty {
		return []*quad.Node{among}
	}
	key := [5]*quad.Node{block[0], block[1], block[2], block[3], among}
	found, ok := p.known[key]
	if ok {
		return found
	}
	if level == quad.LeafLevel {
		found = p.visitLeaves(among, block)
	} else {
		found = p.visitQuadrants(level, among, block)
	}
	for _, n := range found {
		p.used += n.Bytes()
	}
	const bytesPerEntry = 128 // in a map that has just grown
	p.known[key] = found
	p.spendScratch(bytesPerEntry + 8*int64(len(found)))
	return found
}

func (p *pass) visitQuadrants(level int, among *quad.Node, block [4]*quad.Node) (found []*quad.Node) {
	var grid [4][4]*quad.Node
	for q, n := range block {
		for k, kid := range n.Kids() {
			grid[q&2|k>>1][q&1<<1|k&1] = kid
		}
	}
	var parts [4][]*quad.Node
	for q, within := range among.Kids() {
		x, y := p.offset.X>>(level-1)&1+q&1, p.offset.Y>>(level-1)&1+q>>1
		parts[q] = p.visit(level-1, within, [4]*quad.Node{grid[y][x], grid[y][x+1], grid[y+1][x], grid[y+1][x+1]})
		if parts[q] != nil && found == nil {
			found = make([]*quad.Node, len(p.tests))
		}
	}
	for i := range found {
		var kids [4]*quad.Node
		for q, part := range parts {
			if part != nil {
				kids[q] = part[i]
			}
		}
		found[i] = quad.NewNode(kids[quad.NW], kids[quad.NE], kids[quad.SW], kids[quad.SE])
	}
	return found
}

func (p *pass) visitLeaves(among *quad.Node, block [4]*quad.Node) (found []*quad.Node) {
	clear(p.rows[:(1+p.planes)*blockSide])
	for q, leaf := range block {
		top, left := q>>1*quad.LeafSize, q&1*quad.LeafSize
		planes := leaf.Planes()
		for plane := range planes {
			for y, row := range &planes[plane] {
				p.rows[top+y] |= uint64(row) << left
				if p.planes > 0 {
					p.rows[(1+plane)*blockSide+top+y] |= uint64(row) << left
				}
			}
		}
	}
	open := among.Occupied()
	if p.anywhere {
		for y := range open {
			open[y] = ^uint32(0)
		}
	}
	for i, tests := range p.tests {
		var places quad.Plane
		var some uint32
		for y, row := range &open {
			for t := 0; t < len(tests) && row != 0; t++ {
				row &= uint32(p.rows[int(tests[t].row)+y]>>(tests[t].column%quad.LeafSize)) ^ tests[t].invert
			}
			places[y], some = row, some|row
		}
		if some == 0 {
			continue
		}
		if found == nil {
			found = make([]*quad.Node, len(p.tests))
		}
		found[i] = quad.NewLeaf(places)
	}
	return found
}
