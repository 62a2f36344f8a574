package field

import (
	"image"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/ash"
)

// splitter cuts ash into clusters, on bitmaps of its own that are empty between uses.
type splitter struct {
	live, footprint *bitmap // the footprint is the cells that are live now or next
	places, cluster []image.Point
}

// split is resolve for common ash, and far faster. It cuts by a look of 2 ticks, which shows
// all the places of most parts. One of a longer period must stand clear, and none may move.
func (p *Pool) split(f *field) bool {
	const longestPeriod = 30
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
		if c := p.resolver.Recognise(p.shape, longestPeriod); c != nil && c.Move == (image.Point{}) {
			p.parts = append(p.parts, Part{ash.Placed{Cluster: c, At: p.shape[0].Point}, copies})
		} else {
			settled = false
		}
	}
	for i, part := range p.parts {
		settled = settled && (part.Period <= 2 || p.standsClear(i))
	}
	return settled
}

// standsClear reports whether a part that stays in place keeps three cells from all others, and from their images and its own.
func (p *Pool) standsClear(i int) bool {
	own := p.parts[i].Path(0).Add(p.parts[i].At)
	for j, other := range p.parts {
		box, near := other.Path(0).Add(other.At), 0
		for _, m := range p.symmetry.all {
			if m.box(box).Overlaps(own.Inset(-2)) {
				near++
			}
		}
		// A part is near itself by each mapping that leaves it as it is.
		if j == i && near*int(other.Copies) > len(p.symmetry.all) || j != i && near > 0 {
			return false
		}
	}
	return true
}

// traceFootprint draws the whole pattern on the splitter's bitmaps, and lists the places that the field has of it.
func (p *Pool) traceFootprint(f *field) {
	// Waking all the cells, and covering them, must not change what the next pass computes.
	changed, lately := f.changed, f.lately
	defer func() { f.changed, f.lately = changed, lately }()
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
