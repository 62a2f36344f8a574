package object

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"

	"github.com/gameoflife/gameoflife/internal/ash"
)

// rotor records how each cell of an oscillator changes, which gives the cell's own period.
type rotor struct {
	states int64
	cells  map[image.Point]*changes
	bytes  int64 // about what it holds
}

// changes are those of one cell, in one period.
type changes struct {
	first, last int64 // their phases
	firstState  uint8
	// later has a varint for each but the first: its wait and the state that it gives. Most take one byte.
	later []byte
}

// add takes a phase and the one before it. both has the places of either.
func (r *rotor) add(phase int64, before, after, both ash.Shape) {
	for _, c := range both {
		if state := takeState(&after, c.Point); state != takeState(&before, c.Point) {
			r.note(phase, c.Point, state)
		}
	}
}

// takeState returns the state at a place that no cell of the shape precedes, and drops that cell.
func takeState(s *ash.Shape, at image.Point) (state uint8) {
	if len(*s) > 0 && (*s)[0].Point == at {
		state, *s = (*s)[0].State, (*s)[1:]
	}
	return state
}

func (r *rotor) note(phase int64, at image.Point, state uint8) {
	c := r.cells[at]
	if c == nil {
		r.cells[at] = &changes{first: phase, last: phase, firstState: state}
		return
	}
	r.bytes -= int64(cap(c.later))
	c.later, c.last = r.appendChange(c.later, phase-c.last, state), phase
	r.bytes += int64(cap(c.later))
}

func (r *rotor) appendChange(to []byte, wait int64, state uint8) []byte {
	return binary.AppendUvarint(to, uint64(wait*r.states+int64(state)))
}

// withPeriod counts the cells whose least period is the whole one, once all its phases have been added.
func (r *rotor) withPeriod(period int64) (cells int64) {
	for _, c := range r.cells {
		lap := r.appendChange(c.later, c.first+period-c.last, c.firstState)
		// Only a lap that repeats a shorter one is found in the middle of two laps.
		if twice := slices.Concat(lap[1:], lap[:len(lap)-1]); !bytes.Contains(twice, lap) {
			cells++
		}
	}
	return cells
}
