package hashlife

import (
	"math"
	"math/big"
	"math/bits"
	"runtime"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/yield"
)

func (e *Engine) load(seed quad.Tree) error {
	defer runtime.KeepAlive(e)
	e.grow()
	root := seed.Root()
	if root == nil {
		return nil
	}
	if root.Level() < leastRoot {
		root = quad.NewNode(root, nil, nil, nil)
	}
	n, ok := e.importTree(root)
	if !ok {
		return limit.MemoryError("the pattern", e.limit)
	}
	x, y := seed.Origin()
	e.root = square{n, 0, root.Level(), x, y}
	return nil
}

// importTree reports false if the store cannot grow enough.
func (e *Engine) importTree(root *quad.Node) (n id, ok bool) {
	w, known := e.workers[0], map[*quad.Node]id{}
	var visit func(q *quad.Node) id
	visit = func(q *quad.Node) id {
		if q == nil || !ok {
			return 0
		}
		// Looking a leaf up by its cells costs no more than by its address.
		if q.Level() >= e.base && known[q] != 0 {
			return known[q]
		}
		var key kids
		for i, kid := range q.Kids() {
			key[i] = visit(kid)
		}
		for ok {
			var n id
			if q.Level() == quad.LeafLevel {
				n = w.importLeaf(q.Planes(), quad.LeafLevel, 0, 0)
			} else {
				n = w.join(key)
			}
			if !e.attempt.halted.Load() {
				if q.Level() >= e.base {
					known[q] = n
				}
				return n
			}
			e.attempt.halted.Store(false)
			before := e.capacity()
			if ok = e.canGrow(); ok {
				e.grow()
				ok = e.capacity() != before
			}
		}
		return 0
	}
	ok = true
	return visit(root), ok
}

// Tree returns the cells. It remembers the nodes that it makes, so the cost of
// the next call follows what has changed.
func (e *Engine) Tree() quad.Tree {
	defer runtime.KeepAlive(e)
	e.settle(nil)
	const bytesEach = 32 + quad.NodeBytes + quad.PlaneBytes
	if e.exported == nil || int64(len(e.exported)) > min(e.limit/8/bytesEach, 1<<20) {
		e.exported = map[id]*quad.Node{}
	}
	layer := func(n id) quad.Tree { return quad.NewTree(e.export(n, e.root.level), e.root.x, e.root.y) }
	if e.root.north == 0 {
		return layer(e.root.id)
	}
	return layer(e.root.id).Overlay(layer(e.root.north))
}

func (e *Engine) export(n id, level int) *quad.Node {
	if n == 0 {
		return nil
	}
	q := e.exported[n]
	if q != nil {
		return q
	}
	if level == quad.LeafLevel {
		q = quad.NewLeaf(e.planesOf(n)...)
	} else {
		k := e.nodes.Items[n].kids
		q = quad.NewNode(e.export(k[0], level-1), e.export(k[1], level-1), e.export(k[2], level-1), e.export(k[3], level-1))
	}
	e.exported[n] = q
	return q
}

// Population returns the number of cells that are not dead. Like Tree, it remembers its work.
func (e *Engine) Population() *big.Int {
	defer runtime.KeepAlive(e)
	e.settle(nil)
	const bytesEach = 32
	if e.counted == nil || int64(len(e.counted)) > min(e.limit/16/bytesEach, 1<<20) {
		e.counted = map[id]uint64{}
	}
	// No cell is in both layers.
	if south, north := e.count(e.root.id, e.root.level), e.count(e.root.north, e.root.level); south < math.MaxUint64-north {
		return new(big.Int).SetUint64(south + north)
	}
	return e.Tree().Population()
}

// count saturates at math.MaxUint64.
func (e *Engine) count(n id, level int) (total uint64) {
	yield.Count()
	if n == 0 {
		return 0
	}
	if total = e.counted[n]; total != 0 {
		return total
	}
	if level == quad.LeafLevel {
		total = quad.CountCells(e.planesOf(n))
	} else {
		for _, kid := range e.nodes.Items[n].kids {
			sum, carry := bits.Add64(total, e.count(kid, level-1), 0)
			total = sum | -carry
		}
	}
	e.counted[n] = total
	return total
}
