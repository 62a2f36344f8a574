package field

import (
	"image"
	"slices"

	"github.com/gameoflife/gameoflife/internal/ash"
)

const (
	// mostShipCells is enough for any of Conway's common spaceships, or a few gliders.
	mostShipCells = 32
	// shipBlocks is the side of the blocks that a small spaceship changes in a pass, at least in some passes.
	shipBlocks = 2
	// nearBlocks is the distance within which nearly all soups end, so that what is beyond has probably flown.
	nearBlocks = 16
	// clearance is from how far a cell can affect a ship within a pass. One that
	// is two away can, and it can have come one further with each earlier tick.
	clearance = 2 + blockSide - 1
)

// ship is a spaceship, or a convoy, that has been lifted off its field. Its period divides a pass.
type ship struct {
	ash.Placed
	cells  [mostShipCells]ash.Cell // where they were when it was lifted
	size   int
	stride image.Point     // in one pass
	path   image.Rectangle // about its first cell: from where anything can affect it within a pass
	// images is how many ships, from this one on, are images of each other; in the later ones it is 0.
	images int
	flight int // its number in the journal
}

func mayMeet(ships []ship, other ash.Placed) bool {
	for i := range ships {
		if ash.MayMeet(ships[i].Placed, other) {
			return true
		}
	}
	return false
}

// isClear reports whether a box holds no cell of the whole pattern, lifted ships aside.
func (p *Pool) isClear(f *field, box image.Rectangle) bool {
	hasCells := func(box image.Rectangle) bool {
		return box.Overlaps(f.reach) && f.cells.count(box.Intersect(f.reach), 0) > 0
	}
	return !hasCells(box) && !slices.ContainsFunc(p.symmetry.others, func(m mapping) bool { return hasCells(m.box(box)) })
}

// draw makes the cells of some ships live or dead, where the field stores them.
func (p *Pool) draw(f *field, ships []ship, live bool) {
	for i := range ships {
		s := &ships[i]
		for _, c := range s.cells[:s.size] {
			if at := c.Add(s.At).Sub(s.cells[0].Point); p.symmetry.stores(at) {
				f.set(at, live)
			}
		}
	}
}

// moveShips moves the ships on by a pass, and puts back those that something could reach.
// It reports false if there is no room for one.
func (p *Pool) moveShips(f *field) bool {
	for i := range f.ships {
		s := &f.ships[i]
		s.At = s.At.Add(s.stride)
	}
	for i := 0; i < len(f.ships); {
		s := &f.ships[i]
		switch path := s.path.Add(s.At); {
		case p.isClear(f, path):
			i += s.images
		case !path.In(cellsOf(room)):
			return false
		default:
			p.draw(f, f.ships[i:i+s.images], true)
			p.journal.putBack(s, f.age)
			f.ships = slices.Delete(f.ships, i, i+s.images)
			i = 0 // it may be within reach of another
		}
	}
	return true
}

// lift takes the cells in some blocks off the field, if they are a ship that
// nothing can reach in the next pass, and that will meet no other that has been lifted.
func (p *Pool) lift(f *field, blocks image.Rectangle) {
	if p.shape = f.cells.appendCells(p.shape[:0], cellsOf(blocks)); len(p.shape) == 0 {
		return
	}
	if len(p.symmetry.others) > 0 {
		p.shape = p.withNearImages(p.shape)
	}
	if len(p.shape) > mostShipCells || f.cells.count(p.shape.Bounds().Inset(-clearance), len(p.shape)) > len(p.shape) {
		return
	}
	earlier := len(f.ships)
	if !p.appendImages(f, p.shape) {
		f.ships = f.ships[:earlier]
		return
	}
	s := &f.ships[earlier]
	s.images = len(f.ships) - earlier
	p.draw(f, f.ships[earlier:], false)
	if p.isClear(f, s.path.Add(s.At)) {
		p.journal.lift(s, f.age)
		return
	}
	p.draw(f, f.ships[earlier:], true)
	f.ships = f.ships[:earlier]
}

// withNearImages adds the images of a shape that lie so close that they can fly only together.
func (p *Pool) withNearImages(shape ash.Shape) ash.Shape {
	own := len(shape)
	box := shape.Bounds()
	for _, m := range p.symmetry.others {
		if m.box(box).Overlaps(box.Inset(-clearance - blockSide)) {
			for _, c := range shape[:own] {
				shape = append(shape, ash.Cell{Point: m.cell(c.Point), State: 1})
			}
		}
	}
	if len(shape) > own {
		shape.Sort()
	}
	return slices.Compact(shape)
}

// appendImages appends a shape and its images to the field's ships, and reports whether they are ships that never meet.
func (p *Pool) appendImages(f *field, shape ash.Shape) bool {
	earlier := len(f.ships)
	for _, m := range p.symmetry.all {
		turned := p.turned[:0]
		for _, c := range shape {
			turned = append(turned, ash.Cell{Point: m.cell(c.Point), State: 1})
		}
		turned.Sort()
		p.turned = turned
		c := p.resolver.Recognise(turned, blockSide)
		if c == nil || c.Move == (image.Point{}) || blockSide%c.Period != 0 {
			return false
		}
		placed := ash.Placed{Cluster: c, At: turned[0].Point}
		if slices.ContainsFunc(f.ships[earlier:], func(s ship) bool { return slices.Equal(s.cells[:s.size], turned) }) {
			continue
		}
		if mayMeet(f.ships, placed) {
			return false
		}
		s := ship{Placed: placed, stride: c.Move.Mul(blockSide / c.Period), path: c.Path(blockSide).Inset(-clearance)}
		s.size = copy(s.cells[:], turned)
		f.ships = append(f.ships, s)
	}
	return true
}
