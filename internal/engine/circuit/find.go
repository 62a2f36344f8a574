package circuit

import (
	"math/bits"
	"math/rand/v2"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// finder looks among some signals for the ways to make a function with one gate.
// Unlike the synthesiser's fit, it allocates nothing, negates nothing, and gives every way a chance.
type finder struct {
	truths  []lifelike.Table
	sources []int // the truths that it may use
	chance  *rand.Rand

	covers, inside, outside []int // from the latest classify
}

// evaluate is a gate on whole tables. This and misses are the inner loops of rewiring, so they copy no table.
func evaluate(op Op, to, a, b *lifelike.Table) {
	switch op {
	case And:
		for i := range to {
			to[i] = a[i] & b[i]
		}
	case Or:
		for i := range to {
			to[i] = a[i] | b[i]
		}
	case Xor:
		for i := range to {
			to[i] = a[i] ^ b[i]
		}
	default:
		for i := range to {
			to[i] = a[i] &^ b[i]
		}
	}
}

// misses reports whether a is nowhere set within a set, once a mask has flipped it.
func misses(a *lifelike.Table, flip uint64, within *lifelike.Table) bool {
	return ((a[0]^flip)&within[0]|(a[1]^flip)&within[1]|(a[2]^flip)&within[2]|(a[3]^flip)&within[3]) == 0 &&
		((a[4]^flip)&within[4]|(a[5]^flip)&within[5]|(a[6]^flip)&within[6]|(a[7]^flip)&within[7]) == 0
}

const opposite = ^uint64(0)

// classify lists the sources that cover on, that miss off, and that miss on.
func (f *finder) classify(on, off *lifelike.Table) (covers, inside, outside []int) {
	covers, inside, outside = f.covers[:0], f.inside[:0], f.outside[:0]
	for _, i := range f.sources {
		t := &f.truths[i]
		if misses(t, opposite, on) {
			covers = append(covers, i)
		} else if misses(t, 0, on) {
			outside = append(outside, i)
		}
		if misses(t, 0, off) {
			inside = append(inside, i)
		}
	}
	f.covers, f.inside, f.outside = covers, inside, outside
	return covers, inside, outside
}

// find picks at random a source, or else a gate on two, that is set on on and clear on off. It avoids one gate.
func (f *finder) find(on, off *lifelike.Table, avoid gate) (found gate, ok bool) {
	seen := 0
	offer := func(g gate) {
		if g != avoid && (g.op == Without || g != gate{avoid.op, avoid.b, avoid.a}) {
			if seen++; f.chance.IntN(seen) == 0 {
				found = g
			}
		}
	}
	covers, inside, outside := f.classify(on, off)
	var left lifelike.Table
	for _, a := range covers {
		if misses(&f.truths[a], 0, off) {
			offer(gate{Load, a, a})
		}
	}
	if seen > 0 {
		return found, true
	}
	for i, a := range covers {
		evaluate(And, &left, off, &f.truths[a])
		for _, b := range covers[:i] {
			if misses(&f.truths[b], 0, &left) {
				offer(gate{And, a, b})
			}
		}
		for _, b := range outside {
			if misses(&f.truths[b], opposite, &left) {
				offer(gate{Without, a, b})
			}
		}
	}
	for i, a := range inside {
		evaluate(Without, &left, on, &f.truths[a])
		for _, b := range inside[:i] {
			if misses(&f.truths[b], opposite, &left) {
				offer(gate{Or, a, b})
			}
		}
	}
	f.offerXors(on, off, offer)
	return found, seen > 0
}

// offerXors finds most of the pairs whose exclusive or fits, by a digest that is linear.
func (f *finder) offerXors(on, off *lifelike.Table, offer func(gate)) {
	var left lifelike.Table
	care := either(*on, *off)
	digest := func(t *lifelike.Table) uint64 {
		return t[0]&care[0] ^ bits.RotateLeft64(t[1]&care[1], 7) ^ bits.RotateLeft64(t[2]&care[2], 18) ^ bits.RotateLeft64(t[3]&care[3], 29) ^
			bits.RotateLeft64(t[4]&care[4], 35) ^ bits.RotateLeft64(t[5]&care[5], 44) ^ bits.RotateLeft64(t[6]&care[6], 53) ^ bits.RotateLeft64(t[7]&care[7], 61)
	}
	slot := func(d uint64) uint64 { return d * 0x9E3779B97F4A7C15 >> 56 }
	var byDigest [256]uint16 // a source, plus 1
	want := digest(on)
	for _, a := range f.sources {
		d := digest(&f.truths[a])
		if b := int(byDigest[slot(d^want)]) - 1; b >= 0 {
			if evaluate(Xor, &left, &f.truths[a], &f.truths[b]); misses(&left, opposite, on) && misses(&left, 0, off) {
				offer(gate{Xor, a, b})
			}
		}
		byDigest[slot(d)] = uint16(a + 1)
	}
}
