package field

import (
	"image"
	"math"
	"slices"

	"github.com/gameoflife/gameoflife/internal/ash"
)

// journal is what lets a pool of one field and no symmetry run it backward. Such a pool keeps all its changes.
type journal struct {
	passEnds []int // in the list of changes
	flights  []flight

	// Scratch.
	moving, near        []ash.Placed
	odd, next, expected ash.Shape
}

// mostChanges bounds a journal to about 5 MB. The longest lives of small soups need half as many.
const mostChanges = 1 << 16

// flight is a ship as it was lifted, and the ages at which it was lifted and put back.
type flight struct {
	ship
	from, until int
}

func (j *journal) reset() {
	j.passEnds, j.flights = append(j.passEnds[:0], 0), j.flights[:0]
}

// endPass reports whether the journal is full.
func (j *journal) endPass(changes int) bool {
	if j == nil {
		return false
	}
	j.passEnds = append(j.passEnds, changes)
	return changes > mostChanges
}

func (j *journal) lift(s *ship, age int) {
	if j != nil {
		s.flight = len(j.flights)
		j.flights = append(j.flights, flight{*s, age, math.MaxInt})
	}
}

func (j *journal) putBack(s *ship, age int) {
	if j != nil {
		j.flights[s.flight].until = age
	}
}

func (f *flight) appendCells(cells ash.Shape, age int) ash.Shape {
	for _, c := range f.cells[:f.size] {
		cells = append(cells, ash.Cell{Point: c.Add(f.stride.Mul(age - f.from)), State: 1})
	}
	return cells
}

func (b *bitmap) flip(cells ash.Shape) {
	for _, c := range cells {
		at, bit := b.bit(c.Point)
		*at ^= bit
	}
}

// lifespan returns one more than the last generation in which a field that has
// settled into p.parts differed from those, traced backward. It spoils the field.
func (p *Pool) lifespan(f *field) int {
	j := p.journal
	// Parts that are the same after every pass are taken out of the field once and for all.
	j.moving = j.moving[:0]
	for _, part := range p.parts {
		if part.Move != (image.Point{}) || blockSide%part.Period != 0 {
			j.moving = append(j.moving, part.Placed)
			continue
		}
		p.shape = p.resolver.AppendCells(p.shape[:0], part.Placed, 0)
		f.cells.flip(p.shape)
	}
	for age := f.age - 1; age >= 0; age-- {
		p.undoPass(f, age+1)
		ticks := (age - f.age) * blockSide
		j.odd = f.cells.appendCells(j.odd[:0], f.reach)
		for i := range j.flights {
			if flight := &j.flights[i]; flight.from <= age && age < flight.until {
				j.odd = flight.appendCells(j.odd, age)
			}
		}
		for _, part := range j.moving {
			j.odd = p.resolver.AppendCells(j.odd, part, ticks)
		}
		j.odd = unpaired(j.odd)
		if alike := p.alikeFrom(ticks); alike > 0 {
			return age*blockSide + alike
		}
	}
	return 0
}

// undoPass takes a field back to before the pass that gave it an age.
func (p *Pool) undoPass(f *field, age int) {
	j := p.journal
	for i := range j.flights {
		for _, moved := range [...]int{j.flights[i].from, j.flights[i].until} {
			if moved == age {
				p.shape = j.flights[i].appendCells(p.shape[:0], age)
				f.cells.flip(p.shape)
			}
		}
	}
	for i := j.passEnds[age-1]; i < j.passEnds[age]; i++ {
		p.changes[i].flip(f.cells)
	}
}

// unpaired sorts cells, and keeps those that occur an odd number of times.
func unpaired(cells ash.Shape) ash.Shape {
	cells.Sort()
	kept := cells[:0]
	for _, c := range cells {
		if last := len(kept) - 1; last >= 0 && kept[last] == c {
			kept = kept[:last]
		} else {
			kept = append(kept, c)
		}
	}
	return kept
}

// pathFrom returns a box that holds a cluster during the pass that starts so many ticks after its first phase.
func pathFrom(c ash.Placed, ticks int) image.Rectangle {
	phase := (ticks%c.Period + c.Period) % c.Period
	return c.Path(phase + blockSide).Add(c.At).Add(c.Move.Mul((ticks - phase) / c.Period))
}

// alikeFrom returns the tick of a pass from which on the pattern is the same as its parts. At its start, they differ in the odd cells.
func (p *Pool) alikeFrom(ticks int) (alike int) {
	j := p.journal
	// Only a difference can spread, and only a ship that passes close to something can make a new one.
	doubtful := j.odd.Bounds()
	for _, mover := range j.moving {
		path := pathFrom(mover, ticks)
		if mover.Move != (image.Point{}) && slices.ContainsFunc(p.parts, func(other Part) bool {
			return other.Placed != mover && pathFrom(other.Placed, ticks).Overlaps(path.Inset(-2))
		}) {
			doubtful = doubtful.Union(path)
		}
	}
	if doubtful.Empty() {
		return 0
	}
	j.near = j.near[:0]
	for _, part := range p.parts {
		if pathFrom(part.Placed, ticks).Overlaps(doubtful.Inset(-2 - blockSide)) {
			j.near = append(j.near, part.Placed)
		}
	}
	for tick := range blockSide {
		j.expected = j.expected[:0]
		for _, part := range j.near {
			j.expected = p.resolver.AppendCells(j.expected, part, ticks+tick)
		}
		if j.expected.Sort(); tick == 0 {
			p.shape = unpaired(append(append(p.shape[:0], j.expected...), j.odd...))
		} else {
			p.shape, j.next = p.resolver.Step(j.next, p.shape), p.shape
		}
		if !slices.Equal(p.shape, j.expected) {
			alike = tick + 1
		}
	}
	return alike
}
