package tiles

import (
	"math/bits"
	"sync/atomic"
)

// tileSet is a bitmap to which many threads can add. A second bitmap marks the
// words in use, so that draining it takes almost no time over sleeping tiles.
type tileSet struct{ words, inUse []uint64 }

func (s *tileSet) grow(tiles int) {
	s.words = append(s.words, make([]uint64, max(tiles/64+1-len(s.words), 0))...)
	s.inUse = append(s.inUse, make([]uint64, len(s.words)/64+1-len(s.inUse))...)
}

func (s *tileSet) has(t id) bool { return atomic.LoadUint64(&s.words[t/64])>>(t%64)&1 != 0 }

func (s *tileSet) add(t id) {
	if !s.has(t) {
		s.insert(t)
	}
}

func (s *tileSet) insert(t id) {
	atomic.OrUint64(&s.words[t/64], 1<<(t%64))
	if inUse, bit := &s.inUse[t/64/64], uint64(1)<<(t/64%64); atomic.LoadUint64(inUse)&bit == 0 {
		atomic.OrUint64(inUse, bit)
	}
}

// drain empties the set into list, in ascending order, which is the order in memory.
func (s *tileSet) drain(list []id) []id {
	for i, inUse := range s.inUse {
		for ; inUse != 0; inUse &= inUse - 1 {
			w := 64*i + bits.TrailingZeros64(inUse)
			for word := s.words[w]; word != 0; word &= word - 1 {
				list = append(list, id(64*w+bits.TrailingZeros64(word)))
			}
			s.words[w] = 0
		}
		s.inUse[i] = 0
	}
	return list
}
