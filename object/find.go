package object

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// Match is a place where [Find] found its target.
//
// Board is the target advanced by Phase ticks, then flipped with
// [gameoflife.Board.Flip] if Flipped, then turned with
// [gameoflife.Board.Rotate] by QuarterTurns, and moved into place. Of the ways
// to say that, a Match has the least Phase, then no flip, then the fewest turns.
type Match struct {
	Board               gameoflife.Board // the cells found, in place
	Flipped             bool
	QuarterTurns, Phase int
}

// Find lists where target stands alone on b, in any orientation and, if it is
// periodic, any phase. To stand alone, its cells must be there in their states,
// and no other cell may be among their eight neighbours. A target may be in
// pieces; then other cells may lie between them, and two matches may share cells.
// Each set of cells is listed once, in row order of the top left of its bounds.
//
// The rules in opts give the phases, and the orientations: a rule that is not
// the same when turned or reflected makes another object of the turned cells, so
// those are left out. The target counts as periodic if it recurs, alone on the
// unbounded plane, within opts.Limit ticks. If that is 0 it has 4,096, or fewer
// if it is large. Under a rule with B0 only phase 0 is looked for. The edges of a
// bounded grid are not joined: cells on either side of a seam are far apart.
//
// The cost follows the distinct parts of b and the number of matches, not the
// cells. If there are too many matches for the memory limit, the error counts
// them and wraps [gameoflife.ErrMemoryLimit]. An empty target is an error.
func Find(ctx context.Context, b, target gameoflife.Board, opts *Options) ([]Match, error) {
	if quad.Tree(target).Root() == nil {
		return nil, errors.New("the target is empty; give it at least one cell")
	}
	o, err := opts.withValidLimits()
	if err != nil {
		return nil, err
	}
	f := &finder{ctx: ctx, board: quad.Tree(b), memoryLimit: cmp.Or(o.MemoryLimit, limit.DefaultMemory())}
	forms := f.forms(target, o)
	corners := f.locate(forms)
	if err := cmp.Or(f.err, ctx.Err()); err != nil {
		return nil, err
	}
	return f.list(forms, corners)
}

// finder is one call of Find.
type finder struct {
	ctx               context.Context
	board             quad.Tree
	memoryLimit, used int64
	triangular        bool
	err               error
}

// spend counts memory as used, and reports whether to go on.
func (f *finder) spend(bytes int64) bool {
	yield.Count()
	if f.used += bytes; f.err != nil {
		return false
	}
	if f.err = f.ctx.Err(); f.err == nil && f.used > f.memoryLimit {
		f.err = limit.MemoryError("looking for the target", f.memoryLimit)
	}
	return f.err == nil
}

// list makes the matches, given for each form a cell at the top left of each of its places.
func (f *finder) list(forms []form, corners []quad.Tree) ([]Match, error) {
	count, coordinateBits := new(big.Int), 0
	for _, t := range corners {
		if t.Root() != nil {
			x, y := t.Origin()
			count.Add(count, t.Population())
			coordinateBits = max(coordinateBits, x.BitLen(), y.BitLen(), t.Root().Level())
		}
	}
	// A match and its entry in places, with two numbers each.
	bytesEach := int64(256 + 4*coordinateBits/8)
	if !count.IsInt64() || count.Int64() > (f.memoryLimit-f.used)/bytesEach {
		return nil, limit.MemoryError(fmt.Sprintf("a list of the %v matches", count), f.memoryLimit)
	}
	type place struct {
		x, y *big.Int
		form int
	}
	places := make([]place, 0, count.Int64())
	for i, t := range corners {
		x, y := t.Origin()
		f.eachCell(t.Root(), x, y, func(x, y *big.Int) {
			if !f.triangular || oddSum(x, y) == forms[i].odd {
				places = append(places, place{x, y, i})
			}
		})
	}
	compared := 0
	slices.SortFunc(places, func(a, b place) int {
		if compared++; f.err != nil || compared%4096 == 0 && !f.spend(0) {
			return 0 // which ends the sort soon
		}
		if order := a.y.Cmp(b.y); order != 0 {
			return order
		}
		return cmp.Or(a.x.Cmp(b.x), a.form-b.form)
	})
	matches := slices.Grow([]Match(nil), len(places))
	for _, p := range places {
		if !f.spend(0) {
			break
		}
		m := forms[p.form].Match
		m.Board = gameoflife.Board(quad.Tree(m.Board).Translate(p.x, p.y))
		matches = append(matches, m)
	}
	if f.err != nil {
		return nil, f.err
	}
	return matches, nil
}

// eachCell visits the cells of a two-state square whose top left is at (x, y), however far out that is.
func (f *finder) eachCell(n *quad.Node, x, y *big.Int, visit func(x, y *big.Int)) {
	if n == nil || !f.spend(0) {
		return
	}
	if n.Level() == quad.LeafLevel {
		for down, row := range n.Occupied() {
			for ; row != 0; row &= row - 1 {
				visit(plus(x, bits.TrailingZeros32(row)), plus(y, down))
			}
		}
		return
	}
	half := new(big.Int).Lsh(big.NewInt(1), uint(n.Level()-1))
	columns, rows := [2]*big.Int{x, new(big.Int).Add(x, half)}, [2]*big.Int{y, half.Add(y, half)}
	for q, kid := range n.Kids() {
		f.eachCell(kid, columns[q&1], rows[q>>1], visit)
	}
}
