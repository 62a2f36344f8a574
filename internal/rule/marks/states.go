package marks

import "math/bits"

// Set is a set of states, one bit each.
type Set uint32

// Has reports whether a state is in the set.
func (s Set) Has(state uint8) bool { return s>>state&1 != 0 }

// The states of Super. History is the first seven of them.
const (
	// Wall never changes, and kills the live cells beside it.
	Wall = 6
	// Odd holds the live states.
	Odd Set = 0x2AAAAAA
	// Trailless holds the live states from 13 up, which leave nothing when they die.
	Trailless = Odd &^ (1<<13 - 1)
)

// The states of Investigator, by what they do to the cells in states 0 and 1 beside them.
const (
	Killing       Set = 1<<2 | 1<<3 | 1<<6 | 1<<7 | 1<<14 | 1<<16
	Birthing      Set = 1<<8 | 1<<9 | 1<<12 | 1<<13 | 1<<14
	Passive       Set = 1<<15 | 1<<16 // no birth beside one, without a neighbour in state 1
	AlwaysCounted Set = 1<<1 | 1<<2 | 1<<4 | 1<<6 | 1<<8 | 1<<10 | 1<<12 | 1<<15 | 1<<16
	CountedByDead Set = 1<<17 | 1<<19
	CountedByLive Set = 1<<18 | 1<<20
)

func superAfter(state uint8, lives bool, beside Set) uint8 {
	walled := beside.Has(Wall)
	switch {
	case state == Wall:
		return Wall
	case walled && (state == 7 || state == 8 || state >= 13):
		return 0
	case Odd.Has(state) && lives && !walled:
		return state
	case Odd.Has(state):
		return trail(state)
	case lives && (state == 4 || state == 8):
		return state - 1
	case lives:
		return child(beside & Odd)
	}
	return label(state, beside)
}

// trail returns what a live cell leaves when it dies.
func trail(state uint8) uint8 {
	switch {
	case state == 5:
		return 4
	case Trailless.Has(state):
		return 0
	}
	return state + 1
}

// child returns the state of a cell that is born among these live states.
func child(parents Set) uint8 {
	highest := uint8(bits.Len32(uint32(parents)) - 1)
	others := parents &^ (1 << highest)
	switch {
	case highest >= 9 && others == 0, highest >= 13 && others == 1<<3, (highest == 9 || highest == 11) && others == 1<<7:
		return highest
	case parents&^(Trailless|1<<7) == 0:
		return 13
	}
	return 1
}

// label returns the next state of a dead cell that is not born. The labels pass a signal along.
func label(state uint8, beside Set) uint8 {
	switch {
	case state == 14:
		return 0
	case state == 16 && beside&(Odd|1<<14) != 0:
		return 14
	case state == 18 && beside.Has(22):
		return 22
	case state == 20 && beside.Has(18), state == 24 && beside&(Odd|1<<14|1<<18) != 0:
		return 18
	case state == 22 && beside.Has(20):
		return 20
	}
	return state
}

func investigatorAfter(state uint8, lives bool, beside Set) uint8 {
	switch state {
	case 0:
		lives = beside&Birthing != 0 || lives && (beside&Passive == 0 || beside.Has(1))
	case 1:
		lives = lives && beside&Killing == 0
	case 6, 10, 12, 19:
		return state + 1
	case 7, 11, 13, 20:
		return state - 1
	default:
		return state
	}
	if lives {
		return 1
	}
	return 0
}
