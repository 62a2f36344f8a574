package soup

import (
	"image"
	"math/bits"
	"slices"

	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
)

// mostShipCells is enough for any of Conway's common spaceships, or a few gliders.
const mostShipCells = 24

// ship is a spaceship, or a convoy, that has been lifted off its field. Its period divides a pass.
type ship struct {
	ash.Placed
	cells     [mostShipCells]ash.Cell // where they were when it was lifted
	size      int
	stride    image.Point     // in one pass
	clearance image.Rectangle // about its first cell: from where anything can affect it within a pass
}

func (f *field) shipsMayMeet(others ...ash.Placed) bool {
	for i := range f.ships {
		for _, other := range others {
			if ash.MayMeet(f.ships[i].Placed, other) {
				return true
			}
		}
	}
	return false
}

// moveShips moves the ships on by a pass, and puts back those that something could reach.
func (p *Pool) moveShips(f *field) {
	for i := range f.ships {
		s := &f.ships[i]
		s.At = s.At.Add(s.stride)
	}
	for i := 0; i < len(f.ships); i++ {
		if s := &f.ships[i]; !p.isClear(f, s.clearance.Add(s.At)) {
			p.toggle(f, s.cells[:s.size], s.At.Sub(s.cells[0].Point))
			f.ships = slices.Delete(f.ships, i, i+1)
			i = -1 // it may be within reach of another
		}
	}
}

// liftShips lifts each ship that is alone in its tile, out of reach of other cells, and will meet no other.
func (p *Pool) liftShips(f *field) {
	for _, tile := range f.shipCandidates {
		if !p.mayHoldShip(tile) {
			continue
		}
		p.shape = p.appendTiles(p.shape[:0], []int{tile})
		c := p.resolver.Recognise(p.shape, kernel.Halo)
		if c == nil || c.Move == (image.Point{}) || kernel.Halo%c.Period != 0 {
			continue
		}
		// A cell two away can affect it, and can have come one further with each earlier tick.
		s := ship{Placed: ash.Placed{Cluster: c, At: p.shape[0].Point}, clearance: c.Path(kernel.Halo).Inset(-2 - (kernel.Halo - 1))}
		core := &p.buffers[p.current][tile]
		saved := *core
		*core = kernel.Core{}
		isClear := p.isClear(f, s.clearance.Add(s.At))
		if *core = saved; isClear && !f.shipsMayMeet(s.Placed) {
			s.size = copy(s.cells[:], p.shape)
			s.stride = c.Move.Mul(kernel.Halo / c.Period)
			f.ships = append(f.ships, s)
			p.toggle(f, p.shape, image.Point{})
		}
	}
	f.shipCandidates = f.shipCandidates[:0]
}

// isFar reports whether a tile lies beyond where nearly all soups end, so that what is there has probably flown.
func isFar(tile int) bool {
	const near = 3
	return uint(tile%rowStride-fieldTiles/2+near) > 2*near || uint(tile%fieldStride/rowStride-fieldTiles/2+near) > 2*near
}

// mayHoldShip looks for few cells, clear of the tile's edge. Near the soup they must
// be as close together as one ship's; further out they may be a convoy.
func (p *Pool) mayHoldShip(tile int) bool {
	const shipSide, edges = 7, 1<<kernel.Halo | 1<<(kernel.Halo+tileSide-1)
	core := &p.buffers[p.current][tile]
	var columns uint64
	for y := 0; y < tileSide; y += 4 {
		columns |= core[y] | core[y+1] | core[y+2] | core[y+3]
	}
	if columns == 0 || columns&edges|core[0]|core[tileSide-1] != 0 ||
		bits.Len64(columns)-bits.TrailingZeros64(columns) > shipSide && !isFar(tile) {
		return false
	}
	rows := occupiedRows(core)
	if bits.Len64(rows)-bits.TrailingZeros64(rows) > shipSide && !isFar(tile) {
		return false
	}
	count := 0
	for _, row := range core[bits.TrailingZeros64(rows):bits.Len64(rows)] {
		count += bits.OnesCount64(row)
	}
	return count <= mostShipCells
}
