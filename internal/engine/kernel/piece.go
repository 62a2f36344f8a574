package kernel

import (
	"unsafe"
)

// Piece is some consecutive slabs of a tile. Package gen knows its layout.
type Piece struct {
	// rows says where, in a slice of cores, the rows start that make the piece's
	// window: the slab above, its own and the slab below, each from west to east.
	rows  [9]int
	first int
	// Changes is what computing the piece has changed in the tile: bit s of
	// byte b stands for slab s and byte b of its rows.
	Changes uint64
}

// Aim chooses the slabs of a piece. The 3x3 tiles around them are given in
// reading order. Plane p of tile i is core i*planes+p, which the caller must know to exist.
func (p *Piece) Aim(tiles *[9]uint32, planes, first, slabs int) {
	// All bits are set in these if the halo is in the next row of tiles, which no branch could predict.
	atTop, atBottom := (first-1)>>8, (Slabs-1-first-slabs)>>8
	stride, top := planes*CoreSize, first*Halo
	three := func(rows *[3]int, tiles *[3]uint32, y int) {
		rows[0], rows[1], rows[2] = int(tiles[0])*stride+y, int(tiles[1])*stride+y, int(tiles[2])*stride+y
	}
	three((*[3]int)(p.rows[0:]), (*[3]uint32)(tiles[3&^atTop:]), top-Halo+CoreSize&atTop)
	three((*[3]int)(p.rows[3:]), (*[3]uint32)(tiles[3:]), top)
	three((*[3]int)(p.rows[6:]), (*[3]uint32)(tiles[3+3&atBottom:]), (top+slabs*Halo)&^atBottom)
	p.first, p.Changes = first, 0
}

// Batch is pieces of one height, at most one for each lane.
type Batch struct {
	Pieces      [MaxLanes]Piece
	Size, Slabs int
}

// margin returns the rows above and below the pieces, which lie in the middle of their windows.
func (b *Batch) margin() int { return (Size - b.Slabs*Halo) / 2 }

// RunBatch advances the pieces from one slice of cores to the other. It is
// Gather, Run and Commit, but where the rule need not look at the windows
// to choose its way, the cells go straight to the blocks and back.
// Meanwhile the cells of the next batch, which may be empty, come into the cache.
func (s *Stepper) RunBatch(b, next *Batch, from, to []Core, generations int, odd bool) {
	margin := b.margin()
	if s.plan = s.kernel.plans[0]; s.lookup != nil || s.plan != nil && s.plan.simpler != nil {
		s.Gather(b, from)
		for lane := range next.Size {
			s.prefetch(next, lane, from, to)
		}
		s.Run(b.Size, generations, margin, odd)
		s.Commit(b, to)
		return
	}
	pairs := (b.Size + 1) / 2
	if s.avx2 && b.Size%2 == 1 {
		b.Pieces[b.Size] = b.Pieces[b.Size-1] // to compute it twice does no harm
	}
	for p := range s.kernel.planes {
		rows := s.cells[(p*blockRows+margin-Halo)*s.lanes:]
		if s.avx2 {
			gatherPairsAVX2(&rows[0], &from[p], &b.Pieces[0], b.Slabs, 8*s.lanes, pairs)
			continue
		}
		for lane := range b.Size {
			b.Pieces[lane].gather(rows[lane:], s.lanes, from[p:], b.Slabs)
		}
	}
	edge := margin - generations + 1
	if s.plan != nil {
		s.runPrograms(s.plan.enter, edge)
	}
	// A core can wait for only so many cache lines at once, so a generation lies between two pieces' prefetches.
	for lane := 0; s.avx2 && lane < next.Size; lane++ {
		if lane > 0 && edge < margin {
			s.step(edge, edge, odd)
			edge, odd = edge+1, !odd
		}
		s.prefetch(next, lane, from, to)
	}
	s.step(edge, margin, odd)
	if s.plan != nil {
		s.runPrograms(s.plan.leave, margin)
	}
	for p := range s.kernel.planes {
		rows := s.cells[(p*blockRows+margin)*s.lanes:]
		if s.avx2 {
			commitPairsAVX2(&rows[0], &to[p], &b.Pieces[0], b.Slabs, 8*s.lanes, pairs)
			continue
		}
		for lane := range b.Size {
			b.Pieces[lane].commit(rows[lane:], s.lanes, to[p:], b.Slabs)
		}
	}
}

// prefetch asks for what one piece needs of the first plane.
func (s *Stepper) prefetch(b *Batch, lane int, from, to []Core) {
	if s.avx2 {
		prefetchAVX2(&from[0], &to[0], &b.Pieces[lane], b.Slabs)
	}
}

// Gather puts each piece in the middle of its lane's windows, with its halo.
func (s *Stepper) Gather(b *Batch, from []Core) {
	for lane := range b.Size {
		for p := range s.kernel.planes {
			if rows := s.Window(lane, p)[b.margin()-Halo:]; s.avx2 {
				gatherAVX2(&rows[0], &from[p], &b.Pieces[lane], b.Slabs)
			} else {
				b.Pieces[lane].gather(rows, 1, from[p:], b.Slabs)
			}
		}
	}
}

// Commit copies the middle of each window back to its piece.
func (s *Stepper) Commit(b *Batch, to []Core) {
	for lane := range b.Size {
		for p := range s.kernel.planes {
			if rows := s.Window(lane, p)[b.margin():]; s.avx2 {
				commitAVX2(&rows[0], &to[p], &b.Pieces[lane], b.Slabs)
			} else {
				b.Pieces[lane].commit(rows, 1, to[p:], b.Slabs)
			}
		}
	}
}

// rowsOf returns the rows of one core after another.
func rowsOf(cores []Core) []uint64 { return unsafe.Slice(&cores[0][0], len(cores)*CoreSize) }

// gather writes to every stride-th row.
func (p *Piece) gather(rows []uint64, stride int, cores []Core, slabs int) {
	all, at := rowsOf(cores), 0
	for i, height := range [3]int{Halo, slabs * Halo, Halo} {
		west, middle, east := all[p.rows[3*i]:][:height], all[p.rows[3*i+1]:][:height], all[p.rows[3*i+2]:][:height]
		for y := range middle {
			rows[at] = west[y]>>CoreSize | middle[y] | east[y]<<CoreSize
			at += stride
		}
	}
}

func (p *Piece) commit(rows []uint64, stride int, cores []Core, slabs int) {
	all, at := rowsOf(cores)[p.rows[4]:], 0
	for slab := range slabs {
		var columns uint64
		to := (*[Halo]uint64)(all[slab*Halo:])
		for y := range to {
			row := rows[at] & CoreColumns
			columns, to[y] = columns|(row^to[y]), row
			at += stride
		}
		p.Changes |= NonzeroBytes(columns) << (p.first + slab)
	}
}
