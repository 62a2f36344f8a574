package tiles

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// groupSize is the number of tiles that share one mark in awakeSet.groups.
const groupSize = 32

// awakeSet holds the awake slabs of each tile. Groups of tiles that may have
// some are marked too, so that sleeping tiles cost almost nothing to pass over.
type awakeSet struct{ slabs, groups []uint8 }

func (s *awakeSet) grow(tiles int) {
	if groups := (tiles/groupSize/8 + 1) * 8; groups > len(s.groups) {
		s.groups = append(s.groups, make([]uint8, groups-len(s.groups))...)
		s.slabs = append(s.slabs, make([]uint8, groups*groupSize-len(s.slabs))...)
	}
}

func (s *awakeSet) has(t id) bool { return s.slabs[t] != 0 }

func (s *awakeSet) add(t id, slabs uint8) {
	s.slabs[t] |= slabs
	s.groups[t/groupSize] = 1
}

// addAround adds the slabs of 3x3 tiles, as kernel.Reach gives them. The set must have grown to hold the tiles:
// this runs for each tile of each pass, and checks of bounds would double its time.
func (s *awakeSet) addAround(tiles *[9]id, above, level, below uint32) {
	slabs, groups := unsafe.Pointer(&s.slabs[0]), unsafe.Pointer(&s.groups[0])
	add := func(t id, awake uint32) {
		*(*uint8)(unsafe.Add(slabs, t)) |= uint8(awake)
		*(*uint8)(unsafe.Add(groups, t/groupSize)) = 1
	}
	three := func(west, middle, east id, awake uint32) {
		add(west, awake)
		add(middle, awake>>8)
		add(east, awake>>16)
	}
	three(tiles[0], tiles[1], tiles[2], above)
	three(tiles[3], tiles[4], tiles[5], level)
	three(tiles[6], tiles[7], tiles[8], below)
}

// takeEight clears eight bytes, and returns what they held.
func takeEight(marks []uint8) uint64 {
	word := binary.LittleEndian.Uint64(marks)
	binary.LittleEndian.PutUint64(marks, 0)
	return word
}

// drainAwake empties the workers' sets into jobs, in the order of the tiles in memory.
func drainAwake(jobs []job, workers []*worker) []job {
	for first := 0; first < len(workers[0].awake.groups); first += 8 {
		var groups uint64
		for _, w := range workers {
			groups |= takeEight(w.awake.groups[first:])
		}
		for ; groups != 0; groups &= groups - 1 {
			start := (first + bits.TrailingZeros64(groups)/8) * groupSize
			for t := start; t < start+groupSize; t += 8 {
				var slabs uint64
				for _, w := range workers {
					slabs |= takeEight(w.awake.slabs[t:])
				}
				jobs = appendJobs(jobs, id(t), slabs)
			}
		}
	}
	return jobs
}

// appendJobs adds a job for each byte of slabs that is not zero. Which those
// are cannot be predicted, so it writes all eight and keeps the right ones.
func appendJobs(jobs []job, first id, slabs uint64) []job {
	if slabs == 0 {
		return jobs
	}
	n := len(jobs)
	jobs = append(jobs, make([]job, 8)...)
	for i := range id(8) {
		jobs[n] = job{first + i, uint8(slabs)}
		n += int(slabs&0xFF+0xFF) >> 8
		slabs >>= 8
	}
	return jobs[:n]
}
