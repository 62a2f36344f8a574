package plot

import (
	"encoding/binary"
	"iter"
	"math/big"
	"slices"
)

// point is the population at one generation.
type point struct{ Generation, Population *big.Int }

// Points is a list of populations by generation. The zero value is empty.
//
// They are packed, as a million pairs of big numbers would take over 100 MiB.
type Points struct {
	first, last *big.Int // generations
	count       int
	packed      []byte // for each point, its ticks since the one before and its population: each a length, then the bytes
}

// Add appends a point, which must not be earlier than the last. The caller must not change the generation afterwards.
func (p *Points) Add(generation, population *big.Int) {
	if p.count == 0 {
		p.first, p.last = generation, generation
	}
	for _, n := range []*big.Int{new(big.Int).Sub(generation, p.last), population} {
		length := (n.BitLen() + 7) / 8
		p.packed = slices.Grow(binary.AppendUvarint(p.packed, uint64(length)), length)
		p.packed = p.packed[:len(p.packed)+length]
		n.FillBytes(p.packed[len(p.packed)-length:])
	}
	p.last = generation
	p.count++
}

// Bytes returns the memory that the points take.
func (p *Points) Bytes() int64 { return int64(len(p.packed)) }

func (p *Points) all() iter.Seq2[int, point] {
	return func(yield func(int, point) bool) {
		rest, generation := p.packed, p.first
		next := func() *big.Int {
			length, start := binary.Uvarint(rest)
			n := new(big.Int).SetBytes(rest[start:][:length])
			rest = rest[start:][length:]
			return n
		}
		for i := range p.count {
			ticks := next()
			if generation = ticks.Add(ticks, generation); !yield(i, point{generation, next()}) {
				return
			}
		}
	}
}
