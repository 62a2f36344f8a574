package playback

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Moment is all that a game needs to go on from one generation. Nothing in it ever changes.
type Moment struct {
	Board      gameoflife.Board
	Generation *big.Int
	Rules      gameoflife.Rules
}

// boardBytes is the memory of a board: a quick bound if that is small, or else a count.
func boardBytes(b gameoflife.Board) int64 {
	const small = 4 << 20
	tree := quad.Tree(b)
	if bound := tree.Root().Leaves() * (3*quad.NodeBytes + quad.PlaneBytes*float64(bits.Len8(tree.Root().MaxState()))); bound < small {
		return int64(bound)
	}
	return tree.Bytes()
}

type keyframe struct {
	Moment
	bytes  int64
	edited bool // it does not follow from the keyframe before
}

// history is the past of the current moment. Life cannot run backward, so an
// earlier generation is computed afresh from the last keyframe before it. To
// bound their memory, keyframes thin out with age.
type history struct {
	frames []keyframe // by generation; the first is the start, and is never dropped
	budget int64
}

const mostKeyframes = 256

func (h *history) find(generation *big.Int) (i int, found bool) {
	return slices.BinarySearchFunc(h.frames, generation, func(k keyframe, g *big.Int) int { return k.Generation.Cmp(g) })
}

// before returns the last keyframe at or before a generation, or else the start.
func (h *history) before(generation *big.Int) keyframe {
	i, found := h.find(generation)
	if !found {
		i = max(i-1, 0)
	}
	return h.frames[i]
}

// forgetAfter drops the keyframes later than a generation, but not the start.
func (h *history) forgetAfter(generation *big.Int) {
	kept := len(h.frames)
	for kept > 1 && h.frames[kept-1].Generation.Cmp(generation) > 0 {
		kept--
	}
	h.frames = slices.Delete(h.frames, kept, len(h.frames))
}

// add makes k the last keyframe.
func (h *history) add(k keyframe) {
	h.forgetAfter(k.Generation)
	h.insert(k)
}

// insert puts k in its place, and thins the keyframes out if they no longer fit.
func (h *history) insert(k keyframe) {
	if i, found := h.find(k.Generation); !found {
		h.frames = slices.Insert(h.frames, i, k)
	} else if k.edited {
		h.frames[i] = k
	}
	h.thin()
}

func (h *history) thin() {
	for len(h.frames) > 2 && (len(h.frames) > mostKeyframes || h.bytes() > h.budget) {
		i := h.leastUseful()
		if h.frames[i].edited { // what followed from it now stands in for it
			h.frames[i+1].edited = true
		}
		h.frames = slices.Delete(h.frames, i, i+1)
	}
}

func (h *history) bytes() (total int64) {
	for _, k := range h.frames[1:] {
		total += k.bytes
	}
	return total
}

// leastUseful returns the inner keyframe that would leave the smallest gap for
// its age. An edit goes only when nothing else is left, and the oldest first.
func (h *history) leastUseful() int {
	log2 := func(from, to int) float64 {
		distance := new(big.Int).Sub(h.frames[to].Generation, h.frames[from].Generation)
		excess := max(distance.BitLen()-60, 0)
		return float64(excess) + math.Log2(float64(distance.Rsh(distance, uint(excess)).Int64()))
	}
	best, least, last := 1, math.Inf(1), len(h.frames)-1
	for i := 1; i < last; i++ {
		if loss := log2(i-1, i+1) - log2(i, last); !h.frames[i].edited && loss < least {
			best, least = i, loss
		}
	}
	return best
}
