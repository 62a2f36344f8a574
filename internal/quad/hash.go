package quad

import (
	"math/big"
	"math/bits"
	"math/rand/v2"
	"sync"
)

// Hash is the same for trees that are Equal, however their squares are cut.
//
// Each half is the sum of state * X^x * Y^y over all cells, modulo a prime. A
// square's sum follows from those of its quadrants, so each distinct node is
// looked at once. Powers repeat with a period of about the prime, which boards
// can span; so the primes, like X and Y, are drawn afresh in every process.
type Hash [2]uint64

// Hash returns the hash of the cells and their places.
func (t Tree) Hash() (h Hash) {
	if t.root == nil {
		return h
	}
	for i, f := range fields() {
		s := summer{field: f, known: map[*Node]uint64{}}
		for step := f.leafSteps; len(s.steps) < t.root.Level()-LeafLevel; {
			s.steps = append(s.steps, step)
			step = [2]uint64{f.mul(step[0], step[0]), f.mul(step[1], step[1])}
		}
		h[i] = f.mul(s.sum(t.root), f.mul(f.shift(0, t.x), f.shift(1, t.y)))
	}
	return h
}

// field is arithmetic modulo a prime of 62 bits, with the powers that leaves need.
type field struct {
	prime           uint64
	bases, inverses [2]uint64                 // X and Y
	leafSteps       [2]uint64                 // their powers of LeafSize
	bytes           [LeafSize / 8][256]uint64 // the sum of each byte of row 0
	rows            [LeafSize]uint64          // the powers of Y
}

var fields = sync.OnceValue(func() [2]*field { return [2]*field{newField(), newField()} })

func newField() *field {
	f := &field{}
	for !new(big.Int).SetUint64(f.prime).ProbablyPrime(0) { // which is certain below 2^64
		f.prime = rand.Uint64()>>2 | 1<<61 | 1
	}
	for axis := range f.bases {
		f.bases[axis] = 2 + rand.Uint64N(f.prime-2)
		f.inverses[axis], f.leafSteps[axis] = f.power(f.bases[axis], f.prime-2), f.power(f.bases[axis], LeafSize)
	}
	for i := range uint64(LeafSize) {
		f.rows[i] = f.power(f.bases[1], i)
		sums, bit, cell := &f.bytes[i/8], 1<<(i%8), f.power(f.bases[0], i)
		for lower := range bit {
			sums[bit+lower] = (sums[lower] + cell) % f.prime
		}
	}
	return f
}

// mul takes any a, and a b that is less than the prime.
func (f *field) mul(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	_, rest := bits.Div64(high, low, f.prime)
	return rest
}

func (f *field) power(base, exponent uint64) uint64 {
	result := uint64(1)
	for ; exponent != 0; exponent >>= 1 {
		if exponent&1 != 0 {
			result = f.mul(result, base)
		}
		base = f.mul(base, base)
	}
	return result
}

// shift returns the factor for a move along an axis.
func (f *field) shift(axis int, by *big.Int) uint64 {
	base, distance := f.bases[axis], new(big.Int).Abs(by)
	if by.Sign() < 0 {
		base = f.inverses[axis]
	}
	if !distance.IsUint64() {
		distance.Mod(distance, new(big.Int).SetUint64(f.prime-1))
	}
	return f.power(base, distance.Uint64())
}

type summer struct {
	*field
	steps [][2]uint64 // the factors for a move by one side, from a leaf's on
	known map[*Node]uint64
}

// sum relies on four numbers below the prime fitting in a word.
func (s *summer) sum(n *Node) uint64 {
	if n == nil {
		return 0
	}
	total, ok := s.known[n]
	if ok {
		return total
	}
	if n.level > LeafLevel {
		k, step := &n.kids, s.steps[n.level-LeafLevel-1]
		north, south := s.sum(k[NW])+s.mul(s.sum(k[NE]), step[0]), s.sum(k[SW])+s.mul(s.sum(k[SE]), step[0])
		total = (north + s.mul(south, step[1])) % s.prime
	}
	for p := len(n.planes) - 1; p >= 0; p-- {
		total = 2 * total % s.prime
		for y, row := range &n.planes[p] {
			if row != 0 {
				cells := s.bytes[0][uint8(row)] + s.bytes[1][uint8(row>>8)] + s.bytes[2][uint8(row>>16)] + s.bytes[3][row>>24]
				total = (total + s.mul(cells, s.rows[y])) % s.prime
			}
		}
	}
	s.known[n] = total
	return total
}
