package playback

import (
	"math"
	"math/big"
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
	return quad.Tree(b).RoughBytes(small)
}

type keyframe struct {
	Moment
	bytes int64
}

// history is a cache of the current moment's past. Life cannot run backward, so
// an earlier generation is computed afresh from the last keyframe or whole edit
// before it. To bound their memory, keyframes thin out with age.
type history struct {
	frames []keyframe // by generation
	budget int64
}

const mostKeyframes = 256

func (h *history) find(generation *big.Int) (i int, found bool) {
	return slices.BinarySearchFunc(h.frames, generation, func(k keyframe, g *big.Int) int { return k.Generation.Cmp(g) })
}

// until returns the keyframes at or before a generation.
func (h *history) until(generation *big.Int) []keyframe {
	i, found := h.find(generation)
	if found {
		i++
	}
	return h.frames[:i]
}

func (h *history) forgetAfter(generation *big.Int) {
	h.frames = slices.Delete(h.frames, len(h.until(generation)), len(h.frames))
}

// insert puts k in its place, and thins the keyframes out if they no longer fit.
func (h *history) insert(k keyframe) {
	if i, found := h.find(k.Generation); !found {
		h.frames = slices.Insert(h.frames, i, k)
	}
	h.thin()
}

func (h *history) thin() {
	for len(h.frames) > 1 && (len(h.frames) > mostKeyframes || h.bytes() > h.budget) {
		i := h.leastUseful()
		h.frames = slices.Delete(h.frames, i, i+1)
	}
}

func (h *history) bytes() (total int64) {
	for _, k := range h.frames {
		total += k.bytes
	}
	return total
}

// leastUseful returns the inner keyframe that would leave the smallest gap for its age, or else the oldest.
func (h *history) leastUseful() int {
	log2 := func(from, to int) float64 {
		distance := new(big.Int).Sub(h.frames[to].Generation, h.frames[from].Generation)
		excess := max(distance.BitLen()-60, 0)
		return float64(excess) + math.Log2(float64(distance.Rsh(distance, uint(excess)).Int64()))
	}
	best, least, last := 0, math.Inf(1), len(h.frames)-1
	for i := 1; i < last; i++ {
		if loss := log2(i-1, i+1) - log2(i, last); loss < least {
			best, least = i, loss
		}
	}
	return best
}

// known returns the latest moment that needs no computing, at or before a generation; or else the seed.
func (s *Session) known(generation *big.Int) Moment {
	e, frames := s.timeline.until(generation).last(), s.history.until(generation)
	for !e.whole {
		e = e.previous
	}
	if last := len(frames) - 1; last >= 0 && frames[last].Generation.Cmp(e.generation) > 0 {
		return frames[last].Moment
	}
	return e.apply(gameoflife.Board{})
}

// nearest is like known, but takes in the moment shown.
func (s *Session) nearest(generation *big.Int) Moment {
	m := s.known(generation)
	if now := s.state.Moment; now.Generation.Cmp(generation) <= 0 && now.Generation.Cmp(m.Generation) >= 0 {
		return now
	}
	return m
}
