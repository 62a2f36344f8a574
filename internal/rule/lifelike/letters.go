package lifelike

import (
	"fmt"
	"strings"
	"sync"

	"github.com/gameoflife/gameoflife/internal/geometry"
)

// letters are Alan Hensel's names for the ways to arrange each number of
// neighbours, where rotations and reflections count as the same way.
var letters = [9]string{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""}

// arrangements has an example of each letter, in their order, for up to four
// neighbours. With more, the letter names the arrangement of the dead ones.
var arrangements = [5][]Neighbourhood{
	1: {NW, N},
	2: {NW | N, NW | NE, N | W, N | S, NW | E, NW | SE},
	3: {
		NW | N | W, NW | NE | SW, N | W | E, NW | N | NE, NW | N | E,
		NW | E | S, NW | N | SW, NW | N | SE, NW | N | S, NW | NE | S,
	},
	4: {
		NW | N | NE | W, NW | NE | SW | SE, N | W | E | S, NW | N | SW | S, NW | N | E | S,
		NW | N | E | SW, NW | N | NE | SW, NW | N | W | SE, NW | N | W | E, NW | N | NE | S,
		NW | N | E | SE, NW | N | SW | SE, NW | N | S | SE,
	},
}

// letterTable gives, for each neighbourhood with a dead centre, the index of its letter.
var letterTable = sync.OnceValue(func() *[Neighbourhoods]uint8 {
	var table [Neighbourhoods]uint8
	for count, examples := range &arrangements {
		for letter, n := range examples {
			for o := range geometry.Orientations {
				turned := n.Oriented(o)
				table[turned] = uint8(letter)
				if count < 4 {
					table[turned^moore.cells] = uint8(letter)
				}
			}
		}
	}
	return &table
})

// allLetters returns the set of every arrangement of count neighbours.
func allLetters(count int) uint16 { return 1<<max(len(letters[count]), 1) - 1 }

// parseLetters reads what follows a digit: the letters to keep, or a minus and those to leave out.
func parseLetters(count int, text string) (set uint16, err error) {
	text, except := strings.CutPrefix(text, "-")
	for _, letter := range text {
		at := strings.IndexRune(letters[count], letter)
		switch {
		case at >= 0:
			set |= 1 << at
		case letters[count] == "":
			return 0, fmt.Errorf("%q cannot follow %d, which has no letters", letter, count)
		default:
			return 0, fmt.Errorf("%q cannot follow %d, whose letters are %s", letter, count, letters[count])
		}
	}
	if except || text == "" {
		set ^= allLetters(count)
	}
	return set, nil
}

// spellLetters is the reverse of parseLetters. It uses the minus only where that is shorter.
func spellLetters(count int, set uint16) string {
	kept, dropped := "", "-"
	for i, letter := range letters[count] {
		if set>>i&1 != 0 {
			kept += string(letter)
		} else {
			dropped += string(letter)
		}
	}
	switch {
	case dropped == "-":
		return ""
	case len(dropped) < len(kept):
		return dropped
	}
	return kept
}
