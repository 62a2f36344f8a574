package field

import (
	"image"
	"math/bits"
	"slices"

	"github.com/gameoflife/gameoflife/internal/ash"
)

// How far ahead to look in a field that sleeps, in one that seems to repeat, and in one where only ships may be left.
var (
	sleepingLooks  = []int{blockSide}
	repeatingLooks = []int{12, 60, 240}
	shipsOnlyLooks = []int{4}
)

// hasSettled tries for a proof, if there is a sign that the field has settled.
func (p *Pool) hasSettled(f *field) bool {
	// In passes. The signature is coarse, so over a shorter time a glider may not change it.
	const shortestRepeat, longestRepeat, longQuiet = 8, 32, 32
	repeats := f.signature == f.earlier && f.age%longestRepeat >= shortestRepeat
	if f.age%longestRepeat == 0 {
		f.earlier = f.signature
	}
	f.quietPasses++
	var settled bool
	switch {
	case f.age < f.nextProof:
		return false
	case f.sleeps():
		settled = p.splitSleeping(f) || p.resolve(f, sleepingLooks)
	case repeats:
		// The first sign may be chance, and long periods are rare.
		settled = p.resolve(f, repeatingLooks[:min(1+f.proofs, len(repeatingLooks))])
	case f.quietPasses%longQuiet == 0:
		settled = p.resolve(f, shipsOnlyLooks)
	default:
		return false
	}
	f.nextProof, f.proofs = f.age+4+f.age/8, f.proofs+1
	return settled && !slices.ContainsFunc(p.parts, func(part Part) bool { return mayMeet(f.ships, part.Placed) })
}

// resolve has package ash split the whole pattern into p.parts, and reports whether those never meet.
func (p *Pool) resolve(f *field, looks []int) bool {
	p.shape = p.symmetry.complete(f.cells.appendCells(p.shape[:0], f.reach))
	for _, ticks := range looks {
		if a := p.resolver.Resolve(p.shape, ticks); a.Unsettled == 0 {
			p.parts = p.parts[:0]
			for _, c := range a.Clusters {
				p.parts = append(p.parts, Part{c, 1})
			}
			return a.Settled
		}
	}
	return false
}

// splitter cuts ash into clusters, on bitmaps of its own that are empty between uses.
type splitter struct {
	live, footprint *bitmap // the footprint is the cells that are live now or next
	places, cluster []image.Point
}

// splitSleeping is resolve with a look of 2 ticks, which is enough for nearly all ash that sleeps, and ten times as fast.
func (p *Pool) splitSleeping(f *field) bool {
	s := &p.splitter
	p.traceFootprint(f)
	p.parts = p.parts[:0]
	settled := true
	for _, first := range s.places {
		if !s.flood(first) {
			continue
		}
		p.shape = p.shape[:0]
		for _, at := range s.cluster {
			if s.live.set(at, false) {
				p.shape = append(p.shape, ash.Cell{Point: at, State: 1})
			}
		}
		copies := int64(1)
		for _, m := range p.symmetry.others {
			if s.erase(m) {
				copies++
			}
		}
		p.shape.Sort()
		if c := p.resolver.Recognise(p.shape, 2); c != nil && c.Move == (image.Point{}) {
			p.parts = append(p.parts, Part{ash.Placed{Cluster: c, At: p.shape[0].Point}, copies})
		} else {
			settled = false
		}
	}
	return settled
}

// traceFootprint draws the whole pattern on the splitter's bitmaps, and lists the places that the field has of it.
func (p *Pool) traceFootprint(f *field) {
	s := &p.splitter
	s.places, p.shape = s.places[:0], f.cells.appendCells(p.shape[:0], f.reach)
	for _, c := range p.shape {
		f.wake(c.Point)
		s.places = append(s.places, c.Point)
		for _, m := range p.symmetry.all {
			cells, bit := s.live.bit(m.cell(c.Point))
			*cells |= bit
		}
	}
	earlier := len(p.changes)
	p.cover(f)
	p.compute(1)
	for i := range p.changes[earlier:] {
		c := &p.changes[earlier+i]
		for y, row := range &c.rows {
			for row &= c.columns(); row != 0; row &= row - 1 {
				s.places = append(s.places, image.Pt(int(c.x-1)*blockSide+bits.TrailingZeros64(row), int(c.y)*blockSide+y))
			}
		}
	}
	p.changes = p.changes[:earlier]
	for _, at := range s.places {
		for _, m := range p.symmetry.all {
			cells, bit := s.footprint.bit(m.cell(at))
			*cells |= bit
		}
	}
}

// flood moves a cluster from the footprint to s.cluster, unless it has gone. Cells three apart have no neighbour in common.
func (s *splitter) flood(first image.Point) bool {
	if !s.footprint.set(first, false) {
		return false
	}
	s.cluster = append(s.cluster[:0], first)
	for i := 0; i < len(s.cluster); i++ {
		corner := s.cluster[i].Sub(image.Pt(2, 2))
		var around uint64
		for y := range 5 {
			around |= s.footprint.from(corner.X, corner.Y+y) & 0b11111 << (8 * y)
		}
		for ; around != 0; around &= around - 1 {
			n := bits.TrailingZeros64(around)
			at := corner.Add(image.Pt(n%8, n/8))
			s.footprint.set(at, false)
			s.cluster = append(s.cluster, at)
		}
	}
	return true
}

// erase removes an image of s.cluster, unless it has gone.
func (s *splitter) erase(m mapping) bool {
	for _, at := range s.cluster {
		if !s.footprint.set(m.cell(at), false) {
			return false
		}
		s.live.set(m.cell(at), false)
	}
	return true
}
