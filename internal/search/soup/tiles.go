package soup

import (
	"image"
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
)

// job is a tile, the slabs of it to compute, and then the changes that were made.
type job struct {
	tile          int
	first, height int32
	changes       uint64
}

// tileStore holds the tiles of all fields.
type tileStore struct {
	stepper *kernel.Stepper
	buffers [2][]kernel.Core
	current int
	isUsed  [fields * fieldStride]bool

	slabs    [fields * fieldStride]uint8 // that are awake in each tile
	awake    [fields*fieldStride + 1]uint16
	awakened int
	byHeight [kernel.Slabs + 1][]job
	jobs     []job
	batch    kernel.Batch
}

// noBatch has nothing to prefetch: the fields fit in the cache.
var noBatch kernel.Batch

func (s *tileStore) init(stepper *kernel.Stepper) {
	s.stepper = stepper
	for i := range s.buffers {
		s.buffers[i] = make([]kernel.Core, fields*fieldStride)
	}
}

// wake marks what a change to a tile can affect in the next pass.
func (s *tileStore) wake(f *field, tile int, changes uint64) {
	if !s.isUsed[tile] {
		s.isUsed[tile], f.used = true, append(f.used, tile)
		f.reach = f.reach.Union(image.Rect(0, 0, tileSide, tileSide).Add(corner(tile)))
	}
	n := s.awakened
	above, level, below := kernel.Reach(changes)
	for _, row := range [3]uint32{above, level, below} {
		marks := (*[3]uint8)(s.slabs[tile-rowStride-1:])
		for x := range marks {
			before := uint32(marks[x])
			after := before | row>>(8*x)&0xFF
			marks[x], s.awake[n] = uint8(after), uint16(tile-rowStride-1+x)
			n += int((before - 1) & -after >> 31) // if it has just woken
		}
		tile += rowStride
	}
	s.awakened = n
}

// listJobs empties the awake set into s.jobs, with the tallest first.
func (s *tileStore) listJobs(fields *[fields]field) {
	for _, t := range s.awake[:s.awakened] {
		tile, slabs, f := int(t), s.slabs[t], &fields[t/fieldStride]
		if s.slabs[t] = 0; inRing(tile) {
			f.overflowed = f.inUse
		} else if f.inUse {
			first := bits.TrailingZeros8(slabs)
			height := bits.Len8(slabs) - first
			s.byHeight[height] = append(s.byHeight[height], job{tile: tile, first: int32(first), height: int32(height)})
		}
	}
	s.awakened, s.jobs = 0, s.jobs[:0]
	for height := kernel.Slabs; height > 0; height-- {
		s.jobs, s.byHeight[height] = append(s.jobs, s.byHeight[height]...), s.byHeight[height][:0]
	}
}

// pass advances every field by kernel.Halo generations.
func (s *tileStore) pass(fields *[fields]field) {
	// The changes that a small spaceship makes touch no more slabs and bytes than this.
	const mostShipChanges = 6
	s.listJobs(fields)
	from, to, k, b := s.buffers[s.current], s.buffers[s.current^1], s.stepper, &s.batch
	for jobs := s.jobs; len(jobs) > 0; jobs = jobs[min(k.Lanes(), len(jobs)):] {
		batch := jobs[:min(k.Lanes(), len(jobs))]
		b.Size, b.Slabs = len(batch), int(batch[0].height)
		for lane, j := range batch {
			t := uint32(j.tile)
			around := [9]uint32{t - rowStride - 1, t - rowStride, t - rowStride + 1, t - 1, t, t + 1, t + rowStride - 1, t + rowStride, t + rowStride + 1}
			b.Pieces[lane].Aim(&around, 1, min(int(j.first), kernel.Slabs-b.Slabs), b.Slabs)
		}
		k.RunBatch(b, &noBatch, from, to, kernel.Halo, false)
		for lane := range batch {
			batch[lane].changes = b.Pieces[lane].Changes
		}
	}
	s.current ^= 1
	for i := range fields {
		fields[i].signature, fields[i].centreChanged = 0, false
	}
	for _, j := range s.jobs {
		if j.changes == 0 {
			continue
		}
		f := &fields[j.tile/fieldStride]
		s.wake(f, j.tile, j.changes)
		f.signature += j.changes*(uint64(j.tile%fieldStride)*0x9E3779B97F4A7C15|1) | 1
		far := isFar(j.tile)
		f.centreChanged = f.centreChanged || !far
		if f.age%2 == 0 && (far || bits.OnesCount64(j.changes) <= mostShipChanges) {
			f.shipCandidates = append(f.shipCandidates, j.tile)
		}
	}
}
