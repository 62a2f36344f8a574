package tiles

import (
	"encoding/binary"
	"math/bits"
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
