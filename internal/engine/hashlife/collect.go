package hashlife

import (
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/yield"
)

// marks is a set of item numbers, and then the map to their new, consecutive numbers.
type marks struct {
	words  []uint64
	before []uint32 // the marks in all earlier words
}

func newMarks(count int) *marks {
	m := &marks{words: make([]uint64, count/64+1)}
	m.add(0)
	return m
}

// add reports whether the number is new.
func (m *marks) add(number uint32) bool {
	word, bit := &m.words[number/64], uint64(1)<<(number%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

func (m *marks) count() (total uint32) {
	m.before = make([]uint32, len(m.words))
	for i, word := range m.words {
		m.before[i] = total
		total += uint32(bits.OnesCount64(word))
	}
	return total
}

func (m *marks) rank(number uint32) uint32 {
	return m.before[number/64] + uint32(bits.OnesCount64(m.words[number/64]&(1<<(number%64)-1)))
}

func (m *marks) each(visit func(from, to uint32)) {
	to := uint32(0)
	for i, word := range m.words {
		yield.Count()
		for ; word != 0; word, to = word&(word-1), to+1 {
			visit(uint32(64*i+bits.TrailingZeros64(word)), to)
		}
	}
}

// collect keeps the root, and if remembering, the workers' pins and the results
// of all that it keeps. It slides those to the front of the arrays, and leaves
// the indexes to be rebuilt.
func (e *Engine) collect(remembering bool) {
	used := e.used()
	nodes, leaves := e.mark(remembering)
	renumber := func(n id) id {
		if n&leafBit != 0 {
			return leaves.rank(n&^leafBit) | leafBit
		}
		return nodes.rank(n)
	}
	nodeCount, leafCount := nodes.count(), leaves.count()
	for _, w := range e.workers {
		w.pins, w.partials = w.pins[:0], w.partials[:0]
		w.spareNodes, w.spareLeaves = reservation{}, reservation{}
	}
	leader := e.workers[0]
	nodes.each(func(from, to uint32) {
		n := e.nodes.Items[from]
		for i, kid := range n.kids {
			n.kids[i] = renumber(kid)
		}
		for kind, result := range n.results[:e.resultsOf(&n)] {
			if n.results[kind] = unsolved; remembering && result >= solved {
				n.results[kind] = renumber(result-solved) + solved
			}
		}
		if e.resultsOf(&n) == traits {
			n.results[traits] &= driftKnown | anyDrift // its lanes were not kept
		} else if n.hasPartial() && to != 0 {
			leader.partials = append(leader.partials, to)
		}
		e.nodes.Items[to] = n
	})
	leaves.each(func(from, to uint32) { copy(e.leaf(to), e.leaf(from)) })
	clear(e.nodes.Items[nodeCount:used.nodes])
	clear(e.leaves.Items[int(leafCount)*e.words : used.leaves*e.words])
	e.nodeIndex.taken.Store(int64(nodeCount))
	e.leafIndex.taken.Store(int64(leafCount))
	e.root.id, e.root.north = renumber(e.root.id), renumber(e.root.north)
	e.exported, e.counted, e.merged = nil, nil, nil
}

// resultsOf returns how many of a node's results are results, and not its traits.
func (e *Engine) resultsOf(n *node) int {
	if e.layered && !n.isPair() {
		return traits
	}
	return len(n.results)
}

func (e *Engine) mark(remembering bool) (nodes, leaves *marks) {
	nodes, leaves = newMarks(e.nodeIndex.used()), newMarks(e.leafIndex.used())
	var stack, batch []id
	keep := func(n id) {
		if n&leafBit != 0 {
			leaves.add(n &^ leafBit)
		} else if nodes.add(n) {
			stack = append(stack, n)
		}
	}
	keep(e.root.id)
	keep(e.root.north)
	for _, w := range e.workers {
		for _, n := range w.pins {
			if remembering {
				keep(n)
			}
		}
	}
	for len(stack) > 0 {
		yield.Count()
		rest := max(len(stack)-4*together, 0)
		batch, stack = append(batch[:0], stack[rest:]...), stack[:rest]
		e.workers[0].fetchNodes(batch)
		for _, n := range batch {
			node := &e.nodes.Items[n]
			for _, kid := range node.kids {
				keep(kid)
			}
			for _, result := range node.results[:e.resultsOf(node)] {
				if remembering && result >= solved {
					keep(result - solved)
				}
			}
		}
	}
	return nodes, leaves
}
